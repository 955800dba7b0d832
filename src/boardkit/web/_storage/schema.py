"""The database's tables. A change here needs a new VERSION, and a script in ``migrations``."""

from __future__ import annotations

import json
import re
from typing import Any

import sqlalchemy as sa

VERSION = 3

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
