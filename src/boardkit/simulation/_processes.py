"""Playing a run's batches in processes on this machine."""

from __future__ import annotations

import multiprocessing
import os
from collections import deque
from collections.abc import Sequence
from functools import partial
from multiprocessing.connection import wait

from boardkit._workers import MultiprocessingWorker, WorkerDied
from boardkit.simulation._batches import Batch, packed, play_batch
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan

MAX_JOBS = 61 if os.name == "nt" else 256  # Windows waits on no more pipes than that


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

    def start(self) -> None:
        try:
            for _ in range(self.count):
                self._unanswered[MultiprocessingWorker()] = deque()
        except OSError as error:
            raise SimulationError(f"Can't start a worker: {error}. Use fewer jobs.") from None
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
        return [self._receive(workers[pipe]) for pipe in wait(workers, seconds)]

    def _receive(self, worker: MultiprocessingWorker) -> Batch:
        try:
            batch: Batch = worker.receive()
        except WorkerDied:
            raise self._lost(worker) from None
        self._unanswered[worker].popleft()
        return batch

    def _lost(self, worker: MultiprocessingWorker) -> SimulationError:
        process, batches = worker.process, self._unanswered[worker]
        process.join(5)
        games = f" at or soon after game {batches[0].start}" if batches else ""
        advice = "It may have been killed, or run out of memory. Try again with fewer jobs."
        if process.exitcode == 1 and multiprocessing.get_start_method() != "fork":
            advice = 'In a script, start the run under `if __name__ == "__main__":`.'
        return SimulationError(f"A worker died{games} (exit code {process.exitcode}). {advice}")
