"""What a move chooses: its action, and the components that it names or lays.

Each is one string, `action` or `action component`, since strings are the quickest to count.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from string import digits
from typing import Any

from boardkit._components.cards import Card
from boardkit._components.shape import Tile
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


def components(game: Game, action: Action) -> dict[str, Any]:
    """Every component that an action can ever name or lay, by its name."""
    found = {str(tile): tile for tile in action.every_tile(game)}
    for word in action.words:
        if names := _named_by(game, word):
            found |= {text: thing for thing, text in names.texts.items()}
    return found


def copies(game: Game, action: Action) -> list[list[str]]:
    """The names of those components, with copies of each other together."""
    alike: dict[object, list[str]] = {}
    for name, thing in components(game, action).items():
        alike.setdefault(_all_but_its_name(name, thing), []).append(name)
    return list(alike.values())


def _all_but_its_name(name: str, thing: Any) -> object:
    if isinstance(thing, Tile):
        return type(thing), thing[1:], thing.faces, thing.edges, thing.joins
    if isinstance(thing, Card) and vars(thing):
        # Rules often go by a card's name, so only `Farm 1` and `Farm 2` can be taken for copies.
        return name.rstrip(digits), tuple(vars(thing).items())
    return name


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
