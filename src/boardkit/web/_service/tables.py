"""The tables in memory, kept in step with the database, and who is at each."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from boardkit import IllegalMove, RecordError
from boardkit._support.message import Message
from boardkit.web._limits import Limits
from boardkit.web._refusal import Refusal, game_failed, log, no_such_table
from boardkit.web._service.failures import GameFailed, report
from boardkit.web._service.games import Games, keeps_its_result
from boardkit.web._service.runner import OutOfTime, Tasks
from boardkit.web._service.table import LiveTable, Position, Watcher
from boardkit.web._service.updates import build_ahead
from boardkit.web._storage import Store, StoredTable

# Who has a socket open at a table, in any process, and since when the others have been gone.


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


# The tables

T = TypeVar("T")

_TABLE_AS_STEPS = 200  # the memory that a table takes before its first move


class Tables:
    def __init__(self, store: Store, games: Games, limits: Limits, tasks: Tasks) -> None:
        self._store, self._games, self._limits, self._tasks = store, games, limits, tasks
        self.presence = Presence(store, limits.away_seconds)
        # Weak, so a table stays here while anything uses it and is never loaded twice.
        self._live: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: OrderedDict[str, tuple[LiveTable, int]] = OrderedDict()  # with their sizes
        self._recent_size = 0
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._changed_while_loading: set[str] = set()
        # Tables whose replay ran out of time, with the version. Only a later one is tried.
        self._endless: dict[str, int] = {}

    def held(self, id: str) -> LiveTable | None:
        return self._live.get(id)

    def versions(self) -> Mapping[str, int]:
        return {id: table.version for id, table in self._live.items()}

    async def get(self, id: str) -> LiveTable:
        """A table, which is replayed once however many ask for it at the same time."""
        table = self._live.get(id)
        if table is None:
            if id not in self._loading:
                self._loading[id] = self._tasks.start(self._load(id))
                self._loading[id].add_done_callback(lambda _: self._loading.pop(id))
            table = await asyncio.shield(self._loading[id])
        self.mark_used(table)
        return table

    def add(self, stored: StoredTable, position: Position) -> LiveTable:
        if (table := self._live.get(stored.id)) is None:
            table = self._live[stored.id] = LiveTable(stored, position)
            self.presence.refresh(table)
        self.mark_used(table)
        return table

    def mark_used(self, table: LiveTable) -> None:
        self._release(table.id)
        if table.gone is None:
            size = _TABLE_AS_STEPS + table.position.revision
            self._recent[table.id] = table, size
            self._recent_size += size
        # The latest stays whatever its size, or it would be replayed for every request.
        while self._recent_size > self._limits.steps_in_memory and len(self._recent) > 1:
            self._release(next(iter(self._recent)))

    def _release(self, id: str) -> None:
        if kept := self._recent.pop(id, None):
            self._recent_size -= kept[1]

    def note_change(self, id: str) -> None:
        if id in self._loading:
            self._changed_while_loading.add(id)

    def drop(self, id: str, why: Refusal) -> None:
        """Forget a table, and close its sockets."""
        self.note_change(id)
        self._release(id)
        if table := self._live.pop(id, None):
            table.gone = why
            table.notify()

    async def _load(self, id: str) -> LiveTable:
        self._changed_while_loading.discard(id)
        if (stored := await self._store.table(id)) is None:
            raise no_such_table()
        position = await self._replay(stored, None)
        if not keeps_its_result(stored):
            steps = await self._games.run(self._games.steps_of, stored, position.host)
            state = await self._games.run(position.host.state_json)
            await self._store.convert(stored, steps, state, position.status)
        table = LiveTable(stored, position)
        while id in self._changed_while_loading:
            self._changed_while_loading.discard(id)
            await self.catch_up(table)
        table = self._live.setdefault(id, table)
        self.presence.refresh(table)
        return table

    async def catch_up(self, table: LiveTable) -> bool:
        """Read what others have written, and give whether there was any. Wait your turn first."""
        stored = await self._store.table(table.id, since=table.position.revision)
        if stored is None:
            self.drop(table.id, no_such_table())
            raise no_such_table()
        if stored.version <= table.version:
            table.learn(stored)
            self.presence.refresh(table)
            return False
        table.seats = stored.seats  # the updates that the replay makes ahead have their names
        try:
            position = await self._replay(stored, table)
        except Refusal as refusal:
            self.drop(table.id, refusal.copy())
            raise
        table.position, table.version, table.rematch = position, stored.version, stored.rematch
        table.learn(stored)
        self.presence.refresh(table)
        table.cannot_be_drawn &= position.has_failed
        table.notify()
        return True

    async def _replay(self, stored: StoredTable, table: LiveTable | None) -> Position:
        """The whole of a stored table, or else what is new since one that is in memory."""
        id = stored.id
        if self._endless.get(id, -1) >= stored.version:
            raise Refusal("game-failed", game_failed())
        try:
            return await self._games.run(self._position, stored, table)
        except OutOfTime as error:
            failure = report(error, f"table {id}", table.game if table else None)
        except Exception as error:
            # The cause may name a hidden card.
            trace = None if isinstance(error, RecordError) else error
            log.error("The table %s can't be opened: %s", id, error, exc_info=trace)
            message = Message(
                "This table is safe, but the server can't open it: its game is missing or has "
                "changed. The server's log has the cause."
            )
            raise Refusal("cannot-open", message) from None
        self._endless[id] = stored.version
        if stored.failed is None:
            await self._store.mark_failed(id, failure.cause)
            self._endless[id] += 1
        raise failure

    def _position(self, stored: StoredTable, table: LiveTable | None) -> Position:
        earlier = table.position if table else None
        so_far = earlier.match if earlier else None
        host = self._games.open(stored, so_far, self._limits.bot_pause)
        position = Position.of(host, time.time(), earlier)
        position = position.as_stored(stored.status.closed, stored.failed is not None)
        if table and not position.has_failed:
            build_ahead(table, position, self._limits)
        return position

    async def run_rules(self, table: LiveTable, work: Callable[..., T], *arguments: Any) -> T:
        """Run a table's game's code. If it never returns, the table fails."""
        try:
            return await self._games.run(work, *arguments)
        except (IllegalMove, Refusal):
            raise
        except Exception as error:
            failure = report(error, f"table {table.id}", table.game)
        if failure.is_endless:
            await self.fail(table, failure)
        raise failure

    async def fail(self, table: LiveTable, failure: GameFailed) -> None:
        """Stop a table, and tell its players."""
        if not table.position.has_ended:
            table.position = table.position.as_stored(closed=False, has_failed=True)
            table.notify()
            try:
                await self._store.mark_failed(table.id, failure.cause)
            except Refusal:
                log.error("The table %s is stopped in this process only.", table.id)
