"""From the rows under a header to a component's plain data, leaving out totals."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from boardkit._loading.sheets.cells import Location, SheetColumn, Value, read_number
from boardkit._loading.sheets.headers import (
    FIRST,
    Header,
    Line,
    headings_in,
    own_names,
    plain,
    spellings,
)
from boardkit._loading.sheets.layouts import COUNT, SETTINGS, TableForm, put_under
from boardkit._rules.data import THE_KEY, KeyPath
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, quote

# Telling the rows that add up others from the rows that are pieces.

_TOTAL_WORDS = fold(
    "total totals subtotal subtotals sum sums altogether overall Σ "
    "celkem součet mezisoučet spolu toplam toplami summe zwischensumme gesamtsumme gesamt "
    "insgesamt gesamtergebnis totale totaal subtotaal totalt totaux somme soma suma summa razem "
    "összesen yhteensä итого итог всего сумма разом 合計 合计 総計 总计 總計 小計 小计 합계"
).split()
_OTHER_WORDS = fold(
    "grand sub running all in of the no number count card cards tile tiles piece pieces copies "
    "deck size genel ara celkový général general sous"
).split()
_IF_A_PIECE = "If it is a piece, rename it, or list the pieces in a TOML file."

# Each column's sum, both as it stands and with every row taken as often as its count says.
_Sums: TypeAlias = Counter[tuple[str, bool]]


class _Row(NamedTuple):
    line: Line
    numbers: dict[str, float]  # by heading
    has_details: bool  # it has more text than a label, as a piece does
    mentions_total: bool  # as "Total Recall" does, and "Grass total"
    says_total: bool  # and nothing else, as "Total cards" does

    def sums(self) -> _Sums:
        copies = self.numbers.get(COUNT, 1)
        sums = {(heading, False): number for heading, number in self.numbers.items()}
        sums |= {(heading, True): number * copies for heading, number in self.numbers.items()}
        return Counter(sums | {(COUNT, False): copies, (COUNT, True): copies})

    def matches(self, sums: _Sums) -> list[bool]:
        """Whether each of its numbers is a sum. If it has a count, that comes first."""
        return [
            any(math.isclose(self.numbers[heading], sums[heading, way]) for way in (False, True))
            for heading in sorted(self.numbers, key=lambda heading: heading != COUNT)
        ]


def without_totals(header: Header, lines: list[Line]) -> list[Line]:
    """Leave out each row that is surely a total, and refuse one that may be."""
    layout = header.layout
    own = {plain(name) for name in layout.first.samples} if layout.first else set()
    rows = [_read(header, line) for line in lines]
    everything: _Sums = Counter()
    for row in rows:
        everything.update({} if row.mentions_total else row.sums())
    pieces: list[_Row] = []
    above: _Sums = Counter()
    section: _Sums = Counter()  # since the last total
    for row in rows:
        # A total may also stand above the rows that it adds up.
        matches = max(map(row.matches, [section, above] if pieces else [everything]))
        is_own = plain(row.line.cells.get(FIRST)) in own
        if not is_own and _is_total(header, row, matches, pieces, row is rows[-1], above):
            section = Counter()
        else:
            pieces.append(row)
            above.update(row.sums())
            section.update(row.sums())
    return [row.line for row in pieces]


def _is_total(
    header: Header, row: _Row, matches: list[bool], pieces: list[_Row], is_last: bool, above: _Sums
) -> bool:
    """Whether a row is surely a total. One that only may be is refused.

    :param matches: which of its numbers are sums of other rows.
    :param pieces: the rows above it, whose sums are ``above``.
    """
    place = header.place(row.line.number, COUNT if COUNT in row.numbers else FIRST)
    adds_up = bool(matches) and matches[0]
    if row.says_total and not row.has_details:
        if adds_up and all(matches):
            return True
        if pieces and COUNT in row.numbers and not adds_up:
            place.fail(
                f"This looks like a total, but the rows above add up to {above[COUNT, False]:g}. "
                f"Correct it, or delete the row. {_IF_A_PIECE}"
            )
        is_doubtful = True
    elif row.has_details:
        is_doubtful = row.says_total and adds_up
    elif not pieces:
        is_doubtful = row.mentions_total and adds_up and all(matches)
    elif row.mentions_total:
        # A total that is out of date adds up to nothing, but it is still the largest count.
        is_largest = is_last and all(_count(row) > _count(piece) for piece in pieces)
        is_bare = row.line.cells.keys() <= {FIRST, COUNT}
        is_doubtful = (
            _has_gaps(row, pieces[-1])
            or (adds_up and (len(pieces) > 1 or all(matches)))
            or (is_largest and is_bare)
        )
    elif list(row.line.cells) == [COUNT] and header.layout.first:  # a number with no name
        return adds_up and len(pieces) > 1
    else:
        # In words that we don't know, or none. Among a few rows, a sum is often a coincidence.
        is_odd = _has_gaps(row, pieces[-1]) or (len(matches) > 1 and all(matches))
        is_doubtful = adds_up and len(pieces) > 1 and is_odd
        if adds_up and is_last and len(pieces) > 2 and all(matches) and not is_odd:
            place.fail(
                "This adds up the rows above, so it may be a total. If it is one, call it Total. "
                "If it is a piece, move it up."
            )
    if is_doubtful:
        place.fail(f"This may be a total. If it is one, delete the row. {_IF_A_PIECE}")
    return False


def _count(row: _Row) -> float:
    return row.numbers.get(COUNT, 1)


def _has_gaps(row: _Row, piece: _Row) -> bool:
    return bool(piece.line.cells.keys() - row.line.cells.keys() - {COUNT})


def _read(header: Header, line: Line) -> _Row:
    columns, numbers, texts = header.layout.columns, {}, []
    for heading, cell in line.cells.items():
        is_numeric = heading == COUNT or (heading in columns and columns[heading].is_numeric)
        try:
            if is_numeric and isinstance(cell, str | int | float):
                numbers[heading] = float(read_number(cell, Location("")))
                continue
        except SetupError:  # a label may stand in any column
            pass
        texts.append(cell)
    labels = texts or list(header.sheet.rows[line.number].values())  # or beside the table
    words = [re.findall(r"[^\W\d_]+", plain(label)) for label in labels]
    mentioning = [each for each in words if not set(each).isdisjoint(_TOTAL_WORDS)]
    allowed = {*_TOTAL_WORDS, *_OTHER_WORDS, *own_names(header.layout)}
    says_total = any(allowed.issuperset(each) for each in mentioning)
    is_vague = any(each and allowed.issuperset(each) for each in words)  # as "All cards" is
    return _Row(line, numbers, len(texts) > 1, bool(mentioning) or is_vague, says_total)


# From the rows under a header to a component's plain data, noting where each part came from.


class TableReader:
    def __init__(self, header: Header) -> None:
        self._header, self._layout = header, header.layout
        self._path: KeyPath = "components", self._layout.component
        self.places: dict[KeyPath, Location] = {self._path: Location(header.sheet.name)}
        """Where each part came from, by the path that an error in it carries."""
        if self._layout.under:
            self._path += (self._layout.under,)
        self._rows_by_name: dict[str, int] = {}
        self._pieces = 0
        self.names_by_row: dict[int, list[str]] = {}
        """What each row that has been read calls its things."""

    def read(self) -> Any:
        form = self._layout.form
        if form is TableForm.ONE_VALUE:
            return self._one_value()
        if form is TableForm.NAMED_VALUES:
            return put_under(self._layout, self._named_values())
        if form is TableForm.NAMED_RECORDS:
            return put_under(self._layout, self._named_records())
        return put_under(self._layout, self._list())

    def lines(self) -> list[Line]:
        header, known = self._header, spellings(self._layout)
        repeated = headings_in(header.sheet.rows[header.row], known)
        lines = []
        for number, row in header.sheet.rows.items():
            cells = {heading: row[at] for heading, at in header.columns.items() if at in row}
            if number <= header.row or not cells:
                continue
            is_header_again = len(repeated) > 1 and headings_in(row, known) == repeated
            is_comment = len(header.columns) > 1 and _is_comment(cells)
            if not (is_header_again or is_comment):
                lines.append(Line(number, cells))
        if len(lines) > limits.COMPONENTS + 1:
            self._place(lines[limits.COMPONENTS]).fail(
                f"There are more rows than the limit of {limits.COMPONENTS:,}."
            )
        if self._layout is not SETTINGS and self._layout.form is not TableForm.ONE_VALUE:
            lines = without_totals(header, lines)
        for line in lines:
            self._check_looks(line)
        return lines

    def _check_looks(self, line: Line) -> None:
        """Refuse a row in which the user sees something other than what would be read."""
        for heading, at in self._header.columns.items():
            if doubt := self._header.sheet.doubts.get((line.number, at)):
                column = self._layout.columns.get(heading) if heading else self._layout.first
                is_number = heading == COUNT or (column and column.is_numeric)
                if not (doubt.only_as_text and is_number):
                    self._place(line, heading).fail(doubt.problem)

    def _place(self, line: Line, heading: str | None = None) -> Location:
        if heading is None:
            return Location(self._header.sheet.name, line.number)
        return self._header.place(line.number, heading)

    def _cell(self, line: Line, heading: str, column: SheetColumn) -> Any:
        place = self._place(line, heading)
        if heading not in line.cells and not (column.is_list or "" in column.samples):
            place.fail("The cell is empty. Fill it in, or delete the row.")
        return column.read(line.cells.get(heading, ""), place)

    def _first(self, line: Line) -> Any:
        assert self._layout.first
        first = self._layout.first.as_given(self._cell(line, FIRST, self._layout.first))
        self.names_by_row[line.number] = [str(first)]
        return first

    def _count(self, line: Line) -> int:
        count = self._cell(line, COUNT, SheetColumn(int)) if COUNT in line.cells else 1
        if not isinstance(count, int) or count < 0:
            self._place(line, COUNT).fail(f"A count is a whole number from 0, not {quote(count)}.")
        return count

    def _copies(self, line: Line) -> int:
        count = self._count(line) if self._layout.repeats_rows else 1
        self._pieces += count
        if self._pieces > limits.COMPONENTS:
            self._place(line, COUNT).fail(
                f"That makes {self._pieces:,} pieces, and the limit is {limits.COMPONENTS:,}."
            )
        return count

    def _claim(self, name: str, line: Line, advice: str) -> None:
        earlier = self._rows_by_name.setdefault(fold(name), line.number)
        if earlier != line.number:
            self._place(line, FIRST).fail(f"{quote(name)} is also in row {earlier}. {advice}")

    def _record(self, line: Line, path: KeyPath) -> dict[str, Any]:
        record = {}
        for heading, column in self._layout.columns.items():
            if heading in self._header.columns:
                self.places[*path, heading] = self._place(line, heading)
                if heading in line.cells or column.is_list or "" in column.samples:
                    record[heading] = column.as_given(self._cell(line, heading, column))
        return record

    def _one_value(self) -> Any:
        lines = self.lines()
        if not lines:
            self._header.place(self._header.row + 1, FIRST).fail("The cell is empty. Fill it in.")
        if len(lines) > 1:
            self._place(lines[1], FIRST).fail(
                f"There is only one {self._layout.component}. Put all of it in one cell, "
                "with / between the rows of a drawing."
            )
        self.places[self._path] = self._place(lines[0], FIRST)
        return self._first(lines[0])

    def _list(self) -> list[Any]:
        items: list[Any] = []
        for line in self.lines():
            for _ in range(self._copies(line)):
                path = *self._path, len(items) + 1
                self.places[path] = self._place(line, FIRST)
                items.append(self._first(line) if self._layout.first else self._record(line, path))
        return items

    def _named_records(self) -> dict[str, Any]:
        records = {}
        for line in self.lines():
            names = list(_numbered(self._first(line), self._copies(line)))
            self.names_by_row[line.number] = names
            for name in names:
                self._claim(name, line, "Rename one, or keep one row and give it a count.")
                path = *self._path, name
                self.places[path] = self._place(line)
                self.places[*path, THE_KEY] = self._place(line, FIRST)
                records[name] = self._record(line, path)
        return records

    def _named_values(self) -> dict[str, Any]:
        ((heading, column),) = self._layout.columns.items()
        values: dict[str, Any] = {}
        spelt: dict[str, str] = {}
        for line in self.lines():
            typed = self._first(line)
            name = spelt.setdefault(fold(typed), typed)
            path, has_column = (*self._path, name), heading in self._header.columns
            self.places.setdefault(path, self._place(line, heading if has_column else None))
            self.places.setdefault((*path, THE_KEY), self._place(line, FIRST))
            if not has_column:  # a row for each card
                values[name] = values.get(name, 0) + 1
            elif column.is_list:  # a list may go on in further rows
                items = values.setdefault(name, [])
                for item in self._cell(line, heading, column):
                    items.append(item)
                    self.places[*path, len(items)] = self._place(line, heading)
            else:
                self._claim(name, line, "Keep one row.")
                values[name] = self._cell(line, heading, column)
        return {name: column.as_given(value) for name, value in values.items()}


def _is_comment(cells: dict[str, Value]) -> bool:
    return list(cells) == [FIRST] and str(cells[FIRST]).startswith("# ")


def _numbered(name: str, count: int) -> Iterator[str]:
    return (name if count == 1 else f"{name}-{number}" for number in range(1, count + 1))
