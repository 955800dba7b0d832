"""The columns that any table may have, for how the things in its rows look."""

from __future__ import annotations

from collections.abc import Iterator

from boardkit._loading.sheets.cells import Location, read_text
from boardkit._loading.sheets.headers import Header, plain, spellings
from boardkit._loading.sheets.layouts import SETTINGS
from boardkit._loading.sheets.tables import TableReader

_HEADINGS = {"picture": "picture", "pictures": "picture", "image": "picture", "text": "text"}


class LookColumns:
    """A table's ``picture`` and ``text``, unless its component has such a column itself."""

    def __init__(self, header: Header) -> None:
        self._sheet, self._top = header.sheet, header.sheet.rows[header.row]
        self._keys: dict[int, str] = {}  # by column
        layout = header.layout
        for column, heading in self._top.items() if layout.first and layout is not SETTINGS else ():
            key = _HEADINGS.get(plain(heading))
            if key == "text" and column + 1 not in self._top:
                self._refuse_overflow(header.row, column)
            if key and {key, plain(heading)}.isdisjoint(spellings(layout)):
                if key in self._keys.values():
                    self._place(header.row, column).fail(f"There are two {key} columns. Keep one.")
                self._keys[column] = key
        rows = {
            number: {at: cell for at, cell in row.items() if at not in self._keys}
            for number, row in header.sheet.rows.items()
        }
        self.others = header._replace(sheet=header.sheet._replace(rows=rows))
        """The table without them."""

    def cells(self, reader: TableReader) -> Iterator[tuple[str, str, str, Location]]:
        """Each that is filled in: the name of a thing in its row, its key, its text and place."""
        for number, names in reader.names_by_row.items():
            for column, key in self._keys.items():
                if column in self._sheet.rows[number]:
                    place = self._place(number, column)
                    text = read_text(self._sheet.rows[number][column], place)
                    yield from ((name, key, text, place) for name in names)

    def _refuse_overflow(self, header_row: int, column: int) -> None:
        """A comma that was typed without quotes would cut a card's words short."""
        for number, row in self._sheet.rows.items():
            if number > header_row and column + 1 in row:
                self._place(number, column).fail(
                    "The next cell has no heading, and may be the rest of this text. Put double "
                    'quotes round a text that has a comma, or head that column "notes".'
                )

    def _place(self, row: int, column: int) -> Location:
        return Location(self._sheet.name, row, column, str(self._top[column]))
