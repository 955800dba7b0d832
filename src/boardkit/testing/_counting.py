"""Counting cards: what a seat can be certain of, from its views and events.

A card here is anything that chance can draw. A seat may forget where a card is among the secret
fields, as farm's do. What it can often tell is how many copies those fields hold in all. When in
any doubt, this module says that it can't tell, so that the kit raises no false alarm.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._engine.verbs import Chance
from boardkit._errors import IllegalMove, RuleError
from boardkit._match.events import event
from boardkit._match.game import Game
from boardkit._match.log import Entry
from boardkit._match.match import Match, log_of
from boardkit._notation.unlisted import Selections
from boardkit._notation.vocabulary import Names
from boardkit._rules.mutable import parts_of
from boardkit._rules.state import GameInfo, State


def secret_fields(game: GameInfo[Any, Any]) -> list[str]:
    """The game's own secret fields, without those that the engine keeps."""
    engine = engine_of(game)
    secret = {rule.field for rule in engine.visibility.secrets}
    return [name for name in engine.states.own_fields if name in secret]


class CardCounter:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._engine = engine = engine_of(game)
        self._secret = secret_fields(game)
        self._public = [name for name in engine.states.own_fields if name not in self._secret]
        chances = [verb for verb in engine.verbs.values() if isinstance(verb, Chance)]
        words = [word for verb in chances for word in verb.spelling(None).vocabularies]
        self._decks = [word.texts.keys() for word in words if isinstance(word, Names)]
        self.cards = {card for deck in self._decks for card in deck}

    def count(self, state: State, fields: Sequence[str] | None = None) -> Counter[Any]:
        """The cards and other plain values in some fields: by default, the secret ones."""
        names = self._secret if fields is None else fields
        return Counter(self._contents(getattr(state, name) for name in names))

    def _contents(self, values: Iterable[Any]) -> Iterator[Any]:
        for value in values:
            if value is None or isinstance(value, bool):
                continue
            is_hashable = _is_hashable(value)
            if is_hashable and value in self.cards:
                yield value
            elif (parts := parts_of(value)) is not None:
                yield from self._contents(parts)
            elif is_hashable:
                yield value

    def is_certain(self, match: Match, seat: int | None, card: Any) -> bool:
        """Whether a seat has seen a card, and can tell that no more of it can be hidden."""
        entries = list(log_of(match).since(0))
        if self._is_in_deck(entries, card):  # a hidden place too, even if no field holds it
            return False
        has_seen = card in self.count(self._engine.visibility.known(match.state, seat))
        for index in reversed(range(len(entries))):  # the latest are the quickest to replay
            entry = entries[index]
            is_told = event(self._engine, entry, 0, seat).move == entry.move
            seen = self._seen(entry, seat, is_told)
            has_seen = has_seen or card in seen
            if self._loses_count(entry, seen, card):
                return False
            if not is_told and self._could_add(entry, entries[index + 1 :], card):
                return False
        return has_seen

    def _is_in_deck(self, entries: Sequence[Entry], card: Any) -> bool:
        """Whether the latest draw of that sort of card could have been it, and wasn't."""
        for entry in reversed(entries):
            if isinstance(entry.verb, Chance) and self._can_name(entry, card):
                offered = self._engine.stepper.weights(entry.before, entry.verb)
                return card in offered and entry.value != card
        return False

    def _can_name(self, entry: Entry, card: Any) -> bool:
        words = entry.verb.spelling(entry.seat).vocabularies
        return len(words) == 1 and words[0].contains(card)

    def _seen(self, entry: Entry, seat: int | None, is_told: bool) -> Counter[Any]:
        """What a seat saw come or go in one step: what it was told of, or its view showed."""
        before, after = (
            self._engine.visibility.known(s, seat) for s in (entry.before, entry.after)
        )
        seen = _difference(self.count(before), self.count(after))
        shown = self.count(after, self._public) - self.count(before, self._public)
        # A number in a public field may be a score, and no card.
        seen |= Counter({card: n for card, n in shown.items() if not isinstance(card, int)})
        return seen | Counter(self._cards_named(entry)) if is_told else seen

    def _cards_named(self, entry: Entry) -> Iterator[Any]:
        words = entry.verb.spelling(entry.seat).vocabularies
        values = entry.verb.arguments(entry.before, entry.seat, entry.value)
        for word, value in zip(words, values, strict=False):  # a placement has no words
            names, named = (word.names, value) if isinstance(word, Selections) else (word, [value])
            # Only a word for cards: `drop 1` may name a place in a hand.
            if isinstance(names, Names) and names.texts.keys() in self._decks:
                yield from named

    def _loses_count(self, entry: Entry, seen: Counter[Any], card: Any) -> bool:
        """Whether the card left unseen, or something came unseen that might have been it."""
        before, after = self.count(entry.before), self.count(entry.after)
        came = after - before - seen
        if entry.verb.arity == 1 and not entry.verb.rule.sealed:
            came -= Counter([entry.value])  # _could_add looks at what else it could have been
        is_alike = any(other in self.cards or type(other) is type(card) for other in came)
        return is_alike or card in before - after - seen

    def _could_add(self, entry: Entry, later: Sequence[Entry], card: Any) -> bool:
        """Whether a step that a seat didn't see could have brought in one more of the card."""
        if not self._can_name(entry, card) or entry.value == card:
            return False
        move = self._engine.notation[entry.seat].moves[entry.verb][card]
        try:
            state = self._game.apply(entry.before, entry.seat, move)
        except IllegalMove:
            return False
        if self.count(state)[card] <= self.count(entry.after)[card]:
            return False  # it would only have gone from one secret field to another
        return not self._runs_out(state, later, card)

    def _runs_out(self, state: State, later: Sequence[Entry], card: Any) -> bool:
        """Whether the later steps, played from another state, draw a card that is used up."""
        for entry in later:
            try:
                state = self._game.apply(state, entry.seat, entry.move)
            except IllegalMove:
                is_due = self._engine.stepper.chance_due(state) is entry.verb
                return is_due and entry.value == card
            except RuleError:  # a fault in a line that was never played: not this check's to name
                return False
        return False


def _difference(one: Counter[Any], other: Counter[Any]) -> Counter[Any]:
    return (one - other) + (other - one)


def _is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
