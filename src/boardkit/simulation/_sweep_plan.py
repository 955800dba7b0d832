"""A sweep's settings, and the target that they are measured against."""

from __future__ import annotations

import itertools
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._public.game import Game, check_is_game
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, printable, quote, unknown
from boardkit.bots import Bot
from boardkit.simulation._statistics import Estimate
from boardkit.simulation._summary import _option_text

# A sweep's settings: every combination of the values, each loaded and seated before any game.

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
    check_is_game(game)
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


# What a sweep aims at, and how a setting stands against it.

# For each kind of target: the heading of the figure that it measures, and the aim in words.
_KINDS = {
    "even": ("Seat gap", "even seats"),
    "moves": ("Moves", "a length of {} moves"),
    "score": ("Score", "a mean score of {}"),
    "ties": ("Ties", "ties in {} of games"),
    "wins": ("Seat 0 wins", "seat 0 winning {} of games"),
}
_RATES = "even", "ties", "wins"

Status = Literal["best", "level", "behind", "unmeasured"]


class Target(NamedTuple):
    kind: str
    value: float

    @property
    def is_rate(self) -> bool:
        return self.kind in _RATES

    @property
    def heading(self) -> str:
        return _KINDS[self.kind][0]

    @property
    def aim(self) -> str:
        number = f"{100 * self.value:g}%" if self.is_rate else f"{self.value:,g}"
        return _KINDS[self.kind][1].format(number)

    def distance(self, figure: Estimate) -> Estimate:
        return distance_from(figure, self.value)

    def check_fits(self, game: Game) -> None:
        if self.kind == "even" and (game.players == 1 or game.objective.is_cooperative):
            how = "with one player" if game.players == 1 else "as one team"
            raise SetupError(
                f"Played {how}, {game.name} has no rival seats to make even. "
                "Give another target, such as wins=50% or moves=60."
            )


def read_target(text: object) -> Target:
    kind, equals, number = map(fold, text.partition("=")) if isinstance(text, str) else [""] * 3
    if kind == "even" and not equals:
        return Target(kind, 0.0)
    try:
        value = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        value = math.nan
    fits = {"moves": value > 0 and "%" not in number, "score": "%" not in number}
    fits["ties"] = fits["wins"] = 0 <= value <= 1
    if not fits.get(kind) or not math.isfinite(value):
        raise SetupError(
            f"The target can't be {quote(text)}. Give even, a length such as moves=60, a mean such "
            "as score=20, or a rate from 0% to 100%, such as ties=5% or wins=50%."
        )
    return Target(kind, value)


def distance_from(estimate: Estimate, origin: float) -> Estimate:
    """How far an estimate is from some origin, on either side."""
    value, low, high = (each - origin for each in estimate)
    return Estimate(abs(value), max(low, -high, 0.0), max(high, -low))


class SweepRow(NamedTuple):
    """How one setting stands."""

    setting: dict[str, Any]
    status: Status
    figure: Estimate
    margin: float
