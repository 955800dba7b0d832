"""Keeps a process in touch with the others on its PostgreSQL database.

One thread listens for their notices, shares who is present, sends a heartbeat, and takes over the
tables of any process that has gone.
"""

from __future__ import annotations

import contextlib
import json
import threading
import time
from typing import Any

import psycopg

from boardkit.web._refusal import log
from boardkit.web._storage import queries
from boardkit.web._storage.attendance import BEAT_SECONDS, LEASE_SECONDS, Attendance, Outages, Relay
from boardkit.web._storage.database import StorageError
from boardkit.web._storage.postgres import CHANNEL, Postgres
from boardkit.web._storage.schema import Notice, unescape

_LISTEN_SECONDS = 0.05  # between looks at this process's own presence
_RETRY_SECONDS = 0.25


class Peers:
    def __init__(
        self, database: Postgres, news: Relay, attendance: Attendance, outages: Outages
    ) -> None:
        self._database, self._news = database, news
        self._attendance, self._outages = attendance, outages
        self._stopping = threading.Event()
        self._beat_at = 0.0
        self._judge_from = 0.0  # when others may next be declared dead
        self._is_cut_off = False
        self._thread = threading.Thread(None, self._run, "boardkit-peers", daemon=True)
        self._thread.start()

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
            except Exception as error:  # whatever it was, the heartbeat must go on
                self._outages.note()
                if not self._is_cut_off:
                    log.error("Lost touch with the database: %s", StorageError(error))
                self._is_cut_off = True
                self._stopping.wait(_RETRY_SECONDS)
        with contextlib.suppress(StorageError):
            self._attendance.leave()
            self._database.write(self._database.announce_leaving)

    def _keep_in_touch(self, listening: psycopg.Connection[Any]) -> None:
        listening.execute(f"LISTEN {CHANNEL}")
        if self._is_cut_off:  # so were the others, most likely: give them time to come back
            self._judge_from = time.monotonic() + LEASE_SECONDS
            self._attendance.allow_time_to_return()
        self._news.may_have_missed_some()
        self._beat()
        if self._is_cut_off:
            log.warning("Back in touch with the database.")
            self._is_cut_off = False
        while not self._stopping.is_set():
            notices = listening.notifies(timeout=_LISTEN_SECONDS, stop_after=1)
            self._hear([notice.payload for notice in notices])
            if time.monotonic() >= self._beat_at:
                self._beat()
            self._attendance.share()

    def _hear(self, payloads: list[str]) -> None:
        changed, visited = [], set()
        for payload in payloads:
            try:
                sender, kind, table, version = json.loads(payload)
                table = unescape(table)
            except (ValueError, TypeError, AttributeError):
                continue  # not one of ours
            if sender == self._database.me:
                continue
            if kind == "left":
                self._beat_at = 0.0
            elif kind == "table":
                changed.append(Notice(table, version))
            elif kind == "presence":
                visited.add(table)
        if changed:
            self._news.tables_changed(changed)
        if visited:
            self._news.presence_changed(visited)

    def _beat(self) -> None:
        database = self._database
        self._attendance.beat(may_judge=time.monotonic() >= self._judge_from)
        if adopted := database.write(queries.claim, database.me):
            self._news.adopted(adopted)
        self._outages.note_working()
        self._beat_at = time.monotonic() + BEAT_SECONDS
