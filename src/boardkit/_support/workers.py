"""Child processes that answer questions: a study's workers, and those in which web bots think.

The standard pools won't do. ``multiprocessing.Pool`` waits for ever on a killed worker, and
``ProcessPoolExecutor`` can't stop one that is busy, and leaves its children behind after a kill -9.

This file is also the program that a :class:`FreshWorker` runs, so it imports nothing of boardkit.
"""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from typing import IO, Any, Literal


class WorkerDied(Exception):
    """A worker ended before it answered."""


class _Worker:
    """Send it a function first. It answers each later message, in order, by calling that on it."""

    pipe: Any

    def send(self, message: object) -> None:
        with contextlib.suppress(OSError):  # a dead worker shows when its answer is read
            self.pipe.send(message)

    def receive(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerDied from None


class MultiprocessingWorker(_Worker):
    """Started by ``multiprocessing``. Where that forks, it is ready at once, with our modules.

    Before any answer it sends ``None``, to say that it has started.
    """

    def __init__(self) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self.process = multiprocessing.Process(target=_serve, args=(theirs, True), daemon=True)
        self.process.start()
        theirs.close()  # so that the worker's death closes the pipe

    def stop(self) -> None:
        self.process.kill()  # it may be in the middle of a long game
        self.process.join()
        self.pipe.close()


class FreshWorker(_Worker):
    """A new interpreter at low priority, for a server.

    Forking isn't safe beside a server's threads, and the other ways in which ``multiprocessing``
    starts a process would run the app's main script again. On Linux it ends with the thread that
    started it.
    """

    def __init__(self) -> None:
        program = [sys.executable, "-P", __file__]
        # In a session of its own, so that Ctrl-C can't reach it while it is still starting.
        self.process = subprocess.Popen(
            program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        assert self.process.stdout
        assert self.process.stdin
        self.pipe = _StreamPipe(self.process.stdout, self.process.stdin)
        self.send(sys.path)

    def ask(self, message: object, seconds: float) -> Any:
        """The answer to a message. A worker that takes too long is killed."""
        timer = threading.Timer(seconds, self.process.kill)
        timer.daemon = True
        timer.start()
        try:
            self.send(message)
            return self.receive()
        finally:
            timer.cancel()

    def stop(self) -> None:
        with contextlib.suppress(OSError), self.process:  # closes the streams, and waits
            self.process.kill()


class _StreamPipe:
    """Two streams, with the ``send`` and ``recv`` of a ``multiprocessing`` pipe."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        pickle.dump(message, self._outgoing)
        self._outgoing.flush()

    def recv(self) -> Any:
        return pickle.load(self._incoming)


def call_pickled(function: bytes) -> tuple[Literal["returned", "raised", "unreadable"], Any]:
    """A worker's function for one-off calls. Gives how it went, and the result or a traceback."""
    try:
        call = pickle.loads(function)
    except Exception:
        return "unreadable", traceback.format_exc()
    try:
        return "returned", call()
    except Exception:
        return "raised", traceback.format_exc()


def _serve(pipe: Any, greets: bool = False) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):  # the parent has gone
        if greets:
            pipe.send(None)
        answer = pipe.recv()
        while True:
            pipe.send(answer(pipe.recv()))


def _exit_with_parent() -> None:
    # A forked worker holds the parent's end of its own pipe too, so it never sees that close.
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _WatchedPipe(_StreamPipe):
    """Reads ahead in a thread, so that even a busy worker ends when the parent's end closes."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        super().__init__(incoming, outgoing)
        self._asked: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._read: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._read_ahead, daemon=True).start()

    def _read_ahead(self) -> None:
        try:
            while self._incoming.peek(1):  # type: ignore[attr-defined]
                self._asked.get()  # unpickling imports things, so it must wait for sys.path
                self._read.put(super().recv())
        finally:
            os._exit(0)

    def recv(self) -> Any:
        self._asked.put(None)
        return self._read.get()


def _die_with_parent_on_linux() -> None:
    """Compiled code may keep the GIL from the thread that watches the pipe. A signal needs none."""
    if sys.platform == "linux":
        import ctypes

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def _run_fresh_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    _die_with_parent_on_linux()
    pipe = _WatchedPipe(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # whatever a bot prints goes to standard error, and not into the pipe
    with contextlib.suppress(EOFError):
        sys.path[:] = pipe.recv()
        _serve(pipe)
    os._exit(0)


if __name__ == "__main__":
    _run_fresh_worker()
