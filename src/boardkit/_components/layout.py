"""Tiles lying on a grid."""

from __future__ import annotations

from typing import NamedTuple

from boardkit._components.grid import Grid, Mask
from boardkit._components.shape import Tile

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


class Layout(NamedTuple):
    """A grid and the tiles on it. Start with ``Layout(grid)``. It judges nothing itself."""

    grid: Grid
    """The grid under the tiles."""
    placed: tuple[tuple[Tile, Mask], ...] = ()
    """Each tile with its squares, in the order laid."""
    covered: Mask = 0
    """The squares that are under a tile."""

    def place(self, tile: Tile, squares: Mask) -> Layout:
        """The layout with a tile on these squares. A tile that was already there moves."""
        grid, placed, covered = self.without(tile)
        if len(placed) >= _WORTH_INDEXING and squares and not covered & squares:
            if not isinstance(placed, _Indexed) and _can_index(placed, covered):
                placed = _Indexed.of(placed)
            if isinstance(placed, _Indexed):
                return Layout(grid, placed.toggled(tile, squares), covered | squares)
        return Layout(grid, (*placed, (tile, squares)), covered | squares)

    def without(self, tile: Tile) -> Layout:
        """The layout with a tile taken off, if it was there."""
        here = self.where(tile)
        if not here:
            return self
        if type(self.placed) is _Indexed:
            return Layout(self.grid, self.placed.toggled(tile, here), self.covered ^ here)
        placed = tuple([entry for entry in self.placed if entry[0] != tile])
        covered = 0
        for _, squares in placed:
            covered |= squares
        return Layout(self.grid, placed, covered)

    def where(self, tile: Tile) -> Mask:
        """A tile's squares, or 0 if it is not there."""
        if type(self.placed) is _Indexed:
            return self.placed.of_tile.get(tile, 0)
        name = tile.name  # far quicker to compare than whole tiles
        for other, squares in self.placed:
            if other.name == name and other == tile:
                return squares
        return 0

    def of(self, *labels: str) -> Mask:
        """The squares of every tile whose kind or face is one of these."""
        found = 0
        if type(self.placed) is _Indexed:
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


def _can_index(placed: tuple[tuple[Tile, Mask], ...], covered: Mask) -> bool:
    """Whether each tile is there once, and has squares of its own."""
    sizes = [squares.bit_count() for _, squares in placed]
    return all(sizes) and sum(sizes) == covered.bit_count() and len(dict(placed)) == len(placed)
