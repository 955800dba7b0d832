"""Moves, and the kinds of word that follow a move's verb."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic

import attrs
from typing_extensions import TypeVar

from boardkit._components.grid import Grid, Mask
from boardkit._components.resources import Resources

T = TypeVar("T", default=Any)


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


class Word(Generic[T]):
    """A word that follows a verb. ``T`` is the type of the value that rules get for it."""

    __slots__ = ()

    what: str


@attrs.frozen
class OneOf(Word[T]):
    """A word that names one of some things, each written as ``str()`` gives it.

    Words joined by ``+`` are accepted in any order. Given a plain ``Enum`` class, it writes
    ``Colour.DARK_RED`` as ``dark-red``.
    """

    what: str
    """What sort of thing it names, such as ``"tile"``, for help and errors."""
    values: Iterable[T] | Callable[[Any], Iterable[T]]
    """Everything that it can ever name, or a function that gives them for a game."""
    optional: bool = attrs.field(default=False, kw_only=True)
    """Whether it can be left out, which only a move's last word can. Rules then get ``None``."""

    def __attrs_post_init__(self) -> None:
        if isinstance(self.values, Iterator):  # it can be read only once
            object.__setattr__(self, "values", tuple(self.values))


def _seats(game: Any) -> range:
    return range(game.players)


@attrs.frozen
class Player(OneOf[int]):
    """A word that names a seat by its number. Front ends show the player's name."""

    what: str = "player"
    """What help and errors call it."""
    values: Callable[[Any], range] = attrs.field(default=_seats, init=False, repr=False)


@attrs.frozen
class OnGrid(Word[Mask]):
    grid: Grid | Callable[[Any, int], Grid] | None = None
    """The grid, or a function of the game and the seat. By default, that of the seat's layout,
    or else the only board among the first state's fields."""
    on: str | Callable[[Any, int], str] | None = None
    """The id of the scene's board, or a function of the state and the seat that gives it, such as
    an opponent's. By default, the seat's own, or else the first."""
    optional: bool = attrs.field(default=False, kw_only=True)
    """Whether it can be left out, as for :class:`OneOf`."""


@attrs.frozen
class Square(OnGrid):
    """A word that names a square, such as ``b2``. Rules get the square as a mask."""

    what: str = attrs.field(default="square", kw_only=True)
    """What help and errors call it."""
    among: Mask | str | None = attrs.field(default=None, kw_only=True)
    """The only squares that it can ever name, such as a board's ``edges``. By default, all."""


@attrs.frozen
class Column(OnGrid):
    """A word that names a column, such as ``d``. Rules get the whole column as a mask."""

    what = "column"
    """What help and errors call it."""


@attrs.frozen
class Number(Word[int]):
    """A word that is a whole number. Give its choices as a ``range``, which is never listed."""

    what: str
    """What it counts, such as ``"bid"``, for help and errors."""
    least: int | Callable[[Any], int]
    """The least that it can ever be, or a function that gives that for a game."""
    most: int | Callable[[Any], int]
    """The most that it can ever be, or a function that gives that for a game."""


@attrs.frozen
class Several(Word[tuple[T, ...]]):
    """The last words of a move: some things of one sort, in any order, as in ``pass 2C 9D QS``.

    Rules get a tuple, in the order of the word's own values. Give its choices as
    :class:`Subsets`, which are never listed.
    """

    word: Word[T]
    """A :class:`OneOf` or a :class:`Square`, which names each thing."""
    least: int
    """How many are chosen."""
    most: int | None = None
    """The most that can ever be chosen, if that is more."""
    repeats: bool = attrs.field(default=False, kw_only=True)
    """Whether one thing can be named twice, as two dice can show one number."""

    @property
    def what(self) -> str:  # type: ignore[override]
        """What help and errors call each thing."""
        return self.word.what


@attrs.frozen
class Bundle(Word[Resources]):
    """A word for some :class:`Resources`, written like ``2wood+ore`` or ``nothing``.

    Give its choices as :class:`Subsets` of what is held, which are never listed, or as a list.
    """

    what: str
    """What it is for, such as ``"payment"``, for help and errors."""
    kinds: Iterable[str] | Callable[[Any], Iterable[str]]
    """Every kind of thing that it can hold, or a function that gives them for a game."""
    most: int | Callable[[Any], int]
    """The most things that it can ever hold, or a function that gives that for a game."""

    def __attrs_post_init__(self) -> None:
        if isinstance(self.kinds, Iterator):  # it can be read only once
            object.__setattr__(self, "kinds", tuple(self.kinds))


UNLISTED = Number, Several, Bundle
"""The kinds of word that can stand for too many values to list."""


def is_optional(word: Word) -> bool:
    return isinstance(word, OneOf | OnGrid) and word.optional
