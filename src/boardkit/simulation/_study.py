"""The two entry points, and the run that they share."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from boardkit import _limits
from boardkit._arguments import checked_int
from boardkit._errors import SetupError
from boardkit._match.game import Game
from boardkit._plugins.registry import Registry
from boardkit._text import quote
from boardkit.bots import Bot
from boardkit.simulation._batches import in_order
from boardkit.simulation._csv import CsvWriter
from boardkit.simulation._errors import Interrupted, SimulationError
from boardkit.simulation._interrupts import interrupt_guard
from boardkit.simulation._pairing import PairedTally
from boardkit.simulation._plan import Plan, make_plan
from boardkit.simulation._play import outcomes
from boardkit.simulation._processes import MAX_JOBS, Processes, cores
from boardkit.simulation._results import Comparison, Simulation
from boardkit.simulation._tally import Tally


def simulate(
    game: Game,
    seats: Sequence[Bot | str] | None = None,
    games: int = 1000,
    *,
    seed: int | None = None,
    rotate: bool = False,
    max_moves: int = _limits.MAX_MOVES,
    jobs: int = 1,
    scheduler: Any = None,
    csv: str | os.PathLike[str] | None = None,
    progress: bool | Callable[[int], object] = False,
    registry: Registry | None = None,
) -> Simulation:
    """Let bots play many games, and add up what happened.

    Game ``i`` depends only on the seed and ``i``, so the results are the same wherever it runs.
    A run that stops early raises :class:`SimulationError` or :class:`Interrupted`.

    :param seats: a bot, or a bot's name with any settings, for each seat. By default,
        ``random`` in all. Each game is played by fresh copies of them.
    :param games: how many to play.
    :param seed: by default one is drawn, and the results give it.
    :param rotate: move the bots one seat clockwise after each game.
    :param max_moves: the length at which a game is cut off.
    :param jobs: how many processes play. 0 is one for each core.
    :param scheduler: play on a Dask cluster: its scheduler's address, or a ``Client``.
    :param csv: a file to write with a row for each game.
    :param progress: ``True`` draws a bar on standard error. A function is called after each game
        with the number finished.
    :param registry: where the bots' names are looked up. By default, among the installed plugins.
    """
    plan = make_plan((game,), seats, seed, rotate, max_moves, registry)
    _run(plan, tally := Tally(plan), games, jobs, scheduler, csv, progress)
    return tally.result(games)


def compare(
    base: Game,
    variant: Game,
    seats: Sequence[Bot | str] | None = None,
    games: int = 1000,
    *,
    seed: int | None = None,
    rotate: bool = False,
    max_moves: int = _limits.MAX_MOVES,
    jobs: int = 1,
    scheduler: Any = None,
    csv: str | os.PathLike[str] | None = None,
    progress: bool | Callable[[int], object] = False,
    registry: Registry | None = None,
) -> Comparison:
    """Play two games on the same seeds, and tell the real differences from the noise.

    The other arguments are as for :func:`simulate`.

    :param base: the game as it is.
    :param variant: the game loaded with the variants or options to try, for as many players.
    :param games: how many to play of each.
    """
    plan = make_plan((base, variant), seats, seed, rotate, max_moves, registry)
    _run(plan, tally := PairedTally(plan), games, jobs, scheduler, csv, progress)
    return tally.result(games)


def _run(
    plan: Plan,
    tally: Tally | PairedTally,
    games: int,
    jobs: int,
    scheduler: object,
    csv: object,
    progress: bool | Callable[[int], object],
) -> None:
    games = checked_int("games", games, 1)
    workers = _workers(plan, games, checked_int("jobs", jobs, 0, MAX_JOBS), scheduler)
    rows = None if csv is None else CsvWriter(plan, csv)
    try:
        with interrupt_guard() as uninterrupted, contextlib.ExitStack() as stack:
            if rows:
                stack.callback(rows.close)
            if workers:
                stack.callback(workers.close)
                with uninterrupted:
                    workers.start()
            show = stack.enter_context(_progress_reporter(progress, games))
            played = in_order(workers, plan, games) if workers else outcomes(plan, range(games))
            for index, outcome in enumerate(played):
                with uninterrupted:
                    tally.add(index, outcome)
                    if rows:
                        rows.add(index, outcome)
                show(index + 1)
    except KeyboardInterrupt:
        raise Interrupted(tally.result(games)) from None
    except SimulationError as error:
        error.partial = tally.result(games)
        raise


def _workers(plan: Plan, games: int, jobs: int, scheduler: object) -> Any:
    if scheduler is None:
        count = min(jobs or cores(), games)
        return Processes(plan, count) if count > 1 else None
    if jobs != 1:
        raise SetupError("Give jobs or a scheduler, not both: a cluster has its own workers.")
    from boardkit.simulation._cluster import Cluster

    return Cluster(plan, scheduler)


@contextlib.contextmanager
def _progress_reporter(progress: object, games: int) -> Iterator[Callable[[int], object]]:
    if progress is True:
        from boardkit.simulation._terminal import progress_bar

        with progress_bar(games) as show:
            yield show
    elif callable(progress):
        yield progress
    elif progress:
        raise SetupError(f"progress must be True, False or a function, not {quote(progress)}.")
    else:
        yield lambda finished: None
