"""A sweep's settings: every combination of the values, each loaded and seated before any game."""

from __future__ import annotations

import itertools
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._errors import SetupError
from boardkit._match.game import Game
from boardkit._text import fold, printable, quote, unknown
from boardkit.bots import Bot
from boardkit.simulation._summary import _option_text

PLAYERS = "players"
MAX_SETTINGS = 200
TOO_MANY = (
    f"A sweep tries at most {MAX_SETTINGS} settings, counting every combination. "
    "Give fewer values, and sweep again around the best."
)


class Setting(NamedTuple):
    values: dict[str, Any]  # of what is varied
    game: Game


def label(values: Mapping[str, object]) -> str:
    return ", ".join(f"{key}={_option_text(value)}" for key, value in values.items())


def label_in(record: str, varied: Iterable[str]) -> str:
    """The setting that a match's record was played with."""
    saved = json.loads(record)
    values = {**saved["options"], PLAYERS: saved["players"]}
    return printable(label({key: values[key] for key in varied}))


def settings_of(game: Game, vary: Mapping[str, Iterable[object]]) -> list[Setting]:
    if not isinstance(game, Game):
        raise SetupError(f"{quote(game)} is not a Game. Get one from boardkit.load().")
    if not isinstance(vary, Mapping) or not vary:
        raise SetupError(
            f"vary must map options to their values, as in {{'target': [10, 20]}}, "
            f"not be {quote(vary)}."
        )
    names = {fold(name): name for name in (*game.options, PLAYERS)}
    choices: dict[str, list[object]] = {}
    for key, values in vary.items():
        if (name := names.get(fold(str(key)))) is None:
            raise SetupError(unknown("option", key, names.values()))
        if name in choices:
            raise SetupError(f"{name} is varied twice. Give all its values in one list.")
        choices[name] = _listed(name, values)
    if math.prod(map(len, choices.values())) > MAX_SETTINGS:
        raise SetupError(TOO_MANY)
    settings = [
        _loaded(game, dict(zip(choices, values, strict=True)))
        for values in itertools.product(*choices.values())
    ]
    return list({label(each.values): each for each in settings}.values())  # without repeats


def _listed(name: str, values: object) -> list[object]:
    if isinstance(values, Iterable) and not isinstance(values, str):
        listed = list(itertools.islice(values, MAX_SETTINGS + 1))
        if listed:
            return listed
    raise SetupError(f"Give a list or a range of values to try for {name}, not {quote(values)}.")


def _loaded(base: Game, values: dict[str, object]) -> Setting:
    recipe = engine_of(base).recipe
    options = {**recipe.options, **{k: v for k, v in values.items() if k != PLAYERS}}
    try:
        game: Game = Game(
            recipe._replace(players=values.get(PLAYERS, base.players), options=options)
        )
    except SetupError as error:
        raise SetupError(
            f"The setting {printable(label(values))} can't be played, so change it or leave it "
            f"out. {error}"
        ) from error.__cause__
    return Setting({k: game.players if k == PLAYERS else game.options[k] for k in values}, game)


def seats_for(setting: Setting, seats: Sequence[Bot | str] | None) -> Sequence[Bot | str] | None:
    """Where the number of players varies, one bot fills every seat."""
    if PLAYERS not in setting.values or isinstance(seats, str) or not isinstance(seats, Sequence):
        return seats
    if not seats or any(seat != seats[0] for seat in seats):
        raise SetupError(
            "When the number of players varies, one bot fills every seat. Name just that one."
        )
    return [seats[0]] * setting.game.players
