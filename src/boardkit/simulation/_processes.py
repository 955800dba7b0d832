"""Playing a run's batches in processes on this machine."""

from __future__ import annotations

import errno
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Sequence
from functools import partial
from multiprocessing.connection import wait

from boardkit._workers import MultiprocessingWorker, WorkerDied
from boardkit.simulation._batches import Batch, packed, play_batch
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan

MAX_JOBS = 61 if os.name == "nt" else 256  # Windows waits on no more pipes than that
_SHORTAGES = errno.EMFILE, errno.ENFILE, errno.EAGAIN, errno.ENOMEM
_NEEDS_GUARD = (
    "A worker died as it started. Each one imports the main script, so that must be a file, and "
    'start the run under `if __name__ == "__main__":`. Or play in this process, with one job.'
)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, MAX_JOBS)


def _play_batch(parcels: list[bytes], wanted: tuple[int, range]) -> Batch:
    return play_batch(parcels[wanted[0]], *wanted)


class Processes:
    batch_seconds = 0.1
    batch_games = 250
    queue_seconds = 0.0

    def __init__(self, plans: Sequence[Plan], count: int) -> None:
        self.count = count
        method = multiprocessing.get_start_method(allow_none=True)
        is_forked = (method or multiprocessing.get_all_start_methods()[0]) == "fork"
        self._parcels = [packed(plan, checks_code=not is_forked) for plan in plans]
        self._unanswered: dict[MultiprocessingWorker, deque[range]] = {}
        self._started: set[MultiprocessingWorker] = set()

    def start(self) -> None:
        try:
            for _ in range(self.count):
                self._unanswered[MultiprocessingWorker()] = deque()
        except (ConnectionError, EOFError):  # the fork server died while it imported the script
            raise SimulationError(_NEEDS_GUARD) from None
        except OSError as error:
            advice = "Use fewer jobs" if error.errno in _SHORTAGES else "Play with one job"
            raise SimulationError(f"Can't start a worker: {error}. {advice}.") from None
        for worker in self._unanswered:
            worker.send(partial(_play_batch, self._parcels))

    def close(self) -> None:
        for worker in self._unanswered:
            worker.stop()

    def submit(self, which: int, indices: range) -> None:
        worker = min(self._unanswered, key=lambda worker: len(self._unanswered[worker]))
        self._unanswered[worker].append(indices)
        worker.send((which, indices))

    def collect(self, seconds: float) -> list[Batch]:
        workers = {worker.pipe: worker for worker in self._unanswered}
        received = [self._receive(workers[pipe]) for pipe in wait(workers, seconds)]
        return [batch for batch in received if batch]

    def _receive(self, worker: MultiprocessingWorker) -> Batch | None:
        try:
            batch: Batch | None = worker.receive()
        except WorkerDied:
            raise self._lost(worker) from None
        if batch is None:
            self._started.add(worker)
        else:
            self._unanswered[worker].popleft()
        return batch

    def _lost(self, worker: MultiprocessingWorker) -> SimulationError:
        process, batches = worker.process, self._unanswered[worker]
        process.join(5)
        was_killed = os.name != "nt" and process.exitcode == -signal.SIGKILL
        if worker not in self._started and not was_killed:
            return SimulationError(_NEEDS_GUARD)
        games = f" at or soon after game {batches[0].start}" if batches else ""
        advice = "A bot or a rule may have ended or crashed Python. Look for it with one job."
        if was_killed:
            advice = "It was killed, perhaps for lack of memory. Try again with fewer jobs."
        return SimulationError(f"A worker died{games} (exit code {process.exitcode}). {advice}")
