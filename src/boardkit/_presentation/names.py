"""What players call seats, games and the words of moves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardkit._message import Message

if TYPE_CHECKING:
    from boardkit._language import Translator
    from boardkit._presentation.shown import ShownGame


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
