"""The one template of a printed card, and the marks that lie on a card."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardkit._components.resources import Resources
from boardkit._display.geometry import Point, rounded_box
from boardkit._display.lettering import clean, count_fitting, text_width
from boardkit._display.looks import INK, WHITE, Looks, edge_of, ink_on, mix, on_paper
from boardkit._display.marks import (
    Disc,
    Mark,
    Path,
    Photo,
    Stamp,
    badge,
    held_to_width,
    lozenge,
    words,
)
from boardkit._display.tokens import chip_marks
from boardkit.scene import CardFace, Look, has_art

CARD_WIDTH, CARD_HEIGHT = 84, 112
CARD_OUTLINE = rounded_box(CARD_WIDTH, CARD_HEIGHT, 9)

_MIDDLE = CARD_WIDTH / 2
_HEAD = f"M9 0h{CARD_WIDTH - 18}q9 0 9 9v14H0V9q0-9 9-9z"
_BODY_TOP, _BODY_BOTTOM = 25, 89
_TEXT_WIDTH = CARD_WIDTH - 8
_TEXT_SIZES = 15, 12, 11, 10, 9.5, 9, 8, 7, 6, 5, 4
_LEADING = 1.14
_ICON = 1.15  # its width, for text of size 1
_SMALLEST_PICTURE = 18
_FOOT = 101  # the height of the cost, the kind and the points
_COIN, _COIN_RIM, _SHIELD = "#f6cf55", "#9c7410", "#2f6f45"


class Run(NamedTuple):
    """Some text, or else an icon."""

    text: str
    icon: Look | None = None

    def width(self, size: float) -> float:
        return size * _ICON if self.icon else text_width(self.text, size, False)


Line = list[Run]


def face_marks(looks: Looks, face: CardFace, pictured: Sequence[str]) -> list[Mark]:
    """A title on a band of the first look's colour, pictures, text, and a foot. No outline."""
    colour, top = looks[pictured[0]].colour, float(_BODY_TOP)
    marks: list[Mark] = [
        Path(_HEAD, colour, edge_of(colour)),
        held_to_width(words(looks.tr(face.title), (_MIDDLE, 13), 14, ink_on(colour), _TEXT_WIDTH)),
    ]
    if isinstance(face.cost, Resources) and face.cost:
        amounts = face.cost.items()
        in_a_row = 2 if len(amounts) <= 4 else math.ceil(len(amounts) / 2)
        for first in range(0, len(amounts), in_a_row):
            marks += _cost_in_resources(looks, amounts[first : first + in_a_row], top + 7)
            top += 15
    # The band stands for the first look, unless it has a picture.
    shown = [looks[name] for n, name in enumerate(pictured) if n or has_art(looks[name])]
    return marks + _body(looks, looks.tr(face.text), shown, top) + _foot(looks, face)


def _cost_in_resources(looks: Looks, amounts: Sequence[tuple[str, int]], y: float) -> list[Mark]:
    line: Line = []
    for kind, count in amounts:
        line += [Run(f" {count} " if line else f"{count} "), Run("", looks[kind])]
    return _written(line, (_MIDDLE, y), min(12, _TEXT_WIDTH / _width(line, 1)))


def _body(looks: Looks, text: str, pictures: Sequence[Look], top: float) -> list[Mark]:
    """The text is as large as fits. Pictures take what it leaves, and give way to a long one."""
    room = _BODY_BOTTOM - top
    photo = next((look for look in reversed(pictures) if look.image), None)
    if photo:  # a designer's own never gives way
        size, lines = _fitted(looks, text, room / 2)
        if size < 7:
            size, lines = _fitted(looks, text, room - _SMALLEST_PICTURE)
    else:
        size, lines = _fitted(looks, text, room - _SMALLEST_PICTURE * bool(pictures))
        if size < 9:
            size, lines = _fitted(looks, text, room)
    spare = room - len(lines) * size * _LEADING
    marks: list[Mark] = []
    if photo and sum(bool(look.image) for look in pictures) == 1:
        marks.append(Photo(photo, 4, top, _TEXT_WIDTH, round(spare - 1, 1)))
        top += spare
    elif pictures and spare >= _SMALLEST_PICTURE:
        each = min(spare - 2, 52, _TEXT_WIDTH / len(pictures))
        for index, look in enumerate(pictures):
            x = _MIDDLE + (index - (len(pictures) - 1) / 2) * each
            marks += chip_marks(look, (round(x, 1), round(top + spare / 2, 1)), round(each))
        top += spare
    else:
        top += spare / 2
    for index, line in enumerate(lines):
        marks += _written(line, (_MIDDLE, top + (index + 0.5) * size * _LEADING), size)
    return marks


def _foot(looks: Looks, face: CardFace) -> list[Mark]:
    marks: list[Mark] = []
    if face.cost is not None and not isinstance(face.cost, Resources):
        marks.append(Disc(12, _FOOT - 1, 9.5, _COIN, _COIN_RIM))
        marks.append(words(_figure(face.cost), (12, _FOOT - 1), 14, INK, 17))
    if face.points is not None:
        marks.append(Path("M63 91h18v11q0 5-9 8q-9-3-9-8z", _SHIELD, edge_of(_SHIELD)))
        marks.append(words(_figure(face.points), (72, _FOOT - 1.5), 13, WHITE, 16))
    room = 40 if marks else _TEXT_WIDTH
    kind = words(looks.tr(face.kind), (_MIDDLE, _FOOT + 1), 9, mix(INK, WHITE, 0.3), room)
    return [*marks, held_to_width(kind._replace(is_bold=False))] if kind.text else marks


def _figure(value: float | str) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


# Text with icons in it.


def _fitted(looks: Looks, text: str, height: float) -> tuple[float, list[Line]]:
    """The largest size at which a text fits, and its lines. Far too long a text is cut short."""
    paragraphs = [list(_words_of(looks, each)) for each in text.splitlines()]
    widest = max((_width(word, 1) for each in paragraphs for word in each), default=0)
    for size in _TEXT_SIZES:
        if size > 7 and widest * size > _TEXT_WIDTH:
            continue  # a word is broken only as a last resort
        lines = [line for each in paragraphs for line in _wrapped(each, size)]
        most = int(height / (size * _LEADING))
        if len(lines) <= most:
            return size, lines
    return size, [*lines[: most - 1], [Run("\u2026")]]


def _words_of(looks: Looks, text: str) -> Iterator[Line]:
    """What stays together on a line. An icon stays with a number before it, as in ``+2 [coin]``."""
    word: Line = []
    for piece in re.findall(r"\[[^][]+\]|[^ []+|.", clean(text)):
        is_icon = piece.startswith("[") and looks.is_declared(piece[1:-1])
        follows_space = bool(word) and word[-1].text == " "
        if follows_space and not (is_icon and word[-2].text[-1:].isdigit()):
            yield word[:-1]
            word = []
        word.append(Run("", looks[piece[1:-1]]) if is_icon else Run(piece))
    if word:
        yield word


def _wrapped(text: Sequence[Line], size: float) -> list[Line]:
    lines: list[Line] = []
    for word in text:
        if lines and _width([*lines[-1], Run(" "), *word], size) <= _TEXT_WIDTH:
            lines[-1] += [Run(" "), *word]
            continue
        lines.append([])
        for run in (part for each in word for part in _broken(each, size)):
            if lines[-1] and _width([*lines[-1], run], size) > _TEXT_WIDTH:
                lines.append([])
            lines[-1].append(run)
    return lines


def _broken(run: Run, size: float) -> Iterator[Run]:
    """In parts that each fit a line, for a language that is written without spaces."""
    while (count := count_fitting(run.text, size, False, _TEXT_WIDTH)) < len(run.text):
        yield Run(run.text[:count])
        run = Run(run.text[count:])
    yield run


def _width(line: Line, size: float) -> float:
    return sum(run.width(size) for run in line)


def _written(line: Line, centre: Point, size: float) -> list[Mark]:
    joined: Line = []
    for run in line:
        if joined and not (run.icon or joined[-1].icon):
            run = Run(joined.pop().text + run.text)
        joined.append(run)
    marks: list[Mark] = []
    left, y = centre[0] - _width(line, size) / 2, centre[1]
    for run in joined:
        if run.icon:
            middle = round(left + run.width(size) / 2, 1), round(y, 1)
            marks += chip_marks(run.icon, middle, round(size * 1.1, 1))
        elif text := run.text.strip():
            # A painter drops spaces at the ends, so the words are centred without them.
            indent = Run(" " * run.text.startswith(" ")).width(size)
            width = Run(text).width(size)
            written = words(text, (left + indent + width / 2, y), size, INK, math.inf)
            marks.append(held_to_width(written._replace(is_bold=False)))
        left += run.width(size)
    return marks


# What lies on a card.

_MARK_HEIGHT = 19


def lying_marks(looks: Looks, names: Sequence[str], width: float, bottom: float) -> list[Mark]:
    """An item's marks, in rows that end at this height: icons for looks, and else short texts."""
    rows: list[list[tuple[str, float]]] = []
    for name in names:
        text = text_width(clean(looks.tr(name)), _MARK_HEIGHT * 0.74, True) + 10
        needs = _MARK_HEIGHT if looks.is_declared(name) else min(max(text, _MARK_HEIGHT), width - 4)
        if not rows or sum(each for _, each in rows[-1]) + needs > width - 4:
            rows.append([])
        rows[-1].append((name, needs))
    marks: list[Mark] = []
    for index, row in enumerate(rows):
        y = bottom - (len(rows) - index - 0.5) * (_MARK_HEIGHT + 1)
        left = (width - sum(needs for _, needs in row)) / 2
        for name, needs in row:
            marks += _lying_mark(looks, name, (round(left + needs / 2, 1), y), needs)
            left += needs
    return marks


def _lying_mark(looks: Looks, name: str, centre: Point, width: float) -> list[Mark]:
    if not looks.is_declared(name):
        return badge(looks.tr(name), centre, _MARK_HEIGHT, width)
    stamp = Stamp(looks[name], [centre], _MARK_HEIGHT - 4, on_paper(looks[name].colour))
    return [lozenge(centre, _MARK_HEIGHT, _MARK_HEIGHT), stamp]
