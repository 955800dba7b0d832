"""From the rows under a header to a component's plain data, noting where each part came from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from boardkit import _limits
from boardkit._rules.data import THE_KEY, KeyPath
from boardkit._sheets.cells import Location, Value
from boardkit._sheets.headers import FIRST, Header, Line, headings_in, spellings
from boardkit._sheets.layouts import COUNT, SETTINGS, Form, put_under
from boardkit._sheets.totals import without_totals
from boardkit._sheets.values import Column
from boardkit._text import fold, quote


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

    def read(self) -> Any:
        form = self._layout.form
        if form is Form.ONE_VALUE:
            return self._one_value()
        if form is Form.NAMED_VALUES:
            return put_under(self._layout, self._named_values())
        if form is Form.NAMED_RECORDS:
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
        if len(lines) > _limits.COMPONENTS + 1:
            self._place(lines[_limits.COMPONENTS]).fail(
                f"There are more rows than the limit of {_limits.COMPONENTS:,}."
            )
        if self._layout is not SETTINGS and self._layout.form is not Form.ONE_VALUE:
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

    def _cell(self, line: Line, heading: str, column: Column) -> Any:
        place = self._place(line, heading)
        if heading not in line.cells and not (column.is_list or "" in column.samples):
            place.fail("The cell is empty. Fill it in, or delete the row.")
        return column.read(line.cells.get(heading, ""), place)

    def _first(self, line: Line) -> Any:
        assert self._layout.first
        return self._layout.first.as_given(self._cell(line, FIRST, self._layout.first))

    def _count(self, line: Line) -> int:
        count = self._cell(line, COUNT, Column(int)) if COUNT in line.cells else 1
        if not isinstance(count, int) or count < 0:
            self._place(line, COUNT).fail(f"A count is a whole number from 0, not {quote(count)}.")
        return count

    def _copies(self, line: Line) -> int:
        count = self._count(line) if self._layout.repeats_rows else 1
        self._pieces += count
        if self._pieces > _limits.COMPONENTS:
            self._place(line, COUNT).fail(
                f"That makes {self._pieces:,} pieces, and the limit is {_limits.COMPONENTS:,}."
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
            for name in _numbered(self._first(line), self._copies(line)):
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
