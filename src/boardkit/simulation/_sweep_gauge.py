"""Measuring a sweep's target in one setting's games."""

from __future__ import annotations

import math
from collections import Counter

from boardkit.simulation._fairness import fairness
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import Outcome, parts_in_a_win
from boardkit.simulation._statistics import Estimate, Sample
from boardkit.simulation._sweep_targets import Target, distance_from
from boardkit.simulation._tally import Tally
from boardkit.simulation._verdicts import RATE_MARGIN, margin_of

_Seats = tuple[int, ...]


class Gauge:
    """Counts one setting's games, and measures the target's figure in them."""

    def __init__(self, plan: Plan, target: Target) -> None:
        self.tally = Tally(plan)
        self._kind, self._is_rate = target.kind, target.is_rate
        self._players = len(plan.bots)
        self._endings: Counter[tuple[tuple[_Seats, ...], _Seats]] = Counter()  # teams and winners
        self._ties = Sample()
        self._first_seat = Sample(scale=parts_in_a_win(self._players))

    def add(self, outcomes: tuple[Outcome, ...]) -> None:
        self.tally.add(self.tally.games, outcomes)
        (game,) = outcomes
        if not game.cut_off:
            self._endings[game.teams, game.winners] += 1
            self._ties.add(game.is_tie)
            self._first_seat.add(game.team_win(0))

    @property
    def is_measured(self) -> bool:
        """Whether enough of its games have ended to speak for the setting."""
        return self.tally.games > 0 and not self.tally.is_often_cut_off

    def share_cut_off(self, alpha: float) -> Estimate:
        games, cut_off = self.tally.games, self.tally.cut_off
        return Sample([(1, cut_off), (0, games - cut_off)]).rate(alpha, anytime=True)

    @property
    def margin(self) -> float:
        """A distance that is too small to matter."""
        if self._is_rate:
            return RATE_MARGIN
        return margin_of(self.tally.lengths if self._kind == "moves" else self.tally.mean_score)

    def figure(self, alpha: float) -> Estimate:
        """With an interval that holds however the number of games was decided."""
        if self._kind == "moves":
            return self.tally.lengths.mean(0.0, alpha=alpha, anytime=True)
        if self._kind == "score":
            return self.tally.mean_score.mean(alpha=alpha, anytime=True)
        if self._kind != "even":
            return (self._ties if self._kind == "ties" else self._first_seat).rate(alpha, True)
        if not self._endings:
            return Estimate(math.nan, 0.0, 1.0)
        fair = fairness("seat", self._wins(), alpha, anytime=True)
        gaps = [distance_from(rate, fair.even) for rate in fair.rates.values()]
        return Estimate(*map(max, zip(*gaps, strict=True)))

    def _wins(self) -> dict[str, Sample]:
        """Each rival's wins: the teams' if they never change, or else the seats'.

        Unlike a simulation's fairness, this is measured for unlike bots too, to find a handicap.
        """
        rivals, *others = {teams for teams, _ in self._endings}
        if others or len(rivals) < 2:
            rivals = tuple((seat,) for seat in range(self._players))
        parts = parts_in_a_win(self._players)
        wins = {rival: Sample(scale=parts) for rival in rivals}
        for (_, winners), times in self._endings.items():
            won = [rival for rival in rivals if rival[0] in winners]
            for rival, sample in wins.items():
                sample.add(parts // len(won) if rival in won else 0, times)
        return {str(rival): sample for rival, sample in wins.items()}
