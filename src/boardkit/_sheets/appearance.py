"""Where a workbook shows something other than what its cells hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from boardkit._sheets.cells import INVISIBLE, Doubt
from boardkit._text import quote

_LEAST_HEIGHT, _LEAST_WIDTH = 2, 0.5  # in points and in characters: less shows nothing
_LAST_COLUMN, _LONGEST_FORMAT = 16_384, 255  # as in Excel
# In a number format: text in quotes or after a backslash, and then colours, padding and the like.
_LITERAL = re.compile(r'"[^"]*"|\\.')
_DECORATION = re.compile(r"\[[^\]]*\]|[_*].")


class View(NamedTuple):
    """What a sheet says of its rows and columns. openpyxl skips it when it reads row by row."""

    hidden_rows: set[int]
    hidden_columns: set[int]
    merged: list[str]  # such as B2:B3
    shows_zeros: bool


def view_of(elements: Iterator[Element]) -> View:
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
    return View(rows, columns, merged, shows_zeros)


def is_set(element: Element, flag: str, default: bool = False) -> bool:
    return element.get(flag, str(int(default))) in ("1", "true")


def _is_hidden(element: Element, size: str, least: float) -> bool:
    return is_set(element, "hidden") or float(element.get(size, least)) < least


def doubt_about(cell: Any, view: View) -> Doubt | None:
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
