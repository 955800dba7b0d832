"""The last stage of a placement: turning a tile, and holding it over a place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from boardkit._components.grid import Grid
from boardkit._components.shape import Shape, Tile, shape_of
from boardkit._components.turning import first_way_like, way_round, ways_round
from boardkit._notation.placements import how_written
from boardkit._presentation.contents import lying_flat
from boardkit._presentation.geometry import Geometry, Point, geometry_of, geometry_of_shape
from boardkit._rules.words import Move
from boardkit.scene import Board, Pick


class Orientation(NamedTuple):
    """One way that a tile can lie. It is held by the square nearest to its middle."""

    shape: Shape
    tile: Tile  # with its faces turned too, if it has any
    turn: tuple[str, ...]  # the words that end a move, if its places leave the turn in doubt
    handle: Point  # the centre of that square, in the tile's own picture
    offsets: tuple[Point, ...]  # from there to the centre of each square, as a move orders them
    landings: frozenset[str]  # the places that it can be held over without overhanging
    rotated: int  # the index of the orientation that rotating leads to
    flipped: int  # and of the one that flipping does


class LayStage(NamedTuple):
    """The move is ``so_far``, then the places that the tile covers, and then its ``turn``."""

    so_far: str
    part: str
    geometry: Geometry
    tile: Tile
    orientations: Sequence[Orientation]
    fits: Sequence[Sequence[str]]  # for each orientation, the places where it fits
    first: int  # the orientation in which it is picked up
    lifts: bool  # whether the same tile, if it is on the board already, is the one that moves


def lay_stage(verb: str, board: Board, tile: Tile, moves: Iterable[Move]) -> LayStage | None:
    """``None`` if the board in the scene doesn't have the places that the moves name."""
    held = [shape_and_handle(board.grid, move) for move in moves]
    return _stage(verb, board, tile, [(shape, tile, place) for shape, place in held], lifts=True)


def named_lay_stage(verb: str, board: Board, tile: Tile, picks: Iterable[Pick]) -> LayStage | None:
    """The same for a placement whose moves name the tile. Their picks say how it is turned."""
    held = [(pick.tile, *_shape_and_handle(board.grid, pick.squares)) for pick in picks]
    found = [(shape, turned, place) for turned, shape, place in held]
    return _stage(f"{verb} {tile.name}", board, tile, found, lifts=False)


def _stage(
    so_far: str,
    board: Board,
    tile: Tile,
    found: Iterable[tuple[Shape | None, Tile | None, str]],
    lifts: bool,
) -> LayStage | None:
    """``found`` has each move's shape, its tile as turned, and the place that it is held over."""
    geometry = geometry_of(board.grid)
    orientations = _orientations(tile, geometry)
    numbers: dict[object, int] = {(o.shape, o.tile): n for n, o in enumerate(orientations)}
    fits: list[list[str]] = [[] for _ in orientations]
    for shape, turned, place in found:
        number = numbers.get((shape, turned))
        if number is None or place not in orientations[number].landings:
            return None
        fits[number].append(place)
    flat = numbers.get((lying_flat(tile.shape), tile), 0)
    first = next(number for number in (flat, *numbers.values()) if fits[number])
    return LayStage(so_far, board.id, geometry, tile, orientations, fits, first, lifts)


@lru_cache(20_000)  # the same placements are listed turn after turn
def shape_and_handle(grid: Grid, move: Move) -> tuple[Shape | None, str]:
    """The shape of a placement's squares, and the one that the tile is held over.

    There is no shape if the grid doesn't have those squares.
    """
    return _shape_and_handle(grid, move.words)


def _shape_and_handle(grid: Grid, places: Sequence[str]) -> tuple[Shape | None, str]:
    squares = [grid.find(place) for place in places]
    if not all(squares):
        return None, ""
    shape, index = _held(shape_of(grid, sum(squares)))
    return shape, places[squares.index(sorted(squares)[index])]


@lru_cache(4096)
def _held(shape: Shape) -> tuple[Shape, int]:
    """One shared copy of a shape, which is quick to compare, and the index of its handle."""
    geometry, places = geometry_of_shape(shape)
    xs, ys = zip(*(geometry.centres[place] for place in places), strict=True)
    return shape, places.index(geometry.nearest((sum(xs) / len(xs), sum(ys) / len(ys)), places))


@lru_cache(4096)
def _orientations(tile: Tile, board: Geometry) -> list[Orientation]:
    ways = ways_round(tile)
    found: list[Orientation] = []

    def number(turns: int, flipped: bool) -> int:
        return ways.index(first_way_like(tile, way_round(tile, turns, flipped)))

    for way in ways:
        shape, middle = _held(way.shape)
        geometry, places = geometry_of_shape(shape)
        order, turn = how_written(tile, way.turns, way.flipped)
        left, top = handle = geometry.centres[places[middle]]
        centres = [geometry.centres[places[index]] for index in order]
        offsets = tuple((x - left, y - top) for x, y in centres)
        landings = frozenset(place for place in board.centres if board.around(place, offsets))
        rotated = number(way.turns + 1, way.flipped)
        # In a mirror, a clockwise turn is an anticlockwise one.
        flipped = number(-way.turns, not way.flipped) if tile.flip else len(found)
        found.append(
            Orientation(shape, way.tile, turn, handle, offsets, landings, rotated, flipped)
        )
    return [each._replace(rotated=_next_with_room(found, each.rotated)) for each in found]


def _next_with_room(orientations: list[Orientation], index: int) -> int:
    """Rotate on until the tile can lie on the board. A narrow one may allow only half turns."""
    for _ in orientations:
        if orientations[index].landings:
            break
        index = orientations[index].rotated
    return index
