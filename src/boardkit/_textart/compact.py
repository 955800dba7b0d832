"""A table for a narrow screen without colour."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

from rich.console import Console

from boardkit._presentation.names import seat_name
from boardkit._presentation.results import verdict
from boardkit._presentation.shown import ShownView
from boardkit._textart.pen import Pen, Scale
from boardkit._textart.table import draw_legend, draw_table
from boardkit._textart.text import wrapped

_SCALES = (
    Scale(1, False, 1, True, narrow=True),
    Scale(1, False, 1, True, narrow=True, rivals=False),
)


def ever_smaller(view: ShownView, names: Sequence[str] | None, width: int) -> Iterator[list[str]]:
    """The lines of one picture after another, each with less in it than the last."""
    # Not the real console, so that the text is the same wherever it is made.
    console = Console(file=io.StringIO(), color_system=None, width=width)
    names = [name or seat_name(n) for n, name in enumerate(names or [""] * view.game.players)]
    for scale in _SCALES:
        pen = Pen(console, view.game, scale, lang=view.lang)
        lines = draw_table(pen, view, names, width) + draw_legend(pen, view, width)
        lines += [pen.text(verdict(view, names))] if view.is_over else []
        plain = (line.plain.rstrip() for line in wrapped(console, lines, width))
        yield [line for line in plain if line]
