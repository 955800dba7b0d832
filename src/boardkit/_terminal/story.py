"""How a game came out."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit import View
from boardkit._presentation.results import standings, tie_break_note, verdict
from boardkit._textart.pen import Pen
from boardkit._textart.text import Block, counted


def draw_sheet(pen: Pen, view: View, names: Sequence[str]) -> Block:
    """Every point with its rule and reason, seat by seat, and then who won."""
    sheet = view.score_sheet()
    lines = [pen.text("Score sheet", "bold underline")]
    for seat, name in enumerate(names):
        lines.append(pen.text(f"{name}: {counted(view.scores[seat], 'point')}", "bold"))
        lines += [
            pen.text(f"{line.points:>+5}  ")
            + pen.text(line.rule, "cyan")
            + pen.text(f"  {line.reason}" * (line.reason != line.rule))
            for line in sheet
            if line.seat == seat
        ]
    notes = filter(None, [*standings(view), tie_break_note(view)])
    return [*lines, *map(pen.text, notes), pen.text(verdict(view, names), "bold")]
