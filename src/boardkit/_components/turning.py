"""The ways round that a tile can lie, and a tile laid one of those ways."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from boardkit._components.grid import Mask
from boardkit._components.lattice import Cell
from boardkit._components.masks import bits, nth_bit
from boardkit._components.printed import has_picture
from boardkit._components.shape import HexShape, Shape, Tile
from boardkit._components.sides import lattice_of, outer_sides


@attrs.frozen(unsafe_hash=False)
class Placement:
    """A tile, where it is laid, and which way round. :meth:`Layout.add` lays it."""

    tile: Tile
    """The tile as it was held, before any turn."""
    squares: Mask
    """The squares that it covers."""
    turns: int = 0
    """How many sides it is rotated by, clockwise: quarter turns, or sixths for hexagons."""
    flipped: bool = False
    """Whether it is turned over, left to right, before it is rotated."""

    def __hash__(self) -> int:
        # An int's hash repeats every 61 bits, which alone would crowd a large table's moves.
        return hash((self.tile, self.squares, self.squares.bit_length(), self.turns))

    @property
    def turned(self) -> Tile:
        """The tile with its shape, faces and edges as they lie. One with neither is unchanged."""
        return way_round(self.tile, self.turns, self.flipped).tile


class WayRound(NamedTuple):
    turns: int
    flipped: bool
    shape: Shape
    tile: Tile  # as `Placement.turned` gives it
    order: tuple[int, ...]  # for each square of the unturned tile, its index in `shape`


class Fits(NamedTuple):
    """Many placements of a tile, one way round: ``squares`` times each square of ``starts``."""

    tile: Tile
    way: WayRound
    squares: Mask
    starts: Mask


class PlacementList(Sequence[Placement]):
    """Placements that are each made only when asked for."""

    def __init__(self, fits: Sequence[Fits]) -> None:
        self._fits = fits

    def __len__(self) -> int:
        return sum(each.starts.bit_count() for each in self._fits)

    def __iter__(self) -> Iterator[Placement]:
        for tile, way, squares, starts in self._fits:
            for start in bits(starts):
                yield Placement(tile, squares * start, way.turns, way.flipped)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or index < 0:
            return list(self)[index]
        for tile, way, squares, starts in self._fits:
            if index < starts.bit_count():
                return Placement(tile, squares * nth_bit(starts, index), way.turns, way.flipped)
            index -= starts.bit_count()
        raise IndexError(index)


@lru_cache(maxsize=8192)
def way_round(tile: Tile, turns: int, flipped: bool) -> WayRound:
    lattice = lattice_of(tile.shape)
    turns %= len(lattice.sides)

    def moved(cell: Cell) -> Cell:
        cell = lattice.mirror(*cell) if flipped else cell
        for _ in range(turns):
            cell = lattice.turn(*cell)
        return cell

    cells = [moved(cell) for cell in tile.shape.cells]
    shape = HexShape(cells) if isinstance(tile.shape, HexShape) else Shape(cells)
    in_reading_order = sorted(cells, key=lambda cell: cell[::-1])
    order = tuple(map(in_reading_order.index, cells))
    if has_picture(tile) and (turns or flipped):
        sides = [lattice.sides.index(moved(step)) for step in lattice.sides]
        tile = _reprinted(tile, shape, order, sides)
    return WayRound(turns, flipped, shape, tile, order)


def _reprinted(tile: Tile, shape: Shape, squares: tuple[int, ...], sides: list[int]) -> Tile:
    """A tile with its picture moved. ``squares`` and ``sides`` say where each of those goes."""
    edges = [
        outer_sides(shape).index((squares[square], sides[side]))
        for square, side in outer_sides(tile.shape)
    ]
    changes: dict[str, Any] = {
        "shape": shape,
        "faces": [tile.faces[squares.index(new)] for new in range(len(tile.faces))],
        "edges": [tile.edges[edges.index(new)] for new in range(len(tile.edges))],
        "joins": [[edges[old] for old in group] for group in tile.joins],
    }
    return tile._replace(**changes)


@lru_cache(maxsize=4096)
def ways_round(tile: Tile) -> tuple[WayRound, ...]:
    """One way for each different picture: the first that gives it."""
    found: dict[tuple[Shape, Tile], WayRound] = {}
    for flipped in (False, True) if tile.flip else (False,):
        for turns in range(len(lattice_of(tile.shape).sides)):
            way = way_round(tile, turns, flipped)
            found.setdefault((way.shape, way.tile), way)
    return tuple(found.values())


def first_way_like(tile: Tile, way: WayRound) -> WayRound:
    """The one of :func:`ways_round` that gives the same picture as any other way."""
    return next(
        each for each in ways_round(tile) if (each.shape, each.tile) == (way.shape, way.tile)
    )


def is_same_tile(one: Tile, other: Tile) -> bool:
    """Whether they are equal, or would be if one were turned."""
    return one.name == other.name and any(way.tile == other for way in ways_round(one))
