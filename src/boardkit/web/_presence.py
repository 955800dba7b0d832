"""Who has a socket open at a table, in any process, and since when the others have been gone."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Iterator

from boardkit.web._storage import Store
from boardkit.web._table import LiveTable, Watcher


class Presence:
    def __init__(self, store: Store, away_seconds: float) -> None:
        self._store, self._away_seconds = store, away_seconds
        self._started_at = time.time()

    @contextlib.contextmanager
    def watching(self, table: LiveTable, watcher: Watcher) -> Iterator[None]:
        table.watchers.add(watcher)
        self._publish(table)
        try:
            yield
        finally:
            table.watchers.discard(watcher)
            self._publish(table)

    def _publish(self, table: LiveTable) -> None:
        self._store.set_present(table.id, _seats_here(table) if table.watchers else None)
        self.refresh(table)

    def opened(self, table: LiveTable) -> None:
        """When people left is not stored. After a restart, they get time to come back."""
        since = max(table.created, self._started_at)
        table.absent_since = {n: since for n, seat in enumerate(table.seats) if not seat.bot}
        self.refresh(table)

    def refresh(self, table: LiveTable) -> None:
        present = sorted(_seats_here(table) | self._store.present_elsewhere(table.id))
        if present != table.present:
            table.absent_since.update(dict.fromkeys(table.present, time.time()))
            for seat in present:
                table.absent_since.pop(seat, None)
            table.present = present
            table.notify()
        self._set_timer(table)

    def heard_from(self, table: LiveTable, seat: int) -> None:
        """A person who plays without a socket is not away while they keep moving."""
        if seat in table.absent_since:
            table.absent_since[seat] = time.time()
            self._set_timer(table)

    def _set_timer(self, table: LiveTable) -> None:
        """Send an update when the next absent seat counts as away."""
        if table.away_timer:
            table.away_timer.cancel()
            table.away_timer = None
        latest = time.time() - self._away_seconds
        waits = [since - latest for since in table.absent_since.values() if since > latest]
        if waits and table.watchers:
            table.away_timer = asyncio.get_running_loop().call_later(min(waits), self._ring, table)

    def _ring(self, table: LiveTable) -> None:
        # Set first: a timer may be a little early, and then the update must come again.
        self._set_timer(table)
        if table.away(self._away_seconds):
            table.notify()


def _seats_here(table: LiveTable) -> frozenset[int]:
    seats = (watcher.audience.seat for watcher in tuple(table.watchers))
    return frozenset(seat for seat in seats if seat is not None)
