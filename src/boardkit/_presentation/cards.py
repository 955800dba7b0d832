"""Draws playing cards and dice as marks, and lays a hand out as a fan."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from boardkit._presentation.geometry import rounded_box
from boardkit._presentation.looks import WHITE, Looks, on_paper
from boardkit._presentation.marks import Disc, Mark, Path, Picture, Stamp, words
from boardkit.scene import Item, Row

CARD_WIDTH, CARD_HEIGHT = 84, 112
DIE_SIZE = 48

_INK = "#24272b"
_FAN_DEGREES = 14  # between the first card and the last of a full hand
_FULL_HAND = 8

# Each face's pips, as places in a square of three by three that is numbered in reading order.
_PIPS = {"1": "5", "2": "37", "3": "357", "4": "1379", "5": "13579", "6": "134679"}


def cornered_marks(looks: Looks, item: Item) -> list[Mark]:
    """The face of a card that has a corner: what is at its left edge says all, for a fan."""
    look = looks[item.looks[0]]
    ink = on_paper(look.colour)
    marks: list[Mark] = [
        words(item.corner, (13, 15), 21, ink, 21),
        Stamp(look, [(13, 35)], 18, ink),
    ]
    if look.art:
        return [*marks, Stamp(look, [(52, 72)], 50, ink)]
    return [*marks, words(looks.word(look), (CARD_WIDTH / 2, 70), 30, ink, CARD_WIDTH - 12)]


def pips_of(looks: Looks, item: Item) -> list[tuple[int, int]]:
    """The column and row of each pip of a die. A face with a look of its own has none."""
    face = item.looks[0] if item.looks else ""
    places = "" if face in looks.declared else _PIPS.get(face, "")
    return [((int(place) - 1) % 3, (int(place) - 1) // 3) for place in places]


def die_picture(looks: Looks, item: Item) -> Picture:
    outline, middle = rounded_box(DIE_SIZE, DIE_SIZE, 10), (DIE_SIZE / 2, DIE_SIZE / 2)
    if not item.looks:
        marks: list[Mark] = [Path(outline, "#b5543c", "#7d3524"), words("?", middle, 28, WHITE, 40)]
        return Picture("die", DIE_SIZE, DIE_SIZE, marks)
    look, marks = looks[item.looks[0]], [Path(outline, WHITE, "#8c8574")]
    ink = on_paper(look.colour) if look.name in looks.declared or look.art else _INK
    if pips := pips_of(looks, item):
        marks += [Disc(12 + 12 * column, 12 + 12 * row, 4.4, _INK) for column, row in pips]
    elif look.art:
        marks.append(Stamp(look, [middle], 34, ink))
    else:
        marks.append(words(looks.word(look), middle, 26, ink, 40))
    return Picture("die", DIE_SIZE, DIE_SIZE, marks)


def overlaps(row: Row) -> bool:
    """Whether a row is drawn as a fan. It isn't if that would cover something worth reading."""
    return row.fan and all(
        not (item.shape or item.token or item.is_die) and (item.corner or item == _BACK)
        for item in row.items
    )


_BACK = Item.card(None)


class Tilt(NamedTuple):
    degrees: float
    drop: float  # how far it lies below the middle card, in card heights


def tilts(cards: Sequence[object]) -> list[Tilt]:
    """How each card of a fan lies."""
    step = _FAN_DEGREES / max(len(cards) - 1, _FULL_HAND)
    angles = [(index - (len(cards) - 1) / 2) * step for index in range(len(cards))]
    return [Tilt(round(angle, 1), round((angle / _FAN_DEGREES) ** 2 * 0.36, 3)) for angle in angles]
