"""Lets a mounted app checkpoint SQLite on SIGTERM.

A mounted app has no lifespan. And once uvicorn has shut down it ends the process by raising
SIGTERM again, so nothing runs at exit either. The signal itself is the only warning.
"""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from types import FrameType
from weakref import WeakMethod


class _Handler:
    def __init__(self, servers_own: Callable[[int, FrameType | None], object]) -> None:
        self._servers_own = servers_own
        self.methods: list[WeakMethod[Callable[[], None]]] = []

    def __call__(self, number: int, frame: FrameType | None) -> None:
        try:
            for reference in self.methods:
                if method := reference():
                    method()
        finally:
            self._servers_own(number, frame)


def call_on_sigterm(method: Callable[[], None]) -> None:
    """Call a method ahead of the server's own handler. If it has none, nothing is changed."""
    handler = signal.getsignal(signal.SIGTERM)
    if callable(handler) and threading.current_thread() is threading.main_thread():
        if not isinstance(handler, _Handler):
            handler = _Handler(handler)
            signal.signal(signal.SIGTERM, handler)
        handler.methods.append(WeakMethod(method))
