"""Intervals and tests, from counts of each value, so that no game needs to be kept."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

Exact: TypeAlias = int | Fraction
"""A number whose sums don't depend on the order of adding, as those of floats do."""


def exact(number: float) -> Exact:
    """The number as it is written, so that 0.1 is a tenth."""
    return number if isinstance(number, int) else Fraction(repr(number))


def common_step(numbers: Iterable[Exact]) -> Exact:
    """The largest number of which each is a whole multiple. It is 0 if they all are."""
    numbers = list(numbers)
    parts = math.lcm(*(number.denominator for number in numbers))
    step = math.gcd(*(int(number * parts) for number in numbers))
    return step if parts == 1 else Fraction(step, parts)


# Confidence sequences: intervals that hold at every number of games at once.
#
# To test whether a mean is above some value, bet a fixed part of your wealth on each game being
# above it. If the mean is not above it, the bets are fair at best, and the chance that the wealth
# *ever* grows twentyfold is at most 1 in 20 (Ville's inequality). So it is safe to look after every
# game. The method is from Waudby-Smith and Ramdas, "Estimating means of bounded random variables by
# betting" (2024).

# Several bet sizes are mixed, each as (the part of the wealth that is staked, its weight).
# Large bets find a large effect in a few games, and small bets a small effect in many.
_BET_SIZES = [(0.9 * 0.55**k, 0.3 * 0.7**k) for k in range(14)]
_MAX_VALUES = 48
_HALVINGS = 15
_NEAREST = 1e-7  # of the way from the average to a bound

_Distances = list[tuple[float, float]]  # each distance from a bound, and how many games had it


class Bets:
    """Bets on counted values, none of which could have been outside ``least`` to ``most``."""

    def __init__(self, counts: Mapping[Exact, int], least: float, most: float) -> None:
        self._least, self._most = least, most
        values = {float(value): float(times) for value, times in counts.items()}
        if len(values) > _MAX_VALUES:
            values = _on_a_grid(values)
        self._above = [(value - least, times) for value, times in values.items()]
        self._below = [(most - value, times) for value, times in values.items()]

    def p_value(self, mean: float) -> float:
        """The test that this is the true mean. Half of the wealth bets each way."""
        up = _log_wealth(self._above, mean - self._least)
        down = _log_wealth(self._below, self._most - mean)
        return math.exp(min(0.0, math.log(2) - max(up, down)))

    def interval(self, alpha: float) -> tuple[float, float]:
        """The means that the test doesn't rule out."""
        goal = math.log(2 / alpha)
        return self._least + _lowest(self._above, goal), self._most - _lowest(self._below, goal)


def _log_wealth(distances: _Distances, mean: float) -> float:
    """The log of what a wealth of 1 has become, by betting that the distances exceed this mean."""
    if mean <= 0:
        return math.inf if any(distance and times for distance, times in distances) else 0.0
    gains = [(distance / mean - 1, times) for distance, times in distances]
    logs = [
        math.log(weight) + sum([times * math.log1p(stake * gain) for gain, times in gains])
        for stake, weight in _BET_SIZES
    ]
    top = max(logs)
    return top + math.log(sum([math.exp(each - top) for each in logs]))


def _lowest(distances: _Distances, goal: float) -> float:
    """The lowest mean distance against which the wealth doesn't reach its goal."""
    average = sum(distance * times for distance, times in distances) / sum(t for _, t in distances)
    kept, ruled_out = _NEAREST, 1.0
    for _ in range(_HALVINGS):
        middle = math.sqrt(kept * ruled_out)  # narrow intervals are found as closely as wide ones
        if _log_wealth(distances, average * (1 - middle)) >= goal:
            ruled_out = middle
        else:
            kept = middle
    return average * (1 - ruled_out)


def _on_a_grid(counts: Mapping[float, float]) -> dict[float, float]:
    """Fewer values with the same mean, to save time. That can only widen the interval."""
    least = min(counts)
    width = (max(counts) - least) / (_MAX_VALUES - 1)
    spread: defaultdict[float, float] = defaultdict(float)
    for value, times in counts.items():
        place = (value - least) / width
        below = min(int(place), _MAX_VALUES - 2)
        spread[least + below * width] += times * (below + 1 - place)
        spread[least + (below + 1) * width] += times * (place - below)
    return spread


# Intervals and tests

ALPHA = 0.05
# A run of so many games may be stopped at a finding, or left to finish. Both can raise a false
# alarm, so they share the 5%. Most runs finish, so the end gets most of it.
ALPHA_EARLY, ALPHA_AT_END = 0.005, 0.045
_NORMAL = NormalDist()
_MAX_EXACT_DEGREES = 1000  # beyond this, a series gives Student's t to ten figures
# Betting needs bounds, which scores and lengths don't have. So they get the bounds seen so far,
# padded by an amount that shrinks with the number of games. A figure that hasn't varied has no
# range to pad, so it gets no interval for a while. Changes need less care: if a variant does
# nothing, they are as likely up as down.
_FEWEST = 8
_PADDING, _PADDING_FOR_CHANGES = 40, 20  # in ranges or typical changes, divided by the games
_FEWEST_IF_CONSTANT, _FEWEST_IF_UNCHANGED = 75, 30
_MAX_EXACT_CHANGES = 1000
_MAX_EXACT_STEPS = 70_000  # enough for any 15 changes, and for hundreds of small ones


class Estimate(NamedTuple):
    """A figure measured from some games, with its 95% confidence interval."""

    value: float
    """The figure. It is NaN if no game gave one."""
    low: float
    """The interval's lower end. For a mean of too few games, minus infinity."""
    high: float
    """The interval's upper end."""


@lru_cache(maxsize=1024)
def student(degrees: int, alpha: float = ALPHA) -> float:
    """How many standard errors Student's interval reaches on each side."""
    if degrees > _MAX_EXACT_DEGREES:
        return _student_by_series(degrees, alpha)
    low, high = 0.0, math.pi / 2
    for _ in range(52):  # bisection, down to a float's precision
        angle = (low + high) / 2
        if _student_coverage(degrees, angle) < 1 - alpha:
            low = angle
        else:
            high = angle
    return math.sqrt(degrees) * math.tan(high)


def _student_coverage(degrees: int, angle: float) -> float:
    """The chance that ``|t| < sqrt(degrees) * tan(angle)``: Abramowitz and Stegun, 26.7.3-4."""
    cosine, is_odd = math.cos(angle), degrees % 2
    total, term = 0.0, cosine if is_odd else 1.0
    for power in range(is_odd, degrees - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if is_odd else total


def _student_by_series(degrees: int, alpha: float) -> float:
    """The Cornish-Fisher expansion."""
    z = _NORMAL.inv_cdf(1 - alpha / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / degrees**i for i, term in enumerate(terms))


class Sample:
    """Observations, each given as an exact number of ``1 / scale``.

    With ``anytime``, an interval is valid however the number of observations was decided.
    Without, it is narrower, and that number must have been fixed beforehand.
    """

    __slots__ = ("counts", "scale")

    def __init__(self, counted: Iterable[tuple[Exact, int]] = (), scale: int = 1) -> None:
        self.counts: defaultdict[Exact, int] = defaultdict(int)
        self.scale = scale
        for value, times in counted:
            if times:
                self.add(value, times)

    def add(self, value: Exact, times: int = 1) -> None:
        self.counts[value] += times

    @property
    def count(self) -> int:
        return sum(self.counts.values())

    @property
    def total(self) -> Exact:
        return sum([value * times for value, times in self.counts.items()])

    @property
    def average(self) -> float:
        return float(self.total / (self.count * self.scale)) if self.counts else math.nan

    @property
    def deviation(self) -> float:
        """The standard deviation, or 0 for fewer than two observations."""
        n = self.count
        return math.sqrt(self._squared_deviations / (n - 1)) if n > 1 else 0.0

    @property
    def _squared_deviations(self) -> float:
        """The sum of the squared distances from the average."""
        n, squares = self.count, sum([value**2 * times for value, times in self.counts.items()])
        return float((squares * n - self.total**2) / (n * self.scale**2))

    def mean(
        self,
        least: float = -math.inf,
        most: float = math.inf,
        alpha: float = ALPHA,
        anytime: bool = False,
    ) -> Estimate:
        """The average, with Student's interval or a sequence's."""
        n, average = self.count, self.average
        if (
            len(self.counts) < 2 and n < _FEWEST_IF_CONSTANT
        ):  # a few equal values say nothing of the spread
            return Estimate(average, least, most)
        if anytime:
            if n < _FEWEST:
                return Estimate(average, least, most)
            low, high = float(min(self.counts)), float(max(self.counts))
            room = max(1.0, (high - low) * _PADDING / n)
            bounds = max(low - room, least * self.scale), min(high + room, most * self.scale)
            bets = Bets(self.counts, *bounds)
            return self.estimate(bets, alpha)
        margin = student(n - 1, alpha) * self.deviation / math.sqrt(n)
        return Estimate(average, max(average - margin, least), min(average + margin, most))

    def estimate(self, bets: Bets, alpha: float = ALPHA) -> Estimate:
        """The average, with the interval from some bets on these observations."""
        return Estimate(self.average, *(end / self.scale for end in bets.interval(alpha)))

    def rate(self, alpha: float = ALPHA, anytime: bool = False) -> Estimate:
        """The average of shares from 0 to 1, with Wilson's interval or a sequence's.

        Shared wins vary less than coin tosses. There are two ways to allow for that: to put the
        observed spread in place of ``np(1-p)``, or to raise ``n`` until the two agree. The first
        is too narrow towards the nearer end and the second away from it, so each end takes the
        wider. For whole wins and losses both are Wilson's own.
        """
        n, p = self.count, self.average
        if not n:
            return Estimate(p, 0.0, 1.0)
        if anytime:
            return self.estimate(Bets(self.counts, 0, self.scale), alpha)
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

    __slots__ = ("_is_share", "base", "changes")

    def __init__(self, scale: int = 1, is_share: bool = False) -> None:
        self.base = Sample(scale=scale)
        self.changes = Sample(scale=scale)
        self._is_share = is_share  # then a game can change it by up to 1, whatever has been seen

    def add(self, base: Exact, variant: Exact) -> None:
        self.base.add(base)
        self.changes.add(variant - base)

    @property
    def changed(self) -> bool:
        return any(self.changes.counts)

    @property
    def variant_average(self) -> float:
        parts = self.base.count * self.base.scale
        return float((self.base.total + self.changes.total) / parts) if parts else math.nan

    def change(self, anytime: bool = False) -> Estimate:
        if not anytime:
            return self.changes.mean()
        bets = self._bets()
        unknown = Estimate(self.changes.average, -math.inf, math.inf)
        return self.changes.estimate(bets) if bets else unknown

    def p_value(self, anytime: bool = False) -> float:
        if not self.changed:
            return 1.0
        if not anytime:
            return _sign_flip_test(self.changes)
        bets = self._bets()
        return bets.p_value(0) if bets else 1.0

    def _bets(self) -> Bets | None:
        """``None`` while there are too few games to bet on."""
        counts, n = self.changes.counts, self.changes.count
        if self._is_share and n:
            return Bets(counts, -self.changes.scale, self.changes.scale)
        if n < (_FEWEST if len(counts) > 1 else _FEWEST_IF_UNCHANGED):
            return None
        # Games that didn't change say nothing of how large a change can be.
        squares = sum([change**2 * times for change, times in counts.items()])
        typical = math.sqrt(squares / (n - counts.get(0, 0) or 1))
        room = max(1.0, typical * _PADDING_FOR_CHANGES / n)
        least, most = float(min(counts)), float(max(counts))
        return Bets(counts, min(-typical, least) - room, max(typical, most) + room)


def _sign_flip_test(changes: Sample) -> float:
    """How often the changes would add up to as much if each one's sign were a coin toss.

    For a figure that is 0 or 1, this is McNemar's exact test. When there are too many sums to
    count, the normal curve stands in for them, with a continuity correction.
    """
    step = common_step(changes.counts)
    sizes: Counter[int] = Counter()  # in such steps
    for change, times in changes.counts.items():
        if change:
            sizes[abs(change // step)] += times
    total = abs(changes.total // step)
    if _can_count_sums(sizes):
        return min(1.0, sum([p for each, p in _sums(sizes).items() if abs(each) >= total]))
    squares = sum(size * size * times for size, times in sizes.items())
    return math.erfc(math.sqrt(max(0, total - 1) ** 2 / (2 * squares)))


def _can_count_sums(sizes: Counter[int]) -> bool:
    steps, reach, sums = 0, 0, 1
    for size, times in sorted(sizes.items()):
        steps += sums * (times + 1)
        reach += size * times
        sums = min(sums * (times + 1), reach + 1)
    return steps <= _MAX_EXACT_STEPS and sizes.total() <= _MAX_EXACT_CHANGES


def _sums(sizes: Mapping[int, int]) -> dict[int, float]:
    """The chance of each sum of these sizes, with random signs."""
    sums = {0: 1.0}
    for size, times in sorted(sizes.items()):
        grown: defaultdict[int, float] = defaultdict(float)
        for plus in range(times + 1):
            added, chance = size * (2 * plus - times), math.comb(times, plus) / 2**times
            for before, p in sums.items():
                grown[before + added] += p * chance
        sums = grown
    return sums


def holm(p_values: Sequence[float], weights: Sequence[float] | None = None) -> list[float]:
    """Adjust p-values so that the chance of any false alarm among them is the level tested at.

    The tests share that chance in proportion to their weights.
    """
    weights = weights or [1.0] * len(p_values)
    order = sorted(range(len(p_values)), key=lambda index: p_values[index] / weights[index])
    adjusted = [1.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(order):
        share = weights[index] / sum(weights[each] for each in order[rank:])
        floor = adjusted[index] = min(1.0, max(floor, p_values[index] / share))
    return adjusted
