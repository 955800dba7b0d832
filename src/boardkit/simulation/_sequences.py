"""Confidence sequences: intervals that hold at every number of games at once.

To test whether a mean is above some value, bet a fixed part of a purse on each game coming out
above it. If the mean is not above it, the bets are fair at best, and the chance that the purse
*ever* grows twentyfold is at most 1 in 20 (Ville's inequality). So it is safe to look after every
game. The method is from Waudby-Smith and Ramdas, "Estimating means of bounded random variables by
betting" (2024).
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping

# The purse is split between bold and timid bettors. Each is (part of the purse staked, weight).
# Bold ones find a large effect in a few games, and timid ones a small effect in many.
_BETTORS = [(0.9 * 0.55**k, 0.3 * 0.7**k) for k in range(14)]
_MAX_VALUES = 48
_HALVINGS = 15
_NEAREST = 1e-7  # of the way from the average to a bound

_Heights = list[tuple[float, float]]  # each distance from a bound, and how many games had it


class Bets:
    """Bets on counted values, none of which could have been outside ``least`` to ``most``."""

    def __init__(self, counts: Mapping[int, int], least: float, most: float) -> None:
        self._least, self._most = least, most
        values = _on_a_grid(counts) if len(counts) > _MAX_VALUES else counts
        self._above = [(value - least, float(times)) for value, times in values.items()]
        self._below = [(most - value, float(times)) for value, times in values.items()]

    def p_value(self, mean: float) -> float:
        """The test that this is the true mean. Half of the purse bets each way."""
        up = _log_purse(self._above, mean - self._least)
        down = _log_purse(self._below, self._most - mean)
        return math.exp(min(0.0, math.log(2) - max(up, down)))

    def interval(self, alpha: float) -> tuple[float, float]:
        """The means that the test doesn't rule out."""
        goal = math.log(2 / alpha)
        return self._least + _lowest(self._above, goal), self._most - _lowest(self._below, goal)


def _log_purse(heights: _Heights, mean: float) -> float:
    """The log of what a purse of 1 has become, by betting that the heights exceed this mean."""
    if mean <= 0:
        return math.inf if any(height and times for height, times in heights) else 0.0
    gains = [(height / mean - 1, times) for height, times in heights]
    logs = [
        math.log(weight) + sum([times * math.log1p(stake * gain) for gain, times in gains])
        for stake, weight in _BETTORS
    ]
    top = max(logs)
    return top + math.log(sum([math.exp(each - top) for each in logs]))


def _lowest(heights: _Heights, goal: float) -> float:
    """The lowest mean height against which the purse doesn't reach its goal."""
    average = sum(height * times for height, times in heights) / sum(t for _, t in heights)
    kept, ruled_out = _NEAREST, 1.0
    for _ in range(_HALVINGS):
        middle = math.sqrt(kept * ruled_out)  # narrow intervals are found as closely as wide ones
        if _log_purse(heights, average * (1 - middle)) >= goal:
            ruled_out = middle
        else:
            kept = middle
    return average * (1 - ruled_out)


def _on_a_grid(counts: Mapping[int, int]) -> dict[float, float]:
    """Fewer values with the same mean, to save time. Spreading them can only shrink the purse."""
    least = min(counts)
    width = (max(counts) - least) / (_MAX_VALUES - 1)
    spread: defaultdict[float, float] = defaultdict(float)
    for value, times in counts.items():
        place = (value - least) / width
        below = min(int(place), _MAX_VALUES - 2)
        spread[least + below * width] += times * (below + 1 - place)
        spread[least + (below + 1) * width] += times * (place - below)
    return spread
