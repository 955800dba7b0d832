"""Trying many settings of a game, to find those that best meet a target."""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from boardkit._public.game import Game
from boardkit._public.registry import Registry
from boardkit._support import limits as _limits
from boardkit.bots import Bot
from boardkit.simulation._errors import Interrupted, SimulationError
from boardkit.simulation._plan import Plan, make_plan
from boardkit.simulation._play import GameResult, parts_in_a_win
from boardkit.simulation._run import checked_limits, run
from boardkit.simulation._same_play import played_alike
from boardkit.simulation._statistics import ALPHA, Estimate, Sample
from boardkit.simulation._study import _reporter
from boardkit.simulation._sweep_plan import (
    Status,
    SweepRow,
    Target,
    distance_from,
    label_in,
    read_target,
    seats_for,
    settings_of,
)
from boardkit.simulation._sweep_results import Sweep, names_of, other_changes, verdict
from boardkit.simulation._tally import Tally, cautions
from boardkit.simulation._verdicts import MAX_CUT_OFF, RATE_MARGIN, fairness, margin_of

# Measuring a sweep's target in one setting's games.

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

    def add(self, outcomes: tuple[GameResult, ...]) -> None:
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


# Deciding which of a sweep's settings get more games.
#
# Settings play in rounds. After each, a setting drops out if its interval shows it to be further
# from the target than another. The intervals share one 5% chance of error between all settings and
# all rounds, so the best setting stays in at least 19 sweeps of 20. This is "successive
# elimination" (Even-Dar, Mannor and Mansour, 2006).
#
# A setting whose games are often cut off takes no part in that. It plays on only while that may be
# bad luck.

_FIRST_ROUND = 30  # games, so that even a hopeless setting has figures worth showing
_GROWTH = 1.2


class Contest:
    def __init__(self, plans: Sequence[Plan], target: Target, most: int) -> None:
        self.gauges = [Gauge(plan, target) for plan in plans]
        self.games = 0
        self.is_over = False
        self._target, self._most = target, most
        self._alpha = ALPHA / len(plans)
        self._open = list(range(len(plans)))  # the settings that play in this round
        self._beaten_by: dict[int, int] = {}
        self._quota = min(_FIRST_ROUND, most)  # the games that each has when this round ends
        self._missing = self._quota * len(plans)
        # Workers play ahead. Their games wait for their round, so a seed gives one result anywhere.
        self._early: list[deque[tuple[GameResult, ...]]] = [deque() for _ in plans]

    def choose(self, sent: Sequence[int]) -> int | None:
        if self.is_over:
            return None
        which = min(self._open, key=sent.__getitem__)
        return which if sent[which] < self._most else None

    def count(self, which: int, index: int, outcomes: tuple[GameResult, ...]) -> None:
        if self.is_over:
            return
        self._early[which].append(outcomes)  # even if it has dropped out, since it may come back
        if which in self._open:
            self._admit(which)
        while not self._missing and not self.is_over:
            self._end_round()

    def _admit(self, which: int) -> None:
        gauge, early = self.gauges[which], self._early[which]
        while early and gauge.tally.games < self._quota:
            gauge.add(early.popleft())
            self.games += 1
            self._missing -= 1

    def _end_round(self) -> None:
        distances, self._beaten_by = self._standings()
        doubtful = [
            which
            for which, gauge in enumerate(self.gauges)
            if not gauge.is_measured and gauge.share_cut_off(self._alpha).low <= MAX_CUT_OFF
        ]
        self._open = sorted([*distances, *doubtful])
        is_at_limit = all(self.gauges[which].tally.games == self._most for which in self._open)
        if is_at_limit or (not doubtful and self._is_settled(distances)):
            self.is_over = True
            return
        self._quota = min(math.ceil(self._quota * _GROWTH), self._most)
        self._missing = sum(self._quota - self.gauges[which].tally.games for which in self._open)
        for which in self._open:
            self._admit(which)

    def _is_settled(self, distances: dict[int, Estimate]) -> bool:
        """The last setting plays on, until it is clear that it ends, and how near the target."""
        return len(distances) < 2 and all(
            max(high - value, value - low) <= self.gauges[which].margin
            and self.gauges[which].share_cut_off(self._alpha).high <= MAX_CUT_OFF
            for which, (value, low, high) in distances.items()
        )

    def figure(self, which: int) -> Estimate:
        return self.gauges[which].figure(self._alpha)

    def _standings(self) -> tuple[dict[int, Estimate], dict[int, int]]:
        """The distance from the target of each that may yet be the best, and who beat the rest."""
        # A setting comes back if the games of the one that beat it have since been cut off.
        beaten_by = {
            which: winner
            for which, winner in self._beaten_by.items()
            if self.gauges[winner].is_measured
        }
        distances = {
            which: self._target.distance(self.figure(which))
            for which, gauge in enumerate(self.gauges)
            if gauge.is_measured and which not in beaten_by
        }
        if distances:
            leader = min(distances, key=lambda which: distances[which].high)
            bar = distances[leader].high
            beaten_by |= {which: leader for which, each in distances.items() if each.low > bar}
        return {k: each for k, each in distances.items() if k not in beaten_by}, beaten_by

    def statuses(self) -> list[Status]:
        contenders, _ = self._standings()
        statuses: list[Status] = [
            "level" if which in contenders else "behind" if gauge.is_measured else "unmeasured"
            for which, gauge in enumerate(self.gauges)
        ]
        if contenders:
            statuses[min(contenders, key=lambda which: contenders[which].value)] = "best"
        return statuses


# The entry point


def sweep(
    game: Game,
    vary: Mapping[str, Iterable[object]],
    seats: Sequence[Bot | str] | None = None,
    games: int | None = None,
    *,
    target: str = "even",
    seconds: float | None = None,
    seed: int | None = None,
    rotate: bool = False,
    same_luck: bool = False,
    max_moves: int = _limits.MAX_MOVES,
    jobs: int = 1,
    scheduler: Any = None,
    progress: bool | Callable[[int], object] = False,
    registry: Registry | None = None,
) -> Sweep:
    """Play every combination of some options' values, and name those that best meet a target.

    The other arguments are as for :func:`simulate`.

    :param game: the game, loaded with the variants and options that stay fixed.
    :param vary: the values to try for each option, or for ``"players"``.
    :param seats: a bot for each seat or, if the players vary, a list of one bot for all.
    :param games: the most that one setting plays. By default 1,000, or with ``seconds`` no limit.
    :param target: ``"even"``, or such as ``"moves=60"``, ``"score=20"``, ``"ties=5%"`` or
        ``"wins=50%"``.
    :param seconds: stop after this long, for all the settings together.
    """
    aim, limits = read_target(target), checked_limits(games, seconds)
    settings = settings_of(game, vary)
    plans = []
    for each in settings:
        aim.check_fits(each.game)
        bots = seats_for(each, seats)
        plans.append(make_plan((each.game,), bots, seed, rotate, max_moves, registry, same_luck))
        seed = plans[0].seed  # if it was drawn, the others share it
    plans = played_alike(plans)
    contest = Contest(plans, aim, limits.games)

    def rows() -> tuple[SweepRow, ...]:
        return tuple(
            SweepRow(
                settings[which].values, status, contest.figure(which), contest.gauges[which].margin
            )
            for which, status in enumerate(contest.statuses())
        )

    def result(stopped: bool) -> Sweep:
        found = rows()
        points = tuple(
            gauge.tally.result(None, anytime=True, alpha=ALPHA) for gauge in contest.gauges
        )
        cut_off = [row for row, point in zip(found, points, strict=True) if point.cut_off]
        notes = [*verdict(found, aim), *other_changes(found, points, aim)]
        notes += _cautions(plans, found, cut_off)
        notes += ["The sweep stopped early."] * stopped
        return Sweep(plans[0], aim, found, points, tuple(notes))

    # The bar counts the games of all settings, and expects each to play to the limit.
    in_all = limits._replace(games=min(limits.games * len(plans), _limits.NUMBER))
    try:
        with _reporter(progress, in_all, lambda: list(verdict(rows(), aim))) as show:
            count, choose = contest.count, contest.choose
            run(plans, count, limits, jobs, scheduler, choose, lambda: show(contest.games))
    except KeyboardInterrupt:
        raise Interrupted(result(stopped=True)) from None
    except SimulationError as error:
        if error.record:
            error.args = (f"With {label_in(error.record, settings[0].values)}: {error}",)
        error.partial = result(stopped=True)
        raise
    return result(stopped=False)


def _cautions(
    plans: Sequence[Plan], rows: Sequence[SweepRow], cut_off: Sequence[SweepRow]
) -> Iterator[str]:
    limit = f"{plans[0].max_moves:,} moves"
    if often := [row for row in cut_off if row.status == "unmeasured"]:
        yield (
            f"Not measured, since over {MAX_CUT_OFF:.0%} of the games were cut off at {limit}: "
            f"{names_of(often)}. If they are only long, raise --max-moves."
        )
    if seldom := [row for row in cut_off if row.status != "unmeasured"]:
        yield (
            f"A few games were cut off at {limit}, and left out of the figures, with "
            f"{names_of(seldom)}."
        )
    if len(set(plans[0].names)) > 1 and not plans[0].rotate:
        yield "Each bot kept its seat, so a seat's wins include its bot's skill."
    yield from cautions(plans[0], 0, None)
