"""What a move chooses: its action, and the components that it names or lays.

Each is one string, `action` or `action component`, since strings are the quickest to count.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit._engine.verbs import Verb
from boardkit._public.game import Game
from boardkit._rules.rule import Action
from boardkit._rules.words import OneOf, Several, Word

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


def _names_components(verb: Verb) -> bool:
    return isinstance(verb, Laying) or any(map(_named_by, verb.rule.words))


class Choices:
    def __init__(self, game: Game) -> None:
        self._engine = engine_of(game)
        verbs = self._engine.verbs.values()
        self.plain = {verb: () if _names_components(verb) else (verb.name,) for verb in verbs}
        """For each verb, the strings of all its moves, or none if they differ."""
        self.named = {verb: self._namer(verb) for verb in verbs if not self.plain[verb]}
        """For the others, what gives a move's strings from the state before it, seat and value."""

    def _namer(self, verb: Verb) -> Callable[[Any, int, Any], tuple[str, ...]]:
        if isinstance(verb, Laying):  # its squares don't say which tile it is
            return lambda s, seat, value: (verb.name, f"{verb.name} {verb.tile(s, seat, value)}")
        known: dict[Any, tuple[str, ...]] = {}

        def remembered(s: Any, seat: int, value: Any) -> tuple[str, ...]:
            if (found := known.get(value)) is None:
                found = (verb.name, *self._components(verb, verb.arguments(s, seat, value)))
                if len(known) < _CACHE_SIZE:
                    known[value] = found
            return found

        return remembered

    def _components(self, verb: Verb, arguments: tuple[Any, ...]) -> list[str]:
        return [
            f"{verb.name} {self._engine.names(one_of).write(each)}"
            for word, given in zip(verb.rule.words, arguments, strict=True)
            if (one_of := _named_by(word))
            for each in (given if isinstance(word, Several) else [given])
        ]
