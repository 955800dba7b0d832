"""Tables in PostgreSQL, which any number of processes can share."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict

from boardkit._support.errors import SetupError
from boardkit._support.text import unknown
from boardkit.web._storage import schema
from boardkit.web._storage.database import (
    LOCK_SECONDS,
    STARTUP_SECONDS,
    Database,
    StorageError,
    cannot_use,
)
from boardkit.web._storage.schema import Notice, Unusable, upgrade

CHANNEL = "boardkit"
"""A notice is the JSON list [process, kind, table, version]. ``peers`` reads them."""

_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', unnest(CAST(:sent AS text[])))")
_TURNS_LOCK = int.from_bytes(b"boardkit")
_SEARCH_PATH = re.compile(r"(?:-c\s*|--)search[_-]path=((?:\\.|\S)+)")

# The URL may override these. They make a database that has vanished show within seconds.
_DEFAULTS = {
    "application_name": "boardkit",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


class Postgres(Database):
    begin_writing = "BEGIN ISOLATION LEVEL READ COMMITTED"
    is_shared = True

    def __init__(self, url: str, lock_seconds: float = LOCK_SECONDS, create: bool = True) -> None:
        super().__init__()
        self._parameters: dict[str, Any] = _DEFAULTS | _parse(url) | {"client_encoding": "UTF8"}
        self._search_path = _take_search_path(self._parameters)
        self.name = _name(self._parameters)
        self._lock_seconds = lock_seconds
        self.engine = sa.create_engine(
            "postgresql+psycopg://", creator=self.connect, use_native_hstore=False
        )
        try:
            self.write(self._prepare, create)
        except StorageError as error:
            advice = "Check the URL, that the server is running, and that the database exists."
            if "unsupported startup parameter" in str(error):
                advice = "A pooler refuses it. Leave it out, and set it with ALTER ROLE instead."
            raise cannot_use(self.name, error, advice) from None
        except Unusable as error:
            advice = "It is left as it was. Choose another database or schema."
            raise cannot_use(self.name, error, advice) from None
        finally:
            self.close()

    def connect(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(autocommit=True, **self._parameters)
        try:
            connection.execute(
                f"SET lock_timeout = {round(self._lock_seconds * 1000)};"
                "SET default_transaction_isolation = 'read committed';"
                # A process that freezes must not keep its locks.
                f"SET idle_in_transaction_session_timeout = {round(self._lock_seconds * 5000)}"
            )
            if self._search_path:
                connection.execute(
                    "SELECT set_config('search_path', %s, false)", [self._search_path]
                )
        except BaseException:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sa.Connection, create: bool) -> None:
        for setting in ("lock_timeout", "idle_in_transaction_session_timeout"):
            connection.exec_driver_sql(f"SET LOCAL {setting} = '{STARTUP_SECONDS:.0f}s'")
        self.take_turns(connection)  # of several processes, one migrates and the others wait here
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise Unusable(f"its encoding is {encoding}, and players' names need UTF8")
        if connection.scalar(sa.select(sa.func.current_schema())) is None:
            raise Unusable("no schema in its search_path exists and is open to this user")
        names, found = sa.inspect(connection).get_table_names(), None
        if names:
            if schema.version.name in names:
                found = connection.scalar(schema.version.select())
            if not (found and found.isdecimal()):
                raise Unusable("it belongs to another program")
        elif not create:
            raise Unusable("no boardkit server has used it")
        upgrade(connection, found and int(found))

    def announce(self, connection: sa.Connection, notices: Iterable[Notice]) -> None:
        self._notify(connection, "table", notices)

    def announce_presence(self, connection: sa.Connection, ids: Iterable[str]) -> None:
        self._notify(connection, "presence", [Notice(id, None) for id in ids])

    def announce_leaving(self, connection: sa.Connection) -> None:
        self._notify(connection, "left", [Notice("", None)])

    def _notify(self, connection: sa.Connection, kind: str, notices: Iterable[Notice]) -> None:
        sent = [json.dumps([self.me, kind, schema.escape(id), version]) for id, version in notices]
        if sent:
            connection.execute(_NOTIFY, {"sent": sent})

    def ago(self, seconds: float) -> Any:
        return sa.func.now() - timedelta(seconds=seconds)

    def take_turns(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_TURNS_LOCK})")

    def close(self) -> None:
        self.engine.dispose()


def _parse(url: str) -> dict[str, Any]:
    """A URL's parts. In a malformed one any part may be the password, so none is quoted."""
    rest = url.partition("://")[2]
    address, _, query = rest.partition("?")
    # An @ anywhere else means that a password has spilled into the host's or database's name.
    if re.fullmatch(r"([^@/?\0]*@)?[^@\0]*", rest) and _read(address) is not None:
        if (parts := _read(rest)) is not None:
            return parts
        _check_parameters(query)
    raise SetupError(
        "The database's URL can't be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/NAME. "
        "Within a part, write @ as %40, / as %2F, ? as %3F, & as %26, = as %3D, % as %25 and a "
        "space as %20."
    )


def _read(url_after_scheme: str) -> dict[str, Any] | None:
    try:
        parts = conninfo_to_dict(f"postgresql://{url_after_scheme}")
    except (psycopg.Error, UnicodeError):
        return None
    return parts if re.fullmatch(r"[0-9,]*", str(parts.get("port", ""))) else None


def _check_parameters(query: str) -> None:
    known = [option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()]
    may_be_secret = False  # what follows a password may be the rest of it
    for parameter in filter(None, query.split("&")):
        name = parameter.partition("=")[0]
        if name not in known and _read(f"/?{parameter}") is None:
            cause = (
                "A parameter after the password is unknown. Within a password, write & as %26."
                if may_be_secret
                else unknown("PostgreSQL parameter", name, known)
            )
            raise SetupError(f"The database's URL can't be read. {cause}")
        may_be_secret |= "password" in name


def _take_search_path(parameters: dict[str, Any]) -> str | None:
    """Remove it from libpq's ``options``, which a pooler such as PgBouncer refuses or ignores."""
    options = parameters.pop("options", "")
    paths = _SEARCH_PATH.findall(options)
    if others := _SEARCH_PATH.sub("", options).strip():
        parameters["options"] = others
    return re.sub(r"\\(.)", r"\1", paths[-1]) if paths else None


def _name(parts: dict[str, Any]) -> str:
    user = f"{parts['user']}@" if "user" in parts else ""
    port = f":{parts['port']}" if "port" in parts else ""
    return f"postgresql://{user}{parts.get('host', '')}{port}/{parts.get('dbname', '')}"
