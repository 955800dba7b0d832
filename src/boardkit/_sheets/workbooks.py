"""Reading and writing .xlsx workbooks, with openpyxl."""

from __future__ import annotations

import contextlib
import io
import re
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

from boardkit import _limits
from boardkit._errors import SetupError
from boardkit._extras import needs
from boardkit._sheets.cells import Row, Sheet, Unreadable, Value, trimmed
from boardkit._text import printable, quote

with needs("excel"):
    import openpyxl
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter, range_boundaries

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})""")
_SMALLER = "Copy the components alone to a new workbook, or save each sheet as CSV UTF-8."
_WIDEST_COLUMN = 60  # in characters
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # in points


def read_workbook(data: bytes) -> list[Sheet]:
    if len(data) > _limits.WORKBOOK_BYTES:
        raise SetupError(
            f"It is larger than the limit of {_limits.WORKBOOK_BYTES:,} bytes. {_SMALLER}"
        )
    try:
        # openpyxl warns of each feature that it skips, such as a drop-down list.
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            _check_unpacked(archive)
            with _opened(data, values=True) as values, _opened(data, values=False) as formulas:
                reader = _Reader(archive)
                pairs = zip(values.worksheets, formulas.worksheets, strict=True)
                return [reader.sheet(*pair) for pair in pairs]
    except SetupError:
        raise
    except Exception as error:  # a damaged file fails in many ways
        raise SetupError(
            f"It can't be read as a workbook ({printable(str(error)[:100])}). "
            "Open it, and save it again as .xlsx with no password."
        ) from None


def _opened(data: bytes, values: bool) -> contextlib.closing[Any]:
    file = io.BytesIO(data)
    book = openpyxl.load_workbook(file, read_only=True, data_only=values, keep_links=False)
    return contextlib.closing(book)


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    # zipfile unpacks no more than the size that a part declares, by the usual two methods.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise ValueError("it is packed in an unusual way")
    if sum(part.file_size for part in parts) > _limits.WORKBOOK_BYTES:
        raise SetupError(
            f"It unpacks to more than the limit of {_limits.WORKBOOK_BYTES:,} bytes. {_SMALLER}"
        )
    for part in parts:
        with archive.open(part) as file:
            content = file.read(part.file_size)
        if b"<!ENTITY" in content.replace(b"\0", b""):
            raise ValueError("it has XML entities, which can grow without limit")


class _Reader:
    """Reads a workbook's sheets, up to one limit for them all."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._cells = 0
        self._characters = 0

    def _count(self, cells: int, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters  # one long text may be shared by any number of cells
        if self._cells > _limits.CELLS:
            raise SetupError(f"It has more than the limit of {_limits.CELLS:,} cells. {_SMALLER}")
        if self._characters > _limits.WORKBOOK_BYTES:
            raise SetupError(
                f"Its text passes the limit of {_limits.WORKBOOK_BYTES:,} bytes. {_SMALLER}"
            )

    def sheet(self, values: Any, formulas: Any) -> Sheet:
        values.reset_dimensions()  # some programs write wrong ones
        formulas.reset_dimensions()
        rows: dict[int, Row] = {}
        for number, (cells, typed) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
            self._count(len(cells) + 1)
            for column, (cell, source) in enumerate(zip(cells, typed, strict=True), 1):
                if source.value is not None and (value := _value(cell, source)) != "":
                    self._count(0, len(str(cell.value)))
                    rows.setdefault(number, {})[column] = value
        self._fill_merged(rows, values)
        return Sheet(values.title, rows)

    def _fill_merged(self, rows: dict[int, Row], sheet: Any) -> None:
        """A cell that is merged down several rows speaks for each of them."""
        # Read row by row, a sheet doesn't list its merged cells.
        xml = self._archive.read(sheet._worksheet_path)  # noqa: SLF001
        for span in _MERGED.findall(xml):
            column, top, _, bottom = range_boundaries(span.decode())
            if top and bottom and column and column in rows.get(top, ()):
                value, below = rows[top][column], range(top + 1, bottom + 1)
                self._count(len(below), len(below) * len(str(value)))
                for number in below:
                    if number in rows:
                        rows[number].setdefault(column, value)


def _value(cell: Any, source: Any) -> Value:
    value = cell.value
    if value is None:
        if source.data_type == "f" and cell.data_type not in ("s", "str"):
            return Unreadable(
                "The cell holds a formula with no saved value. "
                "Open the workbook and save it again, or type the value."
            )
        return ""
    if isinstance(value, str):
        return trimmed(value)
    if not isinstance(value, int | float):
        return Unreadable(
            f"The cell has been turned into a date or time, {quote(str(value))}. "
            "Format it as text, and type it again."
        )
    return value


def write_workbook(sheets: Mapping[str, Sequence[Sequence[Any]]]) -> bytes:
    """A workbook with these sheets, each with its header as its first row."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                _write_cell(sheet.cell(number, column), value, is_header=number == 1)
            # Not every program makes a row tall enough for its drawing by itself.
            if (lines := max(map(_lines_in, row))) > 1:
                sheet.row_dimensions[number].height = min(lines * _LINE_HEIGHT, _TALLEST_ROW)
        for column, values in enumerate(zip(*rows, strict=True), 1):
            longest = max(len(line) for value in values for line in str(value).split("\n"))
            whole = sheet.column_dimensions[get_column_letter(column)]
            whole.width = min(max(longest * 1.2 + 3, 12), _WIDEST_COLUMN)
            if values[1:] and all(isinstance(value, str) for value in values):
                whole.number_format = "@"  # so that 11/10, typed in a new row, is no date
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _lines_in(value: object) -> int:
    return sum(len(line) // _WIDEST_COLUMN + 1 for line in str(value).split("\n"))


def _write_cell(cell: Any, value: Any, is_header: bool) -> None:
    if value == "":
        cell.number_format = "@"
        return
    cell.value = value
    cell.alignment = Alignment(vertical="top", wrap_text=isinstance(value, str))
    if isinstance(value, str):
        cell.data_type, cell.number_format = "s", "@"  # text, even if it starts with =
    if is_header:
        cell.font = Font(name="Calibri", bold=True)
    elif "\n" in str(value):
        cell.font = Font(name="Courier New")  # so that a drawing's rows line up
