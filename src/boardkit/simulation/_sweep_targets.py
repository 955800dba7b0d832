"""What a sweep aims at, and how a setting stands against it."""

from __future__ import annotations

import math
from typing import Any, Literal, NamedTuple

from boardkit._errors import SetupError
from boardkit._match.game import Game
from boardkit._text import fold, quote
from boardkit.simulation._statistics import Estimate

# For each kind of target: the heading of the figure that it measures, and the aim in words.
_KINDS = {
    "even": ("Seat gap", "even seats"),
    "moves": ("Moves", "a length of {} moves"),
    "score": ("Score", "a mean score of {}"),
    "ties": ("Ties", "ties in {} of games"),
    "wins": ("Seat 0 wins", "seat 0 winning {} of games"),
}
_RATES = "even", "ties", "wins"

Status = Literal["best", "level", "behind", "unmeasured"]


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
        return distance_from(figure, self.value)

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


def distance_from(estimate: Estimate, origin: float) -> Estimate:
    """How far an estimate is from some origin, on either side."""
    value, low, high = (each - origin for each in estimate)
    return Estimate(abs(value), max(low, -high, 0.0), max(high, -low))


class Row(NamedTuple):
    """How one setting stands."""

    setting: dict[str, Any]
    status: Status
    figure: Estimate
    margin: float
