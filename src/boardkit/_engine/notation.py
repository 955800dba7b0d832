"""From a move's text to its verb and value, and back, remembering the moves that have been seen."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from boardkit import _limits
from boardkit._engine.verbs import Chance, Verb
from boardkit._errors import IllegalMove
from boardkit._message import Message
from boardkit._notation.vocabulary import OffBoard
from boardkit._rules.words import Move
from boardkit._text import fold, quote, unknown

_REMEMBERED = 50_000

Reading = tuple[Verb, Any, Move]
"""A move's verb, its value and its proper spelling."""


class Notation:
    """One seat's moves. Chance's seat is ``None``."""

    def __init__(self, verbs: Mapping[str, Verb], seat: int | None) -> None:
        self._verbs = verbs
        self._seat = seat
        self._known: dict[str, Reading] = {}
        self.moves = {verb: _Moves(verb, seat, self._known) for verb in verbs.values()}

    def read(self, text: object) -> Reading:
        """The value is an :class:`OffBoard` if the move names a square that is not there."""
        if isinstance(text, str) and text in self._known:
            return self._known[text]
        if isinstance(text, str) and len(text) > _limits.MOVE_LENGTH:
            most = f"{_limits.MOVE_LENGTH:,}"
            problem = Message("That move is longer than the limit of {most} characters.", most=most)
            raise IllegalMove("notation", problem)
        if not isinstance(text, str):
            problem = Message("{text} is no move. Use one of the legal moves.", text=quote(text))
            raise IllegalMove("notation", problem)
        name = (text.replace(",", " ").split() or [""])[0]
        verb = self._verbs.get(fold(name))
        if verb is None:
            by_chance = self._seat is None
            names = [v.name for v in self._verbs.values() if isinstance(v, Chance) == by_chance]
            raise IllegalMove("notation", unknown(Message("move"), name, names))
        value = verb.spelling(self._seat).parse(text.partition(name)[2])
        move = Move(verb.name) if isinstance(value, OffBoard) else self.moves[verb][value]
        return verb, value, move


class _Moves(dict[Any, Move]):
    """One verb's moves by their values, each written when first needed."""

    def __init__(self, verb: Verb, seat: int | None, known: dict[str, Reading]) -> None:
        self._verb = verb
        self._seat = seat
        self._known = known

    def __missing__(self, value: Any) -> Move:
        if len(self) > _REMEMBERED:
            self.clear()
            self._known.clear()
        move = self[value] = self._verb.spelling(self._seat).write(value)
        self._known[move] = self._verb, value, move
        return move
