"""Boards of named places that are joined by lines."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from numbers import Real
from types import MappingProxyType
from typing import Any, NoReturn, TypeAlias

from boardkit._components.boards import HexGrid
from boardkit._components.grid import Grid, Mask, groups_by_reach
from boardkit._components.lattice import SQUARES, Cell
from boardkit._components.masks import bits
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, quote, unknown

Point: TypeAlias = tuple[float, float]


class Graph(Grid):
    """Named places, joined by lines, with all that a :class:`Grid` has.

    Two places are neighbours if one follows the other on a line. Its ``rows`` and ``columns``
    hold the places that are drawn about level with each other, and its ``rim`` the outer ones.

    :param lines: each is the names of the places along it, such as ``"a1 d1 g1"``. Pieces slide
        and jump along a line. One that ends where it began is a ring.
    :param positions: each place's name, and the ``(x, y)`` where it is drawn, in any unit, with
        ``y`` running down. Or a grid, to put each place on the square with its name.
    :param blocked: places that are drawn, but closed.
    """

    __slots__ = ("_by_name", "_names", "_rays", "_routes", "lines", "positions")

    lines: tuple[Mask, ...]
    """The places of each line."""
    positions: Mapping[str, Point]
    """Each place's name, in reading order, and where it is drawn."""
    _routes: tuple[tuple[str, ...], ...]  # each line's names, in order
    _by_name: dict[str, Mask]
    _names: dict[Mask, str]
    _rays: dict[Mask, list[tuple[Mask, ...]]]

    def __init__(
        self,
        lines: Iterable[str | Iterable[str]],
        positions: Mapping[str, Point] | Grid,
        blocked: str | Iterable[str] | Mask = 0,
    ) -> None:
        if isinstance(lines, str):
            raise SetupError('Give a Graph a list of lines, such as ["a b c", "c d"].')
        routes = [line.split() if isinstance(line, str) else list(line) for line in lines]
        if isinstance(positions, Grid):
            positions = _positions_on(positions, (name for route in routes for name in route))
        _check_positions(positions)
        # Each place takes a square of a small grid, so that masks work as on any other board.
        cells = _cells(positions)
        super().__init__(*(max(axis) + 1 for axis in zip(*cells.values(), strict=True)))
        names = dict(sorted((self.at(*cell), name) for name, cell in cells.items()))
        self._keep_only(sum(names))
        self._set(_names=names, _by_name={fold(name): square for square, name in names.items()})
        self._set(positions=MappingProxyType({n: tuple(positions[n]) for n in names.values()}))
        self._join([[self.mask([name]) for name in route] for route in routes])
        self._set(blocked=self.mask(blocked))

    def _join(self, lines: list[list[Mask]]) -> None:
        routes = tuple(tuple(map(self.name, line)) for line in lines)
        rays: dict[Mask, list[tuple[Mask, ...]]] = {square: [] for square in self._names}
        for line, route in zip(lines, routes, strict=True):
            is_ring = len(line) > 3 and line[0] == line[-1]
            places = line[:-1] if is_ring else line
            if len(places) < 2 or len(set(places)) < len(places):
                raise SetupError(
                    f"The line {quote(' '.join(route))} must join two or more places, and name "
                    "each once. Only a ring ends with its first place again."
                )
            for way in (places, places[::-1]):
                for index, square in enumerate(way):
                    if ray := way[index + 1 :] + (way[:index] if is_ring else []):
                        rays[square].append(tuple(ray))
        around = {square: sum({ray[0] for ray in some}) for square, some in rays.items()}
        masks = tuple(sum(set(line)) for line in lines)
        self._set(_routes=routes, _rays=rays, _around=around, lines=masks)

    @classmethod
    def from_text(cls, drawing: str, *, bottom_up: bool = False) -> NoReturn:
        """A graph can't be drawn as text, so this raises :class:`SetupError`."""
        raise SetupError("A Graph can't be drawn as text. Use Graph(lines, positions).")

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is type(self) and self.__reduce__() == other.__reduce__()
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self.all

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self._routes, dict(self.positions), self.blocked)

    def __repr__(self) -> str:
        lines = [" ".join(route) for route in self._routes]
        blocked = f", blocked={str(self.squares(self.blocked))!r}" if self.blocked else ""
        return f"Graph({lines}, {dict(self.positions)}{blocked})"

    def find(self, name: str) -> Mask:
        """The place with a name, in any letter case, or 0 if there is none."""
        return self._by_name.get(fold(str(name)), 0)

    def name(self, square: Mask) -> str:
        """What one place is called."""
        self._cell(square)  # refuses anything but one place
        return self._names[square]

    def _no_such_square(self, name: str) -> str:
        return unknown("place", name, self.positions)

    def neighbours(self, mask: Mask) -> Mask:
        """The places outside a mask that are next to it on a line."""
        found, rest = 0, mask & self.all
        while rest:
            square = rest & -rest
            found |= self._around[square]
            rest ^= square
        return found & ~mask

    def diagonals(self, mask: Mask) -> Mask:
        """Always 0: a graph's places have no corners."""
        return 0

    def groups(self, mask: Mask) -> list[Mask]:
        """Split a mask into groups joined by lines, in reading order."""
        return groups_by_reach(self, mask)

    def rays(self, square: Mask, directions: str = "all") -> list[tuple[Mask, ...]]:
        """The places along each line from one, nearest first.

        A ray's direction is the one of the eight points of the compass that is nearest to how its
        first stretch is drawn. ``straight`` and ``all`` both mean along any line.
        """
        wanted = SQUARES.steps(directions.replace("straight", "all"))
        start = self.positions[self.name(square)]
        return [
            ray
            for ray in self._rays[square]
            if _heading(start, self.positions[self._names[ray[0]]]) in wanted
        ]

    def has_line(self, mask: Mask, length: int) -> bool:
        """Whether a mask holds that many places one after another on a line."""
        return any(
            len(ray) >= length - 1 and all(mask & place for place in ray[: length - 1])
            for square in bits(mask & self.all)
            for ray in self._rays[square] or [()]
        )


@lru_cache(64)  # every view of a board lists them again
def links(graph: Graph) -> tuple[tuple[str, str], ...]:
    """The names of each pair of neighbours, once."""
    return tuple(
        (graph.name(square), graph.name(other))
        for square in bits(graph.all)
        for other in bits(graph.neighbours(square))
        if square < other
    )


def _heading(start: Point, end: Point) -> Cell:
    eighths = round(math.atan2(end[1] - start[1], end[0] - start[0]) / (math.pi / 4))
    return round(math.cos(eighths * math.pi / 4)), round(math.sin(eighths * math.pi / 4))


def _positions_on(grid: Grid, names: Iterable[str]) -> dict[str, Point]:
    squares = grid.mask(names)
    if isinstance(grid, Graph):
        return {name: grid.positions[name] for name in grid.squares(squares)}
    points: list[Point] = [*grid.cells(squares)]
    if isinstance(grid, HexGrid):
        points = [(x + y / 2, round(y * math.sqrt(3) / 2, 3)) for x, y in points]
    return dict(zip(grid.squares(squares), points, strict=True))


def _check_positions(positions: Mapping[str, Point]) -> None:
    if not (isinstance(positions, Mapping) and positions):
        raise SetupError('Give a Graph its places and their positions, such as {"inn": (0, 2)}.')
    by_name: dict[str, str] = {}
    by_point: dict[Point, str] = {}
    for name, point in positions.items():
        is_word = isinstance(name, str) and name.replace(",", " ").split() == [name]
        if not (is_word and name.isprintable()):
            raise SetupError(f"A place can't be called {quote(name)}. Use one word, like old-mill.")
        is_pair = isinstance(point, tuple | list) and len(point) == 2
        if not (is_pair and all(isinstance(n, Real) and math.isfinite(n) for n in point)):
            raise SetupError(f"The place {name} is at {quote(point)}. Give it two numbers: (x, y).")
        if (first := by_name.setdefault(fold(name), name)) != name:
            raise SetupError(f"The places {first} and {name} read the same. Rename one.")
        if (first := by_point.setdefault((point[0], point[1]), name)) != name:
            raise SetupError(f"The places {first} and {name} are both at {point}. Move one.")


def _cells(positions: Mapping[str, Point]) -> dict[str, Cell]:
    """A column and row for each place: as few as keep the places apart, and in their order."""
    pairs = combinations(positions.values(), 2)
    gap = min((max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairs), default=1)
    columns, rows = (_bands(axis, gap) for axis in zip(*positions.values(), strict=True))
    return {name: (columns[x], rows[y]) for name, (x, y) in positions.items()}


def _bands(values: Iterable[float], gap: float) -> dict[float, int]:
    """Number some values in order. Those that share a number are well under ``gap`` apart."""
    found = {}
    number, start = -1, -math.inf
    for value in sorted(set(values)):
        if value - start > gap * 0.75:
            number, start = number + 1, value
        found[value] = number
    return found
