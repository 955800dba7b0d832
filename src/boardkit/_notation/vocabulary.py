"""The values that one word of a move can stand for, and how each is written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, NamedTuple, Protocol

from boardkit._components.graph import Graph
from boardkit._components.grid import Grid, Mask, column_name, coordinates, extent
from boardkit._errors import IllegalMove, SetupError
from boardkit._message import Message
from boardkit._rules.words import OneOf, OnGrid, Square
from boardkit._text import fold, quote, unknown


class Vocabulary(Protocol):
    """What the engine asks of any kind of word. None of it needs the values to be listed."""

    is_plain: bool
    """Whether every text is one run of characters, with no space or comma."""

    def parse(self, text: str) -> Any:
        """The value of a text in any letter case and spacing, or raise ``IllegalMove``."""

    def has_text(self, text: str) -> bool: ...
    def write(self, value: Any) -> str: ...
    def count(self) -> int: ...
    def nth(self, index: int) -> Any: ...
    def contains(self, value: Any) -> bool: ...


class OffBoard(NamedTuple):
    """A well-written square that is not on the grid. It breaks a rule, rather than the notation."""

    message: str


class Names:
    """A word whose values are few enough to keep in a table."""

    def __init__(self, what: str, texts: Mapping[Any, str]) -> None:
        self._what = what
        self.texts = texts
        self._in_order = tuple(texts)
        self._values: dict[str, Any] = {}
        for value, text in texts.items():
            if (first := self._values.setdefault(_key(text), value)) is not value:
                raise SetupError(
                    f"Two of the {what} names read the same: {quote(texts[first])} and "
                    f"{quote(text)}. Letter case and spaces don't count, so rename one."
                )
        self.is_plain = all(text.replace(",", " ").split() == [text] for text in texts.values())

    def parse(self, text: str) -> Any:
        key = _key(text)
        return self._values[key] if key in self._values else self._unknown(text)

    def _unknown(self, text: str) -> Any:
        raise IllegalMove("notation", unknown(self._what, text, self.texts.values()))

    def has_text(self, text: str) -> bool:
        return _key(text) in self._values

    def write(self, value: Any) -> str:
        return self.texts[value]

    def count(self) -> int:
        return len(self._in_order)

    def nth(self, index: int) -> Any:
        return self._in_order[index]

    def contains(self, value: Any) -> bool:
        try:
            return value in self.texts
        except TypeError:  # it can't be hashed
            return False


class GridNames(Names):
    """A grid's squares or its columns, as masks."""

    def __init__(self, word: OnGrid, grid: Grid) -> None:
        self.grid = grid
        self._of_squares = isinstance(word, Square)
        if self._of_squares:
            texts = dict(zip(grid.split(grid.all), grid.squares(grid.all), strict=True))
        elif isinstance(grid, Graph):
            raise SetupError("A Graph has no named columns. Use Square in place of Column.")
        else:
            texts = {mask: column_name(x) for x, mask in enumerate(grid.columns) if mask}
        super().__init__(word.what, texts)

    def _unknown(self, text: str) -> Any:
        return read_square(self.grid, text) if self._of_squares else super()._unknown(text)


def names_of(word: OneOf, game: object) -> Names:
    return Names(word.what, _texts(word, game))


def _texts(word: OneOf, game: object) -> dict[Any, str]:
    given: Any = word.values
    if isinstance(given, type) and issubclass(given, Enum):
        is_plain = given.__str__ is Enum.__str__
        return {each: fold(each.name) if is_plain else str(each) for each in given}
    values = given(game) if callable(given) else given
    try:
        return {value: str(value) for value in values}
    except TypeError as error:
        raise SetupError(
            f"OneOf({quote(word.what)}) can't name {quote(values)}: {error}. Give it a list of "
            "values that can't change, such as strings, numbers and tuples."
        ) from None


def pieces_of(text: str) -> list[str]:
    """A text's words and commas."""
    return re.findall(r",|[^\s,]+", text)


def every_value(vocabulary: Vocabulary) -> Iterable[Any]:
    return map(vocabulary.nth, range(vocabulary.count()))


def read_square(grid: Grid, text: str) -> Mask | OffBoard:
    if square := grid.find(fold(text)):
        return square
    if isinstance(grid, Graph):
        return OffBoard(unknown(Message("place on the board"), text, grid.positions))
    if coordinates(fold(text)) is None:
        raise IllegalMove(
            "notation",
            Message(
                "{text} is not a square. Write its column and row, as in b2.", text=quote(text)
            ),
        )
    return OffBoard(
        Message(
            "{square} is off the board, which is {extent}.", square=fold(text), extent=extent(grid)
        )
    )


def _key(text: str) -> str:
    """What is left of a text once letter case, spaces and the order around ``+`` are ignored."""
    return "+".join(sorted("".join(fold(text).split()).split("+")))
