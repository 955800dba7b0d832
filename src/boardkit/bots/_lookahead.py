"""Looking to the end of one turn, within a budget of steps."""

from __future__ import annotations

from collections.abc import Iterable
from math import isqrt
from operator import itemgetter
from random import Random

from boardkit import Game, RawMove, State
from boardkit._hosting.bot_turns import stuck
from boardkit.bots._common import is_same_turn
from boardkit.bots._judge import Judge
from boardkit.bots._survey import survey

_MAX_DEPTH = 40  # moves in one turn: well within Python's limit on recursion
_MIN_STEPS_PER_MOVE = 10  # the fewest steps that are worth giving to a move


class Lookahead:
    """Expectimax over one seat's turn, cut down to a beam.

    Where there are too many moves it tries a random sample, and follows up those that have scored
    best so far. A line that the budget cuts short is judged as it stands.
    """

    def __init__(self, game: Game, start: State, seat: int, random: Random, win: float) -> None:
        self._judge = Judge(game, start, seat, win)
        self._spent = 0
        self._seat = seat
        self._round = start.order.round
        self._random = random
        self._game = game
        self._search = game.search
        self._between_turns = survey(game).between_turns
        self._closing_verbs = survey(game).closing_verbs

    def rank(
        self, state: State, moves: Iterable[RawMove], budget: int, extra_steps: int = 0
    ) -> list[tuple[float, RawMove]]:
        """The most promising moves with their values, best first. Ties are in random order.

        :param extra_steps: how many moves that end the turn may be tried on top of the budget.
        """
        values = self._evaluate_moves(state, moves, budget, extra_steps, 0, False)
        self._random.shuffle(values)  # or else moves that end the turn would win every tie
        return sorted(values, key=itemgetter(0), reverse=True)

    def value(self, state: State, budget: int, depth: int = 0, after_chance: bool = False) -> float:
        """The lead that the seat can expect when its turn ends."""
        if budget < 2 or depth > _MAX_DEPTH or not self._turn_goes_on(state):
            return self._judge(state)
        if self._is_chance_due(state):
            return self._expected_value(state, budget, depth, after_chance)
        moves = self._search.moves(state, self._seat, self._random)
        values = self._evaluate_moves(state, moves, budget, 0, depth, after_chance)
        return max(value for value, _ in values)

    def _turn_goes_on(self, state: State) -> bool:
        if state.phase in self._between_turns:
            return False
        return is_same_turn(self._game, state, self._seat, self._round)

    def _closes(self, after: State, move: RawMove) -> bool:
        """A lone player's turn ends with a move that scores, and then luck.

        Looking further would favour whatever scores soonest, as more such moves fit the budget.
        """
        return move[0].name in self._closing_verbs and self._is_chance_due(after)

    def _is_chance_due(self, state: State) -> bool:
        return not state.is_over and self._game.turn(state) is None

    def _evaluate_moves(
        self,
        state: State,
        moves: Iterable[RawMove],
        budget: int,
        extra_steps: int,
        depth: int,
        after_chance: bool,
    ) -> list[tuple[float, RawMove]]:
        limit = self._spent + budget
        values, unfinished = [], []
        for move in moves:
            after = self._search.play_unchecked(state, self._seat, move)
            if self._turn_goes_on(after) and not self._closes(after, move):
                unfinished.append((after, move))
            else:
                values.append((self._judge(after), move))
                limit += len(values) <= extra_steps
            self._spent += 1
            if self._spent + len(unfinished) >= limit and len(values) + len(unfinished) > 1:
                break
        if not values and not unfinished:
            raise stuck(state)
        left = limit - self._spent
        if len(unfinished) > max(1, left // _MIN_STEPS_PER_MOVE):
            unfinished.sort(key=lambda pair: self._judge(pair[0]), reverse=True)
            del unfinished[max(1, left // _MIN_STEPS_PER_MOVE) :]
        for index, (after, move) in enumerate(unfinished):
            share = (limit - self._spent) // (len(unfinished) - index)
            values.append((self.value(after, share, depth + 1, after_chance), move))
        return values

    def _expected_value(self, state: State, budget: int, depth: int, after_chance: bool) -> float:
        """The average over what chance can play: every outcome if they are few, or else samples."""
        weights = dict(self._search.outcomes(state)) if budget >= 2 * _MIN_STEPS_PER_MOVE else {}
        if 0 < len(weights) <= budget // _MIN_STEPS_PER_MOVE:
            total = 0.0
            for outcome, weight in weights.items():
                after = self._search.play_unchecked(state, None, outcome)
                self._spent += 1
                done = after_chance or not self._is_chance_due(after)
                total += weight * self.value(after, budget // len(weights) - 1, depth + 1, done)
            return total / sum(weights.values())
        # Sample only once in a line: choosing after a lucky sample would overrate more gambles.
        if after_chance:
            return self._judge(state)
        samples = isqrt(budget // _MIN_STEPS_PER_MOVE) or 1
        total = 0.0
        for _ in range(samples):
            after, draws = self._search.settle(state, self._random)
            self._spent += draws
            total += self.value(after, budget // samples - draws, depth + 1, True)
        return total / samples
