"""Keeping Ctrl-C out of the middle of counting a game."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator


class InterruptGuard:
    """Inside ``with guard:``, a first Ctrl-C waits for the end of the block."""

    def __init__(self) -> None:
        self._is_inside = self._pressed = False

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


@contextlib.contextmanager
def interrupt_guard() -> Iterator[InterruptGuard]:
    guard = InterruptGuard()
    is_default = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_default or threading.current_thread() is not threading.main_thread():
        yield guard  # the application handles its own signals
        return
    signal.signal(signal.SIGINT, guard.on_ctrl_c)
    try:
        yield guard
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
