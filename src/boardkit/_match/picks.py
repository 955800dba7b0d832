"""Where in a scene a move's words can be pointed at."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from boardkit._components.subsets import Subsets
from boardkit._engine.engine import Engine
from boardkit._engine.failures import as_rule_error
from boardkit._engine.laying import Laying
from boardkit._engine.lazy_moves import forms_of, listed
from boardkit._engine.verbs import Verb
from boardkit._rules.state import AnyState
from boardkit._rules.vocabulary import GridNames, Selections, Vocabulary
from boardkit._rules.words import Bundle, Move, Number, OnGrid, Player, Several, is_optional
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
        self._moves = legal_moves
        self._legal = frozenset(legal_moves) if isinstance(legal_moves, tuple) else legal_moves
        parts = _nearest_first(scene, seat)
        self._board = next((part.id for part in parts if isinstance(part, Board)), None)
        self._nearest = holders(scene, seat)
        self._shared = holders([part for part in scene if part.seat is None], None)
        self._holders: dict[tuple[str, int], dict[str, str]] = {}  # by verb and word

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
        values = verb.arguments(self._state, self._seat, value)
        for index, (word, each) in enumerate(zip(verb.rule.words, values, strict=True)):
            if isinstance(word, Several):
                picks += [self.of_word(verb, index, thing) for thing in each]
            elif each is None and is_optional(word):
                pass
            elif isinstance(word, Number):  # it counts something of what was picked before it
                picks.append(Pick(picks[-1].part if picks else None, str(int(each))))
            else:
                picks.append(self.of_word(verb, index, each))
        return tuple(picks)

    def of_word(self, verb: Verb, index: int, value: Any) -> Pick:
        """For one of a verb's words, or one thing of several."""
        word, vocabulary = verb.rule.words[index], verb.spelling(self._seat).vocabularies[index]
        if isinstance(word, Several) and isinstance(vocabulary, Selections):
            word, vocabulary = word.word, vocabulary.names
        if isinstance(word, OnGrid) and isinstance(vocabulary, GridNames):
            board = board_of(word, self._state, self._seat) or self._board
            return Pick(board, None, tuple(vocabulary.grid.squares(value)))
        text = vocabulary.write(value)
        if isinstance(word, Player | Bundle):
            return Pick(None, text)
        key = verb.name, index
        if key not in self._holders:
            self._holders[key] = self._holders_of(self._on_offer(verb, index, vocabulary))
        return Pick(self._holders[key].get(text), text)

    def _on_offer(self, verb: Verb, index: int, vocabulary: Vocabulary) -> set[str]:
        """Everything that one of a verb's words can name now."""
        forms = forms_of(self._moves).get(verb.name)
        if forms is None:
            said = (move.words for move in listed(self._moves) if move.verb == verb.name)
            return {words[index] for words in said if index < len(words)}
        choices: list[Iterable[Any]] = [form.branch[index] for form in forms]
        if isinstance(verb.rule.words[index], Several):
            choices = [
                some.items if isinstance(some, Subsets) else chain(*some) for some in choices
            ]
        return {vocabulary.write(value) for value in chain(*choices) if value is not None}

    def _holders_of(self, ids: set[str]) -> dict[str, str]:
        """The nearest parts with things of these ids, unless the rest show that to be chance."""
        if not ids <= self._nearest.keys():
            # Among the clues "red" and "3", the 3 is not the third card of the hand.
            return {id: part for id, part in self._nearest.items() if not id.isdecimal()}
        markets = {self._shared.get(id) for id in ids}
        if len(markets) == 1 and any(self._nearest[id] in markets for id in ids):
            # A card is bought from the market, though the hand may hold one like it.
            return self._shared
        return self._nearest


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
