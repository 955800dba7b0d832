"""A progress bar with the findings so far, on standard error."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from boardkit._display.text.pen import safe
from boardkit.simulation._run import NO_LIMIT, RunLimits

_PAUSE = 0.4  # seconds between redrawing the findings, at least
_MAX_COST = 0.04  # the share of the time that they may take from the games


class _Display:
    def __init__(
        self, console: Console, limits: RunLimits, draw: Callable[[], Sequence[str]]
    ) -> None:
        self._console, self._limits, self._draw = console, limits, draw
        self._start = self._due = time.monotonic()
        self._finished = self._drawn = 0
        self._lines: Sequence[str] = ()

    def tick(self, finished: int) -> None:
        self._finished = finished
        if finished != self._drawn and (now := time.monotonic()) >= self._due:
            cpu = time.thread_time()
            self._lines, self._drawn = self._draw(), finished
            self._due = now + max(_PAUSE, (time.thread_time() - cpu) / _MAX_COST)

    def __rich__(self) -> Group:
        """Rich calls this from its own thread, so the clock moves during a slow game."""
        (games, seconds), finished = self._limits, self._finished
        spent = time.monotonic() - self._start
        done = min(1.0, max(finished / games, spent / seconds if seconds else 0))
        status = f"{finished:,}{f' of {games:,}' * (games != NO_LIMIT)} games"
        if done:
            status += f", {spent * (1 - done) / done:,.0f} s to go"
        bar = Table.grid(padding=(0, 1))
        bar.add_row(ProgressBar(1, done, width=20), f"{status}. Ctrl-C stops and keeps them.")
        return Group(bar, *(safe(self._console, line) for line in self._lines))


@contextlib.contextmanager
def live(limits: RunLimits, draw: Callable[[], Sequence[str]]) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the games finished. Only a terminal or notebook shows it."""
    console = Console(stderr=True)
    if not (console.is_interactive or console.is_jupyter):
        yield lambda finished: None
        return
    display = _Display(console, limits, draw)
    with Live(
        display, console=console, transient=True, refresh_per_second=3, redirect_stdout=False
    ):
        yield display.tick
