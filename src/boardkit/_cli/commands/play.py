"""`boardkit play`: its arguments, and the match and seats that they ask for."""

from __future__ import annotations

import math
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from boardkit import Match, Registry, SetupError
from boardkit._cli.common import (
    AsJson,
    GameFile,
    Lang,
    NotPlayers,
    Options,
    Seats,
    Seed,
    Start,
    Variants,
    game_name,
    is_game_file,
    load_game,
    needed_again,
    option_values,
    split_seats,
    variant_name,
    variant_sources,
)
from boardkit._engine.engine import engine_of
from boardkit._match.language import translator
from boardkit._public.match import log_of
from boardkit._support import limits
from boardkit._support.text import fold, listing, lookup, quote

app = typer.Typer()

_LONGEST_PACE = 60


class ChanceMode(StrEnum):
    auto = "auto"
    manual = "manual"


@app.command()
def play(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="A game from `boardkit games`, or a .py file."),
    ] = None,
    seats: Seats = None,
    variant: Variants = None,
    option: Options = None,
    start: Start = None,
    seed: Seed = None,
    save: Annotated[
        str | None, typer.Option("--save", metavar="FILE", help="Keep the record in this file.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option("--resume", metavar="FILE", help="Go on with a saved game.")
    ] = None,
    chance: Annotated[
        ChanceMode | None,
        typer.Option("--chance", help="With manual, you type in draws and throws."),
    ] = None,
    max_moves: Annotated[
        int | None,
        typer.Option(
            "--max-moves",
            metavar="N",
            min=0,
            help=f"Stop after this many moves. Bots alone stop at {limits.MAX_MOVES:,}.",
        ),
    ] = None,
    pace: Annotated[
        float | None,
        typer.Option(
            "--pace", metavar="SECONDS", help="The pause before a bot's move, or a flip in a race."
        ),
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Print lines, without taking over the screen.")
    ] = False,
    as_json: AsJson = False,
    game_file: GameFile = None,
    lang: Lang = None,
    players: NotPlayers = None,
) -> None:
    """Play a game in the terminal, or let bots play it."""
    from boardkit._cli.terminal.room import take_seats
    from boardkit._cli.terminal.session import Settings, TerminalSession
    from boardkit.hosting._local import default_seats

    if pace is not None and not (math.isfinite(pace) and 0 <= pace <= _LONGEST_PACE):
        raise SetupError(f"--pace must be from 0 to {_LONGEST_PACE} seconds, not {pace:g}.")
    registry = Registry()
    given = None if seats is None else split_seats(seats)
    named = [each for each in (game, game_file) if each is not None]
    names = [game_name(each, registry) for each in named]
    if len(set(map(fold, names))) > 1:
        raise SetupError(f"--game makes {names[1]}, not {quote(game)}. Give only one of them.")
    game = names[0] if names else None
    if resume is not None:
        match = Match.load(Path(resume), registry=registry, variants=variant_sources(variant))
        _check_agrees(match, game, given, variant, option, start, seed, chance)
    elif game is None:
        raise SetupError(f"Name a game ({listing(registry.games())}), or give --resume FILE.")
    else:
        loaded = load_game(game, (given and len(given)) or None, variant, option, registry, start)
        match = loaded.new_match(seed, "manual" if chance is ChanceMode.manual else "auto")
    seated = take_seats(given or default_seats(match.game), registry)
    translator(match.game, lang)  # refuses an unknown language before any file is written
    files = [("--game", each) for each in named if is_game_file(each)][:1]
    files += [("--variant", each) for each in needed_again(variant)]
    settings = Settings(files, max_moves, pace, plain, as_json, lang)
    session = TerminalSession(match, seated, registry, settings)
    session.choose_save_file(save, resume)
    raise typer.Exit(session.run())


def _check_agrees(
    match: Match,
    name: str | None,
    seats: list[str] | None,
    variants: list[str] | None,
    options: list[str] | None,
    start: str | None,
    seed: int | None,
    chance: ChanceMode | None,
) -> None:
    """The command that began a game may be repeated with --resume, but can't change the game."""
    game = match.game
    if name is not None and fold(name) != fold(game.name):
        raise SetupError(f"That record is of {game.name}, not {quote(name)}. Leave out the name.")
    if seats and len(seats) != game.players:
        raise SetupError(f"That record has {game.players} seats, but --seats lists {len(seats)}.")
    changes = []
    if start is not None and (game.start is None or start.strip() != game.start.strip()):
        changes.append(f"--start {quote(start)}")
    if seed not in (None, match.seed):
        changes.append(f"--seed {seed}")
    if chance is not None and (chance is ChanceMode.manual) != log_of(match).is_manual:
        changes.append(f"--chance {chance}")
    for key, value in option_values(options).items():
        option = lookup("option", key, engine_of(game).tables.options)
        if option.read(value, game.players) != game.options[option.name]:
            changes.append(f"--option {key}={value}")
    for source in variant_sources(variants):
        called = variant_name(source, game)
        if fold(called) not in [fold(variant.name) for variant in game.variants]:
            changes.append(f"--variant {source}")
    if changes:
        raise SetupError(
            f"The saved game was not begun with {listing(changes)}. "
            "Leave that out, or start a new game without --resume."
        )
