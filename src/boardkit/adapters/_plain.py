"""The terminal's picture of a table, without its colours."""

from __future__ import annotations

import io

from rich.console import Console

from boardkit._errors import SetupError
from boardkit._match.view import View
from boardkit._textart.pen import Pen
from boardkit._textart.table import draw_legend, draw_table

RENDER_MODES = "ansi", "human"

_WIDTH = 100


def plain_text(view: View) -> str:
    # Not the real console, so that the text is the same wherever it is made.
    pen = Pen(Console(file=io.StringIO(), color_system=None, width=_WIDTH), view.game)
    names = [f"Seat {seat}" for seat in range(view.game.players)]
    lines = draw_table(pen, view, names, _WIDTH) + draw_legend(pen, view, _WIDTH)
    return "\n".join(line.plain.rstrip() for line in lines).rstrip()


def rendered(view: View, mode: str | None) -> str | None:
    """What an environment's ``render`` does."""
    if mode is None:
        raise SetupError('There is no render mode. Pass render_mode="ansi" or "human" to env.')
    if mode == "ansi":
        return plain_text(view)
    print(plain_text(view))
    return None
