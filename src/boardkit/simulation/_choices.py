"""What a move chooses: its action, and the components that it names or lays.

Each is one string, ``action`` or ``action component``, since strings are the quickest to count.
"""

from __future__ import annotations

from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit._match.game import Game
from boardkit._rules.rule import Action
from boardkit._rules.state import State
from boardkit._rules.words import Move, OneOf, Several, Word

_CACHE_SIZE = 50_000


def scoring_rules(game: Game) -> list[str]:
    return [rule.name for rule in game.rules.values() if rule.kind == "scoring"]


def actions(game: Game) -> list[Action]:
    """The moves that seats play."""
    return [r for r in game.rules.values() if isinstance(r, Action) and r.kind != "chance"]


def _named_by(word: Word) -> OneOf | None:
    """The word that names components, if this is one or is several of one."""
    word = word.word if isinstance(word, Several) else word
    return word if isinstance(word, OneOf) else None


def components(game: Game, action: Action) -> list[str]:
    """Every component that an action can ever name or lay."""
    tiles = action.every_tile(game)
    words = [engine_of(game).names(word).texts for word in map(_named_by, action.words) if word]
    return list(dict.fromkeys([*map(str, tiles), *(t for each in words for t in each.values())]))


class Choices:
    def __init__(self, game: Game) -> None:
        self._engine = engine_of(game)
        self._known: dict[Move, tuple[str, ...]] = {}

    def of(self, before: State, seat: int, move: Move) -> tuple[str, ...]:
        if known := self._known.get(move):
            return known
        verb, value, _ = self._engine.notation[seat].read(move)
        if isinstance(verb, Laying):  # its squares don't say which tile it is
            return verb.name, f"{verb.name} {verb.tile(before, seat, value)}"
        named = [
            f"{verb.name} {self._engine.names(one_of).write(each)}"
            for word, given in zip(
                verb.rule.words, verb.arguments(before, seat, value), strict=True
            )
            if (one_of := _named_by(word))
            for each in (given if isinstance(word, Several) else [given])
        ]
        known = (verb.name, *named)
        if len(self._known) < _CACHE_SIZE:
            self._known[move] = known
        return known
