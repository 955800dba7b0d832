"""Shapes made of squares or hexagons, the tiles that have them, and their faces."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, TypeVar

import attrs

from boardkit._components.boards import HexGrid, drawn_hexagons, hexagons_as_text
from boardkit._components.graph import Graph
from boardkit._components.grid import Grid, Mask, drawn_cells, drawn_rows
from boardkit._components.lattice import HEXAGONS, SQUARES, Lattice
from boardkit._support.errors import SetupError
from boardkit._support.text import names

# What one square or one edge of a tile shows.


@attrs.frozen
class Face:
    """What a square or an edge of a :class:`PrintedTile` shows. Faces match if their names do."""

    name: str
    """What it is, such as a terrain. That is the name of its look too."""
    icons: tuple[str, ...] = attrs.field(converter=names, default=())
    """The marks on it, such as ``["crown", "crown"]``. Each is the name of a look."""
    line: bool = attrs.field(kw_only=True, default=False)
    """Whether an edge is drawn as a line across the tile, like a road, rather than as an area."""

    def __str__(self) -> str:
        return self.name


# Shapes and tiles

AnyShape = TypeVar("AnyShape", bound="Shape")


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

    _lattice: ClassVar[Lattice] = SQUARES

    cells: tuple[tuple[int, int], ...] = attrs.field(converter=_normalised)
    """The column and row of each square, from 0, in reading order."""

    @classmethod
    def from_text(cls, drawing: str) -> Shape:
        """Read a shape in one piece, drawn with ``#`` and ``.``. A line or ``/`` ends a row."""
        return _in_one_piece(cls(drawn_cells(drawn_rows(drawing))))

    def __len__(self) -> int:
        return len(self.cells)

    def __str__(self) -> str:
        cells, columns = set(self.cells), range(self.width)
        rows = ("".join(".#"[(x, y) in cells] for x in columns) for y in range(self.height))
        return "\n".join(rows)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.from_text({'/'.join(str(self).splitlines())!r})"

    @property
    def width(self) -> int:
        """The columns that it spans."""
        return max(x for x, _ in self.cells) + 1

    @property
    def height(self) -> int:
        """The rows that it spans."""
        return self.cells[-1][1] + 1

    def rotated(self) -> Shape:
        """The shape after a quarter turn clockwise, or for hexagons a sixth."""
        return self._moved(self._lattice.turn)

    def flipped(self) -> Shape:
        """The shape turned over, left to right."""
        return self._moved(self._lattice.mirror)

    def _moved(self, move: Callable[[int, int], tuple[int, int]]) -> Shape:
        kind = HexShape if isinstance(self, HexShape) else Shape
        return kind(move(x, y) for x, y in self.cells)

    def orientations(self, flip: bool = True) -> tuple[Shape, ...]:
        """Each distinct way that it can lie: rotated, and turned over too if ``flip``."""
        return _orientations(self, flip)

    def on(self, grid: Grid, column: int = 0, row: int = 0) -> Mask:
        """Its squares with its top left at a column and row, or 0 if it would overhang."""
        _check_suits(self, grid)
        squares = [grid.at(column + x, row + y) for x, y in self.cells]
        return sum(squares) if all(squares) else 0

    def placements(self, grid: Grid, flip: bool = True) -> list[Mask]:
        """Every distinct way to lay it on a grid's unblocked squares."""
        ways = [where_it_lies(shape, grid) for shape in self.orientations(flip)]
        masks = (squares * start for squares, _, starts in ways for start in grid.each(starts))
        return [mask for mask in masks if not mask & grid.blocked]


class HexShape(Shape):
    """Hexagons in a pattern, for a :class:`HexGrid`. Its columns slant as the grid's do."""

    __slots__ = ()

    _lattice = HEXAGONS

    @classmethod
    def from_text(cls, drawing: str) -> HexShape:
        """Read a shape in one piece, such as ``"# #/ #"``, staggered as a :class:`HexGrid` is."""
        marks = drawn_hexagons(drawing)
        return _in_one_piece(cls(cell for cell, is_filled in marks.items() if is_filled))

    def __str__(self) -> str:
        return hexagons_as_text(dict.fromkeys(self.cells, True))


def grid_around(shape: Shape) -> Grid:
    """The smallest full grid of its kind that holds a shape."""
    return (HexGrid if isinstance(shape, HexShape) else Grid)(shape.width, shape.height)


def _in_one_piece(shape: AnyShape) -> AnyShape:
    grid = grid_around(shape)
    pieces = len(grid.groups(shape.on(grid)))
    if pieces > 1:
        raise SetupError(f"The shape is in {pieces} pieces. Join its squares by their sides.")
    return shape


def _check_suits(shape: Shape, grid: Grid) -> None:
    if isinstance(grid, Graph) and len(shape) > 1:
        raise SetupError(f"{shape!r} can't lie on a Graph. A tile there covers just one place.")
    if isinstance(shape, HexShape) != isinstance(grid, HexGrid):
        wanted = "HexShape" if isinstance(grid, HexGrid) else "Shape"
        raise SetupError(f"{shape!r} can't lie on a {type(grid).__name__}. Make it a {wanted}.")


def where_it_lies(shape: Shape, grid: Grid) -> tuple[Mask, tuple[int, ...], Mask]:
    """A shape, lying one way round, at every place on a grid at once.

    Gives its squares when its first is bit 0, how far each of them is shifted, and every square
    that the first may lie on. The first of these times any one of the last is a placement.
    """
    _check_suits(shape, grid)
    first = shape.cells[0][0]
    shifts = tuple(y * grid.steps[2] + x - first for x, y in shape.cells)
    if shape.width > grid.width:
        return 0, shifts, 0
    starts = sum(grid.columns[first : first + grid.width - shape.width + 1])
    for shift in shifts:
        starts &= grid.all >> shift
    return sum(1 << shift for shift in shifts), shifts, starts


@lru_cache(maxsize=4096)
def _orientations(shape: Shape, flip: bool) -> tuple[Shape, ...]:
    found = []
    for side in (shape, shape.flipped()) if flip else (shape,):
        found.append(side)
        for _ in range(5):  # enough for hexagons. Squares come round again sooner.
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

    @property
    def faces(self) -> tuple[Face, ...]:
        """Each square's face, in reading order. Only a :class:`PrintedTile` has any."""
        return ()

    @property
    def edges(self) -> tuple[Face, ...]:
        """Each outer side's face, in the order that :class:`PrintedTile` takes them."""
        return ()

    @property
    def joins(self) -> tuple[tuple[int, ...], ...]:
        """The indexes of its edges, in the groups that are joined across the tile."""
        return ()

    @property
    def data(self) -> Any:
        """The game's own data about a :class:`PrintedTile`, or else ``None``."""
        return None

    def can_cover(self, grid: Grid, squares: Mask) -> bool:
        """Whether it can be turned to cover exactly these squares."""
        return squares != 0 and shape_of(grid, squares) in _orientations(self.shape, self.flip)


@lru_cache(maxsize=4096)
def shape_of(grid: Grid, squares: Mask) -> Shape:
    return (HexShape if isinstance(grid, HexGrid) else Shape)(grid.cells(squares))
