"""The arguments that commands share, and loading a game from them."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from boardkit import Game, Registry, SetupError, load
from boardkit._rules.options import Typed
from boardkit._text import quote

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game from `boardkit games`.")]
Variants = Annotated[
    list[str] | None,
    typer.Option(
        "--variant", metavar="NAME|FILE", help="A variant, or a .toml or .py file. Repeatable."
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="Set an option. Repeatable."),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Makes the run repeatable.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]


def variant_sources(variants: list[str] | None) -> list[str | Path]:
    """File names become paths, since ``load`` runs a Python file only when given a path."""
    return [Path(v) if v.lower().endswith((".py", ".toml")) else v for v in variants or ()]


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
    variants: list[str] | None,
    options: list[str] | None,
    registry: Registry,
) -> Game:
    sources, values = variant_sources(variants), option_values(options)
    return load(name, players, variants=sources, options=values, registry=registry)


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
