"""Making a few long calls, such as trainings, in several processes."""

from __future__ import annotations

import contextlib
import pickle
from collections import deque
from collections.abc import Callable, Sequence
from multiprocessing.connection import wait
from typing import TypeVar

from boardkit._support.errors import BoardkitError
from boardkit._support.workers import MultiprocessingWorker, WorkerDied
from boardkit.simulation._batches import process_count
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import pickled_for_workers

T = TypeVar("T")


def results_of(
    calls: Sequence[Callable[[], T]], jobs: int, tick: Callable[[float], object]
) -> list[T]:
    """Make each call, in so many processes. ``tick`` is told what share of them is done."""
    count = process_count(jobs, len(calls))
    results: dict[int, T] = {}
    if count <= 1:
        for index, call in enumerate(calls):
            results[index] = call()
            tick(len(results) / len(calls))
        return list(results.values())
    waiting = deque(enumerate(pickled_for_workers(call) for call in calls))
    busy: dict[MultiprocessingWorker, int] = {}
    with contextlib.ExitStack() as stack:
        idle = []
        for _ in range(count):
            idle.append(MultiprocessingWorker())
            stack.callback(idle[-1].stop)
        try:
            for worker in idle:
                worker.receive()  # its greeting
                worker.send(_result_or_error)
            while waiting or busy:
                while waiting and idle:
                    worker = idle.pop()
                    busy[worker], parcel = waiting.popleft()
                    worker.send(parcel)
                ready = wait([worker.pipe for worker in busy])
                for worker in [each for each in busy if each.pipe in ready]:
                    if isinstance(result := worker.receive(), BoardkitError):
                        raise result
                    results[busy.pop(worker)] = result
                    idle.append(worker)
                tick(len(results) / len(calls))
        except WorkerDied:
            raise SimulationError("A worker died. Try again with one job, to see why.") from None
    return [results[index] for index in range(len(calls))]


def _result_or_error(call: bytes) -> object:
    try:
        return pickle.loads(call)()
    except BoardkitError as error:
        return error
