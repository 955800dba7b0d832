"""The arguments that commands share, and loading a game from them."""

from __future__ import annotations

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from boardkit import (
    Game,
    Registry,
    SetupError,
    Variant,
    load,
)
from boardkit._loading.files import OTHER_SPREADSHEETS, VARIANT_FILES, read_variant
from boardkit._public.registry import add_file, has_variant
from boardkit._rules.options import Typed
from boardkit._support.files import as_path
from boardkit._support.text import quote

_FILES = (*VARIANT_FILES, *OTHER_SPREADSHEETS)

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A game from `boardkit games`, or a .py file.")
]
GameFile = Annotated[
    str | None,
    typer.Option("--game", metavar="FILE", help="The .py file that the game was played from."),
]
Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="WHO,WHO",
        help="For each seat `you`, `you:NAME` or a bot. By default, you against bots.",
    ),
]
Players = Annotated[
    int | None, typer.Option("--players", metavar="N", help="By default, the fewest.")
]
Variants = Annotated[
    list[str] | None,
    typer.Option(
        "--variant",
        metavar="NAME|FILE",
        help="A variant, a folder, or a .toml, .csv, .xlsx or .py file. Repeatable.",
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="Set an option. Repeatable."),
]
Start = Annotated[
    str | None,
    typer.Option(
        "--start", metavar="TEXT", help="Begin from this position, in the game's own text."
    ),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Makes the run repeatable.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
Lang = Annotated[
    str | None,
    typer.Option("--lang", metavar="CODE", help="The language, such as cs. By default, English."),
]


def _refuse_players(given: str | None) -> None:
    if given is not None:
        raise SetupError(
            "This command has no --players. Name who plays each seat, which sets their number, "
            "as in --seats greedy,greedy,random."
        )


# Other commands take --players, so people try it where --seats is wanted.
NotPlayers = Annotated[
    str | None, typer.Option("--players", hidden=True, callback=_refuse_players, is_eager=True)
]


def is_game_file(game: str) -> bool:
    return game.lower().endswith(".py")


def game_name(game: str, registry: Registry) -> str:
    """The name of the game that GAME means. If it is a file, that is added to the registry."""
    if is_game_file(game):
        with contextlib.redirect_stdout(sys.stderr):  # the file may print
            return add_file(registry, as_path(game, SetupError), "game")[0].name
    if game.lower().endswith(VARIANT_FILES):
        raise SetupError(f"{quote(game)} is a variant file. Name its game, then add --variant.")
    return game


def variant_source(variant: str) -> str | Path:
    """A file name becomes a path, since ``load`` runs a Python file only when given a path."""
    if variant.lower().endswith(_FILES) or "/" in variant or os.sep in variant:
        return Path(variant)
    # A folder that only happens to share an installed variant's name must not be run.
    is_folder = os.path.isdir(variant) and not has_variant(Registry(), variant)
    return Path(variant) if is_folder else variant


def needed_again(variants: list[str] | None) -> list[str]:
    """Those that a record doesn't hold all of: Python files, and folders."""
    sources = [each for each in variant_sources(variants) if isinstance(each, Path)]
    return [str(each) for each in sources if each.suffix.lower() == ".py" or each.is_dir()]


def variant_sources(variants: list[str] | None) -> list[str | Path]:
    return list(map(variant_source, variants or ()))


def variant_name(source: str | Path, game: Game) -> str:
    """What one of ``variant_sources`` is called among a game's variants."""
    if isinstance(source, str):
        return source
    return read_variant(source, game.definition, game.variants).name


def option_values(options: list[str] | None) -> dict[str, object]:
    values: dict[str, object] = {}
    for option in options or ():
        key, equals, value = option.partition("=")
        if not equals:
            raise SetupError(f"Write an option as KEY=VALUE, not {quote(option)}.")
        values.pop(key, None)  # the last one given wins
        values[key] = Typed(value)
    return values


def load_game(
    name: str,
    players: int | None,
    variants: Sequence[str | Variant] | None,
    options: list[str] | None,
    registry: Registry,
    start: str | None = None,
) -> Game:
    sources = [variant_source(each) if isinstance(each, str) else each for each in variants or ()]
    values = option_values(options)
    name = game_name(name, registry)
    with contextlib.redirect_stdout(sys.stderr):  # a variant file may print
        return load(name, players, variants=sources, options=values, registry=registry, start=start)


def warn_of_broken_plugins(registry: Registry) -> None:
    for name, cause in registry.broken.items():
        print(f"Warning: The plugin {name} failed to load: {cause}", file=sys.stderr)


def split_seats(seats: str) -> list[str]:
    """One name for each seat. In ``mcts:iterations=9,explore=1,random`` there are two seats."""
    names: list[str] = []
    for word in map(str.strip, seats.split(",")):
        if names and "=" in word and ":" not in word:
            names[-1] += f":{word}"
        else:
            names.append(word)
    return names


def command_to_copy(words: list[str]) -> str:
    """A command that works as this one was run, even from a venv that is not activated."""
    script = sys.argv[0]
    if os.path.basename(script) == "__main__.py":
        program = [sys.executable, "-m", "boardkit"]
    else:
        program = ["boardkit" if shutil.which("boardkit") or not os.path.isfile(script) else script]
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*program, *words])
