"""Columns, rows and sheets that no component asks for. Each is left out only if it can't matter."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable

from boardkit._sheets.cells import HIDDEN_COLUMN, INVISIBLE, UNCALCULATED, Location, Sheet, Value
from boardkit._sheets.headers import FIRST, OTHER_NAMES, Header, is_notes, plain, spellings
from boardkit._sheets.layouts import COUNT, Form, SheetLayout
from boardkit._sheets.values import Column, is_flag
from boardkit._text import listing, quote

_IF_NOTES = 'If it is only for people to read, start its heading with "note".'
# As plain() leaves 3, 2.5, 1 000, x3 or 3 copies.
_AMOUNT = re.compile(r"[x\u00d7+-]?-?[0-9][0-9.,-]*(?:[^\W\d]+|\u00d7)?")


def settle_columns(header: Header, warnings: list[str]) -> Header:
    """Account for every other column, so that none is dropped by a slip of the pen."""
    sheet, layout = header.sheet, header.layout
    for used, column in header.columns.items():
        # A table's style may give its header a background that the cells don't know of.
        if (doubt := sheet.doubts.get((header.row, column))) and doubt != INVISIBLE:
            header.place(header.row, used).fail(doubt.problem)
    _check_above(header)
    top, known, spare = sheet.rows[header.row], spellings(layout), _spare_columns(header)
    columns = header.columns | _values_column(header, spare)
    missing = [each for each in dict.fromkeys(known.values()) if each not in columns]
    for column in sorted(spare.keys() - columns.values()):
        heading = top.get(column, "")
        place = Location(sheet.name, header.row, column, str(heading))
        if plain(heading) in known and plain(heading) not in OTHER_NAMES:
            twin = header.place(0, known[plain(heading)])._replace(sheet="")
            place.fail(f"It says the same as {twin}. Keep one. {_IF_NOTES}")
        if is_notes(heading) or not spare[column]:
            continue
        if meant := _meant(layout, plain(heading), spare[column], missing):
            place.fail(f"There is no such column. Did you mean {meant}? {_IF_NOTES}")
        if not heading and _follows_a_list(layout, columns, column):
            place.fail(
                "The column has no heading, and may be the rest of the list before it. "
                f"Put a whole list in one cell. {_IF_NOTES}"
            )
        if not plain(heading).startswith("#"):
            problem = f"{layout.component} has no such column, so it is left out. {_IF_NOTES}"
            warnings.append(place.says(problem))
    needed = [FIRST] * bool(layout.first)
    if layout.form is Form.NAMED_VALUES and not layout.under:
        needed += layout.columns
    for heading in needed:
        if heading not in columns:
            Location(sheet.name, header.row).fail(
                f"There is no column {quote(heading or layout.headings[0])}. "
                f"The columns of {layout.component} are {listing(layout.headings, 'and')}."
            )
    return header._replace(columns=columns)


def _check_above(header: Header) -> None:
    """Rows above the header are taken for a title, but sorting a sheet can put pieces there."""
    columns = {FIRST: header.layout.first, **header.layout.columns}
    own = {
        at: _words(column.samples)
        for heading, at in header.columns.items()
        if (column := columns.get(heading)) and column.kind is str
    }
    for number, row in header.sheet.rows.items():
        if number == header.row:
            break
        has_own_word = any(not own[at].isdisjoint(_words([row[at]])) for at in own if at in row)
        if has_own_word and len(row.keys() & header.columns.values()) > 1:
            Location(header.sheet.name, number).fail(
                f"This seems to be a piece, but the header is below it, in row {header.row}. "
                "Move the header up, or delete the row."
            )


def _spare_columns(header: Header) -> dict[int, list[Value]]:
    """The cells under the header in each other column that isn't hidden."""
    sheet, used = header.sheet, set(header.columns.values())
    spare: dict[int, list[Value]] = {}
    for number, row in sheet.rows.items():
        for column, cell in row.items() if number >= header.row else ():
            if column not in used and sheet.doubts.get((number, column)) != HIDDEN_COLUMN:
                spare.setdefault(column, []).extend([cell] if number > header.row else [])
    return spare


def _values_column(header: Header, spare: dict[int, list[Value]]) -> dict[str, int]:
    """Where names must have values, any heading does for the only column that could hold them."""
    layout, top = header.layout, header.sheet.rows[header.row]
    if layout.form is not Form.NAMED_VALUES or layout.under or list(header.columns) != [FIRST]:
        return {}
    ((heading, kind),) = layout.columns.items()
    found = [
        column
        for column, cells in spare.items()
        if cells and column in top and not is_notes(top[column])
        if _are_amounts(cells) or not kind.is_numeric
    ]
    # Left of the names, it may only number the rows.
    return {heading: found[0]} if len(found) == 1 and found[0] > header.columns[FIRST] else {}


def _meant(layout: SheetLayout, heading: str, cells: list[Value], missing: list[str]) -> str:
    """The missing column that this one could be, by its heading or by what it holds."""
    columns = {COUNT: Column(int), FIRST: Column(str), **layout.columns}
    are_amounts = _are_amounts(cells)
    possible = [each for each in missing if are_amounts or not columns[each].is_numeric]
    known = {word: each for word, each in spellings(layout).items() if each in possible}
    if near := difflib.get_close_matches(heading[:64], known, n=1, cutoff=0.65):
        return known[near[0]] or "name"
    texts = {plain(str(cell)) for cell in cells}
    return listing(
        each
        for each in possible
        if each != FIRST and (columns[each].is_numeric or _could_hold(columns[each], texts))
    )


def _are_amounts(cells: list[Value]) -> bool:
    amounts = [
        cell for cell in cells if cell == UNCALCULATED or _AMOUNT.fullmatch(plain(str(cell)))
    ]
    return 2 * len(amounts) >= len(cells)


def _could_hold(column: Column, texts: set[str]) -> bool:
    if column.kind is bool:
        return all(map(is_flag, texts))
    # Where each of the game's own pieces has a text of its own, any text could be one.
    is_free = 0 < len(column.samples) == len(set(map(str, column.samples)))
    return is_free or not _words(column.samples).isdisjoint(_words(texts))


def _words(values: Iterable[object]) -> set[str]:
    """Each value, or each item of one that is a list."""
    items = (item for each in values for item in (each if isinstance(each, list) else [each]))
    words = (word for item in items for word in re.split("[,;+]", str(item)))
    return set(filter(None, map(plain, words)))


def _follows_a_list(layout: SheetLayout, columns: dict[str, int], column: int) -> bool:
    return any(
        each.is_list and columns.get(key) == column - 1 for key, each in layout.columns.items()
    )


def holds_pieces(sheet: Sheet, layouts: Iterable[SheetLayout]) -> bool:
    """Whether a sheet with no header is a table of the game's own words, such as its colours."""
    columns = [each for layout in layouts for each in (layout.first, *layout.columns.values())]
    own = _words(word for each in columns if each and each.kind is str for word in each.samples)
    rows = sheet.rows.values()
    found = sum(len(row) > 1 and not own.isdisjoint(_words(row.values())) for row in rows)
    return 2 * found >= len(rows)
