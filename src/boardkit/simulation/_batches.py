"""Handing out games in batches, and putting the results back in order."""

from __future__ import annotations

import pickle
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from boardkit import __version__
from boardkit._match.game import unpickled_game
from boardkit._text import printable
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import Outcome, outcomes_of
from boardkit.simulation._same_code import Fingerprint

Count = Callable[[int, int, tuple[Outcome, ...]], object]
Choose = Callable[[Sequence[int]], int | None]

_MAX_AHEAD = 6  # batches for each worker, beyond its queue, left uncounted. It bounds memory.
_WAIT_SECONDS = 0.1
_RESTART = "Install the same on every worker, and restart them, as with client.restart()."


class Batch(NamedTuple):
    which: int  # the plan's number
    indices: range
    outcomes: list[tuple[Outcome, ...]]
    failure: SimulationError | None  # why it stopped short, if it did
    seconds: float


class Workers(Protocol):
    batch_seconds: float  # how long a batch should take
    batch_games: int  # the most in one
    queue_seconds: float  # how much work each worker should have waiting, in a long run
    count: int

    def submit(self, which: int, indices: range) -> None: ...

    def collect(self, seconds: float) -> list[Batch]:
        """The batches that are done. It waits no longer than this for one."""


def packed(plan: Plan, checks_code: bool) -> bytes:
    """A plan for :func:`play_batch`. A forked worker needs no check: it has our very modules."""
    return pickle.dumps((plan.pickled(), Fingerprint.of(plan) if checks_code else None))


@lru_cache(maxsize=256)  # a sweep takes its plans in turn
def _unpacked(parcel: bytes, version: str) -> Plan:
    if version != __version__:
        raise SimulationError(
            f"A worker has boardkit {__version__}, and this is {version}. Install the same on both."
        )
    pickled, fingerprint = pickle.loads(parcel)
    unpickled_game.cache_clear()  # a game's module may have been reloaded since
    try:
        plan: Plan = pickle.loads(pickled)
    except Exception as error:
        _check_code(fingerprint)
        raise SimulationError(
            printable(
                f"A worker can't load the game or a bot: {type(error).__name__}: {error}. "
                "Install their packages on every worker, or give a variant as a file's path."
            )
        ) from None
    _check_code(fingerprint)
    if fingerprint and fingerprint.changed_components(plan):
        raise SimulationError(f"A worker has other components for {plan.games[0].name}. {_RESTART}")
    return plan


def _check_code(fingerprint: Fingerprint | None) -> None:
    if fingerprint and (module := fingerprint.changed_module()):
        raise SimulationError(
            f"A worker has another version of the module {module}, so it might play other games. "
            f"{_RESTART} If it was edited after this program imported it, restart this too."
        )


def play_batch(parcel: bytes, which: int, indices: range, version: str = __version__) -> Batch:
    """Play some of a plan's games, in a worker."""
    done = []
    failure = None
    start = time.perf_counter()
    try:
        plan = _unpacked(parcel, version)
        start = time.perf_counter()
        for index in indices:
            done.append(outcomes_of(plan, index))  # one by one, to keep those before a failure
    except SimulationError as error:
        failure = error
        failure.add_note(failure.traceback)  # its cause can't leave this process
    return Batch(which, indices, done, failure, time.perf_counter() - start)


class Dispatcher:
    """Counts each plan's games by index, however the batches were cut and whoever played them."""

    def __init__(self, workers: Workers, plans: Sequence[Plan], most: int, choose: Choose) -> None:
        self._workers = workers
        self._plans = plans
        self._most = most  # games, for each plan
        self._choose = choose
        self._sent = [0] * len(plans)
        self._counted = [0] * len(plans)
        self._sizes = [1] * len(plans)
        self._busy = 0
        self._finished: dict[tuple[int, int], Batch] = {}  # by plan and first index
        self._start = time.monotonic()

    def run(self, count: Count, seconds_left: Callable[[], float]) -> None:
        while True:
            left = seconds_left()
            self._hand_out(left)
            if not self._busy:
                return
            for batch in self._workers.collect(min(left, _WAIT_SECONDS)):
                self._busy -= 1
                self._finished[batch.which, batch.indices.start] = batch
                self._resize(batch, left)
                self._count(batch.which, count)

    def _hand_out(self, seconds_left: float) -> None:
        workers = self._workers
        # The queue is short at first, while little is known of where games are needed, and at the
        # end, when what is still in it is wasted.
        seconds = min(workers.queue_seconds, time.monotonic() - self._start, seconds_left / 2)
        queue = workers.count * max(2, int(seconds / workers.batch_seconds))
        most = queue + _MAX_AHEAD * workers.count
        while self._busy < queue and self._busy + len(self._finished) < most:
            which = self._choose(self._sent)
            if which is None:
                return
            # Small batches at the end, so that the workers finish together.
            start = self._sent[which]
            size = max(1, min(self._sizes[which], (self._most - start) // (2 * workers.count)))
            workers.submit(which, range(start, start + size))
            self._sent[which] += size
            self._busy += 1

    def _resize(self, batch: Batch, seconds_left: float) -> None:
        seconds = min(self._workers.batch_seconds, seconds_left / 8)
        fits = int(seconds * len(batch.indices) / max(batch.seconds, 1e-6))
        doubled = 2 * self._sizes[batch.which] or 1
        self._sizes[batch.which] = min(fits, doubled, self._workers.batch_games)

    def _count(self, which: int, count: Count) -> None:
        while batch := self._finished.pop((which, self._counted[which]), None):
            for index, outcomes in zip(batch.indices, batch.outcomes, strict=False):
                count(which, index, outcomes)
            if batch.failure:
                # Play the failed game again here: a worker's traceback lacks pickled code's file.
                if batch.failure.index is not None:
                    outcomes_of(self._plans[which], batch.failure.index)
                raise batch.failure
            self._counted[which] = batch.indices.stop
