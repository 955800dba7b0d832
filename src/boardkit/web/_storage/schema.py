"""The database's tables, what goes in and out of them, and migrating them."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

import sqlalchemy as sa

# What goes into the store, and what comes out.

Steps = Sequence[tuple[int | None, str]]
"""A seat and a text for each revision. The seat of a chance draw is None."""


class Conflict(Exception):
    """Someone else changed or deleted the table first, so nothing was written."""


class StoredSeat(NamedTuple):
    name: str  # empty for a person who has given none
    bot: str | None
    token_hash: str | None
    invitation_hash: str | None = None
    visitor: str | None = None  # the id that the app's own login gave


class OldMove(NamedTuple):
    """A move as schema version 1 kept it, without its draws."""

    at: int
    seat: int
    move: str | None  # None for an undo


class Status(NamedTuple):
    """What can be told of a table without running its rules."""

    revision: int = 0
    moves: int = 0  # those that were not undone
    waiting: Sequence[int] = ()  # the seats whose turn it is
    winners: Sequence[int] | None = None
    closed: bool = False  # over, or cut off
    busy: bool = False  # a bot or a clock will act with nobody asking


class NewTable(NamedTuple):
    id: str
    game: str
    variants: Sequence[str]
    opening: str  # the record of the start
    pace: float
    seats: Sequence[StoredSeat]
    status: Status
    state: str  # the host's own
    settings: Mapping[str, Any] = MappingProxyType({})


class StoredTable(NamedTuple):
    id: str
    game: str
    variants: Sequence[str]
    opening: str
    pace: float
    seats: Sequence[StoredSeat]
    status: Status
    state: str | None  # None until a table from version 1 is first opened
    settings: Mapping[str, Any]
    version: int  # counts every change, even one that adds no step
    steps: Steps
    old_moves: Sequence[OldMove]  # given only while there is no state
    created: float
    used: float
    failed: str | None
    rematch: str | None
    is_mine: bool  # whether this process runs its bots and clocks
    interrupted: float  # the latest time at which no process was running them
    seen: Mapping[int, float]  # for each person who has come, when they were last there
    present_elsewhere: frozenset[int]  # the seats with a socket in another process


class Commit(NamedTuple):
    table: str
    version: int  # the one that the change was made to
    steps: Steps  # they end at the status's revision
    state: str
    status: Status
    seen: int | None = None  # a seat whose person is to be noted as there


class TableSummary(NamedTuple):
    id: str
    game: str
    variants: Sequence[str]
    seats: Sequence[StoredSeat]
    status: Status
    created: float
    used: float
    failed: str | None
    rematch: str | None


class Notice(NamedTuple):
    """News that a table has changed."""

    table: str
    version: int | None  # None if it was deleted


# The database's tables. A change here needs a new VERSION, and a script in `migrations`.

VERSION = 4

_MARK = "\x1b"
_UNSTORABLE = re.compile("[\0\x1b\ud800-\udfff]")


def escape(text: str) -> str:
    """PostgreSQL can't hold NUL, and neither database a lone surrogate. Other text is kept."""
    if _UNSTORABLE.search(text):
        return _MARK + text.encode("unicode_escape").decode()
    return text


def unescape(text: str) -> str:
    return text[1:].encode().decode("unicode_escape") if text.startswith(_MARK) else text


class AnyText(sa.TypeDecorator[str]):
    """Any Python string."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and escape(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and unescape(value)


class JsonText(sa.TypeDecorator[Any]):
    """JSON in ASCII, which both databases keep exactly."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        return None if value is None else json.dumps(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else json.loads(value)


# These match the types that version 1 gave its columns in SQLite.
_Seconds: sa.Double[float] = sa.Double().with_variant(sa.REAL(), "sqlite")

metadata = sa.MetaData()


def _table_id() -> sa.Column[str]:
    key = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", AnyText, key, primary_key=True)


# What never changes at a table.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", AnyText, primary_key=True),
    sa.Column("opening", AnyText, nullable=False),
    sa.Column("pace", _Seconds, nullable=False),
    sa.Column("created", _Seconds, nullable=False),
    sa.Column("game", AnyText, nullable=False),
    sa.Column("variants", JsonText, nullable=False),
    sa.Column("settings", JsonText, nullable=False),
)

seats = sa.Table(
    "seats",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("name", AnyText, nullable=False),
    sa.Column("bot", AnyText),
    sa.Column("token_hash", AnyText),  # NULL for a bot, and until an invitation is accepted
    sa.Column("invitation_hash", AnyText, index=True),
    # When its person last came, left, or acted without a socket. NULL until they have come.
    sa.Column("seen", _Seconds),
    sa.Column("visitor", AnyText),
    sqlite_with_rowid=False,
)

# What every move rewrites. It is apart from the opening, and has no other index, to stay cheap.
progress = sa.Table(
    "progress",
    metadata,
    _table_id(),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("moves", sa.Integer, nullable=False),
    sa.Column("waiting", JsonText, nullable=False),
    sa.Column("winners", JsonText),
    sa.Column("closed", sa.Boolean, nullable=False),
    sa.Column("busy", sa.Boolean, nullable=False),
    sa.Column("used", _Seconds, nullable=False),
    sa.Column("driver", sa.Text),  # the process that runs its bots and clocks
    sa.Column("failed", AnyText),
    sa.Column("rematch", AnyText),
    sa.Column("state", AnyText),
    sa.Column("interrupted", _Seconds),  # when it was last taken up after nobody had run it
)

steps = sa.Table(
    "steps",
    metadata,
    _table_id(),
    sa.Column("at", sa.Integer, primary_key=True),  # the revision before it
    sa.Column("seat", sa.Integer),
    sa.Column("step", AnyText, nullable=False),
    sa.Column("played", _Seconds, nullable=False),
    sqlite_with_rowid=False,
)

# Version 1's moves. Only a game's rules can turn them into steps, when its table first opens.
old_moves = sa.Table(
    "old_moves",
    metadata,
    _table_id(),
    sa.Column("at", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("move", AnyText),
    sa.Column("played", _Seconds, nullable=False),
    sqlite_with_rowid=False,
)

# The processes that use the database, and the sockets that are open at each.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seen", sa.DateTime(timezone=True), nullable=False),
)

presence = sa.Table(
    "presence",
    metadata,
    sa.Column("table_id", AnyText, primary_key=True),
    sa.Column("server", sa.Text, sa.ForeignKey("servers.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seats", JsonText, nullable=False),
)

# Alembic's own. The name also marks a PostgreSQL database as ours.
version = sa.Table(
    "boardkit_version", metadata, sa.Column("version_num", sa.String(32), primary_key=True)
)

LASTING = (tables, seats, progress, steps, old_moves)
"""What a copy of the database needs, parents first."""


# Brings a database to the current schema, inside the caller's transaction.


class Unusable(Exception):
    """Why a database is refused, in words that follow "Can't use it as the database:"."""


def upgrade(connection: sa.Connection, found: int | None) -> None:
    """:param found: the schema's version, or None if the database is empty."""
    if found is None:
        metadata.create_all(connection, checkfirst=False)
        connection.execute(version.insert().values(version_num=str(VERSION)))
    elif found > VERSION:
        raise Unusable(
            f"its schema is version {found}, newer than this boardkit's {VERSION}, "
            "so it needs a newer boardkit"
        )
    elif found < VERSION:
        _migrate(connection)
    for table in metadata.tables.values():  # fails if any part is missing
        connection.execute(table.select().where(sa.false()))


def _migrate(connection: sa.Connection) -> None:
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(config, str(VERSION))
