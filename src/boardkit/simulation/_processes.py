"""Workers on this machine.

The standard pools won't do: one waits for ever on a killed worker, and the other can't be
stopped in the middle of a long game.
"""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import threading
from collections import deque
from multiprocessing.connection import wait
from typing import Any

from boardkit.simulation._batches import Batch, play_batch
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan

MOST_JOBS = 61 if os.name == "nt" else 256  # Windows waits on no more pipes than that


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, MOST_JOBS)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        plan = pipe.recv()
        while True:
            pipe.send(play_batch(plan, pipe.recv()))


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Processes:
    seconds = 0.1

    def __init__(self, plan: Plan, count: int) -> None:
        self.count = count
        self._plan = plan.pickled()
        self._processes: dict[Any, multiprocessing.Process] = {}
        self._waiting: dict[Any, deque[range]] = {}

    def start(self) -> None:
        for _ in range(self.count):
            try:
                ours, theirs = multiprocessing.Pipe()
                process = multiprocessing.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            except OSError as error:
                raise SimulationError(f"Can't start a worker: {error}. Use fewer jobs.") from None
            self._processes[ours], self._waiting[ours] = process, deque()
            theirs.close()  # so that the worker's death closes the pipe
        for pipe in self._processes:
            self._send(pipe, self._plan)

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()

    def _send(self, pipe: Any, message: object) -> None:
        with contextlib.suppress(OSError):  # a dead worker shows when its answer is read
            pipe.send(message)

    def submit(self, indices: range) -> None:
        pipe = min(self._waiting, key=lambda pipe: len(self._waiting[pipe]))
        self._waiting[pipe].append(indices)
        self._send(pipe, indices)

    def collect(self) -> list[Batch]:
        ready: list[Any] = []
        while not ready:
            ready = wait(self._waiting, 0.5)  # on Windows, Ctrl-C doesn't end a wait
        return [self._receive(pipe) for pipe in ready]

    def _receive(self, pipe: Any) -> Batch:
        try:
            batch: Batch = pipe.recv()
        except (EOFError, OSError):
            raise self._lost(pipe) from None
        self._waiting[pipe].popleft()
        return batch

    def _lost(self, pipe: Any) -> SimulationError:
        process, waiting = self._processes[pipe], self._waiting[pipe]
        process.join(5)
        games = f" at or soon after game {waiting[0].start}" if waiting else ""
        advice = "It may have been killed, or run out of memory. Try again with fewer jobs."
        if process.exitcode == 1 and multiprocessing.get_start_method() != "fork":
            advice = 'In a script, start the run under `if __name__ == "__main__":`.'
        return SimulationError(f"A worker died{games} (exit code {process.exitcode}). {advice}")
