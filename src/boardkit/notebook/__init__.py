"""A table to play at in a notebook. It needs the extra ``boardkit[notebook]``."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from boardkit import Game, GameDefinition, Match, Registry, SetupError, load
from boardkit._match.language import translator
from boardkit._public.registry import or_installed
from boardkit._support.errors import needs
from boardkit._support.text import quote
from boardkit.hosting import TABLE_FOLDER, Host, Seat
from boardkit.hosting._local import answer_locally, default_seats, local_host, read_seat

with needs("notebook"):
    import anywidget
    import traitlets

__all__ = ["NotebookTable", "play"]


class NotebookTable(anywidget.AnyWidget):
    """The widget that :func:`play` gives. It shows when it is a cell's last value."""

    host: Host
    """Its host, whose ``match`` has the position, the result and the record."""

    _esm = Path(__file__).with_name("widget.js").read_text("utf-8")
    # A notebook has no route for files, so the table's own travel with the widget.
    _files = traitlets.Dict().tag(sync=True)
    _lang = traitlets.Unicode().tag(sync=True)

    def __init__(self, host: Host, lang: str | None = None) -> None:
        files = {file.name: file.read_text("utf-8") for file in TABLE_FOLDER.iterdir()}
        super().__init__(_files=files, _lang=lang or "")
        self.host = host
        self.on_msg(self._hear)

    def __repr__(self) -> str:
        return f"<NotebookTable of {self.host.match.game.name}>"

    def _hear(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        answer = answer_locally(self.host, message["request"], time.time)
        self.send({"id": message["id"], "answer": answer})


def play(
    game: Game | Match | GameDefinition | str | os.PathLike[str],
    seats: Sequence[str | Seat] | None = None,
    *,
    seed: int | None = None,
    lang: str | None = None,
    registry: Registry | None = None,
) -> NotebookTable:
    """A table to click on. People share the screen, and bots think in the notebook's kernel.

    :param game: a loaded game, what :func:`~boardkit.load` takes, or a match to go on with.
    :param seats: for each, ``"you"``, ``"you:NAME"``, a bot or a :class:`~boardkit.hosting.Seat`.
        By default, you against bots.
    :param seed: for a new match.
    :param lang: by default, the browser's.
    :param registry: where games and bots are looked up. By default, among the installed plugins.
    """
    registry = or_installed(registry)
    if not isinstance(seats, list | tuple | None):
        raise SetupError(f'seats must be a list, such as ["you", "greedy"], not {quote(seats)}.')
    if not isinstance(game, Game | Match):
        game = load(game, len(seats) if seats else None, registry=registry)
    match = game if isinstance(game, Match) else game.new_match(seed)
    translator(match.game, lang)  # refuses an unknown language
    given = seats or default_seats(match.game)
    seated = [read_seat(seat, registry)[0] if isinstance(seat, str) else seat for seat in given]
    return NotebookTable(local_host(match, seated, registry, time.time()), lang)
