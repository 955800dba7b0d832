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


def fairness(what: str, wins: Mapping[str, Sample], alpha: float, anytime: bool) -> Fairness:
    """Judge the rivals' wins. ``what`` they are is a seat, a team or a bot."""
    # Of two rivals, one's gain is the other's loss, so they make one test.
    alpha /= len(wins) if len(wins) > 2 else 1
    # Wilson's interval calls five wins out of five an edge, which is luck once in sixteen runs.
    anytime = anytime or min(sample.count for sample in wins.values()) <= 5
    rates = {name: sample.rate(alpha, anytime) for name, sample in wins.items()}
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
