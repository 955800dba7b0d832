"""The figures that a run measures, as plain data for the tables and the report to read."""

from __future__ import annotations

import math
from collections.abc import Mapping

import attrs

from boardkit.simulation._statistics import ALPHA, Estimate
from boardkit.simulation._verdicts import Finding, Verdict


@attrs.frozen
class Standing:
    """How a seat or a team did, or a bot in all the seats that it had."""

    name: str
    """``seat 0``, ``seats 0 and 2``, or the bot's name with its settings."""
    win_rate: Estimate
    """Its share of the wins. A shared win counts as an equal fraction for each winner."""
    sole_win_rate: Estimate
    """How often it won alone."""
    mean_score: Estimate
    """Its average final score."""
    scores: Mapping[float, int]
    """How many times it ended on each score."""
    points: Mapping[str, float]
    """Its average points from each scoring rule."""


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
    real: bool = False
    """Whether that is too far from an even share to be luck. Only pooled components are tested."""


@attrs.frozen(repr=False)
class Figures:
    """The fields of a :class:`Simulation`."""

    games: int
    """How many games were played."""
    cut_off: int
    """How many of them reached the move limit."""
    seats: tuple[Standing, ...]
    """How each seat did."""
    bots: tuple[Standing, ...]
    """How each bot did. Only with ``rotate`` is that free of any edge that its seat has."""
    teams: tuple[Standing, ...]
    """How each team did, as one player, in the games that it played. Empty without teams."""
    tie_rate: Estimate
    """How often a game between rivals had no single winner. A team counts as one."""
    mean_moves: Estimate
    """A game's average length in the players' moves."""
    lengths: Mapping[int, int]
    """How many games had each length."""
    lead_changes: Estimate
    """How many times in a game the best score passed from one seat, or team, to another."""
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
    fairness: Finding | None = None
    """Whether a seat or team has an edge.

    ``None`` if there are no rivals with equal bots, or if over 5% of the games were cut off.
    """
    anytime: bool = False
    """Whether the intervals are the wider kind that holds wherever a run stops."""
    ended_by: Mapping[str, int] = attrs.Factory(dict)
    """How many games each end condition ended."""
    pooled: tuple[Usage, ...] = ()
    """The same as :attr:`components`, with copies counted as one, such as ``P01+P06``."""


@attrs.frozen
class Difference:
    """One figure in the base game and in the variant. It prints as a sentence."""

    name: str
    """The figure, such as ``win rate of seat 0``."""
    is_rate: bool
    """Whether it is a share from 0 to 1."""
    base: float
    """Its value in the base game, over the seeds on which both games finished."""
    variant: float
    """Its value in the variant, over the same seeds."""
    change: Estimate
    """The variant's less the base game's. The interval is for this figure taken alone."""
    p_value: float
    """The result of its test, adjusted for the other figures and for the chances to stop."""
    margin: float = 0.0
    """The largest change that counts as too small to matter. 0 if too many games were cut off."""
    games_needed: int | None = None
    """If it is undecided, about how many games of each side in all would decide it."""

    @property
    def verdict(self) -> Verdict:
        """``real``, ``small`` if the change is within :attr:`margin`, or ``undecided``."""
        if self.real:
            return "real"
        return "small" if self.margin and self.games_needed is None else "undecided"

    @property
    def real(self) -> bool:
        """Whether the change is too large to be noise: :attr:`p_value` is below 0.05."""
        return self.p_value < ALPHA

    def __str__(self) -> str:
        name = self.name[0].upper() + self.name[1:]
        base, variant = (format_figure(each, self.is_rate) for each in (self.base, self.variant))
        if self.real:
            verb = "rises" if self.change.value > 0 else "falls"
            return f"{name} {verb} from {base} to {variant}."
        if self.verdict == "small":
            return f"{name} goes from {base} to {variant}: too small to matter."
        until = f" until about {self.games_needed:,} games" if self.games_needed else ""
        return f"{name} goes from {base} to {variant}: undecided{until}."


def format_figure(value: float, is_rate: bool, sign: str = "") -> str:
    """With the sign ``+`` it is a change, and a rate's change is in percentage points."""
    if not math.isfinite(value):
        return "?"
    if is_rate:
        return f"{100 * value:{sign}z.1f}{'' if sign else '%'}"
    return f"{value:{sign}z,.2f}"
