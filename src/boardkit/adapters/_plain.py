"""The terminal's picture of a table, without its colours."""

from __future__ import annotations

import io

from rich.console import Console

from boardkit._match.view import View
from boardkit._textart.pen import Pen
from boardkit._textart.table import draw_legend, draw_table

_WIDTH = 100


def plain_text(view: View) -> str:
    # Not the real console, so that the text is the same wherever it is made.
    pen = Pen(Console(file=io.StringIO(), color_system=None, width=_WIDTH), view.game)
    names = [f"Seat {seat}" for seat in range(view.game.players)]
    lines = draw_table(pen, view, names, _WIDTH) + draw_legend(pen, view, _WIDTH)
    return "\n".join(line.plain.rstrip() for line in lines).rstrip()
