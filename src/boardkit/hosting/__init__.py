"""Running a match in your own app: seats, clocks, bots, undo and storing. It does no I/O."""

from pathlib import Path

from boardkit.hosting._builder import MoveBuilder, MoveOption
from boardkit.hosting._host import Host
from boardkit.hosting._jobs import Job, Played
from boardkit.hosting._picture import text_picture
from boardkit.hosting._restorer import Restorer
from boardkit.hosting._settings import Clock, Seat

TABLE_FOLDER = Path(__file__).with_name("static")
"""The files of ``<boardkit-table>``. Serve them together, and load ``boardkit-table.js``."""

__all__ = [
    "TABLE_FOLDER",
    "Clock",
    "Host",
    "Job",
    "MoveBuilder",
    "MoveOption",
    "Played",
    "Restorer",
    "Seat",
    "text_picture",
]
