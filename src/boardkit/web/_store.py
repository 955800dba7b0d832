"""Tables and their moves in SQLite."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardkit._errors import SetupError
from boardkit._files import as_path
from boardkit._hosting.requests import MoveRequest
from boardkit._text import printable
from boardkit.web._refusal import Refusal, log

VERSION = 1
APPLICATION = int.from_bytes(b"bkit")
_SCHEMA = """
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    opening TEXT NOT NULL,
    pace REAL NOT NULL,
    closed INTEGER NOT NULL,
    created REAL NOT NULL
);
CREATE TABLE seats (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    bot TEXT,
    token_hash TEXT,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    at INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT,
    played REAL NOT NULL,
    PRIMARY KEY (table_id, at)
) WITHOUT ROWID
"""


class StoredSeat(NamedTuple):
    name: str
    bot: str | None
    token_hash: str | None


class Write(NamedTuple):
    table: str
    request: MoveRequest
    closes: bool  # whether the game ends with it


class StoredTable(NamedTuple):
    """A table's opening record and its moves. They are apart since a record holds no undos."""

    id: str
    opening: str
    pace: float
    closed: bool
    seats: Sequence[StoredSeat]
    moves: Sequence[MoveRequest] = ()


class Store:
    """Its methods block, and any thread may call them."""

    def __init__(self, database: str | os.PathLike[str]) -> None:
        path = as_path(database, SetupError)
        self._lock = threading.Lock()
        try:
            if str(path) != ":memory:":
                with contextlib.suppress(FileExistsError):  # it will hold seeds, so keep it private
                    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise
        except (OSError, ValueError, sqlite3.Error) as error:
            cause = "It is a folder" if os.path.isdir(path) else getattr(error, "strerror", error)
            raise SetupError(
                printable(f"Can't use {path} as the database: {cause}. Choose another file.")
            ) from None

    def _prepare(self) -> None:
        db = self._db
        with db:
            db.execute("BEGIN IMMEDIATE")
            (owner,) = db.execute("PRAGMA application_id").fetchone()
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if not (owner or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
                for statement in _SCHEMA.split(";"):
                    db.execute(statement)
            elif owner != APPLICATION or version < 1:
                raise sqlite3.DatabaseError("it belongs to another program")
            elif version > VERSION:
                raise sqlite3.DatabaseError(
                    f"its schema is version {version}, newer than this boardkit's {VERSION}, "
                    "so it needs a newer boardkit"
                )
            # These also find out now whether the file is read-only.
            db.execute(f"PRAGMA application_id = {APPLICATION}")
            db.execute(f"PRAGMA user_version = {VERSION}")
            db.execute("SELECT 1 FROM tables, seats, moves LIMIT 0")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")

    @contextlib.contextmanager
    def _transaction(self, mode: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db as db:
                if mode:
                    db.execute(f"BEGIN {mode}")
                yield db
        except sqlite3.Error as error:
            log.error("The database failed: %s", error)
            raise Refusal("storage", "The server's database failed. Try again.", 1) from None

    def add_table(self, table: StoredTable, limit: int, idle_days: int) -> list[str]:
        """Gives the ids of any idle tables that had to make room."""
        now, idle = time.time(), []
        with self._transaction() as db:
            extra = db.execute("SELECT count(*) FROM tables").fetchone()[0] + 1 - limit
            if extra > 0:
                idle = db.execute(
                    """SELECT id FROM (SELECT id, coalesce(
                        (SELECT played FROM moves WHERE table_id = id ORDER BY at DESC), created
                    ) AS used FROM tables) WHERE used < ? ORDER BY used LIMIT ?""",
                    (now - idle_days * 86_400, extra),
                ).fetchall()
                if len(idle) < extra:
                    raise Refusal("full", f"This server is at its limit of {limit:,} tables.")
                db.executemany("DELETE FROM tables WHERE id = ?", idle)
            db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", (*table[:4], now))
            seats = [(table.id, number, *seat) for number, seat in enumerate(table.seats)]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", seats)
        return [id for (id,) in idle]

    def add_moves(self, writes: Sequence[Write]) -> None:
        """All or none."""
        now = time.time()
        values = [value for id, request, _ in writes for value in (id, *request, now)]
        closed = [(id,) for id, _, closes in writes if closes]
        # One statement that commits itself, since each call has to wait again for the GIL.
        with self._transaction("IMMEDIATE" if closed else "") as db:
            rows = ", ".join(["(?, ?, ?, ?, ?)"] * len(writes))
            db.execute(f"INSERT INTO moves VALUES {rows}", values)
            if closed:
                db.executemany("UPDATE tables SET closed = 1 WHERE id = ?", closed)

    def table(self, id: str) -> StoredTable | None:
        with self._transaction("DEFERRED") as db:
            row = db.execute("SELECT opening, pace, closed FROM tables WHERE id = ?", (id,))
            if (found := row.fetchone()) is None:
                return None
            seats = db.execute(
                "SELECT name, bot, token_hash FROM seats WHERE table_id = ? ORDER BY seat", (id,)
            ).fetchall()
            moves = db.execute(
                "SELECT at, seat, move FROM moves WHERE table_id = ? ORDER BY at", (id,)
            ).fetchall()
        opening, pace, closed = found
        return StoredTable(
            id,
            opening,
            pace,
            bool(closed),
            [*map(StoredSeat._make, seats)],
            [*map(MoveRequest._make, moves)],
        )

    def open_with_bots(self) -> list[str]:
        """The unfinished tables at which a bot sits, newest first."""
        with self._transaction("DEFERRED") as db:
            rows = db.execute(
                """SELECT id FROM tables WHERE NOT closed
                AND id IN (SELECT table_id FROM seats WHERE bot NOT NULL) ORDER BY created DESC"""
            )
            return [id for (id,) in rows]

    def checkpoint(self) -> None:
        """Fold the write-ahead log into the file, so that the file alone can be copied."""
        with contextlib.suppress(Refusal), self._transaction("") as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._db.close()
