"""Tiles with pictures on their squares or sides, and the ways round that a tile can lie."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, NoReturn

import attrs

from boardkit._components.boards import HexGrid
from boardkit._components.graph import Graph
from boardkit._components.grid import Grid, Mask
from boardkit._components.lattice import HEXAGONS, SQUARES, Cell, Lattice
from boardkit._components.masks import bits, nth_bit
from boardkit._components.shape import Face, HexShape, Shape, Tile
from boardkit._support.errors import SetupError
from boardkit._support.text import quote

# The sides of squares and hexagons. They are numbered clockwise, starting at the top.


def lattice_of(thing: Grid | Shape) -> Lattice:
    if isinstance(thing, Graph):
        raise SetupError("A Graph's places have no sides to match. Use a Grid or a HexGrid.")
    return HEXAGONS if isinstance(thing, HexGrid | HexShape) else SQUARES


@lru_cache(maxsize=4096)
def outer_sides(shape: Shape) -> tuple[tuple[int, int], ...]:
    """Each side that no other square of the shape shares, as (square's index, side)."""
    return tuple(
        (index, side)
        for index, (x, y) in enumerate(shape.cells)
        for side, (dx, dy) in enumerate(lattice_of(shape).sides)
        if (x + dx, y + dy) not in shape.cells
    )


def opposite(grid: Grid, side: int) -> int:
    count = len(lattice_of(grid).sides)
    return (side + count // 2) % count


def across(grid: Grid, squares: Mask, side: int) -> Mask:
    """The square beyond that side of each of these squares."""
    dx, dy = lattice_of(grid).sides[side]
    shift = dy * grid.steps[2] + dx
    return (squares << shift if shift > 0 else squares >> -shift) & grid.all


# Tiles with a face on each square or edge, or with data of the game's own.

_ONE_SQUARE = Shape([(0, 0)])


class _Details(NamedTuple):
    faces: tuple[Face, ...]
    edges: tuple[Face, ...]
    joins: tuple[tuple[int, ...], ...]
    data: Any


class PrintedTile(Tile):
    """A :class:`Tile` with things printed on it. It is described as it lies before any turn.

    Give each face as a :class:`Face` or just its name. Names may share a string, with spaces.

    :param shape: by default, one square.
    :param faces: one for each square, in reading order.
    :param edges: one for each side, clockwise from the top (for a hexagon, from the upper right).
        With several squares, go through them in reading order and give each one's outer sides.
    :param joins: the groups of edges that are joined across the tile, by their indexes in
        ``edges``, such as ``[(0, 2)]``. An edge in no group ends there. By default, all the edges
        with one name are joined.
    :param data: anything of the game's own that can't change, such as a cost or a named tuple.
    :param face: the ground, which shows between the edges.
    :param flip: whether it may be turned over, which shows its mirror image.
    """

    _details: _Details
    _hash: int

    def __new__(
        cls,
        name: str,
        shape: Shape = _ONE_SQUARE,
        *,
        faces: str | Iterable[str | Face] = (),
        edges: str | Iterable[str | Face] = (),
        joins: Iterable[Iterable[int]] | None = None,
        data: Hashable = None,
        kind: str = "tile",
        face: str = "",
        icon: str = "",
        flip: bool = False,
    ) -> PrintedTile:
        if not isinstance(shape, Shape):
            raise SetupError(
                f"The tile {name} has {quote(shape)} for its shape. Use Shape.from_text(...)."
            )
        self = tuple.__new__(cls, (name, shape, kind, face, icon, flip))
        on_squares = _read_faces(name, faces, len(shape), "faces", "square")
        on_edges = _read_faces(name, edges, len(outer_sides(shape)), "edges", "outer side")
        details = _Details(on_squares, on_edges, _read_joins(name, joins, on_edges), data)
        try:
            hash(data)
        except TypeError:
            raise SetupError(
                f"The data of the tile {name} is {quote(data)}, which could change. "
                "Use a number, a string, a named tuple or a frozen class."
            ) from None
        vars(self).update(_details=details, _hash=hash((name, shape, details)))
        return self

    @property
    def faces(self) -> tuple[Face, ...]:
        return self._details.faces

    @property
    def edges(self) -> tuple[Face, ...]:
        return self._details.edges

    @property
    def joins(self) -> tuple[tuple[int, ...], ...]:
        return self._details.joins

    @property
    def data(self) -> Any:
        return self._details.data

    def _arguments(self) -> dict[str, Any]:
        return self._asdict() | self._details._asdict()

    def _replace(self, **changes: Any) -> PrintedTile:
        if "edges" in changes:
            changes.setdefault("joins", None)  # the old ones were for other edges
        return type(self)(**self._arguments() | changes)

    __replace__ = _replace

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A tile can't change. Make another, with `_replace({name}=...)`.")

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, PrintedTile)
            and tuple.__eq__(self, other)
            and self._details == other._details
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._arguments()), ()

    def __repr__(self) -> str:
        given = [f"{k}={v!r}" for k, v in self._arguments().items() if v not in ((), "", None)]
        return f"PrintedTile({', '.join(given)})"


def has_picture(tile: Tile) -> bool:
    """Whether it can look different on the same squares, depending on how it is turned."""
    return isinstance(tile, PrintedTile) and bool(tile.faces or tile.edges)


def _read_faces(
    tile: str, given: str | Iterable[str | Face], wanted: int, what: str, each: str
) -> tuple[Face, ...]:
    listed = (
        given.split() if isinstance(given, str) else [given] if isinstance(given, Face) else given
    )
    faces = tuple(face if isinstance(face, Face) else Face(face) for face in listed)
    for face in faces:
        if not (isinstance(face.name, str) and face.name):
            raise SetupError(
                f"The {what} of the tile {tile} hold {quote(face.name)}. Give a name or a Face."
            )
    if faces and len(faces) != wanted:
        is_hexagon = (what, wanted, len(faces)) == ("edges", 4, 6)
        raise SetupError(
            f"The tile {tile} needs {wanted} {what}, one for each {each}, but has {len(faces)}. "
            "Give a list, or names with spaces between them."
            + (' A hexagon needs the shape HexShape.from_text("#").' if is_hexagon else "")
        )
    return faces


def _read_joins(
    tile: str, given: Iterable[Iterable[int]] | None, edges: tuple[Face, ...]
) -> tuple[tuple[int, ...], ...]:
    """Every edge in exactly one group, in a fixed order, so that equal pictures compare equal."""
    indexes = range(len(edges))
    if given is None:
        given = {tuple(i for i in indexes if edges[i].name == edge.name) for edge in edges}
    try:
        groups = [tuple(sorted(group)) for group in given]
    except TypeError:
        raise SetupError(f"Write the joins of the tile {tile} as groups, like [(0, 2)].") from None
    used = Counter(index for group in groups for index in group)
    for index, times in used.items():
        if index not in indexes or times > 1:
            raise SetupError(
                f"The joins of the tile {tile} can't use edge {quote(index)} as they do. It has "
                f"{len(edges)} edges, counted from 0, and each may be in one group."
            )
    for group in groups:
        if len({edges[index].name for index in group}) != 1:
            raise SetupError(f"The tile {tile} joins {group}. Join only edges with the same name.")
    return tuple(sorted(groups + [(index,) for index in indexes if index not in used]))


# The ways round that a tile can lie, and a tile laid one of those ways.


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
