"""Keeps a process in touch with the others on its PostgreSQL database.

One thread listens for their notices, shares who is present, and beats a heart. A process whose
heart stops loses its row in `servers`, and with it its presence and the tables that it drove.
"""

from __future__ import annotations

import contextlib
import json
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any

import psycopg
import sqlalchemy as sa

from boardkit.web._refusal import log
from boardkit.web._storage import queries
from boardkit.web._storage.database import StorageError
from boardkit.web._storage.postgres import CHANNEL, Postgres
from boardkit.web._storage.relay import Relay
from boardkit.web._storage.schema import presence, progress, servers, unescape
from boardkit.web._storage.values import Notice

BEAT_SECONDS = 1.0
LEASE_SECONDS = 5.0  # a process that has been silent for this long counts as dead
_LISTEN_SECONDS = 0.05  # between looks at this process's own presence
_RETRY_SECONDS = 0.25


class Peers:
    def __init__(self, database: Postgres, news: Relay, here: dict[str, frozenset[int]]) -> None:
        """:param here: the seats with a socket in this process, by table. The store changes it."""
        self._database, self._news, self._here = database, news, here
        self.elsewhere: dict[str, frozenset[int]] = {}
        self._unshared: set[str] = set()
        self._stopping = threading.Event()
        self._beat_at = 0.0
        self._judge_from = 0.0  # when others may next be declared dead
        self._is_cut_off = False
        self._thread = threading.Thread(None, self._run, "boardkit-peers", daemon=True)
        self._thread.start()

    def share_presence(self, id: str) -> None:
        self._unshared.add(id)

    def stop(self) -> None:
        """Leave, so that the others take over at once."""
        self._stopping.set()
        if self._thread is not threading.current_thread():
            self._thread.join(5)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                with contextlib.closing(self._database.connect()) as connection:
                    self._keep_in_touch(connection)
            except Exception as error:  # whatever it was, the heart must go on beating
                if not self._is_cut_off:
                    log.error("Lost touch with the database: %s", StorageError(error))
                self._is_cut_off = True
                self._stopping.wait(_RETRY_SECONDS)
        with contextlib.suppress(StorageError):
            self._database.write(self._remove_servers, servers.c.id == self._database.me)

    def _keep_in_touch(self, listening: psycopg.Connection[Any]) -> None:
        listening.execute(f"LISTEN {CHANNEL}")
        if self._is_cut_off:  # so were the others, most likely: give them time to come back
            self._judge_from = time.monotonic() + LEASE_SECONDS
        self._news.may_have_missed_some()
        self._beat()
        self._read_presence(None)
        if self._is_cut_off:
            log.warning("Back in touch with the database.")
            self._is_cut_off = False
        while not self._stopping.is_set():
            notices = listening.notifies(timeout=_LISTEN_SECONDS, stop_after=1)
            self._hear([notice.payload for notice in notices])
            if time.monotonic() >= self._beat_at:
                self._beat()
            if self._unshared:
                self._share_presence()

    def _hear(self, payloads: list[str]) -> None:
        changed, visited, someone_left = [], set(), False
        for payload in payloads:
            try:
                sender, kind, table, version = json.loads(payload)
                table = unescape(table)
            except (ValueError, TypeError, AttributeError):
                continue  # not one of ours
            if kind == "left":
                someone_left = True
            elif sender == self._database.me:
                continue
            elif kind == "table":
                changed.append(Notice(table, version))
            elif kind == "presence":
                visited.add(table)
        if changed:
            self._news.tables_changed(changed)
        if someone_left:
            self._beat_at = 0.0
            self._read_presence(None)
        elif visited:
            self._read_presence(visited)

    # Heartbeats

    def _beat(self) -> None:
        database = self._database
        if database.write(self._show_life):
            self._unshared.update(self._here.copy())
        if time.monotonic() >= self._judge_from:
            # By the database's clock, since the processes' clocks may differ.
            is_silent = servers.c.seen < sa.func.now() - timedelta(seconds=LEASE_SECONDS)
            database.write(self._remove_servers, is_silent)
        is_gone = progress.c.driver.not_in(sa.select(servers.c.id))
        if adopted := database.write(queries.claim, database.me, is_gone):
            self._news.adopted(adopted)
        self._beat_at = time.monotonic() + BEAT_SECONDS

    def _show_life(self, connection: sa.Connection) -> bool:
        """Gives whether this process is new, or had been taken for dead."""
        me, now = self._database.me, sa.func.now()
        if connection.execute(servers.update().where(servers.c.id == me).values(seen=now)).rowcount:
            return False
        connection.execute(servers.insert().values(id=me, seen=now))
        return True

    def _remove_servers(self, connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
        # A row that is locked is being renewed, or removed by someone else.
        ids = sa.select(servers.c.id).where(which).with_for_update(skip_locked=True)
        if connection.execute(servers.delete().where(servers.c.id.in_(ids))).rowcount:
            self._database.notify(connection, "left")

    # Presence

    def _share_presence(self) -> None:
        ids = [self._unshared.pop() for _ in range(len(self._unshared))]
        try:
            self._database.write(self._write_presence, ids)
        except StorageError:
            self._unshared.update(ids)
            raise

    def _write_presence(self, connection: sa.Connection, ids: list[str]) -> None:
        me = self._database.me
        mine = presence.delete().where(presence.c.server == me)
        connection.execute(mine.where(presence.c.table_id.in_(ids)))
        rows = [
            {"table_id": id, "server": me, "seats": sorted(seats)}
            for id in ids
            if (seats := self._here.get(id)) is not None
        ]
        if rows:
            connection.execute(presence.insert(), rows)
        for id in ids:
            self._database.notify(connection, "presence", id)

    def _read_presence(self, ids: Collection[str] | None) -> None:
        """Read who is present elsewhere at some tables, or with None at all of them."""
        query = presence.select().where(presence.c.server != self._database.me)
        if ids is not None:
            query = query.where(presence.c.table_id.in_(ids))
        found: dict[str, frozenset[int]] = defaultdict(frozenset)
        for row in self._database.read(lambda connection: connection.execute(query).all()):
            found[row.table_id] |= frozenset(row.seats)
        asked = {*found, *self.elsewhere} if ids is None else ids
        changed = [id for id in asked if found[id] != self.elsewhere.get(id, frozenset())]
        for id in changed:
            if found[id]:
                self.elsewhere[id] = found[id]
            else:
                del self.elsewhere[id]
        if changed:
            self._news.presence_changed(changed)
