"""Handing out games in batches, to processes on this machine too, and ordering the results."""

from __future__ import annotations

import contextlib
import errno
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from multiprocessing.connection import wait
from typing import NamedTuple, Protocol

from boardkit import __version__
from boardkit._public.game import unpickled_game
from boardkit._support.arguments import checked_int
from boardkit._support.errors import SetupError
from boardkit._support.text import printable
from boardkit._support.workers import MultiprocessingWorker, WorkerDied
from boardkit.simulation._errors import SimulationError
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import GameResult, outcomes_of
from boardkit.simulation._same_code import Fingerprint

# Keeping Ctrl-C out of the middle of counting a game, and taking SIGTERM the same way.


class InterruptGuard:
    """Inside ``with guard:``, a first Ctrl-C waits for the end of the block."""

    def __init__(self) -> None:
        self._is_inside = self._pressed = self._was_terminated = False
        self._pid = os.getpid()

    def __enter__(self) -> None:
        self._is_inside = True

    def __exit__(self, *error: object) -> None:
        self._is_inside = False
        if self._pressed:
            self._pressed = False
            raise KeyboardInterrupt

    def on_ctrl_c(self, *signal: object) -> None:
        if self._pressed or not self._is_inside:
            raise KeyboardInterrupt
        self._pressed = True

    def on_sigterm(self, *signal: object) -> None:
        # It is often sent twice, and to the whole group. A forked worker leaves it to its parent.
        if not self._was_terminated and os.getpid() == self._pid:
            self._was_terminated = True
            self.on_ctrl_c()


@contextlib.contextmanager
def interrupt_guard() -> Iterator[InterruptGuard]:
    guard = InterruptGuard()
    is_main = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as stack:
        for number, default, handler in (
            (signal.SIGINT, signal.default_int_handler, guard.on_ctrl_c),
            (signal.SIGTERM, signal.SIG_DFL, guard.on_sigterm),
        ):
            if is_main and signal.getsignal(number) is default:  # or the application handles it
                signal.signal(number, handler)
                stack.callback(signal.signal, number, default)
        yield guard


# Handing out games in batches, and putting the results back in order.

Count = Callable[[int, int, tuple[GameResult, ...]], object]
Choose = Callable[[Sequence[int]], int | None]


_MAX_AHEAD = 6  # batches for each worker, beyond its queue, left uncounted. It bounds memory.
_WAIT_SECONDS = 0.1
_RESTART = "Install the same on every worker, and restart them, as with client.restart()."


class Batch(NamedTuple):
    which: int  # the plan's number
    indices: range
    outcomes: list[tuple[GameResult, ...]]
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


# Playing a run's batches in processes on this machine.

MAX_JOBS = 61 if os.name == "nt" else 256  # Windows waits on no more pipes than that
_SHORTAGES = errno.EMFILE, errno.ENFILE, errno.EAGAIN, errno.ENOMEM
_NEEDS_GUARD = (
    "A worker died as it started. Each one imports the main script, so that must be a file, and "
    'start the run under `if __name__ == "__main__":`. Or play in this process, with one job.'
)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, MAX_JOBS)


def process_count(jobs: int, most: int) -> int:
    """How many processes to start for ``jobs``, of which 0 means one for each core."""
    jobs = checked_int("jobs", jobs, 0, MAX_JOBS)
    may_start_processes = not multiprocessing.current_process().daemon
    count = min(jobs or (cores() if may_start_processes else 1), most)
    if count > 1 and not may_start_processes:
        raise SetupError(
            f"jobs={jobs} can't be used here: this process is itself a worker, as in a "
            "multiprocessing.Pool, and may not start others. Leave jobs out."
        )
    return count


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
