"""Keeping Ctrl-C out of the middle of counting a game, and taking SIGTERM the same way."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
from collections.abc import Iterator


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
