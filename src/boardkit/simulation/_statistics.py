"""Intervals and tests, from running sums, so that memory doesn't grow with the games."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import NamedTuple

ALPHA = 0.05
_NORMAL = NormalDist()
_Z = _NORMAL.inv_cdf(1 - ALPHA / 2)
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}  # where the series below is too rough


class Estimate(NamedTuple):
    """A figure measured from some games, with its 95% confidence interval."""

    value: float
    """The figure. It is NaN if no game gave one."""
    low: float
    """The interval's lower end. For a mean of fewer than two games, minus infinity."""
    high: float
    """The interval's upper end."""


def student(degrees: int) -> float:
    """The 97.5th percentile of Student's t, by its Cornish-Fisher series."""
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return _SMALL_T.get(degrees) or sum(term / degrees**i for i, term in enumerate(terms))


class Sample:
    """Observations, each given as a whole number of ``1 / scale``, so that sums are exact."""

    __slots__ = ("count", "scale", "squares", "total")

    def __init__(self, counted: Iterable[tuple[int, int]] = (), scale: int = 1) -> None:
        self.count = self.total = self.squares = 0
        self.scale = scale
        for value, times in counted:
            self.add(value, times)

    def add(self, value: int, times: int = 1) -> None:
        self.count += times
        self.total += value * times
        self.squares += value * value * times

    @property
    def average(self) -> float:
        return self.total / (self.count * self.scale) if self.count else math.nan

    @property
    def _squared_deviations(self) -> float:
        """The sum of the squared distances from the average."""
        return (self.squares * self.count - self.total**2) / (self.count * self.scale**2)

    def mean(self, least: float = -math.inf, most: float = math.inf) -> Estimate:
        """The average, with Student's interval."""
        n, average = self.count, self.average
        if n < 2:
            return Estimate(average, least, most)
        margin = student(n - 1) * math.sqrt(self._squared_deviations / (n - 1) / n)
        return Estimate(average, max(average - margin, least), min(average + margin, most))

    def rate(self, alpha: float = ALPHA) -> Estimate:
        """The average of shares from 0 to 1, with Wilson's interval.

        Shared wins vary less than coin tosses. There are two ways to allow for that: to put the
        observed spread in place of ``np(1-p)``, or to raise ``n`` until the two agree. The first
        is too narrow towards the nearer end and the second away from it, so each end takes the
        wider. For whole wins and losses both are Wilson's own.
        """
        n, p = self.count, self.average
        if not n:
            return Estimate(p, 0.0, 1.0)
        z, spread = _NORMAL.inv_cdf(1 - alpha / 2), self._squared_deviations
        ends = [p, *_wilson(p, n, spread, z)]
        if spread:
            effective = n * n * p * (1 - p) / spread
            ends += _wilson(p, effective, effective * p * (1 - p), z)
        return Estimate(p, max(min(ends), 0.0), min(max(ends), 1.0))


def _wilson(p: float, n: float, spread: float, z: float) -> tuple[float, float]:
    centre, margin = n * p + z * z / 2, z * math.sqrt(spread + z * z / 4)
    return (centre - margin) / (n + z * z), (centre + margin) / (n + z * z)


class Paired:
    """One figure of the base game and the variant, seed by seed."""

    __slots__ = ("base", "changes", "step")

    def __init__(self, scale: int = 1) -> None:
        self.base = Sample(scale=scale)
        self.changes = Sample(scale=scale)
        self.step = 0  # every change is a multiple of this

    def add(self, base: int, variant: int) -> None:
        self.base.add(base)
        self.changes.add(variant - base)
        self.step = math.gcd(self.step, variant - base)

    @property
    def variant_average(self) -> float:
        parts = self.base.count * self.base.scale
        return (self.base.total + self.changes.total) / parts if parts else math.nan

    def p_value(self) -> float:
        """How often the changes would add up to as much if each one's sign were a coin toss.

        This is the normal form of that permutation test, with a continuity correction. For a
        figure that is 0 or 1, it is McNemar's test.
        """
        if not self.step:
            return 1.0
        excess = max(0, abs(self.changes.total) - self.step)
        return math.erfc(math.sqrt(excess**2 / (2 * self.changes.squares)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values so that the chance of any false alarm among them is the level tested at."""
    adjusted = [1.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = min(1.0, max(floor, (len(p_values) - rank) * p_values[index]))
    return adjusted
