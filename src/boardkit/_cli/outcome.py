"""How a match stands, as `play` and `replay` both print it."""

from __future__ import annotations

import json
from collections.abc import Sequence

from rich.text import Text

from boardkit import Match
from boardkit._match.view import result_keys
from boardkit._terminal.story import draw_sheet
from boardkit._terminal.text import show
from boardkit._textart.pen import Pen
from boardkit._textart.table import draw_legend, draw_table


def show_outcome(pen: Pen, match: Match, names: Sequence[str], viewer: int | None = None) -> None:
    view, width = match.view(viewer, lang=pen.lang), pen.console.width
    table = draw_table(pen, view, names, width) + draw_legend(pen, view, width)
    show(pen.console, [*table, Text(), *draw_sheet(pen, view, names)])


def print_outcome(match: Match, lang: str | None, **more: object) -> None:
    outcome = {
        "game": match.game.name,
        "players": match.game.players,
        "seed": str(match.seed),
        "moves": sum(step.seat is not None for step in match.history),
        "is_over": match.is_over,
        "scores": match.scores,
        "winners": match.winners,
        **result_keys(match.view(None)),
        "score_sheet": [line.to_dict() for line in match.score_sheet(lang=lang)],
    }
    print(json.dumps(outcome | more, indent=2))
