"""What an operator does to a database, whether or not a server is using it."""

from __future__ import annotations

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from boardkit._support.errors import SetupError
from boardkit._support.files import as_path
from boardkit._support.text import printable, quote
from boardkit.web._storage import queries, schema
from boardkit.web._storage.database import Database, StorageError, cannot_use
from boardkit.web._storage.opening import is_url, open_database
from boardkit.web._storage.sqlite import APPLICATION, Sqlite

_LOCK_SECONDS = 20.0  # a person at a terminal would rather wait than be refused


@contextlib.contextmanager
def _using(database: Database) -> Iterator[Database]:
    try:
        yield database
    except StorageError as error:
        raise SetupError(printable(f"The database {database.name} failed: {error}")) from None
    finally:
        database.close()


@contextlib.contextmanager
def _existing_file(given: str) -> Iterator[sqlite3.Connection]:
    """A plain connection to one of our files, of any version. It makes and migrates nothing."""
    path = as_path(given, SetupError)
    try:
        if not path.is_file():
            raise OSError("there is no such file")
        with contextlib.closing(sqlite3.connect(path, timeout=_LOCK_SECONDS)) as connection:
            if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
                raise OSError("no boardkit server made it")
            yield connection
    except (OSError, sqlite3.Error) as error:
        raise cannot_use(given, error, "Name the one that the server uses.") from None


@contextlib.contextmanager
def reading(given: str) -> Iterator[Database]:
    """A database to read. Of a file it is a snapshot, so that an older one is not migrated."""
    if is_url(given):
        with _using(open_database(given, _LOCK_SECONDS, create=False)) as database:
            yield database
        return
    with tempfile.TemporaryDirectory(prefix="boardkit-") as folder:
        snapshot = Path(folder, "snapshot.db")
        with _existing_file(given) as file, contextlib.closing(sqlite3.connect(snapshot)) as copy:
            file.backup(copy)
        with _using(Sqlite(snapshot, name=given)) as database:
            yield database


@contextlib.contextmanager
def _changing(given: str, ids: Sequence[str]) -> Iterator[Database]:
    """A database in which to change some tables, which must all exist."""
    if not is_url(given):
        with _existing_file(given) as file:
            is_older = file.execute("PRAGMA user_version").fetchone()[0] < schema.VERSION
        if is_older:  # opening it will migrate it
            with reading(given) as snapshot:
                require(snapshot, ids)
            _refuse_if_in_use(given, "an older boardkit, which could not go on after a change")
    with _using(open_database(given, _LOCK_SECONDS, create=False)) as database:
        require(database, ids)
        yield database


def _refuse_if_in_use(given: str, harm: str) -> None:
    if not Path(f"{Path(given).resolve()}-wal").exists():  # a running server always has one
        return
    with _existing_file(given) as file:
        try:
            file.executescript(
                "PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"
            )
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
            message = f"{given} is open in {harm}. Stop that server first."
            raise SetupError(printable(message)) from None


def require(database: Database, ids: Sequence[str]) -> None:
    found = database.read(queries.versions, ids)
    for id in ids:
        if id not in found:
            # What is no id at all may be a URL in the wrong place, with its password.
            named = "such table" if ":" in id else f"table {quote(id)}"
            raise SetupError(
                printable(f"There is no {named} in {database.name}. `boardkit tables` lists them.")
            )


def delete(given: str, ids: Sequence[str]) -> None:
    with _changing(given, ids) as database:
        database.write(queries.delete, database, ids)


def retry(given: str, ids: Sequence[str]) -> None:
    """Let tables go on that were stopped because their game's code failed."""
    with _changing(given, ids) as database:
        for summary in database.read(queries.summaries, ids):
            if summary.failed is None:
                raise SetupError(f"The table {quote(summary.id)} has not failed. Leave it out.")
        database.write(queries.set_failed, database, ids, None)


def copy(file: str, url: str) -> tuple[int, str]:
    """Add all of a file's tables to PostgreSQL, or none. Gives their count, and its name."""
    if is_url(file) or not is_url(url):
        raise SetupError("Give a SQLite file, and then a URL that starts with postgresql://")
    _refuse_if_in_use(file, "a server, whose later moves would not be copied")
    with reading(file) as source, _using(open_database(url, _LOCK_SECONDS)) as target:
        ids = [summary.id for summary in source.read(queries.all_summaries)]
        if taken := target.read(queries.versions, ids):
            raise SetupError(
                printable(
                    f"{target.name} already holds {len(taken):,} of the tables in {file}, so none "
                    "was copied. To copy them again, use an empty database."
                )
            )
        target.write(_copy_rows, source)
        return len(ids), target.name


def _copy_rows(target: sa.Connection, source: Database) -> None:
    import psycopg

    def copy_table(connection: sa.Connection, table: sa.Table) -> None:
        # No process that drove a table in the file does so here.
        columns = [column for column in table.columns if column.name != "driver"]
        encoders = [column.type.bind_processor(target.dialect) for column in columns]
        names = ", ".join(f'"{column.name}"' for column in columns)
        driver: Any = target.connection.driver_connection
        # COPY is many times quicker than INSERT, and SQLAlchemy has no word for it.
        with driver.cursor().copy(f'COPY "{table.name}" ({names}) FROM STDIN') as pipe:
            for row in connection.execute(sa.select(*columns)):
                pairs = zip(encoders, row, strict=True)
                pipe.write_row([encode(value) if encode else value for encode, value in pairs])

    try:
        for table in schema.LASTING:
            source.read(copy_table, table)
    except (psycopg.Error, StorageError) as error:
        cause = str(StorageError(error)).rstrip(".")
        raise SetupError(printable(f"The copy failed, so no table was copied: {cause}.")) from None
