"""When this process last could not take a move."""

from __future__ import annotations

import time

_STALL_SECONDS = 3.0


class Outages:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._latest = self._working_at = time.time()

    def note(self) -> None:
        """The process has only just started, or the database has just failed."""
        self._latest = time.time()

    def note_working(self) -> None:
        """Call this every second. A gap means that the process slept, or the database hung."""
        self._latest, self._working_at = self.latest, time.time()

    @property
    def latest(self) -> float:
        now = time.time()
        return now if now - self._working_at > _STALL_SECONDS else self._latest
