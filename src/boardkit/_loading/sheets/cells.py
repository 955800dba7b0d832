"""A sheet's cells as a file holds them, and their plain values."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, TypeAlias

from boardkit._components.grid import column_name
from boardkit._loading.sheets.toml_text import value_text
from boardkit._rules.variant_file import parse_toml
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, quote

# A sheet as a file holds it, before any game gives its cells a meaning.

# XML turns a carriage return into a line feed, and has no way to write the others.
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Unreadable(NamedTuple):
    """A cell whose meaning is lost. That matters only if a component needs the cell."""

    problem: str


class Doubt(NamedTuple):
    """Why a cell doesn't look like its value. That too matters only if a component needs it."""

    problem: str
    only_as_text: bool = False


UNCALCULATED = Unreadable(
    "The cell holds a formula with no saved value that can be trusted. Open the workbook, "
    "turn on automatic calculation, recalculate (Ctrl+Shift+F9 in LibreOffice) and save it. "
    "Or type the value."
)
HIDDEN_ROW = Doubt("The row is hidden or filtered out. Show it if it counts, or else delete it.")
HIDDEN_COLUMN = Doubt("The column is hidden. Show it if it counts, or else delete it.")
INVISIBLE = Doubt("The text has the colour of its background. Delete it, or give it a colour.")
MERGED_ACROSS = Doubt(
    "The cell is merged with the one to its left. Unmerge them, and fill each in."
)

Value: TypeAlias = str | int | float | bool | Unreadable
Row: TypeAlias = dict[int, Value]  # by column, from 1, with no empty cells


class Location(NamedTuple):
    """A sheet, a row of it or one cell, as an error names it."""

    sheet: str  # "" in a CSV file
    row: int = 0
    column: int = 0
    heading: str = ""

    def __str__(self) -> str:
        parts = [f"sheet {quote(self.sheet)}"] if self.sheet else []
        parts += [f"row {self.row}"] if self.row else []
        if self.column:
            heading = f" ({quote(self.heading)})" if self.heading else ""
            parts.append(f"column {column_name(self.column - 1).upper()}{heading}")
        return ", ".join(parts)

    def says(self, problem: str) -> str:
        return f"{self}: {problem}" if str(self) else problem

    def fail(self, problem: str) -> NoReturn:
        raise SetupError(self.says(problem)) from None


class Sheet(NamedTuple):
    name: str  # "" in a CSV file
    rows: dict[int, Row]  # by number, from 1, with no empty rows
    problem: str = ""  # why the rest of it can't be read
    doubts: Mapping[tuple[int, int], Doubt] = {}  # by row and column
    is_hidden: bool = False


def failed_formula(error: str) -> Unreadable:
    return Unreadable(
        f"The cell's formula has failed with {quote(error)}. Mend it, or type the value."
    )


def trimmed(text: str) -> str:
    """A cell's text without stray space. A drawing keeps its indents, which stagger hexagons."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\u200b")
    return text.rstrip().lstrip("\n") if "\n" in text.strip() else text.strip()


# From a cell to the plain value that its column holds, and back.

_NUMBER = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]([0-9]{0,18}))?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,18})?[eE][+-]?[0-9]{1,3}")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_SPACED_THOUSANDS = re.compile(r"[+-]?[0-9]{1,3}(?:[ '\u2019][0-9]{3})+(?:[.,][0-9]+)?")
# Spreadsheets translate their errors, so these go by form: #REF!, #¿NOMBRE?, #N/A and Err:502.
_FAILED_FORMULA = re.compile(
    r"#[¡¿]?[^\W\da-z][^\sa-z]* ?[!?]|#(?!X/X)[^\W\da-z]/[^\W\da-z]"
    r"|#(?:NV|YOK|NENÍ_K_DISPOZICI|NEDOSTUPNÝ|HIÁNYZIK|SAKNAS|GETTING_DATA|FMT)"
    r"|[^\W\d]+\s?[:\uff1a]5(?:0[1-9]|[1-4][0-9])"
)
# With the words that Czech and Turkish spreadsheets save.
_YES = "true", "yes", "y", "x", "1", "pravda", "ano", "doğru", "evet"
_NO = "false", "no", "n", "0", "nepravda", "ne", "yanliş", "hayir"


class SheetColumn(NamedTuple):
    """What a column's cells hold."""

    kind: type  # str, int, float, bool, or object for any TOML value
    is_list: bool = False  # of such values, with commas between them
    samples: Sequence[Any] = ()  # the game's own values

    @classmethod
    def of(cls, samples: Sequence[Any]) -> SheetColumn:
        lists = [each for each in samples if isinstance(each, list | tuple)]
        items = [item for each in lists for item in each]
        items += [each for each in samples if not isinstance(each, list | tuple)]
        kinds = {str if isinstance(item, str) else type(item) for item in items} or {str}
        kind = float if kinds == {int, float} else kinds.pop() if len(kinds) == 1 else object
        if kind not in (str, int, float, bool):
            return cls(object, False, samples)
        return cls(kind, bool(lists), samples)

    @classmethod
    def declared(cls, kind: type) -> SheetColumn:
        return cls(str, is_list=True) if kind is list else cls(kind)

    @property
    def is_numeric(self) -> bool:
        return self.kind in (int, float) and not self.is_list

    def read(self, cell: Value, place: Location) -> Any:
        if not self.is_list:
            return _READERS[self.kind](_checked(cell, place), place)
        items = re.split("[,;]", read_text(cell, place))
        return [_READERS[self.kind](item.strip(" "), place) for item in items if item.strip()]

    def as_given(self, value: Any) -> Any:
        """A list of one as its item, in a column where the game itself gives some so."""
        if self.is_list and len(value) == 1:
            has_bare = any(not isinstance(each, list | tuple) for each in self.samples)
            return value[0] if has_bare else value
        return value

    def write(self, value: Any) -> Any:
        if self.is_list and isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        if isinstance(value, int) and abs(value) >= 10**15:  # a workbook would round it
            return str(value)
        if self.kind is object and not (type(value) in (int, float) or _needs_no_quotes(value)):
            return value_text(value)
        return value


def _needs_no_quotes(value: object) -> bool:
    is_words = isinstance(value, str) and value[:1].isalpha() and value.isprintable()
    return is_words and _toml_or_text(str(value).strip()) == value


def _checked(cell: Value, place: Location) -> str | int | float:
    if isinstance(cell, Unreadable):
        place.fail(cell.problem)
    if isinstance(cell, str) and _FAILED_FORMULA.fullmatch(cell):
        place.fail(failed_formula(cell).problem)
    if isinstance(cell, str) and "\ufffd" in cell:
        place.fail(f"{quote(cell)} lost a letter when it was saved. Type it again.")
    return cell


def read_text(cell: Value, place: Location) -> str:
    cell = _checked(cell, place)
    if isinstance(cell, bool):
        return str(cell).lower()
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def read_number(cell: str | int | float, place: Location) -> int | float:
    if isinstance(cell, str):
        text = unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
        if _MAYBE_THOUSANDS.fullmatch(text):
            whole, part = re.split("[.,]", text)
            small = f"{whole}.{part}0" if int(part) else whole
            place.fail(f"{quote(cell)} could mean two numbers. Write {whole}{part} or {small}.")
        if _SPACED_THOUSANDS.fullmatch(text):
            text = re.sub("[ '\u2019]", "", text)
        if _SCIENTIFIC.fullmatch(text):
            return read_number(float(text.replace(",", ".")), place)
        if not (found := _NUMBER.fullmatch(text)):
            place.fail(f"Expected a number, not {quote(cell)}. Write it in digits alone.")
        return float(f"{found[1]}.{found[2]}") if int(found[2] or 0) else int(found[1])
    if isinstance(cell, bool):
        place.fail(f"Expected a number, not {str(cell).upper()}. Write it in digits alone.")
    # A formula's result may miss a whole number by a rounding error.
    return (
        round(cell) if abs(cell) < 1e18 and abs(cell - round(cell)) <= 1e-12 * abs(cell) else cell
    )


def _read_float(cell: str | int | float, place: Location) -> float:
    return float(read_number(cell, place))


def is_flag(word: str) -> bool:
    return word in _YES + _NO


def _read_flag(cell: str | int | float, place: Location) -> bool:
    word = re.sub(r"[.,]0+$", "", fold(read_text(cell, place)))
    if not is_flag(word):
        place.fail(f"Expected true or false, not {quote(cell)}.")
    return word in _YES


def _read_any(cell: str | int | float, place: Location) -> Any:
    if isinstance(cell, bool):
        return cell
    if not isinstance(cell, str) or _NUMBER.fullmatch(cell):
        return read_number(cell, place)
    value = _toml_or_text(cell)
    if value == cell and cell.startswith(("[", "{")):
        place.fail(f'{quote(cell)} is no list or table. Write it as TOML does: ["a", "b"].')
    return value


def _toml_or_text(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        parsed = parse_toml(f"value = {text}")
    except SetupError:
        return text
    return parsed["value"] if len(parsed) == 1 else text


_READERS: dict[type, Any] = {
    str: read_text,
    int: read_number,
    float: _read_float,
    bool: _read_flag,
    object: _read_any,
}
