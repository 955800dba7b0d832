"""``boardkit simulate``, ``compare``, ``study`` and ``sweep``."""

from __future__ import annotations

import contextlib
import re
import sys
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from boardkit import Registry, SetupError, load
from boardkit._cli.common import (
    AsJson,
    GameFile,
    GameName,
    NotPlayers,
    Options,
    Seed,
    Start,
    Variants,
    game_name,
    is_game_file,
    load_game,
    needed_again,
    option_values,
    split_seats,
    variant_sources,
)
from boardkit._rules.options import Typed
from boardkit._support import limits
from boardkit._support.text import fold, quote

# `boardkit simulate` and `boardkit compare`.

app = typer.Typer()

Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="BOT,BOT",
        help="A bot for each seat, as in greedy,mcts:iterations=200. By default, all random.",
    ),
]
Games = Annotated[
    int | None,
    typer.Option(
        "--games",
        metavar="N",
        help="How many games to play. By default 1000, or with --seconds as many as fit.",
    ),
]
Seconds = Annotated[
    float | None, typer.Option("--seconds", metavar="N", help="Stop after this many seconds.")
]
Rotate = Annotated[
    bool, typer.Option("--rotate", help="Move the bots one seat on after each game.")
]
SameLuck = Annotated[
    bool,
    typer.Option(
        "--same-luck",
        help="Give different rules the same tiles and dice where possible, so that fewer games "
        "show a difference.",
    ),
]
MaxMoves = Annotated[
    int, typer.Option("--max-moves", metavar="N", help="Cut a game off at this many moves.")
]
Jobs = Annotated[
    int, typer.Option("--jobs", metavar="N", help="Processes to play in. 0 is one for each core.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
Csv = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Write a row for each game.")
]
Report = Annotated[
    Path | None, typer.Option("--report", metavar="FILE.html", help="Write a page with plots.")
]
Replay = Annotated[
    int | None,
    typer.Option("--replay", metavar="INDEX", help="Play only this game, and print its record."),
]
Save = Annotated[
    Path | None,
    typer.Option("--save", metavar="FILE", help="With --replay, write the record here."),
]


def _check_replay(replay: int | None, seed: int | None, save: Path | None) -> None:
    if replay is not None and seed is None:
        raise SetupError("--replay needs the run's --seed, which its results give.")
    if replay is None and save is not None:
        raise SetupError("--save goes with --replay INDEX. To keep results, use --csv or --report.")


def _replay_flags(game: str, variants: list[str] | None) -> list[str]:
    """What ``boardkit replay`` must be given, since a record never holds Python code."""
    flags = ["--game", game] if is_game_file(game) else []
    for variant in needed_again(variants):
        flags += ["--variant", variant]
    return flags


@app.command()
def simulate(
    game: GameName,
    seats: Seats = None,
    players: NotPlayers = None,
    games: Games = None,
    seconds: Seconds = None,
    seed: Seed = None,
    variant: Variants = None,
    option: Options = None,
    start: Start = None,
    rotate: Rotate = False,
    same_luck: SameLuck = False,
    max_moves: MaxMoves = limits.MAX_MOVES,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    csv: Csv = None,
    report: Report = None,
    replay: Replay = None,
    save: Save = None,
) -> None:
    """Let bots play many games, and show who wins and how."""
    from boardkit import simulation
    from boardkit._cli.commands import study_output as output

    registry = Registry()
    bots = None if seats is None else split_seats(seats)
    loaded = load_game(game, len(bots) if bots else None, variant, option, registry, start)
    _check_replay(replay, seed, save)
    if replay is not None:
        from boardkit.simulation._plan import make_plan

        plan = make_plan((loaded,), bots, seed, rotate, max_moves, registry, same_luck)
        return output.replay(plan, replay, save, as_json, _replay_flags(game, variant))
    study = partial(simulation.simulate, loaded, bots, games, seed=seed, registry=registry)
    study = partial(study, rotate=rotate, max_moves=max_moves, jobs=jobs, scheduler=scheduler)
    output.present(partial(study, seconds=seconds, same_luck=same_luck), as_json, csv, report)


@app.command()
def compare(
    game: GameName,
    variant: Annotated[
        list[str] | None,
        typer.Option(
            "--variant",
            metavar="NAME|FILE",
            help="A variant to try: a name, a folder or a file. Repeatable.",
        ),
    ] = None,
    variant_option: Annotated[
        list[str] | None,
        typer.Option("--variant-option", metavar="KEY=VALUE", help="An option to try. Repeatable."),
    ] = None,
    base_variant: Annotated[
        list[str] | None,
        typer.Option(
            "--base-variant", metavar="NAME|FILE", help="A variant for both games. Repeatable."
        ),
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(
            "--option",
            metavar="KEY=VALUE",
            help="An option for both games or, with nothing else to try, the one to try. "
            "Repeatable.",
        ),
    ] = None,
    seats: Seats = None,
    players: NotPlayers = None,
    games: Games = None,
    seconds: Seconds = None,
    seed: Seed = None,
    start: Start = None,
    rotate: Rotate = False,
    same_luck: SameLuck = False,
    max_moves: MaxMoves = limits.MAX_MOVES,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    csv: Csv = None,
    report: Report = None,
    replay: Replay = None,
    of_base: Annotated[
        bool,
        typer.Option("--of-base", help="With --replay, the base game's and not the variant's."),
    ] = False,
    save: Save = None,
) -> None:
    """Play a game and a variant on the same seeds, and say which differences are real."""
    from boardkit import simulation
    from boardkit._cli.commands import study_output as output

    if not variant and not variant_option:
        variant_option, option = option, None
    if not variant and not variant_option:
        raise SetupError("Say what to try, with --variant NAME|FILE or --option KEY=VALUE.")
    registry = Registry()
    bots = None if seats is None else split_seats(seats)
    variants = [*(base_variant or ()), *(variant or ())]
    changed = load_game(
        game,
        len(bots) if bots else None,
        variants,
        [*(option or ()), *(variant_option or ())],
        registry,
        start,
    )
    # A file is not run a second time, so that both sides share its hints for bots.
    on_both_sides = changed.variants[: len(base_variant or ())]
    base = load_game(game, changed.players, on_both_sides, None, registry, start)
    # An option that the variant brings means nothing to the base game.
    known = set(map(fold, base.options))
    if shared := [each for each in option or () if fold(each.partition("=")[0]) in known]:
        base = load_game(game, changed.players, on_both_sides, shared, registry, start)
    _check_replay(replay, seed, save)
    if replay is not None:
        from boardkit.simulation._plan import make_plan
        from boardkit.simulation._same_play import played_alike

        plan = make_plan((base, changed), bots, seed, rotate, max_moves, registry, same_luck)
        side = played_alike([plan])[0].only(0 if of_base else 1)
        flags = _replay_flags(game, base_variant if of_base else variants)
        return output.replay(side, replay, save, as_json, flags)
    study = partial(simulation.compare, base, changed, bots, games, seed=seed, registry=registry)
    study = partial(study, rotate=rotate, max_moves=max_moves, jobs=jobs, scheduler=scheduler)
    output.present(partial(study, seconds=seconds, same_luck=same_luck), as_json, csv, report)


@app.command()
def study(
    records: Annotated[
        list[Path], typer.Argument(metavar="RECORD...", help="Record files, or folders of them.")
    ],
    variant: Variants = None,
    game_file: GameFile = None,
    rescore: Annotated[
        bool,
        typer.Option("--rescore", help="Count each game by the result that the rules give now."),
    ] = False,
    as_json: AsJson = False,
    report: Report = None,
) -> None:
    """Show who won and how, in games that people have played."""
    from boardkit import simulation
    from boardkit._cli.commands.study_output import check_report, show

    registry = Registry()
    if game_file is not None:
        game_name(game_file, registry)
    check_report(report)
    with contextlib.redirect_stdout(sys.stderr):  # a variant file may print
        variants = variant_sources(variant)
        result = simulation.study(records, variants=variants, rescore=rescore, registry=registry)
    show(result, as_json, report)


# `boardkit sweep`.

_COMMA = r",(?![^\[]*\])"  # but not one within a list's brackets
_NUMBER = r"\d{1,18}(?:\.\d{1,9})?"
_RANGE = rf"(-?{_NUMBER})\s*\.\.\s*(-?{_NUMBER})(?::({_NUMBER}))?"


def _values(text: str) -> list[Typed]:
    from boardkit.simulation._sweep_plan import MAX_SETTINGS, TOO_MANY

    values = []
    for word in map(str.strip, re.split(_COMMA, text)):
        if ".." not in word:
            values.append(Typed(word))
            continue
        found = re.fullmatch(_RANGE, word)
        # Decimals, so that 0.1..0.3:0.1 ends on 0.3.
        first, last, step = map(Decimal, found.groups("1") if found else ("0", "0", "0"))
        if not step or first > last:
            raise SetupError(
                f"{quote(word)} is not a range. Write numbers from low to high, as in 0..5, "
                "or with a step, as in 10..50:10 or 5..7:0.5."
            )
        if (count := int((last - first) / step) + 1) > MAX_SETTINGS:
            raise SetupError(TOO_MANY)
        values += [Typed(f"{first + step * index:f}") for index in range(count)]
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
    start: Start = None,
    rotate: Rotate = False,
    same_luck: SameLuck = False,
    max_moves: MaxMoves = limits.MAX_MOVES,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    report: Report = None,
) -> None:
    """Try a range of settings, and name those that best meet a target."""
    from boardkit import simulation
    from boardkit._cli.commands.study_output import present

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
            start=start,
        )
    study = partial(simulation.sweep, loaded, varied, bots, games, target=target)
    study = partial(study, seconds=seconds, rotate=rotate, same_luck=same_luck, registry=registry)
    study = partial(study, seed=seed, max_moves=max_moves, jobs=jobs, scheduler=scheduler)
    present(lambda csv, progress: study(progress=progress), as_json, None, report)
