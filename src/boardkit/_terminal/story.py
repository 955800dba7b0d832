"""What happened, and how it came out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from boardkit import Event, View
from boardkit._terminal.pen import Pen
from boardkit._terminal.text import Block, counted


def narrate(events: Iterable[Event], names: Sequence[str]) -> list[str]:
    """A line for each run of steps by one seat."""
    lines = []
    for seat, run in groupby(events, lambda event: event.seat):
        steps = list(run)
        told = []
        for words, same in groupby(event.text or event.move for event in steps):
            times = len(list(same))
            told.append(words if times == 1 else f"{words} ({times} times)")
        lines.append(f"{'chance' if seat is None else names[seat]}: {', '.join(told)}")
        lines += [f"{names[out]}: out of the game" for event in steps for out in event.out]
    return lines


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
