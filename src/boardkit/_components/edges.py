"""Boards on which the edges and corners of squares or hexagons are places too."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any

from boardkit._components.boards import GrowingGrid, HexGrid
from boardkit._components.graph import Graph, Point
from boardkit._components.grid import Grid, Mask
from boardkit._components.masks import bits, union
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, quote

# Points are whole numbers, so that neighbours find exactly the same corner. For a square they
# count half sides. For a hexagon they count quarters of its width and eighths of its height.
# Corners run clockwise, and each edge follows the corner with its number.
_SQUARE_CORNERS = {"nw": (-1, -1), "ne": (1, -1), "se": (1, 1), "sw": (-1, 1)}
_SQUARE_EDGES = "n", "e", "s", "w"
_HEX_CORNERS = {
    "n": (0, -4),
    "ne": (2, -2),
    "se": (2, 2),
    "s": (0, 4),
    "sw": (-2, 2),
    "nw": (-2, -2),
}
_HEX_EDGES = "ne", "e", "se", "sw", "w", "nw"


class EdgedGrid(Graph):
    """A board of squares or hexagons whose edges and corners are places too, for roads and walls.

    ``c3`` is an area, ``c3-e`` its east edge, and ``c3.ne`` its north-east corner. An edge or a
    corner is named after the first area that it touches, but can be typed after any of them.

    :meth:`~Grid.neighbours` and the walks stay among places of one sort: areas that share an edge,
    corners at the two ends of an edge, and edges that meet at a corner. Its ``rows`` and
    ``columns`` hold only areas, and its ``rim`` is the outer edges, with all that they touch.
    """

    __slots__ = ("_touching", "areas", "base", "corners", "edges")

    base: Grid
    """The grid that it was made from. Its masks are not those of this board."""
    areas: Mask
    """The squares or hexagons themselves."""
    edges: Mask
    """Their sides."""
    corners: Mask
    """The points where sides meet."""
    _touching: dict[Mask, Mask]

    def __init__(self, base: Grid) -> None:
        if not isinstance(base, Grid) or isinstance(base, Graph | GrowingGrid):
            raise SetupError(f"An EdgedGrid is made from a Grid or a HexGrid, not {quote(base)}.")
        if base.all.bit_count() > limits.EDGED_AREAS:
            raise SetupError(f"An EdgedGrid can have at most {limits.EDGED_AREAS} areas.")
        named: dict[Point, str] = {}  # each place's first name
        aliases: dict[str, str] = {}
        outlines: dict[str, list[str]] = {}  # each area's corners and edges, in turn
        for square in bits(base.all):
            for name, point in _places_of(base, square):
                aliases[name] = named.setdefault(point, name)
                outlines.setdefault(base.name(square), []).append(aliases[name])
            del outlines[base.name(square)][0]  # the area itself
        ends = {
            edge: (first, second)
            for ring in outlines.values()
            for edge, (first, second) in zip(
                ring[1::2], pairwise(ring[::2] + ring[:1]), strict=True
            )
        }
        positions = {name: _as_drawn(base, point) for point, name in named.items()}
        lines = [*_lines_of_areas(base), *ends.values(), *_edges_that_meet(ends)]
        super().__init__(lines, positions, base.squares(base.blocked))
        self._by_name.update({fold(alias): self.find(name) for alias, name in aliases.items()})
        areas, edges = self.mask(outlines), self.mask(ends)
        self._set(base=base, areas=areas, edges=edges, corners=self.all & ~areas & ~edges)
        touching = dict.fromkeys(bits(self.all), 0)
        for name, others in [*outlines.items(), *ends.items()]:
            for other in others:
                touching[self.find(name)] |= self.find(other)
                touching[self.find(other)] |= self.find(name)
        self._set(_touching=touching)
        for axis in "rows", "columns":
            self._set(
                **{axis: tuple(self.mask(base.squares(line)) for line in getattr(base, axis))}
            )
        coast = sum(edge for edge in bits(edges) if (touching[edge] & areas).bit_count() == 1)
        self._set(rim=coast | self.touching(coast))

    def __reduce__(self) -> tuple[Any, ...]:
        return EdgedGrid, (self.base,)

    def __repr__(self) -> str:
        return f"EdgedGrid({self.base!r})"

    def touching(self, places: Mask) -> Mask:
        """The places of the other sorts that these touch, such as an area's edges and corners."""
        return union(self._touching[place] for place in bits(places & self.all)) & ~places

    def across(self, places: Mask, edges: Mask) -> Mask:
        """One step from some areas over these edges, or from some corners along them."""
        found = 0
        for sort in self.areas, self.corners:
            found |= self.touching(self.touching(places & sort) & edges & self.edges) & sort
        return found & ~places

    def connected(self, start: Mask, edges: Mask) -> Mask:
        """The start, and all that any number of steps :meth:`across` these edges lead to."""
        reached = latest = start
        while latest := self.across(latest, edges) & ~reached & ~self.blocked:
            reached |= latest
        return reached


def _places_of(base: Grid, square: Mask) -> Iterator[tuple[str, Point]]:
    """An area, and then each corner and edge round it, with its name and its point."""
    ((column, row),) = base.cells(square)
    is_hex, name = isinstance(base, HexGrid), base.name(square)
    x, y = (4 * column + 2 * row, 6 * row) if is_hex else (2 * column, 2 * row)
    corners, edges = (_HEX_CORNERS, _HEX_EDGES) if is_hex else (_SQUARE_CORNERS, _SQUARE_EDGES)
    offsets = [*corners.values()]
    yield name, (x, y)
    for corner, edge, (a, b) in zip(corners, edges, pairwise(offsets + offsets[:1]), strict=True):
        yield f"{name}.{corner}", (x + a[0], y + a[1])
        yield f"{name}-{edge}", (x + (a[0] + b[0]) // 2, y + (a[1] + b[1]) // 2)


def _as_drawn(base: Grid, point: Point) -> Point:
    """With neighbouring areas 1 apart."""
    x, y = point
    if isinstance(base, HexGrid):
        return x / 4, round(y * math.sqrt(3) / 12, 4)
    return x / 2, y / 2


def _lines_of_areas(base: Grid) -> Iterator[list[str]]:
    """Each straight run of areas from one side of the board to the other, so that pieces slide."""
    for direction in ("e", "se", "sw") if isinstance(base, HexGrid) else ("e", "s"):
        covered = 0
        for square in bits(base.all):
            for ray in base.rays(square, direction) if not square & covered else ():
                covered |= sum(ray)
                yield [base.name(each) for each in (square, *ray)]


def _edges_that_meet(ends: dict[str, tuple[str, str]]) -> Iterator[tuple[str, str]]:
    by_corner: dict[str, list[str]] = {}
    for edge, corners in ends.items():
        for corner in corners:
            by_corner.setdefault(corner, []).append(edge)
    for edges in by_corner.values():
        yield from combinations(edges, 2)
