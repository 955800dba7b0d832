"""A game as OpenSpiel's parameters, from which it loads the game again when it deserialises.

Like a record, they never hold code. A game that has unpackaged code is named by a checksum, and
is found only in a process that has been handed that game.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from boardkit._engine.engine import engine_of
from boardkit._public.game import Game, unpickled_game
from boardkit._public.load import load
from boardkit._public.match import Match
from boardkit._support import limits
from boardkit._support.errors import BoardkitError, SetupError

DEFAULTS = {
    "game": "",
    "players": 0,
    "max_moves": limits.MAX_MOVES,
    "setup": "",
    "own_first": False,
    "recall": 0,
}

_LOCAL = "local-"
_local_games: dict[str, bytes] = {}  # lasts as long as OpenSpiel's own table of games


def parameters(game: Game, max_moves: int, opted_in: Mapping[str, Any]) -> dict[str, Any]:
    found = {"game": _escaped(game.name), "players": game.players, "max_moves": max_moves}
    found |= {name: value for name, value in opted_in.items() if value}
    return {**found, "setup": setup} if (setup := _setup(game)) else found


def game_from(given: Mapping[str, Any]) -> Game:
    if not given["game"]:
        raise SetupError('Name the game, as in pyspiel.load_game("boardkit(game=zoo)").')
    return _load(unquote(given["game"]), given["players"] or None, given["setup"])


def _escaped(text: str) -> str:
    """Text in a form that OpenSpiel won't read as a number, a truth value or more parameters."""
    if re.fullmatch(r"[-0-9.]+|[Tt]rue|[Ff]alse", text):
        return f"%{ord(text[0]):02X}{text[1:]}"
    return quote(text, safe=":")


def _record(game: Game) -> str:
    return json.dumps(json.loads(game.new_match(0, "manual").to_json()), separators=(",", ":"))


def _same_code(one: Game, other: Game) -> bool:
    def code(game: Game) -> list[object]:
        recipe = engine_of(game).recipe
        rulebooks = [recipe.declared, *(variant.declared for variant in recipe.variants)]
        return [each.toml or (each.owner, len(each.edits)) for each in rulebooks]

    return code(one) == code(other)


@lru_cache(maxsize=16)
def _setup(game: Game) -> str:
    """Nothing for an installed game with its defaults, or else an empty record, or a checksum."""
    try:
        record = _record(game)
        if _same_code(game, _load("", None, _escaped(record))):
            return "" if _is_plain(game, record) else _escaped(record)
    except BoardkitError:
        pass  # the installed plugins can't make it
    key = _LOCAL + hashlib.sha256(engine_of(game).pickled).hexdigest()[:24]
    _local_games[key] = engine_of(game).pickled
    return key


def _is_plain(game: Game, record: str) -> bool:
    try:
        return not game.variants and record == _record(_load(game.name, game.players, ""))
    except SetupError:  # it needs its options to load
        return False


@lru_cache(maxsize=32)
def _load(name: str, players: int | None, setup: str) -> Game:
    if not setup:
        return load(name, players)
    if not setup.startswith(_LOCAL):
        return Match.from_json(unquote(setup)).game
    if setup not in _local_games:
        raise SetupError(
            "That game has unpackaged Python code, which a game string doesn't carry. "
            "To move it between processes, pickle the game or the state."
        )
    return unpickled_game(_local_games[setup])
