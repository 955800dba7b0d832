"""``boardkit sweep``."""

from __future__ import annotations

import contextlib
import re
import sys
from functools import partial
from typing import Annotated

import typer

from boardkit import Registry, SetupError, _limits, load
from boardkit._cli.common import (
    AsJson,
    GameName,
    NotPlayers,
    Options,
    Seed,
    Variants,
    game_name,
    option_values,
    split_seats,
    variant_sources,
)
from boardkit._cli.simulate import (
    Jobs,
    MaxMoves,
    Report,
    Rotate,
    SameLuck,
    Scheduler,
    Seats,
    Seconds,
    _count,
)
from boardkit._rules.options import Typed
from boardkit._text import fold, quote

app = typer.Typer()

_COMMA = r",(?![^\[]*\])"  # but not one within a list's brackets
_RANGE = r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})(?::(\d{1,18}))?"


def _values(text: str) -> list[Typed]:
    from boardkit.simulation._sweep_settings import MAX_SETTINGS, TOO_MANY

    values = []
    for word in map(str.strip, re.split(_COMMA, text)):
        if ".." not in word:
            values.append(Typed(word))
            continue
        found = re.fullmatch(_RANGE, word)
        first, last, step = map(int, found.groups("1")) if found else (0, 0, 0)
        if not step or first > last:
            raise SetupError(
                f"{quote(word)} is not a range. Write whole numbers from low to high, as in 0..5, "
                "or with a step, as in 10..50:10."
            )
        if len(numbers := range(first, last + 1, step)) > MAX_SETTINGS:
            raise SetupError(TOO_MANY)
        values += [Typed(number) for number in numbers]
    return values


def _varied(flags: list[str] | None, fixed: dict[str, object]) -> dict[str, list[object]]:
    if not flags:
        raise SetupError(
            "Say what to try, with --vary KEY=0..5 or --vary KEY=a,b,c. "
            "`boardkit games GAME` lists the options."
        )
    varied: dict[str, list[object]] = {}
    for flag in flags:
        written, _, text = flag.partition("=")
        key = fold(written)
        if not key or not text.strip():
            raise SetupError(f"Write --vary as KEY=0..5 or KEY=a,b,c, not {quote(flag)}.")
        if key in map(fold, varied):
            raise SetupError(f"{quote(written)} is varied twice. Give all its values in one list.")
        if key in map(fold, fixed):
            raise SetupError(f"{quote(written)} is both varied and fixed. Leave out its --option.")
        if key == "players":
            varied[key] = [int(v) if re.fullmatch(r"\d{1,18}", v) else v for v in _values(text)]
        else:
            varied[written] = [*_values(text)]
    return varied


@app.command()
def sweep(
    game: GameName,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            "--vary",
            metavar="KEY=VALUES",
            help="An option, or players, and the values to try: 0..5, 10..50:10 or a,b,c. "
            "Repeat it to try every combination.",
        ),
    ] = None,
    target: Annotated[
        str,
        typer.Option(
            "--target",
            metavar="AIM",
            help="What to aim at: even seats, or such as moves=60, score=20, ties=5% or wins=50%.",
        ),
    ] = "even",
    seats: Seats = None,
    players: NotPlayers = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            help="The most games for one setting. By default 1000, or with --seconds no limit.",
        ),
    ] = None,
    seconds: Seconds = None,
    seed: Seed = None,
    variant: Variants = None,
    option: Options = None,
    rotate: Rotate = False,
    same_luck: SameLuck = False,
    max_moves: MaxMoves = _limits.MAX_MOVES,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    report: Report = None,
) -> None:
    """Try a range of settings, and name those that best meet a target."""
    from boardkit import simulation
    from boardkit._cli.simulate_output import present

    registry, fixed = Registry(), option_values(option)
    varied = _varied(vary, fixed)
    bots = None if seats is None else split_seats(seats)
    # The game is loaded as its first setting, since it may not load with the defaults.
    first = {key: values[0] for key, values in varied.items()}
    count = first.pop("players", len(bots) if bots else None)
    name = game_name(game, registry)
    with contextlib.redirect_stdout(sys.stderr):  # a variant file may print
        loaded = load(
            name,
            count,  # type: ignore[arg-type]
            variants=variant_sources(variant),
            options=fixed | first,
            registry=registry,
        )
    study = partial(simulation.sweep, loaded, varied, bots, _count(games), target=target)
    study = partial(study, seconds=seconds, rotate=rotate, same_luck=same_luck, registry=registry)
    study = partial(study, seed=seed, max_moves=max_moves, jobs=jobs, scheduler=scheduler)
    present(lambda csv, progress: study(progress=progress), as_json, None, report)
