"""Tiles lying on a grid."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from boardkit._components.grid import Grid, Mask
from boardkit._components.masks import bits, union
from boardkit._components.printed import PrintedTile, has_picture
from boardkit._components.regions import Region, find_regions
from boardkit._components.shape import Tile, shape_of
from boardkit._components.turning import Placement, is_same_tile
from boardkit._errors import SetupError
from boardkit._old_games import is_new_play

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
