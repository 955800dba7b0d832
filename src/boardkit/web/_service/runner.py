"""Work in the background, above all a game's own code."""

from __future__ import annotations

import asyncio
import contextlib
import ctypes
import queue
import sys
import threading
from collections.abc import Callable, Coroutine
from types import FrameType
from typing import Any, TypeVar

from boardkit import BoardkitError
from boardkit._support.errors import RuleError
from boardkit.web._refusal import log

# Work that goes on in the background.

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        # A refusal is for whoever asked, and they may have gone.
        if not task.cancelled() and not isinstance(task.exception(), BoardkitError | None):
            log.error("The server failed.", exc_info=task.exception())

    async def stop(self) -> None:
        loop = asyncio.get_running_loop()
        while ours := [task for task in self._running if task.get_loop() is loop]:
            for task in ours:
                task.cancel()
            await asyncio.wait(ours)


# Runs a game's own code off the event loop, so that a rule that never returns holds up nobody.
#
# One thread normally does all the work, since more would only fight over the GIL. Another starts
# whenever work is waiting behind something slow.

# Time is counted in ticks of the event loop, so a process that is suspended runs out of none.
_TICK_SECONDS = 0.1
_IDLE_SECONDS = 30  # a thread with nothing to do ends after this long

_this_thread = threading.local()


class OutOfTime(RuleError):
    """The work was stopped. ``stack`` has each frame and line that it was in, outermost first."""

    def __init__(self, seconds: float, innermost: FrameType | None) -> None:
        super().__init__(f"It was still running after {seconds:g} s.")
        self.stack: list[tuple[FrameType, int]] = []
        while innermost is not None:
            self.stack.insert(0, (innermost, innermost.f_lineno))
            innermost = innermost.f_back


class _Interrupt(BaseException):
    """Raised inside a thread to stop it. A rule's ``except Exception`` doesn't catch it."""


class _Work:
    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.function, self.arguments = function, arguments
        self.loop = asyncio.get_running_loop()
        self.answer: asyncio.Future[Any] = self.loop.create_future()
        self.timer: asyncio.TimerHandle | None = None
        self.is_waiting = True
        self.is_slow = False
        self.ticks = 0

    def finish(self, result: object, error: Exception | None) -> None:
        if self.timer:
            self.timer.cancel()
        if self.answer.cancelled():
            return
        if error is None:
            self.answer.set_result(result)
        else:
            self.answer.set_exception(error)


def restart_time_limit() -> None:
    """For long work that is getting on, such as a replay: give it its full time again."""
    if work := getattr(_this_thread, "work", None):
        work.ticks = min(work.ticks, 1)


class Runner:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._waiting: queue.SimpleQueue[_Work] = queue.SimpleQueue()
        self._threads: set[threading.Thread] = set()
        # Whoever takes work out of this settles it: its thread, or else the time limit.
        self._running: dict[_Work, threading.Thread] = {}

    def run(self, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """Call a function in a thread. Raises :class:`OutOfTime` if it has to be stopped."""
        work = _Work(function, arguments)
        work.timer = work.loop.call_later(_TICK_SECONDS, self._tick, work)
        self._waiting.put(work)
        self._add_thread_if_needed()
        return work.answer

    def _add_thread_if_needed(self) -> None:
        if len(self._threads) <= sum(work.is_slow for work in tuple(self._running)):
            # A daemon, so that a rule that can't be interrupted doesn't keep the process alive.
            thread = threading.Thread(target=self._serve, name="boardkit-rules", daemon=True)
            self._threads.add(thread)
            thread.start()

    def _tick(self, work: _Work) -> None:
        if not work.is_waiting:
            work.is_slow |= work.ticks > 0  # it has run from one tick to the next
            work.ticks += 1
        is_late = (work.ticks - 1) * _TICK_SECONDS >= self._seconds
        if is_late and (thread := self._running.pop(work, None)):
            self._threads.discard(thread)
            frame = sys._current_frames().get(thread.ident or 0)  # noqa: SLF001 - it is documented
            work.finish(None, OutOfTime(self._seconds, frame))
            _interrupt(thread)
        else:
            work.timer = work.loop.call_later(_TICK_SECONDS, self._tick, work)
        if not self._waiting.empty():
            self._add_thread_if_needed()

    def _serve(self) -> None:
        thread = threading.current_thread()
        with contextlib.suppress(_Interrupt, queue.Empty):
            while self._do(self._waiting.get(timeout=_IDLE_SECONDS), thread):
                pass
        self._threads.discard(thread)

    def _do(self, work: _Work, thread: threading.Thread) -> bool:
        """Gives whether this thread should go on to more work."""
        result, failure = None, None
        self._running[work] = thread
        work.is_waiting, _this_thread.work = False, work
        try:
            result = work.function(*work.arguments)
        except BaseException as error:
            failure = _as_ordinary(error)
        _this_thread.work = None
        if self._running.pop(work, None) is None:
            return False
        with contextlib.suppress(RuntimeError):  # the loop has closed
            work.loop.call_soon_threadsafe(work.finish, result, failure)
        return not (work.is_slow and len(self._threads) > 1)  # another has taken its place


def _as_ordinary(error: BaseException) -> Exception:
    """``sys.exit`` and the like would end the event loop, and a future refuses StopIteration."""
    if isinstance(error, Exception) and not isinstance(error, StopIteration):
        return error
    failure = RuleError(f"It raised {error!r}.")
    failure.__cause__ = error
    return failure


def _interrupt(thread: threading.Thread) -> None:
    """Stop a thread. This repeats while it lives, as a rule may catch it or be asleep."""
    if thread.is_alive() and thread.ident and hasattr(ctypes, "pythonapi"):
        ident, error = ctypes.c_ulong(thread.ident), ctypes.py_object(_Interrupt)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)
        asyncio.get_running_loop().call_later(1, _interrupt, thread)
