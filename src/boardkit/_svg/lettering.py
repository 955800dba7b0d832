"""Text in boxes."""

from __future__ import annotations

from html import escape

from boardkit._presentation import marks
from boardkit._presentation.lettering import clean, count_fitting, is_latin, shortened, text_width
from boardkit._svg.boxes import NOTHING, Box, above, tag
from boardkit._svg.colours import INK

FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"

_LEADING = 1.25


def paint_words(words: marks.Words) -> str:
    text, x, y, size, fill, tooltip = words
    style = {"font_weight": "bold", "text_anchor": "middle", "fill": fill}
    svg = tag("text", escape(text, quote=False), x=x, y=y, font_size=size, **style)
    return _with_tooltip(svg, tooltip) if text else ""


def _with_tooltip(svg: str, tooltip: str) -> str:
    return tag("g", tag("title", escape(tooltip, quote=False)) + svg) if tooltip else svg


def legend(text: str, size: float, fill: str, room: float = 999) -> Box:
    """Bold text that is centred in its box whatever the font, and shrinks before it is cut."""
    words = marks.words(text, (0, 0), size, fill, room)
    width, height = text_width(words.text, words.size, True), words.size * _LEADING
    return Box(width, height, paint_words(words._replace(x=width / 2, y=words.y + height / 2)))


def line(text: str, size: float, fill: str = INK, *, bold: bool = False, room: float = 999) -> Box:
    """One line, cut short if it doesn't fit."""
    text = clean(text)
    if not (shown := shortened(text, size, bold, room)):
        return NOTHING
    width = text_width(shown, size, bold)
    svg = tag(
        "text",
        escape(shown, quote=False),
        y=size * 0.98,
        font_size=size,
        font_weight="bold" if bold else None,
        # Latin letters are measured closely enough to squeeze a wider font to the same length.
        textLength=width if is_latin(shown) else None,
        lengthAdjust="spacingAndGlyphs" if is_latin(shown) else None,
        fill=fill,
    )
    return Box(width, size * _LEADING, _with_tooltip(svg, "" if shown == text else text))


def paragraph(text: str, size: float, fill: str, room: float) -> Box:
    """Text on as many lines as it needs, broken at spaces where it has them."""
    text = clean(text)
    lines, start = [], 0
    while start < len(text):
        ahead = text[start : start + int(room)]  # far more than a line holds
        count = count_fitting(ahead, size, False, room)
        if count < len(ahead) and " " in ahead[1 : count + 1]:
            count = ahead.rindex(" ", 0, count + 1) + 1
        lines.append(line(ahead[:count], size, fill, room=room))
        start += count
    return above(lines, 0)
