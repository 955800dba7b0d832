"""What the adapters are given and can pay, and their picture of a table."""

from __future__ import annotations

import io

from rich.console import Console

from boardkit._display.text.pen import Pen
from boardkit._display.text.table import draw_legend, draw_table
from boardkit._public.game import Game
from boardkit._public.load import load
from boardkit._public.view import View
from boardkit._rules.definition import GameDefinition
from boardkit._support import limits
from boardkit._support.arguments import checked_int
from boardkit._support.errors import SetupError
from boardkit._support.text import quote, unknown

# The terminal's picture of a table, without its colours.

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


# Checks what the adapters are given, and says what a game can pay.

MOST_MOVES = 10_000_000  # OpenSpiel holds the bounds that follow from this in 32 bits


def loaded(game: object) -> Game:
    if isinstance(game, Game):
        return game
    if isinstance(game, str | GameDefinition):
        return load(game)
    raise SetupError(f"{quote(game)} is not a game. Give a name, or what boardkit.load returns.")


def payoff_bounds(game: Game) -> tuple[float, float]:
    objective = game.objective
    if objective.is_for_points:
        has_rivals = game.players > 1 and not objective.is_cooperative
        most = (has_rivals and game.stakes) or limits.NUMBER
        return -most, most
    return -1 if objective.has_teams else -1 / (game.players - 1), 1


def move_limit(given: object) -> int:
    return checked_int("max_moves", given, 1, MOST_MOVES)


def render_mode_of(given: str | None) -> str | None:
    if given is not None and given not in RENDER_MODES:
        raise SetupError(unknown("render mode", given, RENDER_MODES))
    return given
