"""Whether the seats, the teams or the bots win equally often."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from boardkit._text import listing
from boardkit.simulation._statistics import Estimate, Sample
from boardkit.simulation._verdicts import RATE_MARGIN, Finding, finding, gap, misses_zero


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
