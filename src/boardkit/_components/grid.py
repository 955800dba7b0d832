"""Rectangular grids, and sets of their squares."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

import attrs

from boardkit._errors import SetupError
from boardkit._text import quote

Mask: TypeAlias = int
"""A set of squares of one grid, a bit for each. Combine masks with ``|``, ``&`` and ``& ~``."""

_NAME = re.compile(r"([a-z]{1,4})([0-9]{1,6})")
EMPTY_MARKS = ".\u00b7"
FILLED_MARKS = "#xX"


def coordinates(name: str) -> tuple[int, int] | None:
    """The column and row, from 0, that a name like ``c4`` stands for on any grid."""
    found = _NAME.fullmatch(name.lower())
    if found is None:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(found[2]) - 1


def column_name(column: int) -> str:
    """``a`` to ``z``, then ``aa``, as in a spreadsheet."""
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("a") + letter)


def drawn_rows(drawing: str) -> list[str]:
    """The rows of a drawing, without the white space around and between their marks."""
    rows = ["".join(line.split()) for line in drawing.replace("/", "\n").splitlines()]
    rows = [row for row in rows if row]
    for number, row in enumerate(rows, 1):
        if stray := row.strip(EMPTY_MARKS + FILLED_MARKS):
            raise SetupError(f"Row {number} holds {quote(stray[0])}. Draw with '#' and '.' only.")
        if len(row) != len(rows[0]):
            raise SetupError(
                f"Row {number} is {len(row)} wide, but row 1 is {len(rows[0])}. "
                "Fill every row to the same width with '.'."
            )
    if not rows:
        raise SetupError("The drawing is empty. Draw rows of '#' and '.'.")
    return rows


def drawn_cells(rows: list[str]) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in FILLED_MARKS]


class _Splits(dict[Mask, tuple[Mask, ...]]):
    """Remembers small sets split into their squares: games list the same ones again and again."""

    def __missing__(self, mask: Mask) -> tuple[Mask, ...]:
        if mask < 0:
            raise SetupError("A mask can't be negative. Write `grid.all & ~mask`, not `~mask`.")
        found = []
        rest = mask
        while rest:
            others = rest & (rest - 1)
            found.append(rest ^ others)
            rest = others
        squares = tuple(found)
        if len(found) <= 16 and len(self) < 4096:
            self[mask] = squares
        return squares


@attrs.frozen(init=False, repr=False)
class Grid:
    """A rectangle of squares, named from ``a1`` at the top left. Some may be ``blocked``.

    Its methods work on masks, which are plain ints, because rules run them thousands of
    times a second. :meth:`squares` wraps a mask in a friendlier set.
    """

    width: int
    """The number of columns."""
    height: int
    """The number of rows."""
    blocked: Mask
    """The blocked squares."""
    all: Mask = attrs.field(eq=False)
    """Every square, blocked or not."""
    rim: Mask = attrs.field(eq=False)
    """The squares along the outer edge."""
    rows: tuple[Mask, ...] = attrs.field(eq=False)
    """Each row, from the top."""
    columns: tuple[Mask, ...] = attrs.field(eq=False)
    """Each column, from the left."""
    steps: tuple[int, int, int, int] = attrs.field(eq=False)
    """How far ``<<`` shifts a mask to go right, down-left, down and down-right.

    ``>>`` goes the other way. A spare bit ends each row, so after one step ``& grid.all``
    drops whatever left the grid, and nothing wraps to the next row.
    """
    _splits: _Splits = attrs.field(eq=False)

    def __init__(self, width: int, height: int, blocked: str | Iterable[str] | Mask = 0) -> None:
        if not all(isinstance(size, int) and size > 0 for size in (width, height)):
            raise SetupError(f"A grid can't be {quote(width)} by {quote(height)}. Use 1 or more.")
        stride = width + 1
        rows = tuple(((1 << width) - 1) << y * stride for y in range(height))
        left = sum(1 << y * stride for y in range(height))
        columns = tuple(left << x for x in range(width))
        rim = rows[0] | rows[-1] | columns[0] | columns[-1]
        steps = (1, stride - 1, stride, stride + 1)
        self.__attrs_init__(width, height, 0, sum(rows), rim, rows, columns, steps, _Splits())
        object.__setattr__(self, "blocked", self.mask(blocked))

    @classmethod
    def from_text(cls, drawing: str) -> Grid:
        """Read a grid drawn a row to a line: ``.`` is a square and ``#`` a blocked one."""
        rows = drawn_rows(drawing)
        width = len(rows[0])
        return cls(width, len(rows), sum(1 << y * (width + 1) + x for x, y in drawn_cells(rows)))

    def __hash__(self) -> int:
        return self.all

    def __reduce__(self) -> tuple[type[Grid], tuple[int, int, Mask]]:
        return Grid, (self.width, self.height, self.blocked)

    def __repr__(self) -> str:
        blocked = f", blocked='{self.squares(self.blocked)}'" if self.blocked else ""
        return f"Grid({self.width}, {self.height}{blocked})"

    def at(self, column: int, row: int) -> Mask:
        """The square at a column and row counted from 0, or the empty mask if off the grid."""
        if 0 <= column < self.width and 0 <= row < self.height:
            return 1 << row * self.steps[2] + column
        return 0

    def mask(self, squares: str | Iterable[str] | Mask) -> Mask:
        """The mask of some named squares, such as ``"a1 b1"``."""
        if isinstance(squares, int):
            if squares & ~self.all:
                raise SetupError("The mask holds squares that are not on this grid.")
            return squares
        mask = 0
        for name in squares.split() if isinstance(squares, str) else squares:
            place = coordinates(name)
            if place is None or not self.at(*place):
                last = f"{column_name(self.width - 1)}{self.height}"
                raise SetupError(f"There is no square {quote(name)}: the grid is a1 to {last}.")
            mask |= self.at(*place)
        return mask

    def squares(self, squares: str | Iterable[str] | Mask) -> Squares:
        """A mask, or some names, as a :class:`Squares`."""
        return Squares(self, self.mask(squares))

    def split(self, mask: Mask) -> tuple[Mask, ...]:
        """Each square of a mask as a mask of its own, in reading order."""
        return self._splits[mask]

    def cells(self, mask: Mask) -> list[tuple[int, int]]:
        """The column and row of each square, from 0, in reading order."""
        stride = self.steps[2]
        places = [square.bit_length() - 1 for square in self._splits[mask]]
        return [(place % stride, place // stride) for place in places]

    def neighbours(self, mask: Mask) -> Mask:
        """The squares outside a mask that share a side with it."""
        down = self.steps[2]
        return (mask << 1 | mask >> 1 | mask << down | mask >> down) & self.all & ~mask

    def diagonals(self, mask: Mask) -> Mask:
        """The squares outside a mask that meet it at a corner but along no side."""
        beside = (mask << 1 | mask >> 1) & self.all
        down = self.steps[2]
        return (beside << down | beside >> down) & self.all & ~mask & ~self.neighbours(mask)

    def groups(self, mask: Mask) -> list[Mask]:
        """Split a mask into groups joined by sides, in reading order."""
        down = self.steps[2]
        found = []
        mask &= self.all
        while mask:
            group, grown = 0, mask & -mask
            while grown != group:
                group = grown
                grown = (group | group << 1 | group >> 1 | group << down | group >> down) & mask
            found.append(group)
            mask ^= group
        return found

    def has_line(self, mask: Mask, length: int) -> bool:
        """Whether a mask holds that many squares in a row, a column or a diagonal."""
        for step in self.steps:
            run = mask & mask >> step
            short = length - 2
            while run and short > 0:
                run &= run >> step
                short -= 1
            if run:
                return True
        return length == 1 and mask != 0


@lru_cache(maxsize=4096)  # every view of a board names the same tiles' squares again
def _names(grid: Grid, mask: Mask) -> tuple[str, ...]:
    return tuple([f"{column_name(x)}{y + 1}" for x, y in grid.cells(mask)])


@attrs.frozen(repr=False)
class Squares:
    """A set of one grid's squares, which iterates and prints as their names in reading order.

    It has ``len``, ``in``, and the operators ``|``, ``&``, ``-`` and ``<=``.
    """

    grid: Grid
    """The grid that the squares are on."""
    mask: Mask
    """The same squares as a mask."""

    def __iter__(self) -> Iterator[str]:
        return iter(_names(self.grid, self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, name: object) -> bool:
        place = coordinates(name) if isinstance(name, str) else None
        return place is not None and bool(self.mask & self.grid.at(*place))

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"<Squares {self}>"

    def _mask_of(self, other: Squares) -> Mask:
        return other.mask if other.grid == self.grid else self.grid.mask(other)

    def __or__(self, other: Squares) -> Squares:
        return Squares(self.grid, self.mask | self._mask_of(other))

    def __and__(self, other: Squares) -> Squares:
        return Squares(self.grid, self.mask & self._mask_of(other))

    def __sub__(self, other: Squares) -> Squares:
        return Squares(self.grid, self.mask & ~self._mask_of(other))

    def __le__(self, other: Squares) -> bool:
        return not self - other

    def neighbours(self) -> Squares:
        """The other squares that share a side with these."""
        return Squares(self.grid, self.grid.neighbours(self.mask))

    def rim(self) -> Squares:
        """Those of these squares that lie along the grid's edge."""
        return Squares(self.grid, self.mask & self.grid.rim)

    def groups(self) -> list[Squares]:
        """These squares in groups joined by sides."""
        return [Squares(self.grid, group) for group in self.grid.groups(self.mask)]
