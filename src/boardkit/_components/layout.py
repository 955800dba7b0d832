"""Tiles lying on a grid."""

from __future__ import annotations

from typing import NamedTuple

from boardkit._components.grid import Grid, Mask
from boardkit._components.shape import Tile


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
        return Layout(grid, (*placed, (tile, squares)), covered | squares)

    def without(self, tile: Tile) -> Layout:
        """The layout with a tile taken off, if it was there."""
        if not self.where(tile):
            return self
        placed = tuple([entry for entry in self.placed if entry[0] != tile])
        covered = 0
        for _, squares in placed:
            covered |= squares
        return Layout(self.grid, placed, covered)

    def where(self, tile: Tile) -> Mask:
        """A tile's squares, or 0 if it is not there."""
        name = tile.name  # far quicker to compare than whole tiles
        for other, squares in self.placed:
            if other.name == name and other == tile:
                return squares
        return 0

    def of(self, *labels: str) -> Mask:
        """The squares of every tile whose kind or face is one of these."""
        found = 0
        for tile, squares in self.placed:
            if tile.kind in labels or tile.face in labels:
                found |= squares
        return found

    def touched(self, squares: Mask) -> list[tuple[Tile, Mask]]:
        """The tiles that cover any of these squares, each with all of its own."""
        return [entry for entry in self.placed if entry[1] & squares]
