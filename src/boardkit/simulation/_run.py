"""Playing the games of one or more plans, until there are enough or the time is up."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import Any, NamedTuple

from boardkit import _limits
from boardkit._arguments import checked_int
from boardkit._errors import SetupError
from boardkit._text import quote
from boardkit.simulation._batches import in_order
from boardkit.simulation._interrupts import interrupt_guard
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import Outcome, outcomes
from boardkit.simulation._processes import MAX_JOBS, Processes, cores

DEFAULT_GAMES = 1000
NO_LIMIT = _limits.NUMBER
_MAX_SECONDS = 10**7

Choose = Callable[[Sequence[int]], int | None]


class Limits(NamedTuple):
    games: int  # for each plan
    seconds: float | None


def checked_limits(games: object, seconds: object) -> Limits:
    """A time budget lifts the default number of games."""
    if games is None:
        games = DEFAULT_GAMES if seconds is None else NO_LIMIT
    count = checked_int("games", games, 1)
    if seconds is None:
        return Limits(count, None)
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if not is_number or not 0 < seconds <= _MAX_SECONDS:  # type: ignore[operator]
        raise SetupError(
            f"seconds must be a number above 0, up to {_MAX_SECONDS:,}, not {quote(seconds)}."
        )
    return Limits(count, float(seconds))  # type: ignore[arg-type]


def run(
    plans: Sequence[Plan],
    count: Callable[[int, int, tuple[Outcome, ...]], object],
    limits: Limits,
    jobs: int = 1,
    scheduler: object = None,
    choose: Choose | None = None,
    tick: Callable[[], object] | None = None,
) -> None:
    """Play games and hand each to ``count``, with its plan's number and its index.

    Each plan's games are counted in order, and Ctrl-C never cuts ``count`` short. ``choose`` is
    given the games handed out to each plan, and says which gets more, if any. ``tick`` is called
    after each game.
    """
    deadline = time.monotonic() + (limits.seconds or math.inf)
    workers = _workers(plans[0], limits.games, checked_int("jobs", jobs, 0, MAX_JOBS), scheduler)
    with interrupt_guard() as uninterrupted, contextlib.ExitStack() as stack:
        played = _here(plans, limits.games, choose)
        if workers and len(plans) == 1 and not choose:
            stack.callback(workers.close)
            with uninterrupted:
                workers.start()
            played = ((0, *each) for each in enumerate(in_order(workers, plans[0], limits.games)))
        for which, index, outcome in played:
            with uninterrupted:
                count(which, index, outcome)
            if tick:
                tick()
            if time.monotonic() >= deadline:
                break


def _here(
    plans: Sequence[Plan], games: int, choose: Choose | None
) -> Iterator[tuple[int, int, tuple[Outcome, ...]]]:
    sent = [0] * len(plans)
    while True:
        which = choose(sent) if choose else sent.index(min(sent))
        if which is None or (index := sent[which]) >= games:
            return
        sent[which] += 1
        yield which, index, next(outcomes(plans[which], range(index, index + 1)))


def _workers(plan: Plan, games: int, jobs: int, scheduler: object) -> Any:
    if scheduler is None:
        count = min(jobs or cores(), games)
        return Processes(plan, count) if count > 1 else None
    if jobs != 1:
        raise SetupError("Give jobs or a scheduler, not both: a cluster has its own workers.")
    from boardkit.simulation._cluster import Cluster

    return Cluster(plan, scheduler)
