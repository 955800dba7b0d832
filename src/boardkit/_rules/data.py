"""Reading component data and translations, with errors that name the key."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, TypeAlias, TypeVar

import attrs

from boardkit._components.grid import Grid, drawn_rows
from boardkit._components.shape import Shape
from boardkit._support import limits
from boardkit._support.catalogues import Forms, as_code, check_fields
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, printable, quote, unknown

# Data

T = TypeVar("T")

_BITS = re.compile(r"[\s/,]*+[01][01\s/,]*")

KeyPath: TypeAlias = tuple[str | int | None, ...]
"""The way to a part of the data: tables' keys, and lists' positions from 1."""

THE_KEY = None
"""Ends a path that leads to a table's key itself, and not to its value."""


class _Key(str):
    """A key as errors show it. It holds its path, since games pass keys from Data to Data."""

    path: KeyPath


def _key(shown: str, parent: str, step: str | int | None) -> _Key:
    """The key whose path is one step longer than its parent's."""
    key = _Key(shown)
    key.path = *_path_of(parent), step
    return key


def _path_of(key: str) -> KeyPath:
    if isinstance(key, _Key):
        return key.path
    return tuple(key.split(".")) if key else ()


class Fault(NamedTuple):
    """What an error in data carries, so that a spreadsheet can name the cell."""

    path: KeyPath
    problem: str
    missing_key: str | None = None  # if the problem is that the table lacks one
    source: str = ""  # the label of the variant that gave the data


def fault_of(error: SetupError) -> Fault | None:
    return getattr(error, "fault", None)


def data_error(message: str, fault: Fault | None) -> SetupError:
    error = SetupError(message)
    vars(error)["fault"] = fault  # no subclass, so that tracebacks show the public name
    return error


@attrs.frozen
class Data:
    """Part of a data file. Each method reads it as one type, or says what is wrong and where."""

    value: Any
    """The plain value, as TOML gives it."""
    key: str = ""
    """Where it is in the file, such as ``components.tiles.G01``."""

    def fail(self, problem: str) -> NoReturn:
        """Refuse the data, naming this key."""
        self._fail(problem)

    def _fail(self, problem: str, missing_key: str | None = None) -> NoReturn:
        message = f"{self.key}: {problem}" if self.key else problem
        raise data_error(message, Fault(_path_of(self.key), problem, missing_key)) from None

    def _expect(self, kind: Any, words: str) -> Any:
        if not isinstance(self.value, kind) or (kind is int and isinstance(self.value, bool)):
            self.fail(f"Expected {words}, not {quote(self.value)}.")
        if isinstance(self.value, Mapping | list | tuple) and len(self.value) > limits.COMPONENTS:
            self.fail(f"It has more entries than the limit of {limits.COMPONENTS:,}.")
        return self.value

    def _child(self, key: str, value: object) -> Data:
        return Data(value, _key(key_within(self.key, key), self.key, key))

    def entries(self) -> list[tuple[Data, Data]]:
        """A table whose keys are the user's own: each key and its value, in order."""
        found: dict[str, tuple[Data, Data]] = {}
        for key, value in self._expect(Mapping, "a table of `key = value` lines").items():
            child = self._child(str(key), value)
            if fold(str(key)) in found:
                child.fail("It is given twice, spelt in two ways. Keep one.")
            found[fold(str(key))] = Data(key, _key(child.key, child.key, THE_KEY)), child
        return list(found.values())

    def fields(self, *required: str, **optional: object) -> dict[str, Data]:
        """A table with fixed keys, in any letter case. Keywords give optional keys' defaults."""
        names = {fold(name): name for name in (*required, *optional)}
        found = {name: self._child(name, default) for name, default in optional.items()}
        for key, value in self.entries():
            if fold(str(key.value)) not in names:
                key.fail(unknown("key", key.value, names.values()))
            found[names[fold(key.value)]] = value
        for name in required:
            if name not in found:
                self._fail(f"The key `{name}` is missing. Add it.", missing_key=name)
        return found

    def each(self) -> list[Data]:
        """A list's items. A lone text counts as a list of one."""
        if isinstance(self.value, str):
            return [self]
        items = self._expect(list | tuple, "a list in [square brackets]")
        return [
            Data(item, _key(f"{self.key}[{number}]", self.key, number))
            for number, item in enumerate(items, 1)
        ]

    def text(self) -> str:
        """Any text."""
        return str(self._expect(str, 'text in "quotes"'))

    def name(self, spaces: bool = False) -> str:
        """A name in any script that can stand in a move: one word, unless ``spaces``."""
        name = title(self)
        if "+" in fold(name) or "," in fold(name):
            self.fail(f"The name {quote(name)} can't hold '+' or ',', which moves use.")
        if " " in fold(name) and not spaces:
            self.fail(f"The name must be one word, such as {quote(name.replace(' ', '-'))}.")
        return name

    def names(self, spaces: bool = False) -> tuple[str, ...]:
        """A list of names, all different."""
        found: dict[str, str] = {}
        for item in self.each():
            name = item.name(spaces)
            if (key := fold(name).replace(" ", "")) in found:
                item.fail(f"{quote(name)} is listed twice. Keep one.")
            found[key] = name
        return tuple(found.values())

    def number(self, minimum: int = 0, maximum: int = limits.COMPONENTS) -> int:
        """A whole number in a range."""
        words = f"a whole number from {minimum} to {maximum:,}"
        if isinstance(self.value, str):
            words += " without quotes"
        if not minimum <= self._expect(int, words) <= maximum:
            self.fail(f"Expected {words}, not {quote(self.value)}.")
        return int(self.value)

    def counts(self) -> list[tuple[Data, int]]:
        """A table of how many there are of each thing: each key and its count."""
        found = [(key, value.number()) for key, value in self.entries()]
        self.total(sum(count for _, count in found))
        return found

    def total(self, count: int) -> None:
        """Refuse the data if it makes more pieces than the limit."""
        if count > limits.COMPONENTS:
            self.fail(f"That makes {count:,} pieces, and the limit is {limits.COMPONENTS:,}.")

    def one_of(self, what: str, names: Iterable[str]) -> str:
        """One of these names, in any letter case. ``what`` words the error, as in "icon"."""
        return attempt(self, _spelling, what, " ".join(self.text().split()), names)

    def _drawing(self) -> str:
        drawing = "\n".join(row.text() for row in self.each())
        if _BITS.fullmatch(drawing):  # on a board, 1 could mean a square or an obstacle
            self.fail("Draw a board with '.' for a square and '#' for an obstacle, not 0 and 1.")
        rows = attempt(self, drawn_rows, drawing)
        if len(rows[0]) > limits.BOARD_COLUMNS or len(rows) > limits.BOARD_ROWS:
            self.fail(
                f"The drawing has {len(rows[0])} columns and {len(rows)} rows. "
                f"The limits are {limits.BOARD_COLUMNS} and {limits.BOARD_ROWS}."
            )
        return drawing

    def grid(self) -> Grid:
        """A board drawn with ``.`` for a square and ``#`` for a blocked one."""
        return Grid.from_text(self._drawing())

    def shape(self) -> Shape:
        """A shape in one piece, drawn with ``#`` and ``.``, or with 1 and 0."""
        drawn = Data(_bits_as_marks(self.value), self.key)
        shape = attempt(self, Shape.from_text, drawn._drawing())
        if len(shape) > limits.SHAPE_SQUARES:
            self.fail(f"The shape has {len(shape)} squares. The limit is {limits.SHAPE_SQUARES}.")
        return shape


def key_within(table: str, key: str) -> str:
    """How errors name a key of a table."""
    shown = key if re.fullmatch(r"[\w-]{1,64}", key) else quote(key)
    return f"{table}.{shown}" if table else shown


def _bits_as_marks(value: object) -> object:
    """A shape typed as ``"11/10"``, ``["11", "10"]`` or ``[[1, 1], [1, 0]]``, as a drawing."""
    rows = value if isinstance(value, list | tuple) else [value]
    text = "/".join(
        "".join(map(quote, row)) if isinstance(row, list | tuple) else _as_typed(row)
        for row in rows
    )
    if not _BITS.fullmatch(text):
        return value
    # Commas part the squares in "1,1/1,0", and the rows in "11,10".
    comma = "" if re.search("[/\n]", text.strip()) or not re.search("[01]{2}", text) else "/"
    return text.replace(",", comma).replace("1", "#").replace("0", ".")


def _as_typed(row: object) -> str:
    return row if isinstance(row, str) else quote(row)


def attempt(place: Data, read: Callable[..., T], *arguments: Any) -> T:
    """Call a function, so that any refusal names this place in the file."""
    try:
        return read(*arguments)
    except SetupError as error:
        place.fail(str(error))


def title(data: Data) -> str:
    """A short line of text in any script: the name of a game or a variant."""
    words = " ".join(data.text().split())
    if not 0 < len(words) <= limits.NAME_LENGTH:
        data.fail(f"A name must have 1 to {limits.NAME_LENGTH} characters.")
    # Persian and Indic spelling need the two zero-width joiners.
    letters = words.replace("\u200c", "").replace("\u200d", "")
    if printable(letters) != letters:
        data.fail(f"The name {quote(words)} can't hold control characters.")
    return words


# For each sort of name, the names last chosen from, by their folded form. A file may choose from
# one long list thousands of times, and folding the whole list each time would take minutes.
_spellings: dict[str, dict[str, str]] = {}


def _spelling(what: str, typed: str, given: Iterable[str]) -> str:
    names = given if isinstance(given, Collection) and not isinstance(given, str) else list(given)
    if typed in names:
        return typed
    name = _spellings.get(what, {}).get(fold(typed))
    if name is None or name not in names:  # the remembered list was another
        if len(_spellings) > 64:
            _spellings.clear()
        index = _spellings[what] = {fold(each): each for each in reversed(list(names))}
        name = index.get(fold(typed))
    if name is None:
        raise SetupError(unknown(what, typed, names))
    return name


# Declaring a game's or variant's own translations.


def read_translations(data: Data) -> dict[str, dict[str, Forms]]:
    found: dict[str, dict[str, Forms]] = {}
    for lang, texts in data.entries():
        code = as_code(lang.text()) or lang.fail("Name a language by its code, such as cs.")
        if not isinstance(texts.value, Mapping):
            texts.fail('Expected a table of `"English" = "translation"` lines.')
        messages = found.setdefault(code, {})
        for english, given in texts.value.items():  # not entries(): here, letter case matters
            place = Data(given, texts.key)
            forms = tuple(form.text() for form in place.each())
            if not forms or not all(forms):
                place.fail(f"The translation of {printable(repr(english))} is empty. Remove it.")
            messages[english] = forms[0] if isinstance(given, str) else forms
            attempt(place, check_fields, Data(english, texts.key).text(), messages[english])
    return found
