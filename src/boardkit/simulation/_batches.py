"""Handing out games in batches, and putting the results back in order."""

from __future__ import annotations

import pickle
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Protocol

from boardkit import __version__
from boardkit._text import printable
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import Outcome, outcomes

_MAX_BATCH_SIZE = 250
_MAX_AHEAD = 8  # batches for each worker, past the oldest unfinished one. It bounds memory.


class Batch(NamedTuple):
    indices: range
    outcomes: list[tuple[Outcome, ...]]
    failure: SimulationError | None  # why it stopped short, if it did
    seconds: float


class Workers(Protocol):
    seconds: float  # how long a batch should take
    count: int

    def submit(self, indices: range) -> None: ...

    def collect(self) -> list[Batch]:
        """Wait until some batch is done."""


@lru_cache(maxsize=4)
def _unpickled_plan(plan: bytes, version: str) -> Plan:
    if version != __version__:
        raise SimulationError(
            f"A worker has boardkit {__version__}, and this is {version}. Install the same on both."
        )
    try:
        opened: Plan = pickle.loads(plan)
    except Exception as error:
        raise SimulationError(
            printable(
                f"A worker can't load the game or a bot: {type(error).__name__}: {error}. "
                "Install their packages on every worker, or give a variant as a file's path."
            )
        ) from None
    return opened


def play_batch(plan: bytes, indices: range, version: str = __version__) -> Batch:
    """Play some of a run's games, in a worker."""
    done = []
    failure = None
    start = time.perf_counter()
    try:
        for outcome in outcomes(_unpickled_plan(plan, version), indices):
            done.append(outcome)  # one by one, to keep those before a failure
    except SimulationError as error:
        failure = error
        failure.add_note(failure.traceback)  # its cause can't leave this process
    return Batch(indices, done, failure, time.perf_counter() - start)


def in_order(workers: Workers, plan: Plan, games: int) -> Iterator[tuple[Outcome, ...]]:
    """Each game's outcomes by index, however the batches were cut and whoever played them."""
    finished: dict[int, Batch] = {}
    sent = yielded = busy = 0
    size = 1
    while yielded < games:
        count = workers.count
        while sent < games and busy < 2 * count and busy + len(finished) < _MAX_AHEAD * count:
            # Small batches at the end, so that the workers finish together.
            stop = sent + max(1, min(size, (games - sent) // (2 * count)))
            workers.submit(range(sent, stop))
            sent, busy = stop, busy + 1
        if yielded in finished:
            batch = finished.pop(yielded)
            yield from batch.outcomes
            if batch.failure:
                # Play the failed game again here: a worker's traceback lacks pickled code's file.
                if (index := batch.failure.index) is not None:
                    next(outcomes(plan, range(index, index + 1)))
                raise batch.failure
            yielded = batch.indices.stop
            continue
        for batch in workers.collect():
            finished[batch.indices.start] = batch
            busy -= 1
            fits = int(workers.seconds * len(batch.indices) / max(batch.seconds, 1e-6))
            size = min(fits, 2 * size or 1, _MAX_BATCH_SIZE)
