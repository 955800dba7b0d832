"""A sheet as a file holds it, before any game gives its cells a meaning."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple, NoReturn, TypeAlias

from boardkit._errors import SetupError
from boardkit._text import quote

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
            parts.append(f"column {column_letters(self.column)}{heading}")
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


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def trimmed(text: str) -> str:
    """A cell's text without stray space. A drawing keeps its indents, which stagger hexagons."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\u200b")
    return text.rstrip().lstrip("\n") if "\n" in text.strip() else text.strip()
