"""Who has a socket open at a table, in any process, and since when the others have been gone."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from boardkit.web._refusal import Refusal
from boardkit.web._storage import Store
from boardkit.web._table import LiveTable, Watcher


class Presence:
    def __init__(self, store: Store, away_seconds: float) -> None:
        self._store, self._away_seconds = store, away_seconds

    @contextlib.asynccontextmanager
    async def watching(self, table: LiveTable, watcher: Watcher) -> AsyncIterator[None]:
        was_away = watcher.audience.seat in table.away(self._away_seconds)
        table.watchers.add(watcher)
        self._publish(table, watcher)
        try:
            if was_away and self._store.has_company:  # or another could still give the seat away
                with contextlib.suppress(Refusal):
                    await self._store.share_presence()
            yield
        finally:
            table.watchers.discard(watcher)
            self._publish(table, watcher)

    def _publish(self, table: LiveTable, watcher: Watcher) -> None:
        now, seat = time.time(), watcher.audience.seat
        if seat is not None:
            table.seen[seat] = now
        self._store.set_present(table.id, table.present_here if table.watchers else None, now)
        self.refresh(table)

    def refresh(self, table: LiveTable) -> None:
        """Send an update if someone has come or gone, and again when the next counts as away."""
        before = table.present, table.announced_away
        table.present = sorted(table.present_here | table.present_elsewhere)
        latest, absences = time.time() - self._away_seconds, table.absences()
        table.announced_away = [seat for seat, since in absences.items() if since <= latest]
        if (table.present, table.announced_away) != before:
            table.notify()
        if table.away_timer:
            table.away_timer.cancel()
            table.away_timer = None
        waits = [since - latest for since in absences.values() if since > latest]
        if waits and table.watchers:
            loop = asyncio.get_running_loop()
            table.away_timer = loop.call_later(min(waits), self.refresh, table)
