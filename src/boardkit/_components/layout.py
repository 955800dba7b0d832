"""Tiles lying on a grid, and the regions that their faces make."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

import attrs

from boardkit._components.boards import GrowingGrid
from boardkit._components.grid import Grid, Mask
from boardkit._components.masks import bits, union
from boardkit._components.shape import Face, Tile, shape_of
from boardkit._components.tiles import (
    Placement,
    PrintedTile,
    across,
    has_picture,
    is_same_tile,
    lattice_of,
    opposite,
    outer_sides,
)
from boardkit._support.errors import SetupError
from boardkit._support.old_games import is_new_play

# What the tiles of a layout show, and the regions that their faces make across tiles.

Placed: TypeAlias = Sequence[tuple[Tile, Mask]]


@attrs.frozen
class Region:
    """Squares or edges with the same face, joined across tiles: a forest, a road or a city."""

    face: str
    """The name of the face."""
    squares: Mask
    """The squares that it lies on."""
    tiles: tuple[Tile, ...]
    """The tiles that it lies on, each once, in the order laid."""
    icons: tuple[str, ...]
    """Every icon on its faces, with repeats."""
    is_closed: bool
    """Whether it has no side that faces an empty square, so that no tile can add to it."""
    sides: tuple[Mask, ...] = ()
    """For a region of edges: for each side, clockwise from the top, the squares whose edge there
    is part of it. This tells apart two roads on one tile."""


def plain_face(tile: Tile) -> str:
    """What a tile shows wherever it has no face for the square or the edge."""
    return tile.face or tile.kind


def square_faces(tile: Tile, squares: Mask) -> Iterator[tuple[Mask, Face]]:
    """Each square of a laid tile, with its face. A tile that has only edges gives none."""
    if tile.faces:
        yield from zip(bits(squares), tile.faces, strict=True)
    elif not tile.edges:
        for index, square in enumerate(bits(squares)):
            yield square, Face(plain_face(tile), [tile.icon] if tile.icon and not index else ())


@lru_cache(maxsize=4096)
def side_faces(tile: Tile) -> tuple[tuple[int, int, str], ...]:
    """What a printed tile shows to its neighbours, as (square's index, side, face's name)."""
    return tuple(
        (square, side, (tile.edges[edge] if tile.edges else tile.faces[square]).name)
        for edge, (square, side) in enumerate(outer_sides(tile.shape))
    )


def shown_by_side(grid: Grid, placed: Placed) -> list[dict[str, Mask]]:
    """For each side, the squares that show each face there."""
    shown: list[dict[str, Mask]] = [defaultdict(int) for _ in lattice_of(grid).sides]
    for tile, squares in placed:
        if tile.faces or tile.edges:
            each = grid.split(squares)
            for square, side, name in side_faces(tile):
                shown[side][name] |= each[square]
        else:
            for by_name in shown:
                by_name[plain_face(tile)] |= squares
    return shown


def find_regions(
    grid: Grid, placed: Placed, covered: Mask, faces: Sequence[str], at: Mask
) -> list[Region]:
    """The regions of squares and then those of edges, as ``Layout.regions`` describes."""
    empty = grid.all & ~covered & ~grid.blocked
    # A growing table's limit is only a promise about the game, so it closes nothing.
    open_rim = grid.rim if isinstance(grid, GrowingGrid) else 0
    regions = list(_of_squares(grid, placed, faces, at, grid.neighbours(empty) | open_rim))
    return regions + list(_of_edges(grid, placed, faces, at, empty))


def _of_squares(
    grid: Grid, placed: Placed, faces: Sequence[str], at: Mask, exposed: Mask
) -> Iterator[Region]:
    by_name: dict[str, Mask] = defaultdict(int)
    icons: list[tuple[Mask, str]] = []
    for entry in placed:
        for square, face in square_faces(*entry):
            by_name[face.name] |= square
            icons += [(square, icon) for icon in face.icons]
    for name in dict.fromkeys(faces or by_name):
        for group in grid.groups(by_name[name]):
            if group & at:
                tiles = tuple(tile for tile, squares in placed if squares & group)
                marks = tuple(icon for square, icon in icons if square & group)
                yield Region(name, group, tiles, marks, not group & exposed)


class _Stretch(NamedTuple):
    """The part of a region of edges that lies on one tile."""

    number: int  # the tile's index in the layout
    face: str
    ends: tuple[tuple[Mask, int], ...]  # each of its edges, as (square, side)
    icons: tuple[str, ...]


def _stretches(grid: Grid, placed: Placed, faces: Sequence[str]) -> Iterator[_Stretch]:
    for number, (tile, squares) in enumerate(placed):
        for group in tile.joins:
            name = tile.edges[group[0]].name
            if not faces or name in faces:
                each, sides = grid.split(squares), outer_sides(tile.shape)
                ends = tuple((each[sides[edge][0]], sides[edge][1]) for edge in group)
                icons = tuple(icon for edge in group for icon in tile.edges[edge].icons)
                yield _Stretch(number, name, ends, icons)


def _of_edges(
    grid: Grid, placed: Placed, faces: Sequence[str], at: Mask, empty: Mask
) -> Iterator[Region]:
    stretches = list(_stretches(grid, placed, faces))
    by_end = {end: stretch for stretch in stretches for end in stretch.ends}
    seen: set[_Stretch] = set()
    for first in stretches:
        if first in seen or not any(square & at for square, _ in first.ends):
            continue
        seen.add(first)
        joined, is_closed = [first], True
        for stretch in joined:  # it grows as more are found
            for square, side in stretch.ends:
                beyond = across(grid, square, side)
                if beyond & empty or (not beyond and isinstance(grid, GrowingGrid)):
                    is_closed = False
                other = by_end.get((beyond, opposite(grid, side)))
                if other and other.face == first.face and other not in seen:
                    seen.add(other)
                    joined.append(other)
        yield _region_of(grid, placed, sorted(joined), is_closed)


def _region_of(grid: Grid, placed: Placed, joined: list[_Stretch], is_closed: bool) -> Region:
    sides = [0] * len(lattice_of(grid).sides)
    for stretch in joined:
        for square, side in stretch.ends:
            sides[side] |= square
    tiles = tuple(placed[number][0] for number in dict.fromkeys(each.number for each in joined))
    icons = tuple(icon for stretch in joined for icon in stretch.icons)
    return Region(joined[0].face, union(sides), tiles, icons, is_closed, tuple(sides))


# Tiles lying on a grid.

_WORTH_INDEXING = 24  # tiles. Fewer are quicker to search one by one.


class _Indexed(tuple[tuple[Tile, Mask], ...]):
    """Many placed tiles that don't overlap, with the squares of each tile, kind and face."""

    of_tile: dict[Tile, Mask]
    of_label: dict[str, Mask]

    @classmethod
    def of(cls, placed: tuple[tuple[Tile, Mask], ...]) -> _Indexed:
        indexed = cls(placed)
        indexed.of_tile, indexed.of_label = dict(placed), {}
        for tile, squares in placed:
            for label in (tile.kind, tile.face):
                indexed.of_label[label] = indexed.of_label.get(label, 0) | squares
        return indexed

    def toggled(self, tile: Tile, squares: Mask) -> _Indexed:
        """These tiles with one more, or without one that is there."""
        of_tile, of_label = self.of_tile.copy(), self.of_label.copy()
        if of_tile.pop(tile, 0):
            index = self.index((tile, squares))
            changed = _Indexed(self[:index] + self[index + 1 :])
        else:
            changed, of_tile[tile] = _Indexed((*self, (tile, squares))), squares
        for label in {tile.kind, tile.face}:
            of_label[label] = of_label.get(label, 0) ^ squares
        changed.of_tile, changed.of_label = of_tile, of_label
        return changed


class _Mixed(tuple[tuple[Tile, Mask], ...]):
    """Placed tiles, of which some may be printed or equal. Plain tiles are spared this work."""

    @cached_property
    def of_label(self) -> dict[str, Mask]:
        found: dict[str, Mask] = defaultdict(int)
        for tile, squares in self:
            found[tile.kind] |= squares
            found[tile.face] |= squares
            for square, face in zip(bits(squares), tile.faces, strict=False):
                found[face.name] |= square
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return _Mixed, (tuple(self),)


_WITH_LABELS = _Indexed, _Mixed


class Layout(NamedTuple):
    """A grid and the tiles on it. Start with ``Layout(grid)``. It judges nothing itself."""

    grid: Grid
    """The grid under the tiles."""
    placed: tuple[tuple[Tile, Mask], ...] = ()
    """Each tile with its squares, in the order laid. A printed tile is turned as it lies."""
    covered: Mask = 0
    """The squares that are under a tile."""

    def __eq__(self, other: object) -> bool:
        """Layouts with the same tiles on the same squares are equal, in whatever order laid."""
        if not isinstance(other, Layout):
            return NotImplemented
        if self.covered != other.covered or self.grid != other.grid:
            return False
        # In an old game the order counted, and its rules may have compared layouts.
        return self.placed == other.placed or (is_new_play() and _as_seen(self) == _as_seen(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.grid, frozenset(self.placed)))

    def place(self, tile: Tile, squares: Mask) -> Layout:
        """The layout with a tile on these squares. A tile that was already there moves."""
        grid, placed, covered = self.without(tile)
        if type(placed) is _Mixed or (type(tile) is not Tile and isinstance(tile, PrintedTile)):
            return _with_mixed(Layout(grid, placed, covered), tile, squares)
        if len(placed) >= _WORTH_INDEXING and squares and not covered & squares:
            if not isinstance(placed, _Indexed) and _can_index(placed, covered):
                placed = _Indexed.of(placed)
            if isinstance(placed, _Indexed):
                return Layout(grid, placed.toggled(tile, squares), covered | squares)
        return Layout(grid, (*placed, (tile, squares)), covered | squares)

    def add(self, placement: Placement) -> Layout:
        """The layout with one more tile, the right way round. Equal tiles stay where they are."""
        return with_another(self, placement.turned, placement.squares)

    def clear(self, squares: Mask) -> Layout:
        """The layout without the tiles that cover any of these squares."""
        return _mixed(self.grid, [entry for entry in self.placed if not entry[1] & squares])

    def without(self, tile: Tile) -> Layout:
        """The layout with a tile taken off, if it was there, and any that are equal to it."""
        here = self.where(tile)
        if not here:
            return self
        if type(self.placed) is _Indexed:
            return Layout(self.grid, self.placed.toggled(tile, here), self.covered ^ here)
        if type(self.placed) is _Mixed:
            return _mixed(self.grid, [e for e in self.placed if not is_same_tile(tile, e[0])])
        placed = tuple([entry for entry in self.placed if entry[0] != tile])
        covered = 0
        for _, squares in placed:
            covered |= squares
        return Layout(self.grid, placed, covered)

    def where(self, tile: Tile) -> Mask:
        """A tile's squares, or 0 if it is not there. Equal tiles give all of theirs."""
        if type(self.placed) is not tuple:
            if type(self.placed) is _Indexed:
                return self.placed.of_tile.get(tile, 0)
            return union(squares for other, squares in self.placed if is_same_tile(tile, other))
        name = tile.name  # far quicker to compare than whole tiles
        for other, squares in self.placed:
            if other.name == name and other == tile:
                return squares
        return 0

    def of(self, *labels: str) -> Mask:
        """The squares of every tile whose kind or face is one of these.

        Of a tile with a face for each square, it gives the squares that have such a face.
        """
        found = 0
        if type(self.placed) is not tuple and isinstance(self.placed, _WITH_LABELS):
            for label in labels:
                found |= self.placed.of_label.get(label, 0)
            return found
        for tile, squares in self.placed:
            if tile.kind in labels or tile.face in labels:
                found |= squares
        return found

    def touched(self, squares: Mask) -> list[tuple[Tile, Mask]]:
        """The tiles that cover any of these squares, each with all of its own."""
        return [entry for entry in self.placed if entry[1] & squares]

    def regions(self, *faces: str, at: Mask | None = None) -> list[Region]:
        """The regions with one of these faces, or with any.

        Squares with the same face join where they share a side. Edges join where they meet, and
        across a tile as its ``joins`` say. The rim of a board and its blocked squares close a
        region, but a growing table has no rim.

        :param at: give only the regions that lie on one of these squares.
        """
        return find_regions(*self, faces, self.covered if at is None else at)


def with_another(layout: Layout, tile: Tile, squares: Mask) -> Layout:
    """As :meth:`Layout.add`, for a tile that is turned already. It is last in ``placed``."""
    if type(tile) is Tile and type(layout.placed) is not _Mixed and not layout.where(tile):
        return layout.place(tile, squares)
    return _with_mixed(layout, tile, squares)


def _as_seen(layout: Layout) -> Counter[Any]:
    """Each placed tile, with those that lie under it. Only there does the order show."""
    seen: Counter[Any] = Counter()
    covered = 0
    for index, entry in enumerate(layout.placed):
        earlier = layout.placed[:index] if entry[1] & covered else ()
        seen[entry, frozenset(other for other in earlier if other[1] & entry[1])] += 1
        covered |= entry[1]
    return seen


def _with_mixed(layout: Layout, tile: Tile, squares: Mask) -> Layout:
    grid, placed, covered = layout
    if has_picture(tile) and not (squares and shape_of(grid, squares) == tile.shape):
        raise SetupError(
            f"The tile {tile} doesn't cover {grid.squares(squares)} the way round that it is. "
            "Lay it with `layout.add(placement)`, where the Placement says how it is turned."
        )
    return Layout(grid, _Mixed((*placed, (tile, squares))), covered | squares)


def _mixed(grid: Grid, placed: list[tuple[Tile, Mask]]) -> Layout:
    return Layout(grid, _Mixed(placed), union(squares for _, squares in placed))


def _can_index(placed: tuple[tuple[Tile, Mask], ...], covered: Mask) -> bool:
    """Whether each tile is there once, and has squares of its own."""
    sizes = [squares.bit_count() for _, squares in placed]
    return all(sizes) and sum(sizes) == covered.bit_count() and len(dict(placed)) == len(placed)
