"""How a game came out."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit import View
from boardkit._terminal.pen import Pen
from boardkit._terminal.text import Block, counted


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
    return [*lines, pen.text(_verdict(view, names), "bold")]


def _verdict(view: View, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in view.winners]
    if not view.is_over:
        return "The game is not over."
    if len(winners) == 1:
        return f"Winner: {winners[0]}."
    return f"A tie between {' and '.join(winners)}." if winners else "Nobody wins."
