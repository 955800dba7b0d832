"""SVG elements, and boxes of them laid side by side."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from boardkit._presentation.outline import number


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
