"""Looking to the end of one turn, within a budget of steps."""

from __future__ import annotations

from collections.abc import Iterable
from math import isqrt
from operator import itemgetter
from random import Random

from boardkit._engine.stepper import stuck
from boardkit._rules.state import State
from boardkit.bots._judge import Judge
from boardkit.bots._steps import Step, is_same_turn, legal_steps, settle

_DEPTH = 40  # moves in one turn: well within Python's limit on recursion
_LEAST = 10  # the fewest steps that are worth giving to a move


class Lookahead:
    """Expectimax over one seat's turn, cut down to a beam.

    Where there are too many moves it tries a random sample, and follows up those that have scored
    best so far. A line that the budget cuts short is judged as it stands.
    """

    def __init__(self, start: State, seat: int, random: Random, win: float) -> None:
        self._judge = Judge(start, seat, win)
        self._spent = 0
        self._seat = seat
        self._round = start.order.round
        self._random = random
        self._referee = start.game._referee

    def rank(
        self, state: State, steps: Iterable[Step], budget: int, spare: int = 0
    ) -> list[tuple[float, Step]]:
        """The most promising steps with their values, best first. Ties keep their order.

        :param spare: how many moves that end the turn may be tried on top of the budget.
        """
        values = self._try(state, steps, budget, spare, 0, False)
        return sorted(values, key=itemgetter(0), reverse=True)

    def value(self, state: State, budget: int, depth: int = 0, gambled: bool = False) -> float:
        """The lead that the seat can expect when its turn ends."""
        if budget < 2 or depth > _DEPTH or not self._goes_on(state):
            return self._judge(state)
        if self._referee.chance_due(state):
            return self._expect(state, budget, depth, gambled)
        steps = legal_steps(state, self._seat, self._random)
        values = self._try(state, steps, budget, 0, depth, gambled)
        return max(value for value, _ in values)

    def _goes_on(self, state: State) -> bool:
        return is_same_turn(state, self._seat, self._round)

    def _try(
        self,
        state: State,
        steps: Iterable[Step],
        budget: int,
        spare: int,
        depth: int,
        gambled: bool,
    ) -> list[tuple[float, Step]]:
        limit = self._spent + budget
        values, unfinished = [], []
        for step in steps:
            after = self._referee.advance(state, self._seat, *step)
            if self._goes_on(after):
                unfinished.append((after, step))
            else:
                values.append((self._judge(after), step))
                limit += len(values) <= spare
            self._spent += 1
            if self._spent + len(unfinished) >= limit and len(values) + len(unfinished) > 1:
                break
        if not values and not unfinished:
            raise stuck(state)
        left = limit - self._spent
        if len(unfinished) > max(1, left // _LEAST):
            unfinished.sort(key=lambda pair: self._judge(pair[0]), reverse=True)
            del unfinished[max(1, left // _LEAST) :]
        for index, (after, step) in enumerate(unfinished):
            share = (limit - self._spent) // (len(unfinished) - index)
            values.append((self.value(after, share, depth + 1, gambled), step))
        return values

    def _expect(self, state: State, budget: int, depth: int, gambled: bool) -> float:
        referee = self._referee
        chance = referee.chance_due(state)
        assert chance
        weights = chance.weights(state) if budget >= 2 * _LEAST else {}
        if 0 < len(weights) <= budget // _LEAST:
            total = 0.0
            for outcome, weight in weights.items():
                after = referee.advance(state, None, chance, outcome)
                self._spent += 1
                done = gambled or not referee.chance_due(after)
                total += weight * self.value(after, budget // len(weights) - 1, depth + 1, done)
            return total / sum(weights.values())
        if gambled:  # a seat that chose after seeing one lucky sample would always gamble again
            return self._judge(state)
        samples = isqrt(budget // _LEAST) or 1
        total = 0.0
        for _ in range(samples):
            after, draws = settle(state, self._random)
            self._spent += draws
            total += self.value(after, budget // samples - draws, depth + 1, True)
        return total / samples
