"""Tells a file's path from a database's URL, and opens either."""

from __future__ import annotations

import os
import re

from boardkit._support.errors import MissingExtra, SetupError, needs
from boardkit._support.files import as_path
from boardkit.web._storage.database import LOCK_SECONDS, Database
from boardkit.web._storage.sqlite import Sqlite

_POSTGRES = re.compile(r"\s*postgres(ql)?(\+\w+)?://", re.IGNORECASE)
# Another kind of URL, one that Path() has mangled, or libpq's "host=... password=..." form.
_NOT_A_FILE = re.compile(
    r"^\s*[a-z][\w+:]+:(//|/.*:.*@)|^\s*postgres(ql)?(\+\w+)?:|\bpassword\s*=", re.I
)


def is_url(database: object) -> bool:
    """Whether it names a PostgreSQL database. What is neither that nor a path is refused."""
    if isinstance(database, str) and _POSTGRES.match(database):
        return True
    if _NOT_A_FILE.search(str(database)):
        # It may hold a password, so it is not quoted.
        raise SetupError(
            "The database must be a SQLite file's path, or a URL that starts with postgresql:// "
            "and is given as plain text."
        )
    return False


def open_database(
    database: str | os.PathLike[str], lock_seconds: float = LOCK_SECONDS, create: bool = True
) -> Database:
    """The database, migrated if need be."""
    if not is_url(database):
        path = as_path(database, SetupError)
        return Sqlite(path, lock_seconds)
    try:
        with needs("postgres"):
            from boardkit.web._storage.postgres import Postgres
    except MissingExtra:
        raise
    except ImportError:  # psycopg is there, but has no libpq to call
        raise SetupError('psycopg can\'t be loaded. Run: pip install "psycopg[binary]"') from None
    return Postgres(str(database).strip(), lock_seconds, create)
