"""The four kinds of mark that every picture is made of. SVG and the browser paint these."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from boardkit._display.geometry import Point
from boardkit._display.lettering import clean, shortened, size_to_fit
from boardkit.scene import Look

STAMP_BOX = 24
"""The width and height of a look's art."""


class Path(NamedTuple):
    """SVG path data, filled by the even-odd rule."""

    data: str
    fill: str
    stroke: str


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    stroke: str = "none"


class Words(NamedTuple):
    """Bold text, whose baseline is centred on a point."""

    text: str
    x: float
    y: float
    size: float
    fill: str | None
    tooltip: str  # the whole text, if it was cut short


class Stamp(NamedTuple):
    """A look's art, or else its :func:`symbol`, centred on each point."""

    look: Look
    points: Sequence[Point]
    size: float
    fill: str


Mark: TypeAlias = Path | Disc | Words | Stamp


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


def symbol(look: Look) -> Words:
    """What a stamp shows of a look that has no art, in the art's box."""
    return words(look.symbol, (STAMP_BOX / 2, STAMP_BOX / 2), STAMP_BOX * 0.8, None, STAMP_BOX)
