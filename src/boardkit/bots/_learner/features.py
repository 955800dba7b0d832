"""What the learner notices about a move, in any game.

A move has *traits*, such as its verb, its words and a card's numbers. A position has *contexts*,
such as how far the scores have got. There is a weight for each trait in each context.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import copysign, log, log1p
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

from boardkit import Game, RawMove, Resources
from boardkit._components.cards import Card
from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit._engine.verbs import Verb
from boardkit._rules.words import OnGrid
from boardkit._rules.zones import read
from boardkit.bots._common import cached_per_game
from boardkit.bots._hints import expected_score
from boardkit.bots._survey import leads_over_average, survey

Traits: TypeAlias = tuple[tuple[str, float], ...]
"""Each with its strength."""
Term: TypeAlias = tuple[str, int, float]
"""A context, some traits by their number in :attr:`Features.traits`, and a factor."""
_Outcomes: TypeAlias = dict[Any, list[tuple[float, ...]]]  # what each of a verb's moves has led to

ALWAYS = ""
_SAMPLE_MOVES = 600
_TWIN_EVERY = 10
_ENOUGH_REPEATS = 10
_MOST_FIELDS = 6
_LARGEST_COUNT = 999  # a larger number in a state is likely to be a mask
_HOLDS = [f"holding {count}" for count in range(5)]  # copies of the card, in the seat's own zones
_GUESSES = 4
_REMEMBERED = 50_000
_NO_PART_IN_PLAY = "text", "look", "corner"


class Standing(NamedTuple):
    progress: str  # the context that says how far the scores have got
    lead: float


class Decision(NamedTuple):
    """All that is noticed when a seat must choose."""

    contexts: list[str]
    traits: list[int]  # each move's, which count in every one of those contexts
    terms: list[Sequence[Term]]  # whatever else there is to say of each move


class _Described(NamedTuple):
    traits: int
    name: int  # of the one trait that is the move's verb and its only card, if it names one
    card: Card | None
    named: list[tuple[str, str]]  # the verb, with each thing that it names


def _things_in(verb: Verb, state: Any, seat: int, value: Any) -> list[Any]:
    """What a move names: its words, with each of several, or else the tile that it lays."""
    if isinstance(verb, Laying):
        return [verb.tile(state, seat, value)]
    things: list[Any] = []
    for word, given in zip(verb.rule.words, verb.arguments(state, seat, value), strict=True):
        if isinstance(word, OnGrid) and given:
            things.append(f"{len(things)}@{int(given).bit_length()}")
        elif type(given) is tuple or isinstance(given, Resources):
            things += given
        elif given is not None:
            things.append(given)
    return things


def _squashed(number: float) -> float:
    return copysign(log1p(abs(number)), number)


@lru_cache(4096)
def _rough(value: Any) -> object:
    """Small numbers as they are, and larger ones in steps of about a half."""
    if isinstance(value, str) or abs(value) < 4:
        return value if isinstance(value, str) else round(value)
    return round(copysign(1.5 ** int(log(abs(value), 1.5)), value))


def _traits_of(verb: str, things: Sequence[Any]) -> Traits:
    traits = defaultdict(float, {verb: 1.0})
    copies = Counter(map(str, things))
    for name, count in copies.items():
        traits[f"{verb} {name}" + f" x{count}" * (count > 1)] += 1
    if len(things) > 1:
        traits[f"{verb} of {sorted(copies.values())}"] += 1
    for thing in things:
        values = vars(thing) if isinstance(thing, Card) else {"number": thing}
        for key, value in values.items():
            if isinstance(value, int | float):
                traits[f"{verb} .{key}"] += _squashed(value) / len(things)
            elif isinstance(thing, Card) and key not in _NO_PART_IN_PLAY:
                traits[f"{verb} .{key}={value}"] += 1 / len(things)
    return tuple((name, strength) for name, strength in traits.items() if strength)


def _is_worth_trying(outcomes: _Outcomes) -> bool:
    """Playing a move to see what it scores is slow, and needless if it always scores the same."""
    if not any(any(outcome) for same_move in outcomes.values() for outcome in same_move):
        return False
    repeats = sum(len(same_move) - 1 for same_move in outcomes.values())
    return repeats < _ENOUGH_REPEATS or any(len(set(each)) > 1 for each in outcomes.values())


class Features:
    """Describes the moves of one game. Some random play first shows what is worth looking at."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._engine = engine = engine_of(game)
        self._facts = survey(game)
        self._estimate = expected_score(game)
        places = engine.places_of(game.first_state)
        self._own_zones = [[p for p in places if p.owner == seat] for seat in range(game.players)]
        self.traits: list[Traits] = []
        self._numbers: dict[Traits, int] = {}
        self._described: dict[tuple[Verb, Any], _Described] = {}
        sample = list(islice(self._random_play(), _SAMPLE_MOVES))
        self._fields = self._telling_fields([(state, seat) for state, seat, _, _ in sample])
        outcomes: dict[Verb, _Outcomes] = defaultdict(lambda: defaultdict(list))
        changes, stays = [], defaultdict(list)
        for state, seat, (verb, value), settled in sample:
            if not game.search.waiting(state):
                after = engine.stepper.advance(state, seat, verb, value)
                change = self._change(state, seat, after)
                changes += [abs(each) for each in change if each]
                keeps_turn = after.turn == seat
                keeps_phase = settled.phase == state.phase
                stays[verb.name].append(keeps_turn + (keeps_turn and keeps_phase))
                decides = after.is_over and not self._facts.keeps_score
                outcomes[verb][value].append((*change, decides))
        self._tried_verbs = {verb for verb in outcomes if _is_worth_trying(outcomes[verb])}
        self.lingering = {verb: fmean(each) for verb, each in stays.items()}
        """For each verb, from 0 to 2: how often it keeps the turn, and the phase too."""
        self.unit = fmean(changes) if changes else 1.0
        """The usual change in a score."""
        self.has_to_guess = any(self._rests_on_secrets(*each[:3]) for each in sample[::_TWIN_EVERY])
        """Whether the true state would tell it more than a re-deal does."""

    def _random_play(self) -> Iterator[tuple[Any, int, RawMove, Any]]:
        """Each move, between the states before it and after any chance."""
        game, random = self._game, Random(0)
        for _ in range(_SAMPLE_MOVES):
            state = game.search.settle(game.first_state, random)[0]
            while (seat := game.turn(state)) is not None:
                move = next(game.search.moves(state, seat, random), None)
                if move is None:
                    break  # training will report it
                before, after = state, game.search.play_unchecked(state, seat, move)
                state = game.search.settle(after, random)[0]
                yield before, seat, move, state

    def _telling_fields(self, sample: Sequence[tuple[Any, int]]) -> list[str]:
        """The fields that hold a changing count or word, or one for each seat."""
        fields = []
        for field in self._engine.states.own_fields:
            values = {self._value_of(field, state, seat) for state, seat in sample}
            if len(values) > 1 and None not in values and field not in ("turn", "phase"):
                fields.append(field)
        return fields[:_MOST_FIELDS]

    def _value_of(self, field: str, state: Any, seat: int) -> object:
        value = getattr(state, field)
        if type(value) is tuple and len(value) == self._game.players:
            value = value[seat]
        is_count = isinstance(value, int) and abs(value) <= _LARGEST_COUNT
        return _rough(value) if is_count or isinstance(value, str) else None

    def _rests_on_secrets(self, state: Any, seat: int, move: RawMove) -> bool:
        twin = self._game.redeal(self._game.view(state, seat), Random(0))
        real, guessed = (
            self.decision([each], seat, [move], self.standing(each, seat), 1)
            for each in (state, twin)
        )
        return real != guessed

    def guesses(self, known: Any, seat: int, random: Random) -> list[Any]:
        """Whole states that agree with what a seat knows."""
        redeal, search = self._engine.visibility.redeal, self._game.search
        count = _GUESSES if self.has_to_guess else 1
        return [search.without_memory(redeal(known, seat, random)) for _ in range(count)]

    # Describing

    def is_of_field(self, context: str) -> bool:
        return context.partition("=")[0] in self._fields

    def standing(self, state: Any, seat: int) -> Standing:
        scores = self._engine.scorer.scores(state)
        lead = self._facts.sign * leads_over_average(self._game, state, scores)[seat]
        return Standing(f"scores near {_rough(sum(scores) / len(scores))}", lead)

    def decision(
        self,
        states: Sequence[Any],
        seat: int,
        moves: Iterable[RawMove],
        standing: Standing,
        unit: float,
    ) -> Decision:
        """:param states: the position, or some guesses at it."""
        state = states[0]
        contexts = [f"{field}={self._value_of(field, state, seat)}" for field in self._fields]
        decision = Decision([ALWAYS, standing.progress, *contexts], [], [])
        held: list[Any] = []
        worths: list[tuple[float, float]] = []
        for move in moves:
            verb = move[0]
            traits, name, card, _ = self._described.get(move) or self._describe(move, state, seat)
            terms: list[Term] = []
            if card is not None:
                held = held or [c for place in self._own_zones[seat] for c in read(state, place)]
                terms.append((_HOLDS[min(held.count(card), len(_HOLDS) - 1)], traits, 1.0))
            if verb in self._tried_verbs and not verb.rule.sealed:
                worths = worths or [self._worth(each, seat) for each in states]
                points, prospects, result = self._outcome(states, worths, seat, move)
                if points:
                    terms.append(("points", name, points / unit))
                    terms.append((ALWAYS, self._number("points"), points / unit))
                    terms.append((standing.progress, self._number("points"), points / unit))
                if prospects:
                    terms.append((ALWAYS, self._number("prospects"), prospects / unit))
                if result:
                    terms.append((ALWAYS, self._number("result"), result))
            decision.traits.append(traits)
            decision.terms.append(terms)
        return decision

    def named_by(self, move: RawMove, state: Any, seat: int) -> list[tuple[str, str]]:
        return self._describe(move, state, seat).named

    def _describe(self, move: RawMove, state: Any, seat: int) -> _Described:
        verb, value = move
        # A placement's squares don't say which tile it lays.
        key = verb, verb.tile(state, seat, value) if isinstance(verb, Laying) else value
        if (found := self._described.get(key)) is None:
            if len(self._described) > _REMEMBERED:
                self._described.clear()
            things = _things_in(verb, state, seat, value)
            only = things[0] if len(things) == 1 else None
            name = self._number(verb.name if only is None else f"{verb.name} {only}")
            card = only if isinstance(only, Card) else None
            traits = self._number_of(_traits_of(verb.name, things))
            named = [(verb.name, str(thing)) for thing in things]
            found = self._described[key] = _Described(traits, name, card, named)
        return found

    def _number(self, trait: str) -> int:
        return self._number_of(((trait, 1.0),))

    def _number_of(self, traits: Traits) -> int:
        if traits not in self._numbers:
            self._numbers[traits] = len(self.traits)
            self.traits.append(traits)
        return self._numbers[traits]

    # What a move leads to, before any chance

    def _worth(self, state: Any, seat: int) -> tuple[float, float]:
        """The seat's points, and what the game's estimates expect them to come to."""
        scorer, sign = self._engine.scorer, self._facts.sign
        if self._facts.is_contested:
            points = leads_over_average(self._game, state, scorer.scores(state))[seat]
        else:
            points = scorer.score(state, seat)
        return sign * points, sign * self._estimate(state, seat) if self._estimate else 0

    def _change(self, state: Any, seat: int, after: Any) -> list[float]:
        pairs = zip(self._worth(after, seat), self._worth(state, seat), strict=True)
        return [new - old for new, old in pairs]

    def _outcome(
        self, states: Sequence[Any], worths: Sequence[tuple[float, float]], seat: int, move: RawMove
    ) -> tuple[float, float, float]:
        """The mean change in each part of its worth, and 1 for a win or -1 for a loss."""
        points = prospects = result = 0.0
        for state, (old_points, old_prospects) in zip(states, worths, strict=True):
            after = self._engine.stepper.advance(state, seat, *move)
            new_points, new_prospects = self._worth(after, seat)
            points += new_points - old_points
            prospects += new_prospects - old_prospects
            if after.is_over and not self._game.objective.is_for_points:
                payoff = self._game.payoffs(after)[seat]
                result += (payoff > 0) - (payoff < 0)
        return points / len(states), prospects / len(states), result / len(states)


features_of = cached_per_game(Features)
