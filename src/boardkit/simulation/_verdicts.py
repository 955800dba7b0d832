"""Whether a difference is real, and whether seats, teams or bots win equally often."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Literal, NamedTuple

from boardkit._support.text import listing
from boardkit.simulation._statistics import ALPHA, Estimate, Sample

# Whether a difference is real, too small to matter, or undecided.

Verdict = Literal["real", "small", "undecided"]

RATE_MARGIN = 0.05
_MEAN_MARGIN = 0.05  # of the figure's size
# Something that happens in one game of twenty is missed by 75 games about once in 40 runs.
_FEWEST_FOR_SMALL = 75
# Only the shorter games finish. If more than this share are cut off, the rest can't speak for all.
MAX_CUT_OFF = 0.05


class Finding(NamedTuple):
    """What the games say about a difference."""

    verdict: Verdict
    """``real`` if it isn't luck, ``small`` if it is too small to matter, or ``undecided``."""
    margin: float
    """The largest difference that counts as too small to matter."""
    games_needed: int | None
    """If it is undecided, about how many games in all would decide it."""


class Gap(NamedTuple):
    """How far a figure is from its target, with an interval, and how much it varies by game."""

    size: Estimate
    deviation: float
    games: int


def margin_of(sample: Sample) -> float:
    """The margin for a mean. The root mean square gives a size to scores that average zero."""
    size = math.hypot(sample.average, sample.deviation) if sample.count else 0.0
    return _MEAN_MARGIN * max(size, 1.0)


def gap(sample: Sample, estimate: Estimate, target: float) -> Gap:
    return Gap(Estimate(*(each - target for each in estimate)), sample.deviation, sample.count)


def misses_zero(size: Estimate) -> bool:
    return size.low > 1e-9 or size.high < -1e-9


def finding(
    gaps: Sequence[Gap], is_real: bool, margin: float, alpha: float, anytime: bool
) -> Finding:
    """One verdict on some gaps, tested at ``alpha``. They are small only if all of them are."""
    if is_real:
        return Finding("real", margin, None)
    games = min(each.games for each in gaps)
    within = all(-margin <= each.size.low and each.size.high <= margin for each in gaps)
    if within and games >= _FEWEST_FOR_SMALL:
        return Finding("small", margin, None)
    needed = float(_FEWEST_FOR_SMALL)
    if all(math.isfinite(each.size.low) for each in gaps):
        to_be_real = min(_games_to_be_real(each, alpha, anytime) for each in gaps)
        to_be_small = max(_games_to_be_small(each, margin, anytime) for each in gaps)
        needed = min(to_be_real, to_be_small)
    return Finding("undecided", margin, _rounded_up(max(needed, 1.25 * games)))


def _z_squared(alpha: float, anytime: bool) -> float:
    """The square of how many standard errors an interval reaches, roughly so for a sequence."""
    return 2 * math.log(8 / alpha) if anytime else NormalDist().inv_cdf(1 - alpha / 2) ** 2


def _games_to_be_real(found: Gap, alpha: float, anytime: bool) -> float:
    if not found.size.value:
        return math.inf
    return _z_squared(alpha, anytime) * (1 + (found.deviation / found.size.value) ** 2)


def _games_to_be_small(found: Gap, margin: float, anytime: bool) -> float:
    room = margin - abs(found.size.value)
    if room <= 0:
        return math.inf
    return max(_z_squared(ALPHA, anytime) * (found.deviation / room) ** 2, _FEWEST_FOR_SMALL)


def _rounded_up(games: float) -> int:
    """To two figures, since it is a rough forecast."""
    step: int = 10 ** max(1, int(math.log10(games)) - 1)
    return math.ceil(games / step) * step


# Whether the seats, the teams or the bots win equally often.


class Fairness(NamedTuple):
    finding: Finding
    rates: dict[str, Estimate]  # the intervals allow for testing them all
    even: float
    sentence: str


def _tested_rate(wins: Sample, alpha: float, anytime: bool) -> Estimate:
    value, low, high = wins.rate(alpha, anytime)
    # Wilson's interval errs more often than alpha at some numbers of games, and less at others.
    # A verdict must keep to alpha at all of them, so it gets a continuity correction of half a win.
    half_a_win = 0.0 if anytime else 0.5 / wins.count
    return Estimate(value, max(low - half_a_win, 0.0), min(high + half_a_win, 1.0))


def fairness(what: str, wins: Mapping[str, Sample], alpha: float, anytime: bool) -> Fairness:
    """Judge the rivals' wins. ``what`` they are is a seat, a team or a bot."""
    # Of two rivals, one's gain is the other's loss, so they make one test.
    alpha /= len(wins) if len(wins) > 2 else 1
    rates = {name: _tested_rate(sample, alpha, anytime) for name, sample in wins.items()}
    even = sum(rate.value for rate in rates.values()) / len(rates)
    gaps = {name: gap(wins[name], rate, even) for name, rate in rates.items()}
    uneven = [
        f"{name} wins {'more' if each.size.value > 0 else 'less'} ({rates[name].value:.1%})"
        for name, each in gaps.items()
        if misses_zero(each.size)
    ]
    found = finding(list(gaps.values()), bool(uneven), RATE_MARGIN, alpha, anytime)
    if uneven:
        sentence = f"The {what}s are not even: against {even:.1%} each, {listing(uneven, 'and')}."
    elif found.verdict == "small":
        sentence = (
            f"The {what}s are even: each is within {100 * RATE_MARGIN:.0f} percentage points "
            f"of {even:.1%}."
        )
    else:
        name, best = max(rates.items(), key=lambda item: item[1].value)
        sentence = (
            f"{what.capitalize()}s undecided until about {found.games_needed:,} games: {name} wins "
            f"{best.value:.0%} ({100 * best.low:.0f} to {best.high:.0%})."
        )
    return Fairness(found, rates, even, sentence)
