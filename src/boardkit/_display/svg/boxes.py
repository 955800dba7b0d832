"""SVG elements: marks and text, in boxes that are laid side by side."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from boardkit._display import marks
from boardkit._display.geometry import number
from boardkit._display.lettering import clean, count_fitting, is_latin, shortened, text_width
from boardkit._display.looks import INK, Looks
from boardkit._display.marks import STAMP_BOX, Disc, Mark, Path, Photo, Picture, Stamp, symbol
from boardkit._display.pictures import token_picture
from boardkit._match.language import Translator
from boardkit._support.text import printable
from boardkit.scene import Look

# The colours of the table that a scene is laid on.

# The felt is opaque, so a picture reads the same on a light page and a dark one.
FELT = "#2c5a4e"
FELT_LIGHT = "#447265"
PAPER_OUT = "#d9dbd0"
FAINT_INK = "#655e52"
GOLD = "#ffcf4d"


# SVG elements, and boxes of them laid side by side.


class Box(NamedTuple):
    """Markup that is drawn from the origin, and the room that it takes."""

    width: float
    height: float
    svg: str

    def at(self, x: float, y: float) -> str:
        if not (self.svg and (x or y)):
            return self.svg
        return tag("g", self.svg, transform=f"translate({number(x)} {number(y)})")

    def around(self, x: float, y: float) -> str:
        return self.at(x - self.width / 2, y - self.height / 2)

    def marked(self, **identifiers: str | int | None) -> Box:
        """With attributes that say what it shows, for a program that listens to clicks."""
        known = {key: printable(str(id)) for key, id in identifiers.items() if id not in (None, "")}
        return self._replace(svg=tag("g", self.svg, **known)) if self.svg and known else self

    def scaled(self, scale: float) -> Box:
        svg = self.svg if scale == 1 else tag("g", self.svg, transform=f"scale({scale:.4g})")
        return Box(self.width * scale, self.height * scale, svg)


NOTHING = Box(0, 0, "")


def tag(name: str, inside: str = "", **attributes: str | float | None) -> str:
    """An element. Its attributes are escaped here, and ``inside`` is markup already."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def beside(boxes: Iterable[Box], gap: float, align: float = 0.5) -> Box:
    """Boxes from left to right. ``align`` runs from 0, the top, to 1, the bottom."""
    shown = [box for box in boxes if box.svg]
    height = max((box.height for box in shown), default=0)
    x, drawn = 0.0, []
    for box in shown:
        drawn.append(box.at(x, (height - box.height) * align))
        x += box.width + gap
    return Box(max(0, x - gap), height, "".join(drawn))


def above(boxes: Iterable[Box], gap: float, align: float = 0) -> Box:
    """Boxes from top to bottom. ``align`` runs from 0, the left, to 1, the right."""
    shown = [box for box in boxes if box.svg]
    width = max((box.width for box in shown), default=0)
    y, drawn = 0.0, []
    for box in shown:
        drawn.append(box.at((width - box.width) * align, y))
        y += box.height + gap
    return Box(width, max(0, y - gap), "".join(drawn))


def flow(boxes: Iterable[Box], room: float, gap: float, align: float = 0) -> Box:
    """Boxes side by side, on as many lines as it takes to fit the room."""
    lines: list[list[Box]] = []
    used = 0.0
    for box in boxes:
        if not box.svg:
            continue
        if not lines or used + box.width > room:
            lines.append([])
            used = 0
        lines[-1].append(box)
        used += box.width + gap
    return above([beside(line, gap, align) for line in lines], gap)


def apart(left: Box, right: Box, width: float) -> Box:
    """Two boxes at the ends of a line."""
    return beside([left, right], width - left.width - right.width)._replace(width=width)


def plaque(box: Box, fill: str, height: float) -> Box:
    """A box on a lozenge."""
    width = max(height, box.width + height * 0.6)
    back = tag("rect", width=width, height=height, rx=height / 2, fill=fill)
    return Box(width, height, back + box.around(width / 2, height / 2))


# Text in boxes.

FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"

_LEADING = 1.25


def paint_words(words: marks.Words) -> str:
    text, x, y, size, fill, tooltip, is_bold, length = words
    svg = tag(
        "text",
        escape(text, quote=False),
        x=x,
        y=y,
        font_size=size,
        font_weight="bold" if is_bold else None,
        text_anchor="middle",
        fill=fill,
        textLength=length,
        lengthAdjust="spacingAndGlyphs" if length else None,
    )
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


# Paints marks as SVG elements.

_OUTLINE = {"stroke_width": "1.7", "stroke_linejoin": "round", "paint_order": "stroke"}


@lru_cache(1024)
def _id_of(content: str) -> str:
    """Pictures on one page then share an id only where they share the drawing."""
    return "bk" + hashlib.sha256(content.encode()).hexdigest()[:8]


class Painter:
    """Paints one document, and remembers the art that it needs so that each is written once."""

    def __init__(self, looks: Mapping[str, Look], tr: Translator | None = None) -> None:
        self.looks = Looks(looks, tr)
        self.tr = self.looks.tr
        self.names: Sequence[str] = ()  # the players', if they are known
        self.stamped: set[str] = set()  # the names of the looks that have been painted
        self.last_places: dict[str, list[str]] = {}  # to mark, by the id of their board
        self._defined: dict[str, str] = {}

    def definitions(self, used_in: str | None = None) -> str:
        """:param used_in: one part of what was painted, if only its own are wanted."""
        used = [svg for id, svg in self._defined.items() if used_in is None or id in used_in]
        return tag("defs", "".join(used)) if used else ""

    def picture(self, picture: Picture) -> Box:
        return Box(picture.width, picture.height, self.paint(picture.marks))

    def token(self, name: str, size: float) -> Box:
        picture = token_picture(self.looks, name)
        return self.picture(picture).scaled(size / picture.width)

    def paint(self, marks: Iterable[Mark]) -> str:
        return "".join(map(self._mark, marks))

    def _mark(self, mark: Mark) -> str:
        if isinstance(mark, Path):
            data, fill, stroke, width, transform = mark
            return tag(
                "path",
                d=" ".join(data.split()),
                fill=fill,
                stroke=stroke,
                stroke_width=f"{width:g}" if width else None,
                transform=transform,
            )
        if isinstance(mark, Disc):
            x, y, radius, fill, stroke = mark
            return tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke)
        if isinstance(mark, Photo):
            id = self._image(mark.look, mark.width, mark.height, mark.fills)
            return tag("use", href=f"#{id}", x=mark.x, y=mark.y, transform=mark.transform)
        return self._stamp(mark) if isinstance(mark, Stamp) else paint_words(mark)

    def _image(self, look: Look, width: float, height: float, fills: bool = False) -> str:
        id = _id_of(f"{_id_of(look.image)} {width} {height} {fills}")
        if id not in self._defined:
            fit = "none" if fills else None
            self._defined[id] = tag(
                "image", id=id, width=width, height=height, preserveAspectRatio=fit, href=look.image
            )
        return id

    def _emblem(self, look: Look) -> str:
        """Define what stands for a look in a stamp's box, and give its id."""
        if look.image:
            return self._image(look, STAMP_BOX, STAMP_BOX)
        art = " ".join(look.art.split())
        text = "" if art else paint_words(symbol(look))
        id = _id_of(art or text)
        self._defined[id] = tag("path", id=id, d=art) if art else tag("g", text, id=id)
        return id

    def _stamp(self, stamp: Stamp) -> str:
        self.stamped.add(stamp.look.name)
        id = self._emblem(stamp.look)
        scale = round(stamp.size / STAMP_BOX, 3)
        uses = [
            tag("use", href=f"#{id}", x=x / scale - STAMP_BOX / 2, y=y / scale - STAMP_BOX / 2)
            for x, y in stamp.points
        ]
        outline = {"stroke": stamp.outline, **_OUTLINE} if stamp.outline else {}
        return tag("g", "".join(uses), fill=stamp.fill, transform=f"scale({scale})", **outline)
