"""The four kinds of mark that every picture is made of. SVG and the browser paint these."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from boardkit._display.geometry import Point, number
from boardkit._display.lettering import clean, is_latin, shortened, size_to_fit, text_width
from boardkit._display.looks import INK, PAPER, mix
from boardkit.scene import Look

STAMP_BOX = 24
"""The width and height of a look's art."""


class Path(NamedTuple):
    """SVG path data, filled by the even-odd rule."""

    data: str
    fill: str
    stroke: str
    width: float | None = None  # of its stroke, which is otherwise thin
    transform: str | None = None  # as in SVG


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    stroke: str = "none"


class Words(NamedTuple):
    """Text whose baseline is centred on a point."""

    text: str
    x: float
    y: float
    size: float
    fill: str | None
    tooltip: str  # the whole text, if it was cut short
    is_bold: bool = True
    length: float | None = None  # its width in any font, if that matters


class Stamp(NamedTuple):
    """A look's art, or else its :func:`symbol`, centred on each point."""

    look: Look
    points: Sequence[Point]
    size: float
    fill: str
    outline: str | None = None


class Photo(NamedTuple):
    """A look's picture file in a box, as large as fits there, or else stretched to fill it."""

    look: Look
    x: float
    y: float
    width: float
    height: float
    fills: bool = False
    transform: str | None = None


Mark: TypeAlias = Photo | Path | Disc | Words | Stamp


class Picture(NamedTuple):
    # "shape", "printed shape", "disc", "die", "card face" or "card back". Each has its own size.
    kind: str
    width: float
    height: float
    marks: Sequence[Mark]


def words(text: str, centre: Point, size: float, fill: str | None, room: float) -> Words:
    """Text that shrinks to fit the room, and is cut short only if that is not enough."""
    text = clean(text)
    size = size_to_fit(text, size, room)
    shown = shortened(text, size, True, room)
    x, y, size = (round(each, 1) for each in (centre[0], centre[1] + size * 0.355, size))
    return Words(shown, x, y, size, fill, "" if shown == text else text)


def held_to_width(written: Words) -> Words:
    """Latin letters are measured closely enough to squeeze a wider font to the same length."""
    length = round(text_width(written.text, written.size, written.is_bold), 1)
    is_held = len(written.text) > 1 and is_latin(written.text)
    return written._replace(length=length) if is_held else written


def lozenge(centre: Point, width: float, height: float, fill: str = PAPER) -> Path:
    radius, straight = number(height / 2), max(0, width - height)
    start = f"M{number(centre[0] - straight / 2)} {number(centre[1] - height / 2)}"
    right = f"h{number(straight)}a{radius} {radius} 0 0 1 0 {number(height)}"
    left = f"h-{number(straight)}a{radius} {radius} 0 0 1 0 -{number(height)}"
    return Path(f"{start}{right}{left}z", fill, "#8c8574" if fill == PAPER else PAPER, 0.8)


def badge(text: str, centre: Point, height: float, room: float, fill: str = PAPER) -> list[Mark]:
    """A few characters on a disc, which widens to hold them, but not beyond the room."""
    padding = height * 0.3
    written = words(text, centre, height * 0.72, INK if fill == PAPER else PAPER, room - padding)
    width = min(room, text_width(written.text, written.size, True) + padding)
    return [lozenge(centre, width, height, fill), held_to_width(written)]


def count_badge(count: int, centre: Point, height: float) -> list[Mark]:
    return badge(str(count), centre, height, height * 2.2, INK)


def faded(mark: Mark) -> Mark:
    """The same mark in pale colours."""
    colours = {name: getattr(mark, name, None) or "" for name in ("fill", "stroke", "outline")}
    pale: dict[str, Any] = {
        name: mix(colour, "#d9dbd0", 0.7) for name, colour in colours.items() if "#" in colour
    }
    return mark._replace(**pale)


def symbol(look: Look) -> Words:
    """What a stamp shows of a look that has no art, in the art's box."""
    return words(look.symbol, (STAMP_BOX / 2, STAMP_BOX / 2), STAMP_BOX * 0.8, None, STAMP_BOX)
