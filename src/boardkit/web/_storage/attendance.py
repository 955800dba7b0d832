"""Which processes are alive, and which seats have a socket at each, kept in the database.

A process whose heartbeat stops loses its row in `servers`, and with it its rows in `presence`.
Every method but ``note`` blocks.
"""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Collection, Iterable

import sqlalchemy as sa

from boardkit.web._storage.database import Database, StorageError
from boardkit.web._storage.relay import Relay
from boardkit.web._storage.schema import presence, progress, seats, servers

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
