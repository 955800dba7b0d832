"""From version 1, which was only ever in SQLite: add progress, steps, and what processes share.

It runs no rules, since a table's plugin may be missing. It spells out its own tables, since
``schema`` will move on.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = None


def upgrade() -> None:
    op.execute("SELECT 1 FROM tables, seats, moves LIMIT 0")
    # With this name gone, an older server that is still running can add no move behind our back.
    op.rename_table("moves", "old_moves")
    _create_tables()
    op.execute(
        """INSERT INTO progress (table_id, version, revision, moves, waiting, closed, busy, used)
        SELECT id, 0, 0,
            (SELECT max(0, count(move) - (count(*) - count(move)))
                FROM old_moves WHERE table_id = id),
            '[]',
            closed,
            NOT closed AND EXISTS (SELECT 1 FROM seats WHERE table_id = id AND bot IS NOT NULL),
            coalesce((SELECT played FROM old_moves WHERE table_id = id ORDER BY at DESC), created)
        FROM tables"""
    )
    added = ("game", "variants", "settings")
    for name in added:
        op.add_column("tables", sa.Column(name, sa.Text))
    connection = op.get_bind()
    for id, opening in connection.exec_driver_sql("SELECT id, opening FROM tables").all():
        game, variants = _names_in(opening)
        connection.execute(
            sa.text("UPDATE tables SET game=:game, variants=:variants, settings='{}' WHERE id=:id"),
            {"id": id, "game": game, "variants": json.dumps(variants)},
        )
    # This drops the table and makes it again. Foreign keys are off, so its seats and moves stay.
    with op.batch_alter_table("tables", recreate="always") as tables:
        tables.drop_column("closed")
        for name in ("id", *added):
            tables.alter_column(name, nullable=False)


def _names_in(opening: str) -> tuple[str, list[str]]:
    try:
        record = json.loads(opening)
        return str(record["game"]), [str(variant["name"]) for variant in record["variants"]]
    except (ValueError, LookupError, TypeError):
        return "?", []  # one damaged table must not keep the others from opening


def _create_tables() -> None:
    def key(name: str, parent: str) -> sa.Column[Any]:
        return sa.Column(name, sa.Text, sa.ForeignKey(parent, ondelete="CASCADE"), primary_key=True)

    op.create_table(
        "progress",
        key("table_id", "tables.id"),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("waiting", sa.Text, nullable=False),
        sa.Column("winners", sa.Text),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("busy", sa.Boolean, nullable=False),
        sa.Column("used", sa.REAL, nullable=False),
        sa.Column("driver", sa.Text),
        sa.Column("failed", sa.Text),
        sa.Column("rematch", sa.Text),
        sa.Column("state", sa.Text),
    )
    op.create_table(
        "steps",
        key("table_id", "tables.id"),
        sa.Column("at", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("played", sa.REAL, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seen", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.Text, primary_key=True),
        key("server", "servers.id"),
        sa.Column("seats", sa.Text, nullable=False),
    )
