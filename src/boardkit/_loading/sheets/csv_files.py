"""Reading and writing CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

from boardkit._loading.sheets.cells import Location, Row, Sheet, trimmed
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.files import as_text

# Text that a spreadsheet would take for a formula, a number or a date. An apostrophe before it
# keeps it text, and is taken off again here.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@\t\r]|[0-9][0-9\s.,:/eE%-]*$)")


def read_csv(data: bytes) -> list[Sheet]:
    """The file as each separator would split it. The one that finds a header is the right one."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SetupError("It is a workbook, not CSV. Save it as .xlsx, or as CSV UTF-8.")
    text = as_text(data, limits.VARIANT_BYTES, SetupError)
    return [_split(text, separator) for separator in ",;\t|"]


def _split(text: str, separator: str) -> Sheet:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: dict[int, Row] = {}
    number, problem = 0, ""
    try:
        for number, cells in enumerate(reader, 1):
            filled = {at: cell for at, each in enumerate(cells, 1) if (cell := trimmed(each))}
            if filled:
                rows[number] = {column: _unguarded(cell) for column, cell in filled.items()}
    except csv.Error as error:
        problem = Location("", number + 1).says(
            f"It is not valid CSV ({error}). Close each quotation mark at the end of its cell, "
            "and double any inside it."
        )
    return Sheet("", rows, problem)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell


def write_csv(rows: Iterable[Sequence[object]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses the encoding


def _guarded(cell: object) -> object:
    if isinstance(cell, float) and re.fullmatch(r".*\.[0-9]{3}", str(cell)):
        return f"{cell}0"  # 1.234 could be read as thousands
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell
