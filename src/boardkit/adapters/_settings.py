"""Checks what the adapters are given."""

from __future__ import annotations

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


def move_limit(given: object) -> int:
    return checked_int("max_moves", given, 1, MOST_MOVES)


def render_mode_of(given: str | None) -> str | None:
    if given is not None and given not in RENDER_MODES:
        raise SetupError(unknown("render mode", given, RENDER_MODES))
    return given
