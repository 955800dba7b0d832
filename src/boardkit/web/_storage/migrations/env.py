"""Alembic runs this. Each script's revision is the schema version that it leads to."""

from alembic import context

from boardkit.web._storage import schema

# The connection is in a transaction already, so Alembic commits nothing by itself.
context.configure(context.config.attributes["connection"], version_table=schema.version.name)
context.run_migrations()
