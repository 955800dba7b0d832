"""Playing the games of one or more plans, here or on workers, until there are enough."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, NamedTuple

from boardkit._support import limits as _limits
from boardkit._support.arguments import checked_int
from boardkit._support.errors import SetupError
from boardkit._support.text import quote
from boardkit.simulation._batches import (
    MAX_JOBS,
    Choose,
    Count,
    Dispatcher,
    Processes,
    interrupt_guard,
    process_count,
)
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import GameResult, outcomes_of

_DEFAULT_GAMES = 1000
NO_LIMIT = _limits.NUMBER
_MAX_SECONDS = 10**7
_TICK_SECONDS = 0.2


class RunLimits(NamedTuple):
    games: int  # for each plan
    seconds: float | None = None


def checked_limits(games: object, seconds: object) -> RunLimits:
    """A time budget lifts the default number of games."""
    if games is None:
        games = _DEFAULT_GAMES if seconds is None else NO_LIMIT
    count = checked_int("games", games, 1)
    if seconds is None:
        return RunLimits(count, None)
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if not is_number or not 0 < seconds <= _MAX_SECONDS:  # type: ignore[operator]
        raise SetupError(
            f"seconds must be a number above 0, up to {_MAX_SECONDS:,}, not {quote(seconds)}."
        )
    return RunLimits(count, float(seconds))  # type: ignore[arg-type]


class _OutOfTime(BaseException):
    """Not an ``Exception``, so that it isn't taken for the failure of a game."""


class _Clock:
    def __init__(self, seconds: float | None, tick: Callable[[], object]) -> None:
        self._tick = tick
        self._ticked = time.monotonic()
        self._deadline = self._ticked + (seconds or math.inf)

    def seconds_left(self) -> float:
        """Call it while waiting. It ticks now and then, and ends the run when time is up."""
        now = time.monotonic()
        if now >= self._deadline:
            raise _OutOfTime
        if now - self._ticked > _TICK_SECONDS:
            self._ticked = now
            self._tick()
        return self._deadline - now


def run(
    plans: Sequence[Plan],
    count: Count,
    limits: RunLimits,
    jobs: int = 1,
    scheduler: object = None,
    choose: Choose | None = None,
    tick: Callable[[], object] | None = None,
) -> None:
    """Play until time is up, or no more games are wanted.

    Each plan's games are counted in order from 0, and never past one that is unfinished: that
    would favour short games. Ctrl-C and SIGTERM raise ``KeyboardInterrupt``.

    :param count: takes the plan's number, the game's index and its outcomes. It is never cut short.
    :param choose: given how many games each plan has had handed out, the number of the plan that
        gets the next few, or ``None`` for no more just now. By default, the one with fewest.
    :param tick: called after each game, and a few times a second meanwhile.
    """
    jobs = checked_int("jobs", jobs, 0, MAX_JOBS)
    workers = _workers(plans, limits.games * len(plans), jobs, scheduler)
    show = tick or (lambda: None)
    clock = _Clock(limits.seconds, show)

    def fewest(sent: Sequence[int]) -> int | None:
        least = min(sent)
        return sent.index(least) if least < limits.games else None

    with interrupt_guard() as uninterrupted, contextlib.suppress(_OutOfTime):

        def count_and_show(which: int, index: int, outcomes: tuple[GameResult, ...]) -> None:
            with uninterrupted:
                count(which, index, outcomes)
            show()

        if workers is None:
            _play_here(plans, count_and_show, choose or fewest, clock)
            return
        with contextlib.closing(workers):
            with uninterrupted:
                workers.start()
            dispatcher = Dispatcher(workers, plans, limits.games, choose or fewest)
            dispatcher.run(count_and_show, clock.seconds_left)


def _play_here(plans: Sequence[Plan], count: Count, choose: Choose, clock: _Clock) -> None:
    sent = [0] * len(plans)
    while (which := choose(sent)) is not None:
        clock.seconds_left()
        index = sent[which]
        sent[which] += 1
        count(which, index, outcomes_of(plans[which], index, clock.seconds_left))


def _workers(plans: Sequence[Plan], games: int, jobs: int, scheduler: object) -> Any:
    if scheduler is not None:
        if jobs != 1:
            raise SetupError("Give jobs or a scheduler, not both: a cluster has its own workers.")
        from boardkit.simulation._cluster import Cluster

        return Cluster(plans, scheduler)
    count = process_count(jobs, games)
    return Processes(plans, count) if count > 1 else None
