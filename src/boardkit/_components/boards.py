"""Boards of hexagons, and tables that grow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Never, NoReturn

from boardkit._components.grid import EMPTY_MARKS, FILLED_MARKS, Grid, Mask, extent, groups_by_reach
from boardkit._components.lattice import HEXAGONS, Cell
from boardkit._components.masks import is_one_square
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import quote

# Boards of hexagons.


class HexGrid(Grid):
    """A board of hexagons, with all that a :class:`Grid` has. Made directly, it is a rhombus.

    Each row lies half a hexagon to the right of the one above, so columns slant, and ``b2``
    touches ``b1 c1 a2 c2 a3 b3``. Its directions are ``ne e se sw w nw``, and its ``rim`` is the
    hexagons with fewer than six neighbours.
    """

    __slots__ = ()

    _lattice = HEXAGONS

    def _keep_only(self, squares: Mask) -> None:
        super()._keep_only(squares)
        inner = squares
        for step in self.steps[:3]:
            inner &= squares << step & squares >> step
        self._set(rim=squares & ~inner)

    @classmethod
    def _of(
        cls, cells: list[Cell], blocked: str | Iterable[str] | Mask, bottom_up: bool
    ) -> HexGrid:
        """A board of just these cells."""
        width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
        board = cls(width, height, bottom_up=bottom_up)
        cls._keep_only(board, sum(board.at(*cell) for cell in cells))
        cls._set(board, blocked=board.mask(blocked))
        return board

    @classmethod
    def hexagon(
        cls, side: int, blocked: str | Iterable[str] | Mask = 0, *, bottom_up: bool = False
    ) -> HexGrid:
        """A six-sided board with so many hexagons along each side."""
        if not (isinstance(side, int) and side > 0):
            raise SetupError(f"A hexagon's side can't be {quote(side)}. Use 1 or more.")
        span = range(2 * side - 1)
        cells = [(x, y) for y in span for x in span if side - 1 <= x + y <= 3 * (side - 1)]
        return cls._of(cells, blocked, bottom_up)

    @classmethod
    def from_text(cls, drawing: str, *, bottom_up: bool = False) -> HexGrid:
        """Read a board of any outline: ``.`` is a hexagon, and ``#`` a blocked one.

        Put a space between marks, and shift each row by one character against the one above.
        Where there is no mark, there is no hexagon.
        """
        marks = drawn_hexagons(drawing)
        board = cls._of(list(marks), 0, bottom_up)
        blocked = sum(board.at(*cell) for cell, is_filled in marks.items() if is_filled)
        return cls._of(list(marks), blocked, bottom_up)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self.cells(self.all), self.blocked, self.bottom_up)

    def __repr__(self) -> str:
        marks = dict.fromkeys(self.cells(self.all), False)
        marks |= dict.fromkeys(self.cells(self.blocked), True)
        more = ", bottom_up=True" if self.bottom_up else ""
        if len(marks) == self.width * self.height and not self.blocked:
            return f"HexGrid({self.width}, {self.height}{more})"
        drawing = "/".join(hexagons_as_text(marks).split("\n"))
        return f"HexGrid.from_text({drawing!r}{more})"

    def neighbours(self, mask: Mask) -> Mask:
        """The hexagons outside a mask that share a side with it."""
        down = self.steps[2]
        left, right = mask >> 1, mask << 1
        return (left | right | (mask | left) << down | (mask | right) >> down) & self.all & ~mask

    def reach(
        self, start: Mask, *unnamed: Never, through: Mask | None = None, steps: int | None = None
    ) -> Mask:
        """As :meth:`Grid.reach`."""
        if through is None or steps is not None or type(self) is not HexGrid:
            return super().reach(start, *unnamed, through=through, steps=steps)
        # A game of connection asks after every move, so this spares the calls to `neighbours`.
        near = (self._around.get(start) or self._look_around(start)) & through
        if not near:
            return start
        _, down_left, down, _ = self.steps
        reached, through = start | near, through & self.all | start
        while True:
            # Three strokes, each a third of a turn from the last, sweep out a hexagon.
            grown = reached | reached << 1
            grown |= grown << down_left
            grown = (grown | grown >> down) & through
            if grown == reached:
                return reached
            reached = grown

    def _look_around(self, mask: Mask) -> Mask:
        """Its neighbours, which are remembered for a single hexagon."""
        near = self.neighbours(mask)
        if is_one_square(mask):
            self._around[mask] = near
        return near

    def diagonals(self, mask: Mask) -> Mask:
        """The hexagons that a line out of a mask's corner leads to, and that don't touch it."""
        cells = self.cells(mask & self.all)
        found = {self.at(x + dx, y + dy) for x, y in cells for dx, dy in HEXAGONS.corners}
        return sum(found) & ~mask & ~self.neighbours(mask)

    def groups(self, mask: Mask) -> list[Mask]:
        """Split a mask into groups joined by sides, in reading order."""
        return groups_by_reach(self, mask)

    def has_line(self, mask: Mask, length: int) -> bool:
        """Whether a mask holds that many hexagons side by side in a straight line."""
        for step in self.steps[:3]:
            run = mask
            for _ in range(length - 1):
                run &= run >> step
            if run:
                return True
        return False


def drawn_hexagons(drawing: str) -> dict[Cell, bool]:
    """Each hexagon of a staggered drawing, counted from 0, and whether it is filled."""
    lines = drawing.replace("/", "\n").splitlines()
    marks = {
        (indent, y): mark
        for y, line in enumerate(lines)
        for indent, mark in enumerate(line)
        if not mark.isspace()
    }
    if not marks:
        raise SetupError("The drawing is empty. Draw rows of '#' and '.', with spaces between.")
    first, top = next(iter(marks))
    found = {}
    for (indent, y), mark in marks.items():
        row = y - top
        if mark not in EMPTY_MARKS + FILLED_MARKS:
            raise SetupError(f"Row {row + 1} holds {quote(mark)}. Draw with '#' and '.' only.")
        column, is_out_of_step = divmod(indent - first - row, 2)
        if is_out_of_step:
            raise SetupError(
                f"Row {row + 1} is not drawn as hexagons. Put a space between its marks, and "
                "shift it by one character against the row above."
            )
        found[column, row] = mark in FILLED_MARKS
    left = min(column for column, _ in found)
    return {(column - left, row): is_filled for (column, row), is_filled in found.items()}


def hexagons_as_text(marks: Mapping[Cell, bool]) -> str:
    """The drawing that :func:`drawn_hexagons` reads."""
    left = min(2 * x + y for x, y in marks)
    lines = [""] * (max(y for _, y in marks) + 1)
    for (x, y), is_filled in sorted(marks.items()):
        lines[y] = lines[y].ljust(2 * x + y - left) + ".#"[is_filled]
    return "\n".join(lines)


# Tables that grow in any direction as tiles are laid.
#
# Each is a fixed grid that is big enough for any game, so that masks and names never shift. Only
# the part in use is offered and drawn.


class GrowingGrid(Grid):
    """A table with no edge in sight. Pictures show the tiles, and a margin to lay more in.

    The first tile covers :attr:`middle`. A square keeps its name and its mask all game long.

    :param limit: how many squares from the middle a tile could ever reach, in any direction. The
        adapters number every move within it, so make it no larger than the game needs.
    :param margin: how far beyond the tiles the next may lie: the length of the longest tile.
    """

    limit: int
    """How far it can grow from the middle."""
    margin: int
    """How far it reaches beyond its tiles."""
    middle: Mask
    """The square that it grows from."""

    def __init__(self, limit: int, margin: int = 1) -> None:
        for name, value in ("limit", limit), ("margin", margin):
            if not (isinstance(value, int) and 1 <= value <= limits.TABLE_LIMIT):
                raise SetupError(
                    f"A growing table's {name} can't be {quote(value)}. "
                    f"Use 1 to {limits.TABLE_LIMIT}."
                )
        super().__init__(2 * limit + 1, 2 * limit + 1)
        self._set(limit=limit, margin=margin, middle=self.at(limit, limit))

    @classmethod
    def from_text(cls, drawing: str, *, bottom_up: bool = False) -> NoReturn:
        """A growing table has no outline to draw, so this raises :class:`SetupError`."""
        raise SetupError(f"A growing table has no outline. Use {cls.__name__}(limit).")

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, GrowingGrid) and self.__reduce__() == other.__reduce__()
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self.limit

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.limit, self.margin)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.limit}, margin={self.margin})"


class GrowingHexGrid(GrowingGrid, HexGrid):
    """A :class:`GrowingGrid` of hexagons."""

    def __init__(self, limit: int, margin: int = 1) -> None:
        super().__init__(limit, margin)
        self._keep_only(self.reach(self.middle, steps=limit))

    @classmethod
    def hexagon(cls, side: int, blocked: object = 0, *, bottom_up: bool = False) -> NoReturn:
        """It is a hexagon already, so this raises :class:`SetupError`."""
        raise SetupError("A growing table has no outline. Use GrowingHexGrid(limit).")


@lru_cache(maxsize=256)  # asked for every way round of every tile on offer
def part_in_use(grid: GrowingGrid, covered: Mask) -> Mask:
    """The squares that the table has grown to, once these are covered."""
    near = grid.reach(covered or grid.middle, steps=grid.margin)
    if isinstance(grid, HexGrid):
        return near
    return _span(grid.rows, near) & _span(grid.columns, near)


def _span(lines: tuple[Mask, ...], squares: Mask) -> Mask:
    """The rows or columns from the first that holds one of these squares to the last."""
    used = lines_used(lines, squares)
    return sum(lines[used.start : used.stop])


def lines_used(lines: tuple[Mask, ...], squares: Mask) -> range:
    used = [index for index, line in enumerate(lines) if line & squares]
    return range(used[0], used[-1] + 1)


class Window(Grid):
    """The part of a growing table that a picture shows. Its masks and names are the table's."""

    table: GrowingGrid

    def __init__(self, table: GrowingGrid, squares: Mask) -> None:
        super().__init__(table.width, table.height)
        self._keep_only(squares)
        self._set(table=table)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.table, self.all)

    def __repr__(self) -> str:
        return f"<{self.table!r} from {extent(self)}>"


class _HexWindow(Window, HexGrid):
    pass


def whole(grid: Grid) -> Grid:
    return grid.table if isinstance(grid, Window) else grid


@lru_cache(maxsize=256)
def window_on(table: GrowingGrid, covered: Mask) -> Window:
    kind = _HexWindow if isinstance(table, HexGrid) else Window
    return kind(table, part_in_use(table, covered & table.all))
