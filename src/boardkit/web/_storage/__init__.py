"""Keeps the server's tables in SQLite or PostgreSQL.

The server uses only ``Store``. Under it, ``queries`` says what is read and written, a
``Database`` runs that on ``sqlite`` or ``postgres``, ``store.Writer`` batches commits, and
``attendance`` and ``peers`` keep in touch with the other processes.
"""

from boardkit.web._storage.attendance import Listener
from boardkit.web._storage.schema import (
    Commit,
    Conflict,
    NewTable,
    OldMove,
    Status,
    StoredSeat,
    StoredTable,
    TableSummary,
)
from boardkit.web._storage.store import Store

__all__ = [
    "Commit",
    "Conflict",
    "Listener",
    "NewTable",
    "OldMove",
    "Status",
    "Store",
    "StoredSeat",
    "StoredTable",
    "TableSummary",
]
