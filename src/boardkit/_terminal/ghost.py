"""A tile that hovers over a board until it is laid."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from boardkit import Grid, Shape, Tile


class Ghost:
    """It stays on the board, and starts at the first place where it fits."""

    def __init__(self, grid: Grid, tile: Tile, fits: Iterable[tuple[str, ...]]) -> None:
        self.tile = tile
        self._grid = grid
        self._ways = tile.shape.orientations(tile.flip)
        self._fits = sorted(map(self._place_of, fits))
        self._way, self._y, self._x = self._fits[0]

    def _place_of(self, squares: tuple[str, ...]) -> tuple[int, int, int]:
        cells = self._grid.cells(self._grid.mask(squares))
        return self._ways.index(Shape(cells)), min(y for _, y in cells), min(x for x, _ in cells)

    @property
    def squares(self) -> tuple[str, ...]:
        return tuple(self._grid.squares(self._ways[self._way].on(self._grid, self._x, self._y)))

    def slide(self, across: int, down: int) -> None:
        shape = self._ways[self._way]
        self._x = max(0, min(self._x + across, self._grid.width - shape.width))
        self._y = max(0, min(self._y + down, self._grid.height - shape.height))

    def rotate(self) -> None:
        shape = self._ways[self._way].rotated()
        # On a narrow board it may only be able to make a half turn.
        self._turn_to(shape if shape.on(self._grid) else shape.rotated())

    def flip(self) -> None:
        if self.tile.flip:
            self._turn_to(self._ways[self._way].flipped())

    def _turn_to(self, shape: Shape) -> None:
        old, self._way = self._ways[self._way], self._ways.index(shape)
        self.slide(int((old.width - shape.width) / 2), int((old.height - shape.height) / 2))

    def jump(self, step: int) -> None:
        """Go to the next place where it fits, or with -1 the one before."""
        here = self._way, self._y, self._x
        index = bisect_right(self._fits, here) if step > 0 else bisect_left(self._fits, here) - 1
        self._way, self._y, self._x = self._fits[index % len(self._fits)]
