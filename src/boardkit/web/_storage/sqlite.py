"""Tables in a SQLite file."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

import sqlalchemy as sa

from boardkit.web._storage import schema
from boardkit.web._storage.database import (
    LOCK_SECONDS,
    STARTUP_SECONDS,
    Database,
    StorageError,
    cannot_use,
)
from boardkit.web._storage.schema import Notice, Unusable, upgrade

APPLICATION = int.from_bytes(b"bkit")


class Sqlite(Database):
    begin_writing = "BEGIN IMMEDIATE"

    def __init__(self, path: Path, lock_seconds: float = LOCK_SECONDS, name: str = "") -> None:
        super().__init__()
        self.name = name or str(path)
        self.is_in_memory = str(path) == ":memory:"
        self._path, self._lock_seconds = path.absolute(), lock_seconds
        self._own: sqlite3.Connection | None = None  # for checkpoints, and to notice writes
        self._data_version: int | None = None
        self._is_starting = True
        self.engine = sa.create_engine(
            "sqlite://",
            creator=self._own_connection if self.is_in_memory else self._connect,
            poolclass=sa.StaticPool if self.is_in_memory else sa.QueuePool,
        )
        try:
            if not self.is_in_memory:
                # It will hold seeds, so keep it private. Windows ignores the mode: there the
                # file takes its folder's permissions.
                with contextlib.suppress(FileExistsError):
                    os.close(os.open(path.resolve(), os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
                if path.is_file() and not path.stat().st_size:  # as `touch` leaves it
                    with contextlib.suppress(PermissionError):  # it is another user's
                        path.chmod(0o600)
            self.read(self._prepare)
        except (OSError, ValueError, StorageError, Unusable) as error:
            cause = "It is a folder" if os.path.isdir(path) else getattr(error, "strerror", error)
            is_passing = "is locked" in str(cause) or "is full" in str(cause)
            advice = "Mend that, and try again." if is_passing else "Choose another file."
            raise cannot_use(self.name, cause, f"It is left as it was. {advice}") from None
        finally:
            if not self.is_in_memory:
                self.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            ":memory:" if self.is_in_memory else self._path,
            timeout=STARTUP_SECONDS if self._is_starting else self._lock_seconds,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA temp_store = MEMORY")
            connection.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync leaves the data in the drive's cache. Others ignore this.
            connection.execute("PRAGMA fullfsync = ON")
        except BaseException:
            connection.close()
            raise
        return connection

    def _own_connection(self) -> sqlite3.Connection:
        if self._own is None:
            self._own = self._connect()
        return self._own

    def _prepare(self, connection: sa.Connection) -> None:
        run = connection.exec_driver_sql
        run("PRAGMA foreign_keys = OFF")  # or a migration that remakes a table empties others
        run("BEGIN IMMEDIATE")  # of several processes, one migrates and the others wait here
        owner, found = run("PRAGMA application_id").scalar(), run("PRAGMA user_version").scalar()
        is_empty = not (owner or found or run("SELECT 1 FROM sqlite_master").first())
        if not is_empty and (owner != APPLICATION or not found or found < 1):
            raise Unusable("it belongs to another program")
        upgrade(connection, None if is_empty else found)
        # Older releases read these to refuse the file. Writing also shows if it is read-only.
        run(f"PRAGMA application_id = {APPLICATION}")
        run(f"PRAGMA user_version = {schema.VERSION}")
        run("COMMIT")
        run("PRAGMA foreign_keys = ON")
        _use_write_ahead_log(connection)
        self._is_starting = False

    def announce(self, connection: sa.Connection, notices: Iterable[Notice]) -> None:
        pass  # SQLite has no notices, so servers ask was_written

    def announce_presence(self, connection: sa.Connection, ids: Iterable[str]) -> None:
        pass

    def ago(self, seconds: float) -> datetime:
        return datetime.now(UTC) - timedelta(seconds=seconds)  # they are all on this machine

    def take_turns(self, connection: sa.Connection) -> None:
        pass  # it has only one writer at a time

    def was_written(self) -> bool:
        """Whether anything has been written since the last call. For the writer's thread."""
        before = self._data_version
        with contextlib.suppress(sqlite3.Error):
            (self._data_version,) = self._own_connection().execute("PRAGMA data_version").fetchone()
        return self._data_version != before

    def checkpoint(self, and_empty: bool = False) -> bool:
        """Fold the write-ahead log into the file. Gives whether the file alone is now whole."""
        mode = "TRUNCATE" if and_empty else "PASSIVE"
        with contextlib.suppress(sqlite3.Error):
            result = self._own_connection().execute(f"PRAGMA wal_checkpoint({mode})")
            is_blocked, logged, folded = result.fetchone()
            return not is_blocked and bool(logged == folded)
        return False

    def close(self) -> None:
        self.engine.dispose()
        if self._own is not None:
            self._own.close()
            self._own = None


def _use_write_ahead_log(connection: sa.Connection) -> None:
    # SQLite does not wait for this lock by itself, and other processes may be starting too.
    deadline = time.monotonic() + STARTUP_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            return
        except sa.exc.OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
