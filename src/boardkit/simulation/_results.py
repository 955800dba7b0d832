"""What a simulation found."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import attrs

from boardkit._arguments import checked_int
from boardkit._match.game import Game
from boardkit._match.match import Match
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import play
from boardkit.simulation._statistics import Estimate

FORMAT = 1


def finite(value: float) -> float | None:
    """JSON has no NaN or infinity."""
    return value if math.isfinite(value) else None


def flat(**estimates: Estimate) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for name, (value, low, high) in estimates.items():
        keys[name], keys[f"{name}_interval"] = finite(value), [finite(low), finite(high)]
    return keys


@attrs.frozen
class Standing:
    """How a seat did, or a bot in all the seats that it had."""

    name: str
    """``seat 0``, or the bot's name with its settings."""
    win_rate: Estimate
    """Its share of the wins. A shared win counts as an equal fraction for each winner."""
    sole_win_rate: Estimate
    """How often it won alone."""
    mean_score: Estimate
    """Its average final score."""
    scores: Mapping[int, int]
    """How many times it ended on each score."""
    points: Mapping[str, float]
    """Its average points from each scoring rule."""

    def _to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            **flat(win_rate=self.win_rate, sole_win_rate=self.sole_win_rate),
            **flat(mean_score=self.mean_score),
            "scores": [list(pair) for pair in self.scores.items()],
            "points": {rule: finite(points) for rule, points in self.points.items()},
        }


@attrs.frozen
class Usage:
    """How often an action was chosen, or a component with it, and how its choosers did."""

    action: str
    """The action's name."""
    component: str | None
    """A thing that the move names, or the tile that it lays. ``None`` for the action itself."""
    times: int
    """How many times it was chosen."""
    choosers: int
    """How many seats chose it, each counted once a game."""
    win_rate: Estimate
    """Those seats' share of the wins."""

    def _to_dict(self) -> dict[str, Any]:
        counts = attrs.asdict(self, filter=attrs.filters.exclude("win_rate"))
        return {**counts, **flat(win_rate=self.win_rate)}


@attrs.frozen(repr=False)
class Simulation:
    """The results of :func:`simulate`. It prints as tables.

    Games that were cut off count in :attr:`games` and :attr:`cut_off`, and in nothing else.
    """

    _plan: Plan = attrs.field(eq=False)
    games: int
    """How many games were played."""
    cut_off: int
    """How many of them reached the move limit."""
    seats: tuple[Standing, ...]
    """How each seat did."""
    bots: tuple[Standing, ...]
    """How each bot did. Only with ``rotate`` is that free of any edge that its seat has."""
    tie_rate: Estimate
    """How often a game of several players had no single winner."""
    mean_moves: Estimate
    """A game's average length in the players' moves."""
    lengths: Mapping[int, int]
    """How many games had each length."""
    lead_changes: Estimate
    """How many times in a game the highest score passed from one seat to another."""
    real_choices: Estimate
    """The share of a game's moves for which the seat had something else that it could do."""
    points: Mapping[str, Estimate]
    """A seat's average points from each scoring rule."""
    actions: tuple[Usage, ...]
    """How each action was used."""
    components: tuple[Usage, ...]
    """How each component was used, with each action that can name or lay it."""
    notes: tuple[str, ...]
    """In plain words, whether a seat has an edge, and anything that weakens the results."""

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
        """Whether the seed gives these games again. Not so if a bot has a time budget."""
        return all(bot.repeatable for bot in self._plan.bots)

    def replay(self, index: int) -> Match:
        """Play one of the run's games again, counted from 0, and return its match."""
        return play(self._plan, 0, checked_int("A game's index", index, 0, self.games - 1))[
            0
        ].copy()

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
            "lineup": list(plan.names),
            "rotate": plan.rotate,
            "seed": str(plan.seed),
            "max_moves": plan.max_moves,
            "repeatable": self.repeatable,
            "games": self.games,
            "cut_off": self.cut_off,
            "notes": list(self.notes),
            "seats": [standing._to_dict() for standing in self.seats],
            "bots": [standing._to_dict() for standing in self.bots],
            **flat(tie_rate=self.tie_rate, mean_moves=self.mean_moves),
            **flat(lead_changes=self.lead_changes, real_choices=self.real_choices),
            "lengths": [list(pair) for pair in self.lengths.items()],
            "points": [{"rule": rule, **flat(mean=mean)} for rule, mean in self.points.items()],
            "actions": [usage._to_dict() for usage in self.actions],
            "components": [usage._to_dict() for usage in self.components],
        }

    def to_html(self) -> str:
        """The results as one self-contained page with plots. It needs ``boardkit[report]``."""
        from boardkit.simulation._report import simulation_page

        return simulation_page(self)

    def __str__(self) -> str:
        from boardkit.simulation._terminal import as_text

        return as_text(self)

    def __repr__(self) -> str:
        return f"<Simulation of {self.games} games of {self.game.name} with seed {self.seed}>"
