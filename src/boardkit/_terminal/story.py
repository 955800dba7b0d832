"""How a game came out."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from boardkit import Message, ScoreLine, View
from boardkit._language import ENGLISH
from boardkit._presentation.results import standings, tie_break_note, verdict
from boardkit._textart.pen import Pen
from boardkit._textart.table import points
from boardkit._textart.text import Block


def draw_sheet(pen: Pen, view: View, names: Sequence[str]) -> Block:
    """Every point with its rule and reason, seat by seat, and then who won."""
    sheet = view.score_sheet()
    lines = [pen.text(Message("Score sheet"), "bold underline")]
    for seat, name in enumerate(names):
        total = Message.joined([name, points(view.scores[seat])], ": ")
        lines.append(pen.text(total, "bold"))
        lines += [_score_line(pen, line) for line in sheet if line.seat == seat]
    notes = filter(None, [*standings(view), tie_break_note(view)])
    return [*lines, *map(pen.text, notes), pen.text(verdict(view, names), "bold")]


def _score_line(pen: Pen, line: ScoreLine) -> Text:
    words = [pen.text(f"{line.points:>+5}")]
    if shows_rule_names(pen) and line.reason != line.rule:
        words.append(pen.text(line.rule, "cyan"))
    return Text("  ").join([*words, pen.text(Message(line.reason))])


def shows_rule_names(pen: Pen) -> bool:
    """They help someone who writes house rules. But they are English, and never translated."""
    return pen.tr.lang == ENGLISH
