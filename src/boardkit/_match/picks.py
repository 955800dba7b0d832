"""Where in a scene a move's words can be pointed at."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from boardkit._engine.engine import Engine
from boardkit._engine.failures import as_rule_error
from boardkit._engine.laying import Laying
from boardkit._rules.state import AnyState
from boardkit._rules.vocabulary import GridNames, Selections, Vocabulary
from boardkit._rules.words import Bundle, Move, Number, OnGrid, Player, Several, Word, is_optional
from boardkit._support.errors import IllegalMove
from boardkit._support.message import Message
from boardkit._support.text import quote
from boardkit.scene import Board, Part, Pick, Row, Stack, Tokens


class Picks:
    """The picks of one view's moves."""

    def __init__(
        self,
        engine: Engine,
        state: AnyState,
        seat: int | None,
        scene: Sequence[Part],
        legal_moves: Sequence[Move],
    ) -> None:
        self._notation = engine.notation[seat or 0]
        self._layout = engine.placer.layout
        self._state = state
        self._seat = seat or 0
        self._legal = frozenset(legal_moves) if isinstance(legal_moves, tuple) else legal_moves
        parts = _nearest_first(scene, seat)
        self._board = next((part.id for part in parts if isinstance(part, Board)), None)
        self._holders = holders(scene, seat)

    def of(self, move: str) -> tuple[Pick, ...]:
        verb, value, proper = self._notation.read(move)
        if proper not in self._legal:
            problem = Message("{move} is not one of this view's legal moves.", move=quote(move))
            raise IllegalMove("not-now", problem)
        if isinstance(verb, Laying):
            laid = verb.placement(self._state, self._seat, value)
            names = tuple(self._layout(self._state, self._seat).grid.squares(laid.squares))
            return (Pick(self._board, laid.tile.name, names, laid.turned),)
        picks: list[Pick] = []
        vocabularies = verb.spelling(self._seat).vocabularies
        values = verb.arguments(self._state, self._seat, value)
        for word, vocabulary, each in zip(verb.rule.words, vocabularies, values, strict=True):
            if isinstance(word, Several) and isinstance(vocabulary, Selections):
                picks += [self.of_word(word.word, vocabulary.names, thing) for thing in each]
            elif each is None and is_optional(word):
                pass
            elif isinstance(word, Number):  # it counts something of what was picked before it
                picks.append(Pick(picks[-1].part if picks else None, vocabulary.write(each)))
            else:
                picks.append(self.of_word(word, vocabulary, each))
        return tuple(picks)

    def of_word(self, word: Word, vocabulary: Vocabulary, value: Any) -> Pick:
        if isinstance(word, OnGrid) and isinstance(vocabulary, GridNames):
            return Pick(
                board_of(word, self._state, self._seat) or self._board,
                None,
                tuple(vocabulary.grid.squares(value)),
            )
        text = vocabulary.write(value)
        return Pick(None if isinstance(word, Player | Bundle) else self._holders.get(text), text)


def board_of(word: OnGrid, state: AnyState, seat: int) -> str | None:
    """The id of the board that a word is declared to point at, if any."""
    try:
        return word.on(state, seat) if callable(word.on) else word.on
    except Exception as error:
        raise as_rule_error(error, "asking which board a word is on")  # noqa: B904


def _nearest_first(scene: Sequence[Part], seat: int | None) -> list[Part]:
    """A seat's own parts, then the table's, then the other seats'."""
    return sorted(scene, key=lambda part: (part.seat != seat, part.seat is not None))


def holders(scene: Sequence[Part], seat: int | None) -> dict[str, str]:
    """For the id of each item and piece, the id of the nearest part that holds one."""
    found: dict[str, str] = {}
    for part in reversed(_nearest_first(scene, seat)):
        if isinstance(part, Board):
            found.update((piece.id, part.id) for piece in part.pieces)
        elif isinstance(part, Row):
            found.update((item.id, part.id) for item in part.items)
        elif isinstance(part, Tokens):
            found.update((kind, part.id) for kind, _ in part.counts)
        elif isinstance(part, Stack) and part.top:
            found[part.top.id] = part.id
    return found
