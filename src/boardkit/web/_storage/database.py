"""What SQLite and PostgreSQL have in common. Every method blocks."""

from __future__ import annotations

import os
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import sqlalchemy as sa

from boardkit._support.errors import SetupError
from boardkit._support.text import printable
from boardkit.web._storage.schema import Notice

T = TypeVar("T")

LOCK_SECONDS = 1.0  # how long a server waits for a lock before it refuses a request
STARTUP_SECONDS = 30.0  # how long it waits for another process's migration


class StorageError(Exception):
    """The database failed. The text holds no password and no table's secrets."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(str(cause).strip().partition("\n")[0])  # later lines may quote rows
        # Both drivers use this name when the fault is in the database, rather than in one row.
        self.is_outage = any(kind.__name__ == "OperationalError" for kind in type(cause).__mro__)


class Database(ABC):
    """Once made, it is at the current schema and holds no connection, so it survives a fork."""

    name: str
    """For messages. It holds no password."""
    engine: sa.Engine
    """Its connections commit each statement, unless a transaction is begun by hand."""
    begin_writing: str
    is_shared = False
    is_in_memory = False

    def __init__(self) -> None:
        self.take_new_name()

    def take_new_name(self) -> None:
        """From now on, count as another process, which drives no table."""
        self._token = secrets.token_hex(8)

    @property
    def me(self) -> str:
        """This process's name among those that use the database."""
        return f"{self._token}-{os.getpid()}"

    def read(self, work: Callable[..., T], *arguments: Any) -> T:
        """Call ``work(connection, *arguments)``, with no transaction."""
        return self._run(None, work, arguments)

    def write(self, work: Callable[..., T], *arguments: Any) -> T:
        """Call ``work(connection, *arguments)``, and commit all that it does or nothing."""
        return self._run(self.begin_writing, work, arguments)

    def _run(
        self, begin: str | None, work: Callable[..., T], arguments: Any, may_retry: bool = True
    ) -> T:
        try:
            with self.engine.begin() as connection:
                if begin:
                    connection.exec_driver_sql(begin)
                return work(connection, *arguments)
        except sa.exc.DBAPIError as error:
            if not (error.connection_invalidated and may_retry):
                raise StorageError(error.orig or error) from None
        # The pool's connection was from before a restart of the database.
        return self._run(begin, work, arguments, may_retry=False)

    @abstractmethod
    def announce(self, connection: sa.Connection, notices: Iterable[Notice]) -> None:
        """Tell the other processes, when the transaction commits."""

    @abstractmethod
    def announce_presence(self, connection: sa.Connection, ids: Iterable[str]) -> None:
        """The same, for tables at which someone has come or gone."""

    @abstractmethod
    def ago(self, seconds: float) -> Any:
        """A time for ``servers.seen``, by a clock that all processes share."""

    @abstractmethod
    def take_turns(self, connection: sa.Connection) -> None:
        """Wait for other transactions that have called this, and hold off later ones."""

    @abstractmethod
    def close(self) -> None:
        """Close the connections. Later calls open new ones."""


def cannot_use(name: str, cause: object, advice: str) -> SetupError:
    cause = str(cause).rstrip(".")
    return SetupError(printable(f"Can't use {name} as the database: {cause}. {advice}"))
