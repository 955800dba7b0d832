"""Rectangular grids, which every other board builds on, and sets of their squares."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, ClassVar, Never, TypeAlias

import attrs

from boardkit._components.lattice import SQUARES, Lattice
from boardkit._components.masks import NEGATIVE, EachSquare, Splits, is_one_square
from boardkit._support.errors import RuleError, SetupError
from boardkit._support.message import Message
from boardkit._support.old_games import refuse_in_new_play
from boardkit._support.text import quote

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


@attrs.frozen(init=False, repr=False)
class Grid:
    """A rectangle of squares, named from ``a1`` at the top left. Some may be ``blocked``.

    Its methods work on masks, which are plain ints, because rules run them thousands of
    times a second. :meth:`squares` wraps a mask in a friendlier set. :class:`HexGrid` and
    :class:`Graph` are kinds of grid too, and a "square" is any of their places.
    """

    _lattice: ClassVar[Lattice] = SQUARES

    width: int
    """The number of columns."""
    height: int
    """The number of rows."""
    blocked: Mask
    """The blocked squares."""
    all: Mask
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
    bottom_up: bool
    """Whether rows are numbered from the bottom, as in chess. Only the names differ."""
    _splits: Splits = attrs.field(eq=False)
    _pair_steps: tuple[list[tuple[int, int]], ...] = attrs.field(eq=False)  # for `has_line`
    _around: dict[Mask, Mask] = attrs.field(eq=False)  # the neighbours of single squares

    def __init__(
        self,
        width: int,
        height: int,
        blocked: str | Iterable[str] | Mask = 0,
        *,
        bottom_up: bool = False,
    ) -> None:
        if not all(isinstance(size, int) and size > 0 for size in (width, height)):
            raise SetupError(f"A grid can't be {quote(width)} by {quote(height)}. Use 1 or more.")
        stride = width + 1
        rows = tuple(((1 << width) - 1) << y * stride for y in range(height))
        left = sum(1 << y * stride for y in range(height))
        columns = tuple(left << x for x in range(width))
        rim = rows[0] | rows[-1] | columns[0] | columns[-1]
        steps = (1, stride - 1, stride, stride + 1)
        self._set(width=width, height=height, all=sum(rows), rim=rim, rows=rows, columns=columns)
        self._set(steps=steps, bottom_up=bool(bottom_up), _splits=Splits(), _around={})
        self._set(_pair_steps=tuple([(step, gap * step) for step in steps] for gap in (1, 2)))
        self._set(blocked=self.mask(blocked))

    def _set(self, **fields: Any) -> None:
        """Fill in fields while the grid is being made. Afterwards it is frozen."""
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def _keep_only(self, squares: Mask) -> None:
        """Cut a board that is not a full rectangle out of one."""
        rows = tuple(row & squares for row in self.rows)
        columns = tuple(column & squares for column in self.columns)
        self._set(all=squares, rim=self.rim & squares, rows=rows, columns=columns)

    @classmethod
    def from_text(cls, drawing: str, *, bottom_up: bool = False) -> Grid:
        """Read a grid drawn a row to a line: ``.`` is a square and ``#`` a blocked one."""
        rows = drawn_rows(drawing)
        width = len(rows[0])
        blocked = sum(1 << y * (width + 1) + x for x, y in drawn_cells(rows))
        # A game's own subclass may take no such keyword.
        return cls(width, len(rows), blocked, **({"bottom_up": True} if bottom_up else {}))

    def __hash__(self) -> int:
        return self.all

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(Grid, bottom_up=True) if self.bottom_up else Grid
        return make, (self.width, self.height, self.blocked)

    def __repr__(self) -> str:
        more = f", blocked='{self.squares(self.blocked)}'" if self.blocked else ""
        more += ", bottom_up=True" if self.bottom_up else ""
        return f"Grid({self.width}, {self.height}{more})"

    def at(self, column: int, row: int) -> Mask:
        """The square at a column and row counted from 0 at the top left, or else 0."""
        if 0 <= column < self.width and 0 <= row < self.height:
            return (1 << row * self.steps[2] + column) & self.all
        return 0

    def find(self, name: str) -> Mask:
        """The square with a name, in any letter case, or 0 if there is none."""
        cell = coordinates(name)
        if cell is None:
            return 0
        return self.at(cell[0], self.height - 1 - cell[1] if self.bottom_up else cell[1])

    def name(self, square: Mask) -> str:
        """What one square is called."""
        column, row = self._cell(square)
        return f"{column_name(column)}{self.height - row if self.bottom_up else row + 1}"

    def _cell(self, square: Mask) -> tuple[int, int]:
        if not (is_one_square(square) and square & self.all):
            raise SetupError(
                "Give the mask of exactly one square of this grid. `split` gives such."
            )
        row, column = divmod(square.bit_length() - 1, self.steps[2])
        return column, row

    def _no_such_square(self, name: str) -> str:
        return f"There is no square {quote(name)}: the grid is {extent(self)}."

    def mask(self, squares: str | Iterable[str] | Mask) -> Mask:
        """The mask of some named squares, such as ``"a1 b1"``."""
        if isinstance(squares, int):
            if squares & ~self.all:
                raise SetupError("The mask holds squares that are not on this grid.")
            return squares
        mask = 0
        for name in squares.split() if isinstance(squares, str) else squares:
            square = self.find(name)
            if not square:
                raise SetupError(self._no_such_square(name))
            mask |= square
        return mask

    def squares(self, squares: str | Iterable[str] | Mask) -> Squares:
        """A mask, or some names, as a :class:`Squares`."""
        return Squares(self, self.mask(squares))

    def split(self, mask: Mask) -> tuple[Mask, ...]:
        """Each square of a mask as a mask of its own, in reading order."""
        return self._splits[mask]

    def each(self, mask: Mask) -> Sequence[Mask]:
        """As :meth:`split`, but lazy. It is the quicker way to offer dozens of squares."""
        if mask < 0:
            raise SetupError(NEGATIVE)
        squares = EachSquare()
        squares.mask = mask
        return squares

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

    def reach(
        self, start: Mask, *unnamed: Never, through: Mask | None = None, steps: int | None = None
    ) -> Mask:
        """The start, and every square that can be walked to from it, from neighbour to neighbour.

        :param through: the squares that may be entered. By default, those that are not blocked.
        :param steps: the longest walk. By default, any.
        :param unnamed: refused. A mask and a count are both ints, so each needs its keyword.
        """
        if unnamed:
            advice = "Write reach(start, steps=2) for a count, or reach(start, through=mask)."
            refuse_in_new_play(RuleError(f"reach can't tell a count from a mask. {advice}"))
            through, steps = (*unnamed, steps)[:2]
        through = self.all & ~self.blocked if through is None else through
        reached, walked = start, 0
        while (steps is None or walked < steps) and (more := self.neighbours(reached) & through):
            reached, walked = reached | more, walked + 1
        return reached

    def distance(self, start: Mask, end: Mask, through: Mask | None = None) -> int | None:
        """The fewest steps from any square of ``start`` to any of ``end``, or ``None`` if no way.

        :param through: the squares that may be crossed. By default, those that are not blocked.
        """
        through = (self.all & ~self.blocked if through is None else through) | end
        reached, walked = start, 0
        while not reached & end:
            more = self.neighbours(reached) & through
            if not more:
                return None
            reached, walked = reached | more, walked + 1
        return walked

    def rays(self, square: Mask, directions: str = "all") -> list[tuple[Mask, ...]]:
        """The squares that lie in each direction from one, nearest first, as far as the edge.

        :param directions: points of the compass such as ``"n ne"``, where north is up;
            ``straight`` for those through a side, ``diagonal`` for those through a corner, or
            ``all``. One that leads straight off the board gives no ray.
        """
        column, row = self._cell(square)
        rays = []
        for across, down in self._lattice.steps(directions):
            ray: list[Mask] = []
            while ahead := self.at(column + across * (len(ray) + 1), row + down * (len(ray) + 1)):
                ray.append(ahead)
            if ray:
                rays.append(tuple(ray))
        return rays

    def between(self, start: Mask, end: Mask) -> Mask:
        """The squares that lie between two on a ray, such as one that is jumped. Otherwise 0."""
        return _between(self, start, end)

    def has_line(self, mask: Mask, length: int) -> bool:
        """Whether a mask holds that many squares in a row, a column or a diagonal."""
        if mask.bit_count() < length:
            return False
        if length in (3, 4):  # the usual lengths are two pairs, which overlap or just meet
            for step, gap in self._pair_steps[length - 3]:
                pairs = mask & mask >> step
                if pairs and pairs & pairs >> gap:
                    return True
            return False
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
    return tuple(map(grid.name, grid.split(mask)))


@lru_cache(maxsize=16384)  # a game may ask after every move
def _between(grid: Grid, start: Mask, end: Mask) -> Mask:
    ways = [ray[: ray.index(end)] for ray in grid.rays(start) if end in ray]
    shortest = min(ways, key=len, default=())  # a ring has two
    return sum(shortest)


def extent(grid: Grid) -> str:
    """The names that a grid's squares run between, for an error message."""
    rows = [row for row in (grid.rows[::-1] if grid.bottom_up else grid.rows) if row]
    first, last = grid.split(rows[0])[0], grid.split(rows[-1])[-1]
    return Message("{first} to {last}", first=grid.name(first), last=grid.name(last))


def groups_by_reach(grid: Grid, mask: Mask) -> list[Mask]:
    """:meth:`Grid.groups` for any kind of board."""
    found = []
    mask &= grid.all
    while mask:
        found.append(grid.reach(mask & -mask, through=mask))
        mask ^= found[-1]
    return found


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
        return isinstance(name, str) and bool(self.mask & self.grid.find(name))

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
