"""Finding a sheet's header, the component that it names, and what each column is for."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from boardkit._sheets.cells import Place, Row, Sheet
from boardkit._sheets.layouts import COUNT, SETTINGS, VALUE, Form, Layout
from boardkit._text import fold, listing, quote

FIRST = ""  # stands for the heading of a layout's first column, which has several spellings

_ROWS_ABOVE = 50
_ANY_NAME = "name", "names", "id"
_COUNTS = "counts", "copies", "quantity", "qty"
# In English, Czech and Turkish.
_NOTES = re.compile(r"#|(?:notes?|comments?|remarks?|poznámk[ay]|not|notlar|açiklama)\b")
_IF_NOTES = 'If it is only for people to read, start its heading with "note".'


class Header(NamedTuple):
    sheet: Sheet
    layout: Layout
    row: int
    columns: dict[str, int]  # where each of the layout's headings is
    is_named: bool  # whether it says which component it is for, and doesn't only fit it

    def place(self, row: int, heading: str) -> Place:
        column = self.columns.get(heading, 0)
        typed = self.sheet.rows[self.row].get(column, "")
        return Place(self.sheet.name, row, column, str(typed))


def plain(heading: object) -> str:
    """A heading in the form in which it is compared."""
    return "-".join(fold(heading).rstrip(":").split()) if isinstance(heading, str) else ""


def is_notes(heading: object) -> bool:
    return bool(_NOTES.match(plain(heading)))


def own_names(layout: Layout) -> set[str]:
    """What a sheet, a file or a first column may be called to mean this component."""
    names = {plain(name) for name in (layout.component, layout.under) if name}
    return names | {name.removesuffix("s") for name in names}


def spellings(layout: Layout) -> dict[str, str]:
    """Each way to head a column, with the layout's heading for it. The later ones win."""
    known: dict[str, str] = {}
    if layout.repeats_rows or COUNT in layout.columns:
        known |= dict.fromkeys([COUNT, *_COUNTS], COUNT)
    if layout.first:
        known |= dict.fromkeys([*_ANY_NAME, *sorted(own_names(layout))], FIRST)
    return known | {plain(heading): heading for heading in layout.columns}


def find_header(ways: Sequence[Sheet], layouts: Iterable[Layout], title: str) -> Header | None:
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
        Place(best.sheet.name, best.row).fail(
            f"These columns could be for {listing(rivals)}. "
            f"Call the first column, the sheet or the file {headings}."
        )
    return best


def _fit(header: Header) -> tuple[int, bool, bool]:
    return len(header.columns), header.is_named, not header.sheet.problem


def _best_row(sheet: Sheet, layout: Layout, is_titled: bool) -> Header | None:
    known, own = spellings(layout), own_names(layout)
    best = None
    for number, row in islice(sheet.rows.items(), _ROWS_ABOVE):
        columns = headings_in(row, known)
        is_named = is_titled or plain(row.get(columns.get(FIRST, 0))) in own
        fields = columns.keys() - {FIRST, COUNT, VALUE}
        if is_named:
            fits = bool(columns)
        elif layout.form is Form.NAMED_VALUES:
            fits = len(columns) == len(row) == 2 and layout is not SETTINGS
        else:
            fits = bool(fields) and (len(columns) > 1 or len(row) == 1)
        # A title may be the component's name alone, just as the header below it is.
        is_under_title = (
            best and len(best.columns) == len(sheet.rows[best.row]) == len(columns) == 1
        )
        if fits and (not best or len(columns) > len(best.columns) or is_under_title):
            best = Header(sheet, layout, number, columns, is_named)
    return best


def headings_in(row: Row, known: dict[str, str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in row.items():
        if plain(cell) in known:
            columns.setdefault(known[plain(cell)], column)
    return columns


def settle_columns(header: Header, warnings: list[str]) -> Header:
    """Account for every other column, so that none is dropped by a slip of the pen."""
    sheet, layout, columns = header.sheet, header.layout, dict(header.columns)
    top, known = sheet.rows[header.row], spellings(layout)
    cells: dict[int, list[object]] = {column: [] for column in top}
    for number, row in sheet.rows.items():
        for column, cell in row.items() if number > header.row else ():
            cells.setdefault(column, []).append(cell)
    for column in sorted(cells.keys() - columns.values()):
        heading = top.get(column, "")
        place = Place(sheet.name, header.row, column, str(heading))
        if plain(heading) in known:
            twin = header.place(0, known[plain(heading)])._replace(sheet="")
            place.fail(f"It says the same as {twin}. Keep one. {_IF_NOTES}")
        if is_notes(heading) or not cells[column]:
            continue
        missing = [each for each in dict.fromkeys(known.values()) if each not in columns]
        if heading and layout.form is Form.NAMED_VALUES and missing == list(layout.columns):
            columns[missing[0]] = column  # beside the names, any heading does for their values
        elif meant := _meant(layout, plain(heading), cells[column], missing):
            place.fail(f"There is no such column. Did you mean {meant}? {_IF_NOTES}")
        elif not heading and _follows_a_list(layout, columns, column):
            place.fail(
                "The column has no heading, and may be the rest of the list before it. "
                f"Put a whole list in one cell. {_IF_NOTES}"
            )
        else:
            warnings.append(place.says(f"The game has no use for this column. {_IF_NOTES}"))
    needed = [FIRST] * bool(layout.first)
    if layout.form is Form.NAMED_VALUES and not layout.under:
        needed += layout.columns
    for heading in needed:
        if heading not in columns:
            Place(sheet.name, header.row).fail(
                f"There is no column {quote(heading or layout.headings[0])}. "
                f"The columns of {layout.component} are {listing(layout.headings, 'and')}."
            )
    return header._replace(columns=columns)


def _meant(layout: Layout, heading: str, cells: list[object], missing: list[str]) -> str:
    """The missing column that this one resembles, in its heading or in what it holds."""
    known = {word: each for word, each in spellings(layout).items() if each in missing}
    if near := difflib.get_close_matches(heading[:64], known, n=1, cutoff=0.65):
        return known[near[0]] or "name"
    texts = [plain(str(cell)) for cell in cells]
    for each in missing:
        samples = layout.columns[each].samples if each in layout.columns else ()
        usual = {plain(str(sample)) for sample in samples}
        if 2 * sum(text in usual for text in texts) > len(texts):
            return each
    are_numbers = all(re.fullmatch(r"[0-9]+(?:[.,]0*)?", text) for text in texts)
    return COUNT if are_numbers and COUNT in missing else ""


def _follows_a_list(layout: Layout, columns: dict[str, int], column: int) -> bool:
    return any(
        each.is_list and columns.get(key) == column - 1 for key, each in layout.columns.items()
    )
