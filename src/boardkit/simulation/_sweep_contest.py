"""Deciding which of a sweep's settings get more games.

Settings play in rounds. After each, a setting drops out if its interval shows it to be further from
the target than another. The intervals share one 5% chance of error between all settings and all
rounds, so the best setting stays in at least 19 sweeps of 20. This is "successive elimination"
(Even-Dar, Mannor and Mansour, 2006).

A setting whose games are often cut off takes no part in that. It plays on only while that may be
bad luck.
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
from boardkit.simulation._verdicts import MAX_CUT_OFF

_FIRST_ROUND = 30  # games, so that even a hopeless setting has figures worth showing
_GROWTH = 1.2


class Contest:
    def __init__(self, plans: Sequence[Plan], target: Target, most: int) -> None:
        self.gauges = [Gauge(plan, target) for plan in plans]
        self.games = 0
        self.is_over = False
        self._target, self._most = target, most
        self._alpha = ALPHA / len(plans)
        self._open = list(range(len(plans)))  # the settings that play in this round
        self._beaten_by: dict[int, int] = {}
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
        if self.is_over:
            return
        self._early[which].append(outcomes)  # even if it has dropped out, since it may come back
        if which in self._open:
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
        distances, self._beaten_by = self._standings()
        doubtful = [
            which
            for which, gauge in enumerate(self.gauges)
            if not gauge.is_measured and gauge.share_cut_off(self._alpha).low <= MAX_CUT_OFF
        ]
        self._open = sorted([*distances, *doubtful])
        is_at_limit = all(self.gauges[which].tally.games == self._most for which in self._open)
        if is_at_limit or (not doubtful and self._is_settled(distances)):
            self.is_over = True
            return
        self._quota = min(math.ceil(self._quota * _GROWTH), self._most)
        self._missing = sum(self._quota - self.gauges[which].tally.games for which in self._open)
        for which in self._open:
            self._admit(which)

    def _is_settled(self, distances: dict[int, Estimate]) -> bool:
        """The last setting plays on, until it is clear that it ends, and how near the target."""
        return len(distances) < 2 and all(
            max(high - value, value - low) <= self.gauges[which].margin
            and self.gauges[which].share_cut_off(self._alpha).high <= MAX_CUT_OFF
            for which, (value, low, high) in distances.items()
        )

    def figure(self, which: int) -> Estimate:
        return self.gauges[which].figure(self._alpha)

    def _standings(self) -> tuple[dict[int, Estimate], dict[int, int]]:
        """The distance from the target of each that may yet be the best, and who beat the rest."""
        # A setting comes back if the games of the one that beat it have since been cut off.
        beaten_by = {
            which: winner
            for which, winner in self._beaten_by.items()
            if self.gauges[winner].is_measured
        }
        distances = {
            which: self._target.distance(self.figure(which))
            for which, gauge in enumerate(self.gauges)
            if gauge.is_measured and which not in beaten_by
        }
        if distances:
            leader = min(distances, key=lambda which: distances[which].high)
            bar = distances[leader].high
            beaten_by |= {which: leader for which, each in distances.items() if each.low > bar}
        return {k: each for k, each in distances.items() if k not in beaten_by}, beaten_by

    def statuses(self) -> list[Status]:
        contenders, _ = self._standings()
        statuses: list[Status] = [
            "level" if which in contenders else "behind" if gauge.is_measured else "unmeasured"
            for which, gauge in enumerate(self.gauges)
        ]
        if contenders:
            statuses[min(contenders, key=lambda which: contenders[which].value)] = "best"
        return statuses
