"""Moves, and the kinds of word that follow a move's verb."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import attrs

from boardkit._components.grid import Grid, column_name

if TYPE_CHECKING:
    from boardkit._match.game import Game


class Move(str):
    """A move. It is its notation, so it compares, hashes and serialises as that string."""

    __slots__ = ()

    @property
    def verb(self) -> str:
        """The name of its action, such as ``take``."""
        return self.partition(" ")[0]

    @property
    def words(self) -> tuple[str, ...]:
        """What follows the verb, such as ``("G07",)``."""
        return tuple(self.split()[1:])


class Argument:
    """A word that follows a verb."""

    __slots__ = ()

    def _words(self, game: Game, seat: int | None) -> dict[Any, str]:
        """Every value that the word can stand for, with how it is written."""
        raise NotImplementedError


@attrs.frozen
class OneOf(Argument):
    """A word that names one of some things, each written as ``str()`` gives it.

    Words joined by ``+`` are accepted in any order.
    """

    what: str
    """What sort of thing it names, such as ``"tile"``, for help and errors."""
    values: Iterable[Any] | Callable[[Game], Iterable[Any]]
    """Everything that it can ever name, or a function that gives them for a game."""

    def _words(self, game: Game, seat: int | None) -> dict[Any, str]:
        values = self.values(game) if callable(self.values) else self.values
        return {value: str(value) for value in values}


@attrs.frozen
class _OnGrid(Argument):
    grid: Grid | Callable[[Game, int], Grid] | None = None
    """The grid, or a function of the game and the seat. By default, that of the seat's layout."""
    on: str | None = None
    """The id of the scene's board. By default, the seat's own, or else the first."""

    def _grid(self, game: Game, seat: int | None) -> Grid:
        if self.grid is None:
            return game._layout_grid(seat)
        return self.grid if isinstance(self.grid, Grid) else self.grid(game, seat or 0)


@attrs.frozen
class Square(_OnGrid):
    """A word that names a square, such as ``b2``. Rules get the square as a mask."""

    what = "square"
    """What help and errors call it."""

    def _words(self, game: Game, seat: int | None) -> dict[Any, str]:
        grid = self._grid(game, seat)
        return dict(zip(grid.split(grid.all), grid.squares(grid.all), strict=True))


@attrs.frozen
class Column(_OnGrid):
    """A word that names a column, such as ``d``. Rules get the whole column as a mask."""

    what = "column"
    """What help and errors call it."""

    def _words(self, game: Game, seat: int | None) -> dict[Any, str]:
        return {mask: column_name(x) for x, mask in enumerate(self._grid(game, seat).columns)}
