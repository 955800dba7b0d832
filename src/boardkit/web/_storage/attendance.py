"""Which processes are alive, who has a socket at each, and carrying that news to the server."""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time
import weakref
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from typing import Protocol

import sqlalchemy as sa

from boardkit.web._refusal import Refusal, log
from boardkit.web._storage.database import Database, StorageError
from boardkit.web._storage.schema import Notice, presence, progress, seats, servers

# When this process last could not take a move.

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


# Carries news from the store's threads to the server, in its event loop.

_RETRY_SECONDS = 1.0


class Listener(Protocol):
    """What the store asks and tells the server."""

    def held(self) -> Mapping[str, int]:
        """The version of each table that is in memory."""

    def changed(self, id: str, version: int) -> None:
        """A table has reached a version, other than by a commit that returned here."""

    def deleted(self, id: str) -> None: ...

    def presence_changed(self, id: str) -> None: ...

    def adopt(self, id: str) -> None:
        """This process must now run the table's bots and clocks."""


class Relay:
    """Any thread may give it news. Without a live loop, the news waits for the next one."""

    def __init__(self, catch_up: Callable[[Mapping[str, int]], Awaitable[None]]) -> None:
        """:param catch_up: compares the versions that the server holds with the database's."""
        self._catch_up = catch_up
        self._listener: Callable[[], Listener | None] = lambda: None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._news: deque[tuple[str, tuple[object, ...]]] = deque()  # a method and its arguments
        self._is_behind = False
        self._catching_up: asyncio.Task[None] | None = None

    def attach(self, listener: Listener) -> None:
        # Starlette's test client gives each request a loop of its own.
        if self._loop is None or self._loop.is_closed():
            self._listener, self._loop = weakref.ref(listener), asyncio.get_running_loop()
            self._catching_up = None
            self._wake()

    def detach(self) -> None:
        if self._catching_up and self._loop is asyncio.get_running_loop():
            self._catching_up.cancel()
        self._listener, self._loop = lambda: None, None
        self._news.clear()

    def tables_changed(self, notices: Iterable[Notice]) -> None:
        for id, version in notices:
            self._news.append(("deleted", (id,)) if version is None else ("changed", (id, version)))
        self._wake()

    def presence_changed(self, ids: Iterable[str]) -> None:
        self._news.extend([("presence_changed", (id,)) for id in ids])
        self._wake()

    def adopted(self, ids: Iterable[str]) -> None:
        self._news.extend([("adopt", (id,)) for id in ids])
        self._wake()

    def may_have_missed_some(self) -> None:
        self._is_behind = True
        self._wake()

    def _wake(self) -> None:
        if (loop := self._loop) and (self._news or self._is_behind):
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        if (listener := self._listener()) is None:
            return
        while self._news:
            method, arguments = self._news.popleft()
            try:
                getattr(listener, method)(*arguments)
            except Exception:
                log.exception("The server failed on news of table %s.", arguments[0])
        if self._is_behind and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = asyncio.create_task(self._catch_up_until_level(listener))

    async def _catch_up_until_level(self, listener: Listener) -> None:
        while self._is_behind:
            self._is_behind = False
            try:
                await self._catch_up(dict(listener.held()))
            except Refusal:
                self._is_behind = True
                await asyncio.sleep(_RETRY_SECONDS)
            except asyncio.CancelledError:
                self._is_behind = True
                raise


# Which processes are alive, and which seats have a socket at each, kept in the database.
#
# A process whose heartbeat stops loses its row in `servers`, and with it its rows in `presence`.
# Every method but `note` blocks.

BEAT_SECONDS = 1.0
LEASE_SECONDS = 5.0  # a process that has been silent for this long counts as dead

Sighting = tuple[str, Collection[int], float]
"""A table, some of its seats, and a time at which their people were there."""


class Attendance:
    def __init__(self, database: Database, news: Relay) -> None:
        self._database, self._news = database, news
        self.here: dict[str, frozenset[int]] = {}  # the seats with a socket in this process
        self._unshared: deque[Sighting] = deque()
        self._sharing = threading.Lock()
        self._rows_elsewhere: set[tuple[str, str, str]] = set()

    def note(self, id: str, present: Iterable[int] | None, now: float) -> None:
        """Say which seats have a socket in this process, or None if not even a spectator has."""
        before = self.here.get(id)
        if present is None:
            self.here.pop(id, None)
        else:
            self.here[id] = frozenset(present)
        if (after := self.here.get(id)) != before:
            self._unshared.append((id, set(before or ()) ^ set(after or ()), now))

    def share(self) -> None:
        """Write what has been noted."""
        with self._sharing:
            if sightings := [self._unshared.popleft() for _ in range(len(self._unshared))]:
                try:
                    self._database.write(self._write_presence, sightings)
                except StorageError:
                    self._unshared.extend(sightings)
                    raise

    def beat(self, may_judge: bool = True) -> None:
        """Show that this process is alive, and remove those that are not."""
        with self._sharing:
            self._database.write(self._write_presence, [])
        if may_judge:
            self._remove(servers.c.seen < self._database.ago(LEASE_SECONDS))

    def leave(self) -> None:
        self.share()
        self._remove(servers.c.id == self._database.me)

    def allow_time_to_return(self) -> None:
        """If no process has been serving, nobody could be present, so nobody is away yet."""

        def work(connection: sa.Connection) -> None:
            live = servers.select().where(servers.c.seen >= self._database.ago(LEASE_SECONDS))
            if connection.execute(live).first() is None:
                unfinished = sa.select(progress.c.table_id).where(~progress.c.closed)
                have_come = sa.and_(seats.c.table_id.in_(unfinished), seats.c.seen.is_not(None))
                _set_seen(connection, have_come, time.time())

        self._database.write(work)

    def look_for_others(self) -> bool:
        """For a database with no notices. Gives whether any other process has been using it."""
        me = self._database.me
        others = presence.select().where(presence.c.server != me)
        ids = self._database.read(lambda db: db.scalars(sa.select(servers.c.id)).all())
        found = self._database.read(lambda db: db.execute(others).all())
        rows = {(row.table_id, row.server, str(row.seats)) for row in found}
        self._news.presence_changed({id for id, _, _ in rows ^ self._rows_elsewhere})
        self._rows_elsewhere = rows
        return set(ids) != {me}  # if this one's row has gone, another has removed it

    def _write_presence(self, connection: sa.Connection, sightings: list[Sighting]) -> None:
        me, now = self._database.me, self._database.ago(0)
        ids = {id for id, _, _ in sightings}
        renewal = servers.update().where(servers.c.id == me).values(seen=now)
        if not connection.execute(renewal).rowcount:  # it is new, or was taken for dead
            connection.execute(servers.insert().values(id=me, seen=now))
            ids.update(self.here.copy())
        for id in ids:
            connection.execute(presence.delete().filter_by(table_id=id, server=me))
            if (present := self.here.get(id)) is not None:
                row = {"table_id": id, "server": me, "seats": sorted(present)}
                connection.execute(presence.insert(), row)
        _record(connection, sightings)
        self._database.announce_presence(connection, ids)

    def _remove(self, which: sa.ColumnElement[bool]) -> None:
        def work(connection: sa.Connection) -> set[str]:
            # A row that is locked is being renewed, or removed by someone else.
            found = sa.select(servers.c.id).where(which).with_for_update(skip_locked=True)
            if not (gone := connection.scalars(found).all()):
                return set()
            rows = connection.execute(presence.select().where(presence.c.server.in_(gone))).all()
            _record(connection, [(row.table_id, row.seats, time.time()) for row in rows])
            connection.execute(servers.delete().where(servers.c.id.in_(gone)))
            ids = {row.table_id for row in rows}
            self._database.announce_presence(connection, ids)
            return ids

        self._news.presence_changed(self._database.write(work))


def _record(connection: sa.Connection, sightings: list[Sighting]) -> None:
    for id, numbers, when in sightings:
        if numbers:
            _set_seen(connection, sa.and_(seats.c.table_id == id, seats.c.seat.in_(numbers)), when)


def _set_seen(connection: sa.Connection, which: sa.ColumnElement[bool], when: float) -> None:
    key = seats.c.table_id, seats.c.seat
    is_older = sa.func.coalesce(seats.c.seen, 0) < when
    # Waiting could deadlock with a batch of moves, which is noting the same people anyway.
    free = sa.select(*key).where(which, is_older).with_for_update(skip_locked=True)
    connection.execute(
        seats.update().where(sa.tuple_(*key).in_(free.correlate(None))).values(seen=when)
    )
