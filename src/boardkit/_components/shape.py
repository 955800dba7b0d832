"""Shapes made of squares, and the tiles that have them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import attrs

from boardkit._components.grid import Grid, Mask, drawn_cells, drawn_rows
from boardkit._errors import SetupError


def _normalised(cells: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    distinct = set(cells)
    if not distinct:
        raise SetupError("A shape needs at least one square. Draw its squares with '#'.")
    left = min(x for x, _ in distinct)
    top = min(y for _, y in distinct)
    return tuple(sorted(((x - left, y - top) for x, y in distinct), key=lambda cell: cell[::-1]))


@attrs.frozen(order=True, cache_hash=True, repr=False)
class Shape:
    """Squares in a pattern, lying one way round. Shapes are equal wherever they lie."""

    cells: tuple[tuple[int, int], ...] = attrs.field(converter=_normalised)
    """The column and row of each square, from 0, in reading order."""

    @classmethod
    def from_text(cls, drawing: str) -> Shape:
        """Read a shape in one piece, drawn with ``#`` and ``.``. A line or ``/`` ends a row."""
        shape = cls(drawn_cells(drawn_rows(drawing)))
        grid = Grid(shape.width, shape.height)
        pieces = len(grid.groups(shape.on(grid)))
        if pieces > 1:
            raise SetupError(f"The shape is in {pieces} pieces. Join its squares by their sides.")
        return shape

    def __len__(self) -> int:
        return len(self.cells)

    def __str__(self) -> str:
        cells, columns = set(self.cells), range(self.width)
        rows = ("".join(".#"[(x, y) in cells] for x in columns) for y in range(self.height))
        return "\n".join(rows)

    def __repr__(self) -> str:
        return f"Shape.from_text({'/'.join(str(self).split())!r})"

    @property
    def width(self) -> int:
        """The columns that it spans."""
        return max(x for x, _ in self.cells) + 1

    @property
    def height(self) -> int:
        """The rows that it spans."""
        return self.cells[-1][1] + 1

    def rotated(self) -> Shape:
        """The shape after a quarter turn clockwise."""
        return Shape((-y, x) for x, y in self.cells)

    def flipped(self) -> Shape:
        """The shape turned over, left to right."""
        return Shape((-x, y) for x, y in self.cells)

    def orientations(self, flip: bool = True) -> tuple[Shape, ...]:
        """Each distinct way that it can lie: rotated, and turned over too if ``flip``."""
        return _orientations(self, flip)

    def on(self, grid: Grid, column: int = 0, row: int = 0) -> Mask:
        """Its squares with its top left at a column and row, or 0 if it would overhang."""
        squares = [grid.at(column + x, row + y) for x, y in self.cells]
        return sum(squares) if all(squares) else 0

    def placements(self, grid: Grid, flip: bool = True) -> list[Mask]:
        """Every distinct way to lay it on a grid's unblocked squares."""
        return [
            mask
            for shape in self.orientations(flip)
            if (first := shape.on(grid))
            for row in range(grid.height - shape.height + 1)
            for column in range(grid.width - shape.width + 1)
            if not (mask := first * grid.at(column, row)) & grid.blocked
        ]


@lru_cache(maxsize=4096)
def _orientations(shape: Shape, flip: bool) -> tuple[Shape, ...]:
    found = []
    for side in (shape, shape.flipped()) if flip else (shape,):
        found.append(side)
        for _ in range(3):
            found.append(found[-1].rotated())
    return tuple(dict.fromkeys(found))


class Tile(NamedTuple):
    """A piece that is laid on a grid. It prints as its name."""

    name: str
    """What moves call it. No two tiles of a game share a name."""
    shape: Shape
    """Its squares."""
    kind: str = "tile"
    """The sort of tile, by which validators choose the tiles that they apply to."""
    face: str = ""
    """What is painted on it, such as a terrain or a colour."""
    icon: str = ""
    """A mark that it bears."""
    flip: bool = True
    """Whether it may be turned over as well as rotated."""

    def __str__(self) -> str:
        return self.name

    def can_cover(self, grid: Grid, squares: Mask) -> bool:
        """Whether it can be turned to cover exactly these squares."""
        return squares != 0 and _shape_of(grid, squares) in _orientations(self.shape, self.flip)


@lru_cache(maxsize=4096)
def _shape_of(grid: Grid, squares: Mask) -> Shape:
    return Shape(grid.cells(squares))
