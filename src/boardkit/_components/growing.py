"""Tables that grow in any direction as tiles are laid.

Each is a fixed grid that is big enough for any game, so that masks and names never shift. Only
the part in use is offered and drawn.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NoReturn

from boardkit import _limits
from boardkit._components.grid import Grid, Mask, extent
from boardkit._components.hexgrid import HexGrid
from boardkit._errors import SetupError
from boardkit._text import quote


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
            if not (isinstance(value, int) and 1 <= value <= _limits.TABLE_LIMIT):
                raise SetupError(
                    f"A growing table's {name} can't be {quote(value)}. "
                    f"Use 1 to {_limits.TABLE_LIMIT}."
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
