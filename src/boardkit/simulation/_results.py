"""What a simulation or a comparison found."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import attrs

from boardkit._public.game import Game
from boardkit._public.match import Match
from boardkit._support.arguments import checked_int
from boardkit.simulation._figures import Difference, Figures, Standing, Usage
from boardkit.simulation._plan import Plan
from boardkit.simulation._statistics import Estimate
from boardkit.simulation._summary import Summary, comparison_summary, simulation_summary

FORMAT = 1


def finite_or_none(value: float) -> float | None:
    """JSON has no NaN or infinity."""
    return value if math.isfinite(value) else None


def with_intervals(**estimates: Estimate) -> dict[str, Any]:
    """Two JSON keys for each estimate: ``NAME`` and ``NAME_interval``."""
    keys: dict[str, Any] = {}
    for name, (value, low, high) in estimates.items():
        keys[name], keys[f"{name}_interval"] = (
            finite_or_none(value),
            [finite_or_none(low), finite_or_none(high)],
        )
    return keys


def _standing_json(standing: Standing) -> dict[str, Any]:
    return {
        "name": standing.name,
        **with_intervals(win_rate=standing.win_rate, sole_win_rate=standing.sole_win_rate),
        **with_intervals(mean_score=standing.mean_score),
        "scores": [list(pair) for pair in standing.scores.items()],
        "points": {rule: finite_or_none(points) for rule, points in standing.points.items()},
    }


def _usage_json(usage: Usage) -> dict[str, Any]:
    counts = attrs.asdict(usage, filter=attrs.filters.exclude("win_rate"))
    return {**counts, **with_intervals(win_rate=usage.win_rate)}


def _difference_json(difference: Difference) -> dict[str, Any]:
    return {
        "name": difference.name,
        "is_rate": difference.is_rate,
        "base": finite_or_none(difference.base),
        "variant": finite_or_none(difference.variant),
        **with_intervals(change=difference.change),
        "p_value": difference.p_value,
        "real": difference.real,
        "verdict": difference.verdict,
        "margin": difference.margin,
        "games_needed": difference.games_needed,
    }


class Printable:
    """Prints as its summary's tables: in colour through Rich, or as plain text."""

    __slots__ = ()

    def _summary(self) -> Summary:
        raise NotImplementedError

    def __rich__(self) -> Any:
        from boardkit.simulation._terminal import TerminalSummary  # Rich is slow to import

        return TerminalSummary(self._summary())

    def __str__(self) -> str:
        return str(self.__rich__())


@attrs.frozen(repr=False)
class Simulation(Figures, Printable):
    """The results of :func:`simulate` or :func:`study`. It prints as tables.

    Games that were cut off count in :attr:`games` and :attr:`cut_off`, and in nothing else.
    """

    _plan: Plan = attrs.field(eq=False, kw_only=True)
    _play_again: Callable[[int], Match] = attrs.field(eq=False, kw_only=True)  # takes an index

    @property
    def game(self) -> Game:
        """The game that was played."""
        return self._plan.games[0]

    @property
    def seed(self) -> int:
        """The run's seed, whether given or drawn."""
        return self._plan.seed

    @property
    def repeatable(self) -> bool:
        """Whether the seed gives these games again.

        Not so for records, if a bot has a time budget, or if a rule draws its own random numbers.
        """
        plan = self._plan
        are_repeatable = all(bot.repeatable for bot in plan.bots)
        return are_repeatable and not plan.records and not plan.own_luck_problem

    @property
    def left_out(self) -> dict[str, str]:
        """From :func:`study`: each file that was not counted, and why."""
        return dict(self._plan.left_out)

    def replay(self, index: int) -> Match:
        """Play one of the run's games again, counted from 0, and return its match."""
        return self._play_again(checked_int("A game's index", index, 0, self.games - 1))

    def to_dict(self) -> dict[str, Any]:
        """The results, ready for JSON. Later releases only add keys."""
        game, plan = self.game, self._plan
        options = {k: list(v) if isinstance(v, tuple) else v for k, v in game.options.items()}
        return {
            "format": FORMAT,
            "game": game.name,
            "players": game.players,
            "variants": [variant.name for variant in game.variants],
            "options": options,
            "start": game.start,
            "lineup": list(plan.names),
            "rotate": plan.rotate,
            "same_luck": plan.same_luck,
            "seed": None if plan.records else str(plan.seed),
            "max_moves": plan.max_moves,
            "repeatable": self.repeatable,
            "games": self.games,
            "cut_off": self.cut_off,
            "ended_by": dict(self.ended_by),
            "notes": list(self.notes),
            "anytime": self.anytime,
            "fairness": self.fairness._asdict() if self.fairness else None,
            "seats": [_standing_json(standing) for standing in self.seats],
            "bots": [_standing_json(standing) for standing in self.bots],
            "teams": [_standing_json(standing) for standing in self.teams],
            **with_intervals(tie_rate=self.tie_rate, mean_moves=self.mean_moves),
            **with_intervals(lead_changes=self.lead_changes, real_choices=self.real_choices),
            "lengths": [list(pair) for pair in self.lengths.items()],
            "points": [
                {"rule": rule, **with_intervals(mean=mean)} for rule, mean in self.points.items()
            ],
            "actions": [_usage_json(usage) for usage in self.actions],
            "components": [_usage_json(usage) for usage in self.components],
            "pooled": [_usage_json(usage) for usage in self.pooled],
            "records": list(plan.records),
            "left_out": [{"file": file, "why": why} for file, why in plan.left_out],
        }

    def to_html(self) -> str:
        """The results as one self-contained page with plots. It needs ``boardkit[report]``."""
        from boardkit.simulation._report import simulation_page

        return simulation_page(self._plan, self)

    def _summary(self) -> Summary:
        return simulation_summary(self._plan, self)

    def __repr__(self) -> str:
        return f"<Simulation of {self.games} games of {self.game.name} with seed {self.seed}>"


@attrs.frozen(repr=False)
class Comparison(Printable):
    """The results of :func:`compare`. It prints as sentences and a table."""

    _plan: Plan = attrs.field(eq=False)
    base: Simulation
    """The base game's own results."""
    variant: Simulation
    """The variant's, on the same seeds."""
    differences: tuple[Difference, ...]
    """Every figure that was tested, real or not."""
    notes: tuple[str, ...]
    """In plain words, the verdict, and anything that weakens it."""

    @property
    def different(self) -> bool:
        """Whether any difference is real. With no true difference, 1 run in 20 at most says so."""
        return any(difference.real for difference in self.differences)

    def to_dict(self) -> dict[str, Any]:
        """The results, ready for JSON. Later releases only add keys."""
        return {
            "format": FORMAT,
            "games": self.base.games,
            "seed": str(self.base.seed),
            "same_luck": self._plan.same_luck,
            "anytime": self.base.anytime,
            "different": self.different,
            "notes": list(self.notes),
            "differences": [_difference_json(difference) for difference in self.differences],
            "base": self.base.to_dict(),
            "variant": self.variant.to_dict(),
        }

    def to_html(self) -> str:
        """The results as one self-contained page with plots. It needs ``boardkit[report]``."""
        from boardkit.simulation._report import comparison_page

        return comparison_page(self._plan, self._summary(), self.base, self.variant)

    def _summary(self) -> Summary:
        return comparison_summary(self._plan, self.base, self.differences, self.notes)

    def __repr__(self) -> str:
        real = sum(difference.real for difference in self.differences)
        return f"<Comparison of {self.base.games} games of {self.base.game.name}: {real} real>"
