"""What is printed on a card, in a few words for the table and in full for its key."""

from __future__ import annotations

from rich.text import Text

from boardkit._components.resources import Resources, amounts_in_words
from boardkit._display.looks import ICON_IN_TEXT
from boardkit._display.text.pen import Pen
from boardkit._support.message import Message
from boardkit.scene import CardFace, Item


def card_title(pen: Pen, item: Item, *, with_cost: bool) -> Text:
    """As in ``Forge (4)``."""
    assert item.face
    title = pen.text(item.face.title, pen.fill(item.looks[0]) if item.looks else "")
    if with_cost and item.face.cost is not None:
        return title + " (" + pen.text(_cost(item.face)) + ")"
    return title


def card_in_full(pen: Pen, item: Item) -> Text:
    """As in ``Forge (action, cost: 4): +3 card``."""
    face = item.face
    assert face
    details = [
        face.kind,
        "" if face.cost is None else Message("cost: {cost}", cost=_cost(face)),
        "" if face.points is None else Message("points: {points}", points=face.points),
    ]
    line = card_title(pen, item, with_cost=False)
    if any(details):
        line += pen.text(Message.joined([" (", Message.joined(details, ", "), ")"], ""), "dim")
    return line + ": " + _with_icons(pen, face.text) if face.text else line


def _cost(face: CardFace) -> object:
    return amounts_in_words(face.cost.items()) if isinstance(face.cost, Resources) else face.cost


def _with_icons(pen: Pen, text: str) -> Text:
    """Each look that is named in square brackets is written as its word, in its colour."""
    one_line = "; ".join(filter(None, pen.tr(text).splitlines()))
    parts = ICON_IN_TEXT.split(one_line)
    return Text().join(
        pen.text(pen.word(part), pen.fill(part)) if index % 2 else pen.text(part)
        for index, part in enumerate(parts)
    )
