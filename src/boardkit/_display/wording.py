"""Moves as players read them, which for a player or a bundle is not as they are written."""

from __future__ import annotations

from typing import Any

from boardkit._display.looks import display_words
from boardkit._display.shown import ShownGame
from boardkit._engine.engine import engine_of
from boardkit._match.events import word_as_shown, words_as_shown
from boardkit._rules.vocabulary import Vocabulary
from boardkit._rules.words import Bundle, Player, Several, Word
from boardkit._support.message import Message


def special_label(word: Word, vocabulary: Vocabulary, value: Any) -> Message | None:
    """What players read for a value, or ``None`` if that is just the name that moves give it."""
    each = word.word if isinstance(word, Several) else word
    return word_as_shown(word, vocabulary, value) if isinstance(each, Player | Bundle) else None


def left_out_label(word: Word) -> Message:
    """For the choice to leave out an optional word."""
    # Translators: buttons that end a move without its last word, as in "Rob nobody".
    return Message("nobody") if isinstance(word, Player) else Message("nothing more")


def move_as_shown(game: ShownGame, seat: int | None, move: str) -> Message:
    """A whole move, such as ``offer (give 2 wood) (get ore)``. It is not notation."""
    if seat is None:
        return display_words(move)
    verb, value, _ = engine_of(game).notation[seat].read(move)
    if not verb.has_shown_words:
        return display_words(move)
    return words_as_shown(verb, seat, (value,) if verb.arity == 1 else value)
