"""Reading a game's own spreadsheet, whose columns nothing has declared."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import Any

from boardkit._loading.sheets.cells import Location, Row, Sheet, SheetColumn, is_flag, read_text
from boardkit._loading.sheets.headers import FIRST, Header, headings_in, is_notes, plain, spellings
from boardkit._loading.sheets.layouts import COUNT, SheetLayout, TableForm
from boardkit._loading.sheets.reading import open_book
from boardkit._loading.sheets.tables import TableReader
from boardkit._support.errors import SetupError
from boardkit._support.files import as_path
from boardkit._support.text import fold, printable, quote

_NAMES_ALONE = SheetLayout(
    "cards", TableForm.NAMED_RECORDS, SheetColumn(str), {COUNT: SheetColumn(int)}
)
_LOOKS_NUMERIC = re.compile(r"[-+\u2212]?\d[\d .,'\u2019]*(?:[eE][-+][0-9]+)?")
# What a spreadsheet's number formats add, which would otherwise turn a column into text.
_UNITS = "$\u00a2\u00a3\u00a5\u20ac\u20b9\u20ba% \u00a0"


def read_sheet(path: str | os.PathLike[str], /, **types: type) -> dict[str, dict[str, Any]]:
    """Read a CSV or XLSX file as a table for :meth:`GameDefinition.deck`: each name, with its row.

    One column is headed ``name``. The other headings become attributes, in lower case and with
    ``_`` for a space. Each column holds numbers, or yes and no, or else text.

    :param types: ``str``, ``int``, ``float`` or ``bool`` for any column, in place of that guess.
    """
    file = as_path(path, SetupError)
    try:
        table = _read(_header(open_book(file).sheets, types))
    except SetupError as error:
        raise SetupError(f"In {printable(str(file))}: {error}") from None
    return table


def _read(header: Header) -> dict[str, dict[str, Any]]:
    table: dict[str, dict[str, Any]] = TableReader(header).read()
    if not table:
        raise SetupError("It has no rows under its headings. Add one for each card.")
    # A column that nobody has filled in yet is still an attribute of the cards.
    unused = {
        heading: column.kind()
        for heading, column in header.layout.columns.items()
        if heading != COUNT and not any(heading in row for row in table.values())
    }
    return {name: row | unused for name, row in table.items()}


def _places(row: Row) -> dict[str, int]:
    """Where the names and the counts are. Beside ``name``, ``cards`` is an ordinary column."""
    known = spellings(_NAMES_ALONE)
    if "name" in map(plain, row.values()):
        known = {heading: use for heading, use in known.items() if use != FIRST} | {"name": FIRST}
    return headings_in(row, known)


def _header(sheets: list[list[Sheet]], types: Mapping[str, type]) -> Header:
    """The widest first row with a column of names, in the first sheet that has one."""
    for ways in sheets:
        found = [
            (sheet, number)
            for sheet in ways
            if not (sheet.is_hidden or is_notes(sheet.name))
            for number, row in sheet.rows.items()
            if FIRST in _places(row)
        ]
        if found:
            sheet, number = max(found, key=lambda each: len(each[0].rows[each[1]]))
            if sheet.problem:
                raise SetupError(sheet.problem)
            return _with_columns(sheet, number, _places(sheet.rows[number]), types)
    raise SetupError('It has no column of names. Head one "name".')


def _with_columns(
    sheet: Sheet, number: int, places: dict[str, int], types: Mapping[str, type]
) -> Header:
    columns = {COUNT: SheetColumn(int)}
    below = {n: row for n, row in sheet.rows.items() if n > number}
    for column, cell in sheet.rows[number].items():
        if column in places.values() or is_notes(cell):
            continue
        place = Location(sheet.name, number, column, str(cell))
        heading = plain(read_text(cell, place)).replace("-", "_")
        if heading in places:
            place.fail("Two columns have this heading. Rename one.")
        kind = types.get(heading) or _guess_type(below, place, heading)
        places[heading], columns[heading] = column, SheetColumn(kind)
    for heading, kind in types.items():
        if heading not in columns or kind not in (str, int, float, bool):
            raise SetupError(
                f"{heading}= must name one of its columns, and be str, int, float or bool."
            )
    return Header(sheet, _NAMES_ALONE._replace(columns=columns), number, places, True)


def _guess_type(rows: Mapping[int, Row], heading_at: Location, heading: str) -> type:
    column = heading_at.column
    places = {heading_at._replace(row=n): row[column] for n, row in rows.items() if column in row}
    texts = {place: read_text(cell, place) for place, cell in places.items()}
    words = {place: text for place, text in texts.items() if not _LOOKS_NUMERIC.fullmatch(text)}
    if texts and not words:
        return int  # its reader keeps any fraction
    if texts and all(is_flag(fold(text)) for text in texts.values()):
        return bool
    has_units = all(_LOOKS_NUMERIC.fullmatch(text.strip(_UNITS)) for text in words.values())
    if words and has_units:
        place, text = next(iter(words.items()))
        place.fail(
            f"{quote(text)} is a number with a unit. Write it in digits alone, or if the column "
            f"is text, say so: read_sheet(path, {heading}=str)."
        )
    if 0 < 2 * len(words) <= len(texts):
        place, text = next(iter(words.items()))
        place.fail(
            f"{quote(text)} is no number, though most of its column are. Correct it, or if the "
            f"column is text, say so: read_sheet(path, {heading}=str)."
        )
    return str
