"""Reading and writing .xlsx workbooks, with openpyxl."""

from __future__ import annotations

import contextlib
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from boardkit._loading.sheets.cells import (
    HIDDEN_COLUMN,
    HIDDEN_ROW,
    INVISIBLE,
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
from boardkit._support import limits
from boardkit._support.errors import SetupError, needs
from boardkit._support.text import printable, quote

# Where a workbook shows something other than what its cells hold.

_LEAST_HEIGHT, _LEAST_WIDTH = 2, 0.5  # in points and in characters: less shows nothing
_LAST_COLUMN, _LONGEST_FORMAT = 16_384, 255  # as in Excel
# In a number format: text in quotes or after a backslash, and then colours, padding and the like.
_LITERAL = re.compile(r'"[^"]*"|\\.')
_DECORATION = re.compile(r"\[[^\]]*\]|[_*].")


class Appearance(NamedTuple):
    """What a sheet says of its rows and columns. openpyxl skips it when it reads row by row."""

    hidden_rows: set[int]
    hidden_columns: set[int]
    merged: list[str]  # such as B2:B3
    shows_zeros: bool


def view_of(elements: Iterator[Element]) -> Appearance:
    rows, columns, merged, shows_zeros = set(), set[int](), [], True
    number = last = 0
    for element in elements:
        match element.tag.rpartition("}")[2]:
            case "row":
                number = int(float(element.get("r", number + 1)))
                if _is_hidden(element, "ht", _LEAST_HEIGHT):
                    rows.add(number)
            case "col" if _is_hidden(element, "width", _LEAST_WIDTH):
                first = max(int(element.attrib["min"]), last + 1)  # they come in order
                last = max(min(int(element.attrib["max"]), _LAST_COLUMN), last)
                columns.update(range(first, last + 1))
            case "mergeCell":
                merged.append(element.attrib["ref"])
            case "sheetView":
                shows_zeros = is_set(element, "showZeros", default=True)
        element.clear()
    return Appearance(rows, columns, merged, shows_zeros)


def is_set(element: Element, flag: str, default: bool = False) -> bool:
    return element.get(flag, str(int(default))) in ("1", "true")


def _is_hidden(element: Element, size: str, least: float) -> bool:
    return is_set(element, "hidden") or float(element.get(size, least)) < least


def doubt_about(cell: Any, view: Appearance) -> Doubt | None:
    """How a filled cell's style hides or changes its value, if it does."""
    if cell.font.strike:
        return Doubt("The cell is struck through. Delete the row, or clear the cell's format.")
    if _is_invisible(cell):
        return INVISIBLE
    if cell.value == 0 and cell.value is not False and not view.shows_zeros:
        return Doubt("The cell holds 0, but the sheet hides zeros. Show them, or empty the cell.")
    if cell.number_format == "General" or isinstance(cell.value, bool):
        return None
    if len(cell.number_format) > _LONGEST_FORMAT:
        return Doubt("The cell's number format is too long to follow. Set it to General.")
    section = _section(cell.number_format, cell.value)
    code = _DECORATION.sub("", _LITERAL.sub("", section))
    words = "".join(_LITERAL.findall(_DECORATION.sub("", section)))
    problem = (
        f"The cell holds {quote(cell.value)}, but its format {quote(cell.number_format)} shows "
        "something else. Set the format to General, and type what you mean."
    )
    if not _shows(code, cell.value) or re.search("[0-9]", words):
        return Doubt(problem)
    # As a number, 7 is the same when it is shown as 007 or as Card 7. As a name, it is not.
    is_padded = code.partition(".")[0].count("0") > len(str(cell.value))
    return Doubt(problem, only_as_text=True) if is_padded or re.search(r"\w", words) else None


def _is_invisible(cell: Any) -> bool:
    ink, fill = cell.font.color, cell.fill
    if getattr(fill, "patternType", "") is None:
        return ink is not None and _colour(ink) == ("FFFFFF", 0)
    is_solid = getattr(fill, "patternType", "") == "solid"
    return is_solid and ink is not None and _colour(ink) == _colour(fill.fgColor)


def _colour(colour: Any) -> tuple[str, float]:
    name = colour.rgb[-6:].upper() if colour.type == "rgb" else f"{colour.type} {colour.value}"
    return "FFFFFF" if name == "theme 0" else name, colour.tint


def _section(number_format: str, value: object) -> str:
    """A format has up to four parts: for positive numbers, negative ones, zero and text."""
    parts = re.findall(r'((?:"[^"]*"|\\.|[^;])*);', f"{number_format};")
    if not isinstance(value, int | float):
        return parts[-1] if len(parts) > 3 or "@" in parts[-1] else "@"
    if re.search(r"\[[<>=]", number_format):
        return ""  # which part applies depends on conditions of its own
    index = 0 if value > 0 else 1 if value < 0 else 2
    part: str = parts[index] if index < len(parts) else parts[0]
    return "0" if value == 0 and re.search("[-\u2013]", part) else part  # as accountants write 0


def _shows(code: str, value: object) -> bool:
    """Whether a format, without its text and decoration, shows a value whole and unscaled."""
    if "@" in code or "general" in code.lower():
        return True
    if not isinstance(value, int | float) or not re.search("[0#?]" if value else "0", code):
        return False
    if re.search("%|[0#?],+(?![,0#?])", code):  # a comma at the end divides by 1,000
        return False
    decimals = len(re.findall("[0#?]", code.partition(".")[2]))
    return abs(round(value, decimals) - value) <= 1e-12 * abs(value)


# Reading and writing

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
    if len(data) > limits.WORKBOOK_BYTES:
        raise SetupError(
            f"It is larger than the limit of {limits.WORKBOOK_BYTES:,} bytes. {_SMALLER}"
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
    if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
        raise SetupError(
            f"It unpacks to more than the limit of {limits.WORKBOOK_BYTES:,} bytes. {_SMALLER}"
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
        if self._cells > limits.CELLS:
            raise SetupError(f"It has more than the limit of {limits.CELLS:,} cells. {_SMALLER}")
        if self._characters > limits.WORKBOOK_BYTES:
            raise SetupError(
                f"Its text passes the limit of {limits.WORKBOOK_BYTES:,} bytes. {_SMALLER}"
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


def _hidden_cells(rows: dict[int, Row], view: Appearance) -> dict[tuple[int, int], Doubt]:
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
