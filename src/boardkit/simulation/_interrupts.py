"""Keeping Ctrl-C out of the middle of counting a game."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator


class Hold:
    """Inside ``with hold:``, a first Ctrl-C waits for the end of the block."""

    def __init__(self) -> None:
        self._holding = self._pressed = False

    def __enter__(self) -> None:
        self._holding = True

    def __exit__(self, *error: object) -> None:
        self._holding = False
        if self._pressed:
            self._pressed = False
            raise KeyboardInterrupt

    def _press(self, *signal: object) -> None:
        if self._pressed or not self._holding:
            raise KeyboardInterrupt
        self._pressed = True


@contextlib.contextmanager
def holding() -> Iterator[Hold]:
    hold = Hold()
    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not usual or threading.current_thread() is not threading.main_thread():
        yield hold  # the application handles its own signals
        return
    signal.signal(signal.SIGINT, hold._press)
    try:
        yield hold
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
