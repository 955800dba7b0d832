"""Learning by self-play: REINFORCE on small batches of games, with RMSprop's step sizes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from copy import deepcopy
from math import log, sqrt
from operator import mul
from random import Random
from typing import Any, NamedTuple

from boardkit import Game, RawMove, SetupError
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import as_rule_error, stuck
from boardkit.bots._learner.features import ALWAYS, Decision, Standing, features_of
from boardkit.bots._learner.policy import Policy, Weights
from boardkit.bots._lookahead import rewards_at

_BATCH = 8  # games
_RATE = 0.035
_FIELD_RATE = 0.015  # there are several fields, and most have nothing to do with a move
_CHOICES_REMEMBERED = 1_000
_MEMORY = 0.95  # of the running means
_RANDOM_MOVES = 0.05
_MOST_OPTIONS = 48  # a sample, where there are more
_MOST_MOVES = 1_000  # in one game
_CURIOSITY = 0.03  # how much it values keeping its options open
_HEAD_START = 3.0
_NEGLIGIBLE = 0.002
_PLACES = 4  # which keeps the file short


class _Choice(NamedTuple):
    seat: int
    standing: Standing
    decision: Decision
    chances: list[float]
    chosen: int


def check_learnable(game: Game) -> None:
    if game.is_race:
        raise SetupError(
            f"The learner can't play {game.name}, since it has no sense of time and seats race "
            "there. Seat reflex or mcts instead."
        )


def _add(weights: Weights, context: str, trait: str, change: float) -> None:
    in_context = weights.by_context.setdefault(context, {})
    in_context[trait] = round(in_context.get(trait, 0.0) + change, _PLACES)


class Trainer:
    """Teaches a learner one game.

    :param weights: those to go on from. They are left as they are.
    :param ignored: an attribute of the cards to learn nothing about.
    """

    def __init__(
        self, game: Game, seed: int, weights: Weights | None = None, ignored: str = ""
    ) -> None:
        check_learnable(game)
        self._game, self._engine = game, engine_of(game)
        self._features = features_of(game)
        self._ignored = f" .{ignored}"  # how its traits end
        self._random = Random(f"learner:{seed}")
        self.weights = deepcopy(weights) if weights else self._first_weights()
        self._policy = Policy(self._features, self.weights)
        self._squares: dict[tuple[str, str], float] = {}  # of each weight's gradient
        self._usual_gain: dict[tuple[int, str], float] = {}  # from here on, by seat and progress
        self._variance = 0.0  # of the advantages
        self._gradient: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        self.chosen: Counter[tuple[str, str]] = Counter()
        """How often each verb has named each thing by choice, and not by way of an experiment."""

    def _first_weights(self) -> Weights:
        """It begins by doing all that it can before it moves on.

        Otherwise it would give up on a card long before it had learned to play it.
        """
        weights = Weights(self._game.name, 0, round(self._features.unit, _PLACES) or 1.0, {})
        for verb, lingering in self._features.lingering.items():
            _add(weights, ALWAYS, verb, _HEAD_START * lingering)
        return weights

    def train(self, games: int, progress: Callable[[int], object] | None = None) -> Weights:
        """:param progress: is given the number of games played, after each."""
        for number in range(1, games + 1):
            try:
                self._learn_from(*self._play())
            except Exception as error:
                raise as_rule_error(error, "training the learner")  # noqa: B904
            self.weights.games += 1
            if number % _BATCH == 0 or number == games:
                self._step()
            if progress:
                progress(number)
        return self.weights

    def _play(self) -> tuple[list[_Choice], Any]:
        engine, features, random = self._engine, self._features, self._random
        choices: list[_Choice] = []

        def choose(s: Any, seat: int, moves: list[RawMove]) -> RawMove:
            states = [s]
            if features.has_to_guess:
                states = features.guesses(engine.visibility.known(s, seat), seat, random)
            # Scoring costs as much as a move, so it is done only at the start of a turn.
            is_same_turn = choices and choices[-1].seat == seat and self._game.players > 1
            standing = choices[-1].standing if is_same_turn else features.standing(states[0], seat)
            decision = features.decision(states, seat, moves, standing, self.weights.unit)
            chances = self._policy.chances(decision)
            (chosen,) = random.choices(range(len(moves)), chances)
            choices.append(_Choice(seat, standing, decision, chances, chosen))
            for each in features.named_by(moves[chosen], s, seat):
                self.chosen[each] += 1
            return moves[chosen]

        def move(s: Any) -> None:
            seat = engine.stepper.turn(s) or 0
            moves = engine.stepper.some_moves(s, seat, _MOST_OPTIONS, random)
            if not moves:
                raise stuck(s)
            is_chosen = len(moves) > 1 and random.random() >= _RANDOM_MOVES
            verb, value = choose(s, seat, moves) if is_chosen else random.choice(moves)
            verb.run(s, seat, value)

        s = engine.states.copy(engine.first_state)
        if not s.is_over:
            engine.playouts.play(s, random.getrandbits(64), _MOST_MOVES, move)
        return choices, engine.states.freeze(s)

    def _learn_from(self, choices: Iterable[_Choice], end: Any) -> None:
        """Favour each choice by how much more than usual its seat gained after it."""
        rewards, gains = rewards_at(self._game, end), {}
        for choice in choices:
            key = choice.seat, choice.standing.progress
            gain = gains[key] = rewards[choice.seat] - choice.standing.lead
            advantage = gain - self._usual_gain.setdefault(key, gain)
            self._variance += (advantage * advantage - self._variance) / _CHOICES_REMEMBERED
            self._add_to_gradient(choice, advantage)
        for key, gain in gains.items():
            self._usual_gain[key] += (1 - _MEMORY) * (gain - self._usual_gain[key])

    def _add_to_gradient(self, choice: _Choice, advantage: float) -> None:
        _, _, (contexts, traits, terms), chances, chosen = choice
        if chances[chosen] > 1 - _NEGLIGIBLE:
            return
        logs = [log(chance or 1) for chance in chances]
        entropy = -sum(map(mul, chances, logs))
        curiosity = _CURIOSITY * sqrt(self._variance)
        in_contexts = [self._gradient[context] for context in contexts]
        for index, chance in enumerate(chances):
            if index == chosen or chance > _NEGLIGIBLE:
                slope = advantage * ((index == chosen) - chance)
                slope -= curiosity * chance * (logs[index] + entropy)
                for in_context in in_contexts:
                    in_context[traits[index]] += slope
                for context, other, factor in terms[index]:
                    self._gradient[context][other] += slope * factor

    def _step(self) -> None:
        slopes: defaultdict[tuple[str, str], float] = defaultdict(float)
        for context, in_context in self._gradient.items():
            for traits, slope in in_context.items():
                for trait, strength in self._features.traits[traits]:
                    slopes[context, trait] += slope * strength
        for key, slope in slopes.items():
            square = self._squares.get(key, slope * slope)
            square = self._squares[key] = square + (1 - _MEMORY) * (slope * slope - square)
            if square and not key[1].endswith(self._ignored):
                rate = _FIELD_RATE if self._features.is_of_field(key[0]) else _RATE
                _add(self.weights, *key, rate * slope / sqrt(square))
        self._gradient.clear()
        self._policy.clear()
