"""Plain words for the things that a move is made of."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit._components.face import Face
from boardkit._message import Message
from boardkit._presentation.contents import items_in, spells_id
from boardkit._presentation.looks import Looks
from boardkit._presentation.names import display_name
from boardkit._presentation.shown import ShownView
from boardkit._presentation.stages import Markable, Pickable
from boardkit._presentation.walk import HeldTile
from boardkit.scene import Board


class Labels:
    def __init__(self, view: ShownView) -> None:
        self._parts = {part.id: part for part in view.scene}
        self._looks = Looks(view.game.looks)

    def of(self, thing: Pickable | Markable) -> str:
        """Its name, and whatever else helps to find it on the table."""
        part, word = self._parts.get(thing.part or ""), thing.word
        if thing.places and (thing.item is None or word.isdecimal()):
            return word
        if isinstance(part, Board):
            piece = next(piece for piece in part.pieces if piece.id == thing.item)
            looks = [] if piece.look == word else [display_name(piece.look)]
            return _with_details(word, [*looks, *thing.places[:1]])
        items = items_in(part) if part else ()
        item = next((item for item in items if item.id == thing.item), None)
        if item is None or item.printed or spells_id(item.looks, word):
            return thing.label
        if item.corner and item.looks:
            return item.corner + self._looks[item.looks[0]].symbol
        shown = [look for look in dict.fromkeys([*item.looks, item.icon]) if look]
        # A look that is only a seat's colour says nothing in words.
        return _with_details(
            word, [display_name(look) for look in shown if not look.startswith("seat-")]
        )


def placement_label(held: HeldTile) -> str:
    """The squares that a tile would cover, with what would lie on each, and how it is turned."""
    tile, places = held.printed, held.places_by_face
    parts = [" ".join(held.places)]
    if tile and tile.faces:
        parts = [
            Message("{face} on {square}", face=_face(face), square=place)
            for face, place in zip(tile.faces, places, strict=True)
        ]
    for word in held.turn:
        is_flip = word == "flipped"
        parts.append(Message("flipped") if is_flip else Message("turned {n}° clockwise", n=word))
    return Message.joined(parts, ", ")


def _face(face: Face) -> str:
    return Message.joined([Message.name(name) for name in (face.name, *face.icons)], "+")


def _with_details(word: str, details: Sequence[str]) -> str:
    if not details:
        return display_name(word)
    return Message(
        "{name} ({details})", name=display_name(word), details=Message.joined(details, ", ")
    )
