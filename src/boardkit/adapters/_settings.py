"""Checks what the adapters are given, and says what a game can pay."""

from __future__ import annotations

from boardkit import _limits
from boardkit._arguments import checked_int
from boardkit._errors import SetupError
from boardkit._match.game import Game
from boardkit._plugins.loading import load
from boardkit._rules.definition import GameDefinition
from boardkit._text import quote, unknown
from boardkit.adapters._plain import RENDER_MODES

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
        most = (has_rivals and game.stakes) or _limits.NUMBER
        return -most, most
    return -1 if objective.has_teams else -1 / (game.players - 1), 1


def move_limit(given: object) -> int:
    return checked_int("max_moves", given, 1, MOST_MOVES)


def render_mode_of(given: str | None) -> str | None:
    if given is not None and given not in RENDER_MODES:
        raise SetupError(unknown("render mode", given, RENDER_MODES))
    return given
