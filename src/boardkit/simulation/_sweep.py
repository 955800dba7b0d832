"""Trying many settings of a game, to find those that best meet a target."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from boardkit import _limits
from boardkit._match.game import Game
from boardkit._plugins.registry import Registry
from boardkit.bots import Bot
from boardkit.simulation._errors import Interrupted, SimulationError
from boardkit.simulation._plan import Plan, make_plan
from boardkit.simulation._run import DEFAULT_GAMES, checked_limits, run
from boardkit.simulation._same_play import played_alike
from boardkit.simulation._statistics import ALPHA
from boardkit.simulation._study import _reporter
from boardkit.simulation._sweep_contest import Contest
from boardkit.simulation._sweep_results import Sweep, names_of, other_changes, verdict
from boardkit.simulation._sweep_settings import label_in, seats_for, settings_of
from boardkit.simulation._sweep_targets import Row, read_target
from boardkit.simulation._tally import cautions
from boardkit.simulation._verdicts import MAX_CUT_OFF


def sweep(
    game: Game,
    vary: Mapping[str, Iterable[object]],
    seats: Sequence[Bot | str] | None = None,
    games: int = DEFAULT_GAMES,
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

    def rows() -> tuple[Row, ...]:
        return tuple(
            Row(settings[which].values, status, contest.figure(which), contest.gauges[which].margin)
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


def _cautions(plans: Sequence[Plan], rows: Sequence[Row], cut_off: Sequence[Row]) -> Iterator[str]:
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
