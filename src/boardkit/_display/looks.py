"""What players call things, and the looks and shades in which they are drawn."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from boardkit._match.language import Translator, translator
from boardkit._support.message import Message
from boardkit.scene import Look, has_art, seat_look

if TYPE_CHECKING:
    from boardkit._display.shown import ShownGame

# What players call seats, games and the words of moves.


def seat_name(seat: int) -> Message:
    """The name of a seat that has no other."""
    return Message("Seat {seat}", seat=seat)


def game_title(game: ShownGame) -> Message:
    """The game and its variants, as in ``zoo + expert``."""
    names = [game.name, *(variant.name for variant in game.variants)]
    return Message.joined([Message.name(name) for name in names], " + ")


def in_prose(id: str, tr: Translator) -> str:
    """The name of a game, variant, option or component, with spaces if it has only its id."""
    name = tr.name(id)
    return name if name != id else id.replace("-", " ").replace("_", " ")


def display_name(word: str) -> Message:
    """What players call a word of a move, or an id such as ``goat+cow`` that joins several."""
    if "+" in word.strip("+"):
        return Message.joined([Message.name(part) for part in word.split("+")], "+")
    return Message.name(word)


def display_words(text: str) -> Message:
    """A move, or some of one, with each word as players know it. It is not notation."""
    return Message.joined([display_name(word) for word in text.split()])


# Looks by name, and the shades that are made from their colours.

WHITE, BLACK = "#ffffff", "#000000"
ICON_IN_TEXT = re.compile(r"\[([^][]+)\]")  # as in "+2 [coin]"
PAPER, INK = "#fffaf0", "#2d2a26"

_RED, _BLACK = "#c8232c", "#24272b"
# The keys are messages so that the catalogues get these names.
_SUITS: dict[str, Look] = {
    Message("clubs"): Look(
        "clubs",
        _BLACK,
        "\u2663",
        "M12 1a5 5 0 0 0-4 8 5 5 0 1 0 3 7.6Q10.6 21 8 23h8"
        "q-2.6-2-3-6.4A5 5 0 1 0 16 9a5 5 0 0 0-4-8z",
    ),
    Message("diamonds"): Look(
        "diamonds", _RED, "\u2666", "M12 1q4 6 9 11-5 5-9 11-4-6-9-11 5-5 9-11z"
    ),
    Message("hearts"): Look(
        "hearts",
        _RED,
        "\u2665",
        "M12 22.5C9 17 1.5 13 1.5 7.5 1.5 1 10 0 12 6.5"
        "C14 0 22.5 1 22.5 7.5 22.5 13 15 17 12 22.5z",
    ),
    Message("spades"): Look(
        "spades",
        _BLACK,
        "\u2660",
        "M12 1C9 6 2 9.5 2 14.5c0 5 6.5 5.5 9 2Q10.6 21 8 23h8"
        "q-2.6-2-3-6.5c2.5 3.5 9 3 9-2C22 9.5 15 6 12 1z",
    ),
}


class Looks:
    """A game's looks, and their names in one language.

    A name that the game didn't declare gets the default look for that name.
    """

    def __init__(self, declared: Mapping[str, Look], tr: Translator | None = None) -> None:
        self.declared = declared
        self.tr = tr or translator(None, None)

    def __getitem__(self, name: str) -> Look:
        if look := self.declared.get(name) or _SUITS.get(name):
            return look
        return Look(name, symbol=name) if name.isdecimal() else Look(name)  # 30 is not "3"

    def is_declared(self, name: str) -> bool:
        return name in self.declared or name in _SUITS

    def of_tile(self, id: str, names: Sequence[str]) -> Sequence[str]:
        """A tile's looks, unless it has one under its own name that does more than rename it."""
        own = None if id in names else self.declared.get(id)
        return [id] if own and (has_art(own) or not own.title) else names

    def side(self, seat: int) -> str:
        """What a seat's look is called, such as White, if it has a title."""
        return self.name(seat_look(seat)) if self[seat_look(seat)].title else ""

    def name(self, id: str) -> str:
        """What players call the thing with this id."""
        whole = self.tr.name(id)
        return whole if whole != id else str(self.tr(display_name(id)))

    def word(self, look: Look) -> str:
        """What stands for a look where there is room for a word, and its art is not drawn."""
        if not (look.symbol or has_art(look)):
            return ""
        # A symbol that is only an initial can't tell a hen from a horse.
        is_initial = look.symbol in (look.name[:1], look.title[:1])
        return self.name(look.name) if has_art(look) or is_initial else look.symbol


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _is_light(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue > 155


def edge_of(colour: str) -> str:
    return mix(colour, BLACK, 0.35)


def outline_for(colour: str) -> str:
    """A line that sets a piece off from any ground. A nearly black one gets a pale line."""
    is_nearly_black = max(bytes.fromhex(colour[1:])) < 80
    return mix(colour, WHITE, 0.62) if is_nearly_black else mix(colour, BLACK, 0.78)


def ink_on(colour: str) -> str:
    """What shows clearly against a colour."""
    return mix(colour, BLACK, 0.75) if _is_light(colour) else WHITE


def motif_on(colour: str) -> str:
    """A pattern's shade: plain to see, but quieter than the tokens that stand on it."""
    return mix(colour, BLACK, 0.42) if _is_light(colour) else mix(colour, WHITE, 0.55)


def on_paper(colour: str) -> str:
    """The colour, darkened if it would be lost against a card."""
    return edge_of(colour) if _is_light(mix(colour, BLACK, 0.12)) else colour
