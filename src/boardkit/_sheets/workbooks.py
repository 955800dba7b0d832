"""Reading and writing .xlsx workbooks, with openpyxl."""

from __future__ import annotations

import contextlib
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

from boardkit import _limits
from boardkit._errors import SetupError
from boardkit._extras import needs
from boardkit._sheets.appearance import View, doubt_about, is_set, view_of
from boardkit._sheets.cells import (
    HIDDEN_COLUMN,
    HIDDEN_ROW,
    MERGED_ACROSS,
    NOT_IN_XML,
    UNCALCULATED,
    Doubt,
    Location,
    Row,
    Sheet,
    Unreadable,
    Value,
    failed_formula,
    trimmed,
)
from boardkit._text import printable, quote

with needs("excel"):
    import openpyxl
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter, range_boundaries
    from openpyxl.utils.escape import unescape

_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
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
        self._is_calculated = all(map(_is_calculated, self._elements("workbook.xml", "calcPr")))
        # openpyxl's own list confuses the text _x000D_ with the character that it stands for.
        self._strings = [
            "".join(run.text or "" for run in [*each.findall("{*}t"), *each.findall("{*}r/{*}t")])
            for each in self._elements("sharedStrings.xml", "si")
        ]

    def _elements(self, part: str, tag: str) -> Iterator[ElementTree.Element]:
        for name in self._archive.namelist():
            if name.rpartition("/")[2] == part:
                yield from ElementTree.fromstring(self._archive.read(name)).iterfind(f"{{*}}{tag}")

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
        if values.sheet_state != "visible":
            return Sheet(values.title, {}, is_hidden=True)
        values.reset_dimensions()  # some programs write wrong ones
        formulas.reset_dimensions()
        values._shared_strings = self._strings or values._shared_strings  # noqa: SLF001
        with self._archive.open(values._worksheet_path) as xml:  # noqa: SLF001
            view = view_of(element for _, element in ElementTree.iterparse(xml))
        rows: dict[int, Row] = {}
        doubts: dict[tuple[int, int], Doubt] = {}
        for number, (cells, typed) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
            self._count(len(cells) + 1)
            for column, (cell, source) in enumerate(zip(cells, typed, strict=True), 1):
                if source.value is not None and (value := self._value(cell, source)) != "":
                    self._count(0, len(str(cell.value)))
                    rows.setdefault(number, {})[column] = value
                    if not isinstance(value, Unreadable) and (doubt := doubt_about(cell, view)):
                        doubts[number, column] = doubt
        for span in view.merged:
            self._merge(span, rows, doubts)
        return Sheet(values.title, rows, doubts=doubts | _hidden_cells(rows, view))

    def _merge(self, span: str, rows: dict[int, Row], doubts: dict[tuple[int, int], Doubt]) -> None:
        """A merged cell speaks for each of its rows. The values that it covers are not seen."""
        left, top, right, bottom = range_boundaries(span)
        if not (left and top and right and bottom):
            return
        value, columns = rows.get(top, {}).get(left), range(left, right + 1)
        height = max(bottom - top + 1, 0)
        self._count(height * max(len(columns), 1), height * len(str(value)))
        for number in filter(rows.__contains__, range(top, bottom + 1)):
            for column in columns:
                rows[number].pop(column, None)
                if (number, column) != (top, left):
                    doubts.pop((number, column), None)
            if value is not None and (rows[number] or number == top):
                rows[number] = dict(sorted({**rows[number], left: value}.items()))
                doubts.update({(number, column): MERGED_ACROSS for column in columns[1:]})
            elif not rows[number]:
                del rows[number]

    def _value(self, cell: Any, source: Any) -> Value:
        is_saved = cell.value is not None or cell.data_type in ("s", "str")
        if source.data_type == "f" and not (is_saved and self._is_calculated):
            return UNCALCULATED
        return _value(cell)


def _is_calculated(settings: ElementTree.Element) -> bool:
    """A program that can't calculate saves any value for a formula, and asks the reader to."""
    return (
        not is_set(settings, "fullCalcOnLoad")
        and is_set(settings, "calcCompleted", default=True)
        and settings.get("calcMode") != "manual"
    )


def _hidden_cells(rows: dict[int, Row], view: View) -> dict[tuple[int, int], Doubt]:
    return {
        (number, column): HIDDEN_COLUMN if column in view.hidden_columns else HIDDEN_ROW
        for number, row in rows.items()
        for column in row
        if column in view.hidden_columns or number in view.hidden_rows
    }


def _value(cell: Any) -> Value:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return failed_formula(value)
    if isinstance(value, str):
        # An escape such as _x000D_ stands for a unit of UTF-16, so two may make one character.
        units = unescape(value).encode("utf-16", "surrogatepass")
        return trimmed(units.decode("utf-16", "replace"))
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
                if found := NOT_IN_XML.search(str(value)):
                    Location(name, number, column).fail(
                        f"A workbook can't hold the character {quote(found[0])}. "
                        "Remove it, or export as .toml."
                    )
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
    # Text that looks like an escape needs its first character escaped.
    cell.value = _ESCAPE.sub("_x005F_", value) if isinstance(value, str) else value
    cell.alignment = Alignment(vertical="top", wrap_text=isinstance(value, str))
    if isinstance(value, str):
        cell.data_type, cell.number_format = "s", "@"  # text, even if it starts with =
    if is_header:
        cell.font = Font(name="Calibri", bold=True)
    elif "\n" in str(value):
        cell.font = Font(name="Courier New")  # so that a drawing's rows line up
