"""The values that one word of a move can stand for, and how each is written."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from enum import Enum
from typing import Any, NamedTuple, Protocol, Self

from boardkit._components.graph import Graph
from boardkit._components.grid import Grid, Mask, column_name, coordinates, extent
from boardkit._components.resources import Bundles, Resources, read_amounts, written
from boardkit._components.subsets import Subsets, size_of
from boardkit._rules.words import Bundle, Number, OneOf, OnGrid, Several, Square
from boardkit._support import limits
from boardkit._support.arguments import as_int
from boardkit._support.errors import IllegalMove, SetupError
from boardkit._support.message import Message
from boardkit._support.text import fold, quote, unknown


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

    def or_nothing(self) -> Self:
        """The same for a word that can be left out: ``None`` is written as no text at all."""
        if None in self.texts:
            raise SetupError(f"The {self._what} is optional, so leave None out of its values.")
        twin = copy(self)
        Names.__init__(twin, self._what, {None: "", **self.texts})
        twin.is_plain = self.is_plain
        return twin

    def parse(self, text: str) -> Any:
        key = _key(text)
        return self._values[key] if key in self._values else self._unknown(text)

    def _unknown(self, text: str) -> Any:
        raise IllegalMove("notation", unknown(self._what, text, filter(None, self.texts.values())))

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
        self._has_them_all = isinstance(word, Square) and word.among is None
        if isinstance(word, Square):
            among = grid.all if word.among is None else grid.mask(word.among)
            texts = dict(zip(grid.split(among), grid.squares(among), strict=True))
        elif isinstance(grid, Graph):
            raise SetupError("A Graph has no named columns. Use Square in place of Column.")
        else:
            texts = {mask: column_name(x) for x, mask in enumerate(grid.columns) if mask}
        super().__init__(word.what, texts)

    def _unknown(self, text: str) -> Any:
        if self._has_them_all:
            return read_square(self.grid, text)
        square = self.grid.find(fold(text))  # an edge or a corner has several names
        return square if self.contains(square) and self._of_squares else super()._unknown(text)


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


# The words that can stand for too many values to list: numbers, several of a set, and bundles.

_LARGEST = 2**53  # JavaScript holds every whole number up to this
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")


def in_words(numbers: range) -> str:
    """``from 1 to 200``."""
    if len(numbers) == 1:
        return Message("only {number}", number=numbers[0])
    least, most = sorted((numbers[0], numbers[-1]))
    if (step := abs(numbers.step)) > 1:
        return Message(
            "from {least} to {most} in steps of {step}", least=least, most=most, step=step
        )
    return Message("from {least} to {most}", least=least, most=most)


class Numbers:
    is_plain = True

    def __init__(self, word: Number, game: object) -> None:
        given = [each(game) if callable(each) else each for each in (word.least, word.most)]
        least, most = map(as_int, given)
        if least is None or most is None or not -_LARGEST < least <= most < _LARGEST:
            raise SetupError(
                f"Number({quote(word.what)}) can't run from {quote(given[0])} to "
                f"{quote(given[1])}. Give two whole numbers of up to 15 digits, the least first."
            )
        self._what = word.what
        self.values = range(least, most + 1)

    def has_text(self, text: str) -> bool:
        return bool(_NUMBER.fullmatch(fold(text))) and int(fold(text)) in self.values

    def parse(self, text: str) -> int:
        if not self.has_text(text):
            raise IllegalMove(
                "notation",
                Message(
                    "The {what} is a whole number {range}, not {text}.",
                    what=Message.name(self._what),
                    range=in_words(self.values),
                    text=quote(text),
                ),
            )
        return int(fold(text))

    def write(self, value: Any) -> str:
        return str(as_int(value))

    def count(self) -> int:
        return len(self.values)

    def nth(self, index: int) -> int:
        return self.values[index]

    def contains(self, value: Any) -> bool:
        number = as_int(value)
        return number is not None and number in self.values


class Selections:
    """Several of another word's values. It reads all the words that are left in a move."""

    def __init__(self, word: Several, names: Names) -> None:
        self._least, self._most = word.least, word.least if word.most is None else word.most
        bounds = as_int(self._least), as_int(self._most)
        if bounds[0] is None or bounds[1] is None or not 0 <= bounds[0] <= bounds[1]:
            raise SetupError(
                f"Several can't be from {quote(word.least)} to {quote(word.most)}. "
                "Give whole numbers from 0, the least first."
            )
        self.names, self.is_plain = names, names.is_plain
        self._longest = max((len(pieces_of(text)) for text in names.texts.values()), default=1)
        self._what = word.what
        self._order = {value: index for index, value in enumerate(every_value(names))}
        copies = self._most if word.repeats else 1
        self.values = Subsets(
            [v for v in self._order for _ in range(copies)], self._least, self._most
        )
        if not self.values:
            raise SetupError(
                f"Several can't be {self._least} of {names.count()} {word.what} names."
            )

    def in_order(self, things: Iterable[Any]) -> tuple[Any, ...]:
        return _in_order(things, self._order)

    def has_text(self, text: str) -> bool:
        return any(True for _ in self.readings(text))

    def readings(self, text: str) -> Iterator[tuple[Any, ...]]:
        """Each way to read a text as names. There may be several if the names hold spaces."""
        ways = map(self.in_order, self._split(pieces_of(text), self._most))
        return filter(self.contains, ways)

    def _split(self, pieces: list[str], most: int) -> Iterator[list[Any]]:
        if not pieces:
            yield []
        for end in range(1, min(self._longest, len(pieces)) + 1) if most else ():
            if self.names.has_text(name := " ".join(pieces[:end])):
                rest = pieces[end + (pieces[end : end + 1] == [","]) :]
                yield from ([self.names.parse(name), *more] for more in self._split(rest, most - 1))

    def _read(self, pieces: list[str]) -> Iterator[Any]:
        """Takes the longest name each time, and raises at a word that starts none."""
        while pieces:
            names = [" ".join(pieces[:end]) for end in range(self._longest, 0, -1)]
            name = next(filter(self.names.has_text, names), pieces[0])
            yield self.names.parse(name)
            pieces = pieces[len(name.split()) :]

    def parse(self, text: str) -> Any:
        things = self.in_order(self._read(text.split()))
        if off_board := next((each for each in things if isinstance(each, OffBoard)), None):
            return off_board
        if not self._least <= len(things) <= self._most:
            wanted = how_many(self._least, self._most)
            problem = Message("Name {wanted} here, not {given}.", wanted=wanted, given=len(things))
            raise IllegalMove("notation", problem)
        if things not in self.values:
            twice = self.names.write(Counter(things).most_common(1)[0][0])
            what = Message.name(self._what)
            problem = Message(
                "The {what} {name} is named twice. Name it once.", what=what, name=twice
            )
            raise IllegalMove("notation", problem)
        return things

    def write(self, value: Any) -> str:
        return " ".join(map(self.names.write, self.in_order(value)))

    def count(self) -> int:
        return size_of(self.values)

    def nth(self, index: int) -> Any:
        return self.values[index]

    def contains(self, value: Any) -> bool:
        return value in self.values


class Amounts:
    """The values of a bundle: so many of each of some kinds."""

    is_plain = False  # so that it can be typed with spaces, as in "2 wood + ore"

    def __init__(self, word: Bundle, game: object) -> None:
        self.kinds = names_of(OneOf("kind", word.kinds), game)
        self._what = word.what
        given = word.most(game) if callable(word.most) else word.most
        most = as_int(given)
        if most is None or not 1 <= most <= limits.COMPONENTS:
            raise SetupError(
                f"Bundle({quote(word.what)}) can't hold {quote(given)} things. "
                f"Make most a whole number from 1 to {limits.COMPONENTS:,}."
            )
        for kind in self.kinds.texts:
            if not isinstance(kind, str) or read_amounts(kind) != [(kind, 1)]:
                raise SetupError(
                    f"Bundle({quote(word.what)}) can't hold {quote(kind)}. Give names that start "
                    "with a letter, hold no '+' or ',', and are not \"nothing\"."
                )
        if isinstance(word.kinds, str) or not self.kinds.texts:
            raise SetupError(
                f"Bundle({quote(word.what)}) has the kinds {quote(word.kinds)}. List their names."
            )
        self._order = {kind: index for index, kind in enumerate(self.kinds.texts)}
        self.values = Bundles([kind for kind in self._order for _ in range(most)], 0, most)

    def in_order(self, things: Iterable[Any]) -> tuple[Any, ...]:
        return _in_order(things, self._order)

    def has_text(self, text: str) -> bool:
        amounts = read_amounts(text) if text.strip() and "," not in text else None
        return amounts is not None and all(self.kinds.has_text(kind) for kind, _ in amounts)

    def parse(self, text: str) -> Resources:
        amounts, what = read_amounts(text), Message.name(self._what)
        lacks_a_plus = any(
            " " in kind and not self.kinds.has_text(kind) for kind, _ in amounts or ()
        )
        if amounts is None or lacks_a_plus:
            example = written((kind, 2) for kind in list(self._order)[:2])
            problem = Message("Write the {what} like {example}.", what=what, example=example)
            raise IllegalMove("notation", problem)
        total: Counter[str] = Counter()
        for kind, count in amounts:
            total[self.kinds.parse(kind)] += count
        if total.total() > (most := self.values.most):
            problem = Message("The {what} can have at most {most} things.", what=what, most=most)
            raise IllegalMove("notation", problem)
        return Resources(total)

    def amounts(self, value: Resources) -> list[tuple[str, int]]:
        """Each kind in a bundle with its count, in the word's own order."""
        return [(kind, value[kind]) for kind in self._order if kind in value]

    def write(self, value: Any) -> str:
        return written(self.amounts(value))

    def count(self) -> int:
        return size_of(self.values)

    def nth(self, index: int) -> Any:
        return self.values[index]

    def contains(self, value: Any) -> bool:
        return value in self.values


def _in_order(things: Iterable[Any], order: Mapping[Any, int]) -> tuple[Any, ...]:
    # A thing that the word can't name goes last, and is refused when the move is written.
    return tuple(sorted(things, key=lambda thing: order.get(thing, len(order))))


def how_many(least: int, most: int) -> str:
    return str(least) if least == most else Message("{first} to {last}", first=least, last=most)
