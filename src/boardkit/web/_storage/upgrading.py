"""Brings a database to the current schema, inside the caller's transaction."""

from __future__ import annotations

from pathlib import Path

import sqlalchemy as sa

from boardkit.web._storage import schema


class Unusable(Exception):
    """Why a database is refused, in words that follow "Can't use it as the database:"."""


def upgrade(connection: sa.Connection, found: int | None) -> None:
    """:param found: the schema's version, or None if the database is empty."""
    if found is None:
        schema.metadata.create_all(connection, checkfirst=False)
        connection.execute(schema.version.insert().values(version_num=str(schema.VERSION)))
    elif found > schema.VERSION:
        raise Unusable(
            f"its schema is version {found}, newer than this boardkit's {schema.VERSION}, "
            "so it needs a newer boardkit"
        )
    elif found < schema.VERSION:
        _migrate(connection)
    for table in schema.metadata.tables.values():  # fails if any part is missing
        connection.execute(table.select().where(sa.false()))


def _migrate(connection: sa.Connection) -> None:
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(config, str(schema.VERSION))
