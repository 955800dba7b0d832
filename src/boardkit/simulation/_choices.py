"""What a move chooses: its action, and the components that it names or lays.

Each is one string, `action` or `action component`, since strings are the quickest to count.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit._engine.verbs import Verb
from boardkit._public.game import Game
from boardkit._rules.rule import Action
from boardkit._rules.vocabulary import Names, names_of
from boardkit._rules.words import Bundle, OneOf, Player, Several, Word, is_optional

_CACHE_SIZE = 50_000


def scoring_rules(game: Game) -> list[str]:
    return [rule.name for rule in game.rules.values() if rule.kind == "scoring"]


def end_rules(game: Game) -> list[str]:
    return [rule.name for rule in game.rules.values() if rule.kind == "end"]


def actions(game: Game) -> list[Action]:
    """The moves that seats play."""
    return [r for r in game.rules.values() if isinstance(r, Action) and r.kind != "chance"]


def _named_by(game: Game, word: Word) -> Names | None:
    """The components that a word can name, if any. Those of a bundle are its kinds."""
    if isinstance(word, Bundle):
        return names_of(OneOf(word.what, word.kinds), game)
    word = word.word if isinstance(word, Several) else word
    if isinstance(word, OneOf) and not isinstance(word, Player):
        return engine_of(game).names(word)
    return None


def _things_in(word: Word, given: Any) -> Iterable[Any]:
    if isinstance(word, Bundle):
        return dict.fromkeys(given)
    if isinstance(word, Several):
        return tuple(given)
    return [] if given is None and is_optional(word) else [given]


def components(game: Game, action: Action) -> list[str]:
    """Every component that an action can ever name or lay."""
    tiles = action.every_tile(game)
    words = [names.texts for word in action.words if (names := _named_by(game, word))]
    return list(dict.fromkeys([*map(str, tiles), *(t for each in words for t in each.values())]))


class Choices:
    def __init__(self, game: Game) -> None:
        verbs = engine_of(game).verbs.values()
        self._names = {verb: [_named_by(game, word) for word in verb.rule.words] for verb in verbs}
        self.plain = {verb: () if self._names_components(verb) else (verb.name,) for verb in verbs}
        """For each verb, the strings of all its moves, or none if they differ."""
        self.named = {verb: self._namer(verb) for verb in verbs if not self.plain[verb]}
        """For the others, what gives a move's strings from the state before it, seat and value."""

    def _names_components(self, verb: Verb) -> bool:
        return isinstance(verb, Laying) or any(self._names[verb])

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
            f"{verb.name} {names.write(each)}"
            for word, names, given in zip(
                verb.rule.words, self._names[verb], arguments, strict=True
            )
            if names
            for each in _things_in(word, given)
        ]
