"""Turns a way of moving into shifts on one board, and takes all pieces along them at once."""

from __future__ import annotations

from typing import NamedTuple

from boardkit._components.graph import Graph
from boardkit._components.grid import Grid, Mask
from boardkit._components.hexgrid import HexGrid
from boardkit._components.lattice import HEXAGONS, SQUARES
from boardkit._components.masks import bits
from boardkit._components.piece_moves import PieceMoves, shifted
from boardkit._errors import SetupError


class Way(NamedTuple):
    """One way of moving. ``onto`` and ``over`` say what a square may hold, a bit for each."""

    directions: str
    onto: int
    least: int = 1
    most: int | None = 1
    leap: tuple[int, int] | None = None
    over: int = 0  # if anything, exactly one such piece must be passed
    chain: bool = False


class Stop(NamedTuple):
    """The next square along, for all the routes that have made the same shifts so far."""

    shift: int  # from where the piece started
    starts: Mask  # the squares that have such a route
    can_land: bool
    further: list[Stop]


def stops_of(grid: Grid, way: Way) -> list[Stop]:
    """The first stops of the routes from every square."""
    routes = [(start, route) for start in bits(grid.all) for route in _routes(grid, start, way)]
    return _stops(routes, 0, way.least)


def _routes(grid: Grid, start: Mask, way: Way) -> list[tuple[Mask, ...]]:
    """The squares that a piece may come to, in order, on each of its ways from one square."""
    if way.leap is None:
        return [ray[: way.most] for ray in grid.rays(start, way.directions)]
    ahead, aside = way.leap
    if isinstance(grid, Graph):
        if aside:
            raise SetupError("A leap on a Graph follows a line. Make its aside 0.")
        return [(ray[ahead - 1],) for ray in grid.rays(start, way.directions) if len(ray) >= ahead]
    lattice = HEXAGONS if isinstance(grid, HexGrid) else SQUARES
    ((column, row),) = grid.cells(start)
    ends = []
    for x, y in lattice.steps(way.directions):
        turns = [lattice.turn(x, y)]
        while len(turns) < len(lattice.sides) - 1:
            turns.append(lattice.turn(*turns[-1]))
        for dx, dy in (turns[0], turns[-1]):  # to the right, and to the left
            ends.append(grid.at(column + ahead * x + aside * dx, row + ahead * y + aside * dy))
    return [(end,) for end in ends if end]


def _stops(routes: list[tuple[Mask, tuple[Mask, ...]]], depth: int, least: int) -> list[Stop]:
    """Routes, each with its start, as a tree in which those that shift alike share a branch."""
    by_shift: dict[int, list[tuple[Mask, tuple[Mask, ...]]]] = {}
    for start, route in routes:
        if depth < len(route):
            shift = route[depth].bit_length() - start.bit_length()
            by_shift.setdefault(shift, []).append((start, route))
    return [
        Stop(shift, sum({s for s, _ in some}), depth + 1 >= least, _stops(some, depth + 1, least))
        for shift, some in sorted(by_shift.items())
    ]


def walk(
    movers: dict[int, Mask],
    stops: list[Stop],
    waiting: Mask,
    free: Mask,
    empty: Mask,
    over: Mask,
    onto: Mask,
) -> None:
    """Take pieces one stop on. The ``waiting`` ones have yet to jump; the ``free`` may land."""
    for shift, starts, can_land, further in stops:
        if can_land and (able := free & starts & shifted(onto, -shift)):
            movers[shift] = movers.get(shift, 0) | able
        if further:
            clear = starts & shifted(empty, -shift)
            jumped = waiting and waiting & starts & shifted(over, -shift)
            if jumped or (waiting | free) & clear:
                walk(movers, further, waiting & clear, free & clear | jumped, empty, over, onto)


def add_chains(
    movers: dict[int, Mask], stops: list[Stop], pieces: Mask, empty: Mask, over: Mask
) -> None:
    for piece in bits(pieces):
        reached = latest = piece
        while latest:
            jumps: dict[int, Mask] = {}
            # The piece has left its square, so it can't jump over itself.
            walk(jumps, stops, latest, 0, empty | piece, over & ~piece, empty)
            latest = PieceMoves(jumps).targets & ~reached
            reached |= latest
        for end in bits(reached ^ piece):
            shift = end.bit_length() - piece.bit_length()
            movers[shift] = movers.get(shift, 0) | piece
