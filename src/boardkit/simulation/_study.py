"""The two entry points, and the run that they share."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from boardkit._public.game import Game
from boardkit._public.registry import Registry
from boardkit._support import limits as _limits
from boardkit._support.errors import SetupError
from boardkit._support.text import quote
from boardkit.bots import Bot
from boardkit.simulation._csv import CsvWriter
from boardkit.simulation._errors import Interrupted, SimulationError
from boardkit.simulation._pairing import PairedTally
from boardkit.simulation._plan import Plan, make_plan
from boardkit.simulation._play import GameResult
from boardkit.simulation._results import Comparison, Simulation
from boardkit.simulation._run import NO_LIMIT, RunLimits, checked_limits, run
from boardkit.simulation._same_play import played_alike
from boardkit.simulation._statistics import ALPHA, ALPHA_AT_END, ALPHA_EARLY
from boardkit.simulation._tally import Tally

_Result = TypeVar("_Result", Simulation, Comparison)
_Found_co = TypeVar("_Found_co", covariant=True)


class _Tallies(Protocol[_Found_co]):
    @property
    def games(self) -> int: ...

    def add(self, index: int, outcomes: tuple[GameResult, ...]) -> None: ...

    def findings(self, alpha: float) -> list[str]: ...

    def result(self, asked: int | None, anytime: bool, alpha: float) -> _Found_co: ...


def simulate(
    game: Game,
    seats: Sequence[Bot | str] | None = None,
    games: int | None = None,
    *,
    seconds: float | None = None,
    seed: int | None = None,
    rotate: bool = False,
    same_luck: bool = False,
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
    :param games: how many to play. By default 1,000, or with ``seconds`` as many as fit.
    :param seconds: stop after this long. The intervals are then of a wider kind, which holds
        wherever a run stops.
    :param seed: by default one is drawn, and the results give it.
    :param rotate: move the bots one seat clockwise after each game.
    :param same_luck: draw chance so that different rules get the same tiles and dice where
        possible. The games are then not the plain matches of their seeds.
    :param max_moves: the length at which a game is cut off.
    :param jobs: how many processes play. 0 is one for each core.
    :param scheduler: play on a Dask cluster: its scheduler's address, or a ``Client``.
    :param csv: a file to write with a row for each game.
    :param progress: ``True`` shows a bar and the findings so far, if standard error is a
        terminal. A function is called after each game with the number finished.
    :param registry: where the bots' names are looked up. By default, among the installed plugins.
    """
    plan = make_plan((game,), seats, seed, rotate, max_moves, registry, same_luck)
    return _study(plan, Tally(plan), checked_limits(games, seconds), jobs, scheduler, csv, progress)


def compare(
    base: Game,
    variant: Game,
    seats: Sequence[Bot | str] | None = None,
    games: int | None = None,
    *,
    seconds: float | None = None,
    seed: int | None = None,
    rotate: bool = False,
    same_luck: bool = False,
    max_moves: int = _limits.MAX_MOVES,
    jobs: int = 1,
    scheduler: Any = None,
    csv: str | os.PathLike[str] | None = None,
    progress: bool | Callable[[int], object] = False,
    registry: Registry | None = None,
) -> Comparison:
    """Play two games on the same seeds, and say which differences are real.

    The bots play both in the same way, and one that can't is refused. The other arguments are as
    for :func:`simulate`.

    :param base: the game as it is.
    :param variant: the game loaded with the variants or options to try, for as many players.
    :param games: how many to play of each.
    """
    plan = make_plan((base, variant), seats, seed, rotate, max_moves, registry, same_luck)
    limits = checked_limits(games, seconds)
    (plan,) = played_alike([plan])
    return _study(plan, PairedTally(plan), limits, jobs, scheduler, csv, progress)


def _study(
    plan: Plan,
    tally: _Tallies[_Result],
    limits: RunLimits,
    jobs: int,
    scheduler: object,
    csv: object,
    progress: object,
) -> _Result:
    reporter = _reporter(progress, limits, lambda: tally.findings(_alpha(limits, anytime=True)))
    rows = None if csv is None else CsvWriter(plan, csv)

    def count(which: int, index: int, outcomes: tuple[GameResult, ...]) -> None:
        tally.add(index, outcomes)
        if rows:
            rows.add(index, outcomes)

    try:
        with contextlib.closing(rows) if rows else contextlib.nullcontext(), reporter as show:
            run([plan], count, limits, jobs, scheduler, tick=lambda: show(tally.games))
    except KeyboardInterrupt:
        raise Interrupted(_result(tally, limits)) from None
    except SimulationError as error:
        error.partial = _result(tally, limits)
        raise
    return _result(tally, limits)


def _result(tally: _Tallies[_Result], limits: RunLimits) -> _Result:
    # The narrower intervals need a number of games that was fixed beforehand.
    anytime = limits.seconds is not None or tally.games < limits.games
    asked = None if limits.games == NO_LIMIT else limits.games
    return tally.result(asked, anytime, _alpha(limits, anytime))


def _alpha(limits: RunLimits, anytime: bool) -> float:
    """The chance of a false alarm that verdicts may take. It is the same whether anyone watches."""
    if limits.seconds is not None:  # a timed run uses one method throughout
        return ALPHA
    return ALPHA_EARLY if anytime else ALPHA_AT_END


def _reporter(
    progress: object, limits: RunLimits, findings: Callable[[], list[str]]
) -> contextlib.AbstractContextManager[Callable[[int], object]]:
    if progress is True:
        from boardkit.simulation._live import live  # Rich is slow to import

        return live(limits, findings)
    if callable(progress):
        return contextlib.nullcontext(_once_a_game(progress))
    if progress:
        raise SetupError(f"progress must be True, False or a function, not {quote(progress)}.")
    return contextlib.nullcontext(lambda finished: None)


def _once_a_game(progress: Callable[[int], object]) -> Callable[[int], None]:
    """A run also reports while it waits, which the caller's function isn't told."""
    told = 0

    def tell(finished: int) -> None:
        nonlocal told
        while told < finished:
            told += 1
            progress(told)

    return tell
