"""Text, measured without a font: SVG neither wraps nor clips it."""

from __future__ import annotations

import unicodedata
from html import escape

from boardkit._svg.boxes import NOTHING, Box, above, tag
from boardkit._svg.colours import INK
from boardkit._text import printable

FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"

_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji are spelt with them
_MORE = "\u2026"
_LEADING = 1.25
_SMALLEST = 7
_ASCII_EMS = {
    **dict.fromkeys("ABCDEGHKNOPQRSUVXYw&", 0.72),
    **dict.fromkeys("FLTZ", 0.62),
    **dict.fromkeys("Jcksvxyz", 0.5),
    **dict.fromkeys("W@%", 0.95),
    **dict.fromkeys("Mm", 0.84),
    **dict.fromkeys('r()-"*{}', 0.35),
    **dict.fromkeys(" fijltI.,:;!'|/\\[]", 0.29),
}


def clean(text: str) -> str:
    """Text on one line, holding nothing that XML forbids."""
    return "".join(c if c in _JOINERS else printable(c) for c in " ".join(str(text).split()))


def _ems(character: str) -> float:
    """A character's width, erring on the wide side where the reader's font is anyone's guess."""
    if character.isascii():
        return _ASCII_EMS.get(character, 0.55)
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or not character.isalpha():
        return 1.1
    return 0.85 if character.isupper() else 0.68


def _width(text: str, size: float, bold: bool) -> float:
    return sum(map(_ems, text)) * size * (1.08 if bold else 1)


def _fitting(text: str, size: float, bold: bool, room: float) -> int:
    """How many characters fit, and at least one."""
    for count, character in enumerate(text):
        room -= _width(character, size, bold)
        if room < -0.01:
            return max(1, count)
    return len(text)


def _clipped(
    text: str, size: float, fill: str | None, bold: bool, room: float, centred: bool
) -> Box:
    """Text cut to fit the room, with the whole of it as a tooltip."""
    if _fitting(text, size, bold, room) == len(text):
        return _set(text, size, fill, bold, centred)
    kept = text[: _fitting(text, size, bold, room - _width(_MORE, size, bold))]
    box = _set(kept + _MORE, size, fill, bold, centred)
    return box._replace(svg=tag("g", tag("title", escape(text, quote=False)) + box.svg))


def line(text: str, size: float, fill: str = INK, *, bold: bool = False, room: float = 999) -> Box:
    """One line, cut short if it doesn't fit."""
    return _clipped(clean(text), size, fill, bold, room, centred=False)


def legend(text: str, size: float, fill: str | None, room: float = 999) -> Box:
    """Bold text that is centred in its box whatever the font, and shrinks before it is cut."""
    text = clean(text)
    if (width := _width(text, size, True)) > room:
        size = max(min(size, _SMALLEST), size * room / width)
    return _clipped(text, size, fill, True, room, centred=True)


def paragraph(text: str, size: float, fill: str, room: float) -> Box:
    """Text on as many lines as it needs, broken at spaces where it has them."""
    text = clean(text)
    lines, start = [], 0
    while start < len(text):
        ahead = text[start : start + int(room)]  # far more than a line holds
        count = _fitting(ahead, size, False, room)
        if count < len(ahead) and " " in ahead[1 : count + 1]:
            count = ahead.rindex(" ", 0, count + 1) + 1
        lines.append(_set(ahead[:count].strip(), size, fill, False, centred=False))
        start += count
    return above(lines, 0)


def _set(text: str, size: float, fill: str | None, bold: bool, centred: bool) -> Box:
    if not text:
        return NOTHING
    width = _width(text, size, bold)
    # ASCII is measured closely enough to hold a wider font than ours to the same length.
    is_held = text.isascii() and not centred
    svg = tag(
        "text",
        escape(text, quote=False),
        x=width / 2 if centred else None,
        y=size * 0.98,
        font_size=size,
        font_weight="bold" if bold else None,
        text_anchor="middle" if centred else None,
        textLength=width if is_held else None,
        lengthAdjust="spacingAndGlyphs" if is_held else None,
        fill=fill,
    )
    return Box(width, size * _LEADING, svg)
