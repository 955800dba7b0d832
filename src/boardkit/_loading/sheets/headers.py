"""Finding a sheet's header and its component, and what no component asks for."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from boardkit._loading.sheets.cells import (
    HIDDEN_COLUMN,
    INVISIBLE,
    UNCALCULATED,
    Location,
    Row,
    Sheet,
    SheetColumn,
    Value,
    is_flag,
)
from boardkit._loading.sheets.layouts import COUNT, SETTINGS, VALUE, SheetLayout, TableForm
from boardkit._support.text import fold, listing, quote

# Finding a sheet's header, and the component that it names.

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
        elif layout.form is TableForm.NAMED_VALUES:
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


# Columns, rows and sheets that no component asks for. Each is left out only if it can't matter.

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
    if layout.form is TableForm.NAMED_VALUES and not layout.under:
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
    if layout.form is not TableForm.NAMED_VALUES or layout.under or list(header.columns) != [FIRST]:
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
    columns = {COUNT: SheetColumn(int), FIRST: SheetColumn(str), **layout.columns}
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


def _could_hold(column: SheetColumn, texts: set[str]) -> bool:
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
