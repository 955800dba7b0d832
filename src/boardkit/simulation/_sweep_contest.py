"""Deciding which of a sweep's settings get more games.

Settings play in rounds. After each, a setting drops out if its interval shows it to be further from
the target than another. The intervals share one 5% chance of error between all settings and all
rounds, so the best setting stays in at least 19 sweeps of 20. This is "successive elimination"
(Even-Dar, Mannor and Mansour, 2006).
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence

from boardkit.simulation._plan import Plan
from boardkit.simulation._play import Outcome
from boardkit.simulation._statistics import ALPHA, Estimate
from boardkit.simulation._sweep_gauge import Gauge
from boardkit.simulation._sweep_targets import Status, Target

_FIRST_ROUND = 30  # games, so that even a hopeless setting has figures worth showing
_GROWTH = 1.2


class Contest:
    def __init__(self, plans: Sequence[Plan], target: Target, most: int) -> None:
        self.gauges = [Gauge(plan, target) for plan in plans]
        self.games = 0
        self.is_over = False
        self._target, self._most = target, most
        self._open = list(range(len(plans)))
        self._quota = min(_FIRST_ROUND, most)  # the games that each has when this round ends
        self._missing = self._quota * len(plans)
        # Workers play ahead. Their games wait for their round, so a seed gives one result anywhere.
        self._early: list[deque[tuple[Outcome, ...]]] = [deque() for _ in plans]

    def choose(self, sent: Sequence[int]) -> int | None:
        if self.is_over:
            return None
        which = min(self._open, key=sent.__getitem__)
        return which if sent[which] < self._most else None

    def count(self, which: int, index: int, outcomes: tuple[Outcome, ...]) -> None:
        if self.is_over or which not in self._open:
            return
        self._early[which].append(outcomes)
        self._admit(which)
        while not self._missing and not self.is_over:
            self._end_round()

    def _admit(self, which: int) -> None:
        gauge, early = self.gauges[which], self._early[which]
        while early and gauge.tally.games < self._quota:
            gauge.add(early.popleft())
            self.games += 1
            self._missing -= 1

    def _end_round(self) -> None:
        distances = self._contenders()
        self._open = list(distances)
        if self._quota == self._most or self._is_settled(distances):
            self.is_over = True
            return
        more = min(math.ceil(self._quota * _GROWTH), self._most) - self._quota
        self._quota += more
        self._missing = more * len(self._open)
        for which in self._open:
            self._admit(which)

    def _is_settled(self, distances: dict[int, Estimate]) -> bool:
        """The last setting plays on, until it is clear how near the target it comes."""
        return len(distances) < 2 and all(
            max(high - value, value - low) <= self.gauges[which].margin
            for which, (value, low, high) in distances.items()
        )

    def figure(self, which: int) -> Estimate:
        return self.gauges[which].figure(ALPHA / len(self.gauges))

    def _contenders(self) -> dict[int, Estimate]:
        """The distance from the target of each setting that may yet be the best."""
        distances = {
            which: self._target.distance(self.figure(which))
            for which in self._open
            if self.gauges[which].tally.lengths.count  # else every game was cut off
        }
        bar = min((each.high for each in distances.values()), default=math.inf)
        return {which: each for which, each in distances.items() if each.low <= bar}

    def statuses(self) -> list[Status]:
        contenders = self._contenders()
        statuses: list[Status] = [
            "level" if which in contenders else "behind" if g.tally.lengths.count else "unmeasured"
            for which, g in enumerate(self.gauges)
        ]
        if contenders:
            statuses[min(contenders, key=lambda which: contenders[which].value)] = "best"
        return statuses
