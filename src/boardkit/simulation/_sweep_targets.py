"""What a sweep aims at, and how far one setting's games are from it."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

from boardkit._errors import SetupError
from boardkit._match.game import Game
from boardkit._text import fold, quote
from boardkit.simulation._fairness import fairness
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import Outcome, parts_in_a_win
from boardkit.simulation._statistics import Estimate, Sample
from boardkit.simulation._tally import Tally
from boardkit.simulation._verdicts import RATE_MARGIN, margin_of

# For each kind of target: the heading of the figure that it measures, and the aim in words.
_KINDS = {
    "even": ("Seat gap", "even seats"),
    "moves": ("Moves", "a length of {} moves"),
    "score": ("Score", "a mean score of {}"),
    "ties": ("Ties", "ties in {} of games"),
    "wins": ("Seat 0 wins", "seat 0 winning {} of games"),
}
_RATES = "even", "ties", "wins"
_Seats = tuple[int, ...]


class Target(NamedTuple):
    kind: str
    value: float

    @property
    def is_rate(self) -> bool:
        return self.kind in _RATES

    @property
    def heading(self) -> str:
        return _KINDS[self.kind][0]

    @property
    def aim(self) -> str:
        number = f"{100 * self.value:g}%" if self.is_rate else f"{self.value:,g}"
        return _KINDS[self.kind][1].format(number)

    def distance(self, figure: Estimate) -> Estimate:
        return _size(figure, self.value)

    def check_fits(self, game: Game) -> None:
        if self.kind == "even" and (game.players == 1 or game.objective.is_cooperative):
            how = "with one player" if game.players == 1 else "as one team"
            raise SetupError(
                f"Played {how}, {game.name} has no rival seats to make even. "
                "Give another target, such as wins=50% or moves=60."
            )


def read_target(text: object) -> Target:
    kind, equals, number = map(fold, text.partition("=")) if isinstance(text, str) else [""] * 3
    if kind == "even" and not equals:
        return Target(kind, 0.0)
    try:
        value = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        value = math.nan
    fits = {"moves": value > 0 and "%" not in number, "score": "%" not in number}
    fits["ties"] = fits["wins"] = 0 <= value <= 1
    if not fits.get(kind) or not math.isfinite(value):
        raise SetupError(
            f"The target can't be {quote(text)}. Give even, a length such as moves=60, a mean such "
            "as score=20, or a rate from 0% to 100%, such as ties=5% or wins=50%."
        )
    return Target(kind, value)


def _size(estimate: Estimate, origin: float) -> Estimate:
    """How far an estimate is from some origin, on either side."""
    value, low, high = (each - origin for each in estimate)
    return Estimate(abs(value), max(low, -high, 0.0), max(high, -low))


class Gauge:
    """Counts one setting's games, and measures the target's figure in them."""

    def __init__(self, plan: Plan, target: Target) -> None:
        self.tally = Tally(plan)
        self._kind = target.kind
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
    def margin(self) -> float:
        """A distance that is too small to matter."""
        if self._kind in _RATES:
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
        gaps = [_size(rate, fair.even) for rate in fair.rates.values()]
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
