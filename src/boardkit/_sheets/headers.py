"""Finding a sheet's header, and the component that it names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from boardkit._sheets.cells import Location, Row, Sheet, Value
from boardkit._sheets.layouts import COUNT, SETTINGS, VALUE, Form, SheetLayout
from boardkit._text import fold, listing

FIRST = ""  # stands for the heading of a layout's first column, which has several spellings

_ROWS_ABOVE = 50
_ANY_NAME = "name", "names", "id"
# These head the names only where nothing else does.
OTHER_NAMES = fold("title label název jméno ad adi isim titel nom nombre nome nazwa").split()
_COUNTS = fold(
    "counts copies quantity qty qnty how-many počet kusů adet anzahl menge quantité cantidad "
    "quantità quantidade aantal antal ilość количество 数量 枚数"
).split()
_NUMBER_OF = "#", "#-of", "no.-of", "no-of", "num", "number-of", "how-many"
# In English, Czech and Turkish.
_NOTES = re.compile(r"(?:notes?|comments?|remarks?|poznámk[ay]|notlar|açiklama)\b|not$")


class Line(NamedTuple):
    """A row of a table, with its cells by heading."""

    number: int
    cells: dict[str, Value]


class Header(NamedTuple):
    sheet: Sheet
    layout: SheetLayout
    row: int
    columns: dict[str, int]  # where each of the layout's headings is
    is_named: bool  # whether it says which component it is for, and doesn't only fit it

    def place(self, row: int, heading: str) -> Location:
        column = self.columns.get(heading, 0)
        typed = self.sheet.rows[self.row].get(column, "")
        return Location(self.sheet.name, row, column, str(typed))


def plain(heading: object) -> str:
    """A heading in the form in which it is compared."""
    return "-".join(fold(heading).rstrip(":.?").split()) if isinstance(heading, str) else ""


def is_notes(heading: object) -> bool:
    return bool(_NOTES.match(plain(heading)))


def own_names(layout: SheetLayout) -> set[str]:
    """What a sheet, a file or a first column may be called to mean this component."""
    names = {plain(name) for name in (layout.component, layout.under) if name}
    return names | {name.removesuffix("s") for name in names}


def spellings(layout: SheetLayout) -> dict[str, str]:
    """Each way to head a column, with the layout's heading for it. The later ones win."""
    known: dict[str, str] = {}
    if layout.repeats_rows or COUNT in layout.columns:
        things = "copies", "cards", "tiles", "pieces", plain(layout.under or layout.component)
        numbers = [f"{number}-{thing}" for number in _NUMBER_OF for thing in things]
        known |= dict.fromkeys([COUNT, *_COUNTS, *numbers], COUNT)
    if layout.first:
        own = sorted(own_names(layout))
        names = [*_ANY_NAME, *own, *(f"{each}-name" for each in own), *OTHER_NAMES]
        known |= dict.fromkeys(names, FIRST)
    return known | {plain(heading): heading for heading in layout.columns}


def find_header(ways: Sequence[Sheet], layouts: Iterable[SheetLayout], title: str) -> Header | None:
    """The row that fits some component best.

    :param ways: the ways in which the sheet can be read.
    :param title: the name of the sheet, or of a CSV file.
    """
    layouts = list(layouts)
    titled = [layout for layout in layouts if plain(title) in own_names(layout)]
    if titled and ways[0].name:  # a sheet's name decides, while a file's only breaks a tie
        layouts = titled
    found = [
        header
        for sheet in ways
        for layout in layouts
        if (header := _best_row(sheet, layout, layout in titled))
    ]
    if not found:
        return None
    best = max(found, key=_fit)
    rivals = {each.layout.component: each.layout for each in found if _fit(each) == _fit(best)}
    if len(rivals) > 1:
        headings = listing(layout.under or layout.component for layout in rivals.values())
        Location(best.sheet.name, best.row).fail(
            f"These columns could be for {listing(rivals)}. "
            f"Call the first column, the sheet or the file {headings}."
        )
    return best


def _fit(header: Header) -> tuple[int, bool, bool]:
    return len(header.columns), header.is_named, not header.sheet.problem


def _best_row(sheet: Sheet, layout: SheetLayout, is_titled: bool) -> Header | None:
    known, own = spellings(layout), own_names(layout)
    best = None
    for number, row in islice(sheet.rows.items(), _ROWS_ABOVE):
        columns = headings_in(row, known)
        first = plain(row.get(columns.get(FIRST, 0)))
        is_named = is_titled or first.removesuffix("-name") in own
        fields = columns.keys() - {FIRST, COUNT, VALUE}
        if is_named:
            fits = bool(columns)
        elif layout.form is Form.NAMED_VALUES:
            fits = len(columns) == len(row) == 2 and layout is not SETTINGS
        else:
            fits = bool(fields) and (len(columns) > 1 or len(row) == 1)
        # A title may be the component's name alone, just as the header below it is.
        is_under_title = (
            best
            and len(best.columns) == len(sheet.rows[best.row]) == len(columns) == 1
            and first not in OTHER_NAMES
        )
        if fits and (not best or len(columns) > len(best.columns) or is_under_title):
            best = Header(sheet, layout, number, columns, is_named)
    return best


def headings_in(row: Row, known: dict[str, str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in sorted(row.items(), key=lambda each: plain(each[1]) in OTHER_NAMES):
        if plain(cell) in known:
            columns.setdefault(known[plain(cell)], column)
    return columns
