"""`boardkit games`: what is installed, and everything that a variant can change in a game."""

from __future__ import annotations

import json
from typing import Annotated, Any

import typer

from boardkit import Game, GameDefinition, Registry, SetupError
from boardkit._cli.common import AsJson, Options, Variants, load_game
from boardkit._engine.engine import engine_of
from boardkit._notation.spelling import usage
from boardkit._text import first_paragraph, quote

app = typer.Typer()


@app.command()
def games(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="The game to describe, or its .py file.")
    ] = None,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE", help="A new .toml, .csv or .xlsx file for --export to write."
        ),
    ] = None,
    export: Annotated[
        bool,
        typer.Option("--export", help="Write the components to FILE, or print them as TOML."),
    ] = False,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="By default, the fewest.")
    ] = None,
    variant: Variants = None,
    option: Options = None,
    as_json: AsJson = False,
) -> None:
    """List the games and bots, or show one game's options, rules, components and variants."""
    from boardkit._cli.catalogue import show_game, show_installed

    registry = Registry()
    if file is not None and not export:
        raise SetupError(f"Name one game. To write {quote(file)}, add --export.")
    if export and as_json:
        raise SetupError("--export writes a variant file. Leave out --json.")
    if game is None:
        if export or variant or option or players is not None:
            raise SetupError("Name a game first, as in `boardkit games GAME --export`.")
        facts, show = _installed(registry), show_installed
    else:
        loaded = load_game(game, players, variant, option, registry)
        if export:
            return _export(loaded, file)
        facts, show = _described(loaded, registry), show_game
    if as_json:
        print(json.dumps(facts, indent=2))
    else:
        show(facts)


def _export(game: Game, file: str | None) -> None:
    from boardkit._cli.export import export, variant_file

    if file is None or file == "-":
        typer.echo(variant_file(game).encode(), nl=False)  # TOML is UTF-8, whatever the terminal is
    else:
        print(export(game, file))


def _summary(definition: GameDefinition) -> dict[str, Any]:
    return {
        "name": definition.name,
        "help": definition.help,
        "version": definition.version,
        "min_players": definition.players[0],
        "max_players": definition.players[-1],
    }


def _installed(registry: Registry) -> dict[str, Any]:
    from boardkit.bots._seating import settings_of

    return {
        "games": [
            _summary(definition) | {"variants": list(registry.variants(name))}
            for name, definition in registry.games().items()
        ],
        "bots": [
            {"name": name, "help": first_paragraph(bot.__doc__), "settings": settings_of(bot)}
            | ({"only_for": only} if (only := getattr(bot, "only_for", None)) else {})
            for name, bot in registry.bots().items()
        ],
        "broken": dict(registry.broken),
    }


def _described(game: Game, registry: Registry) -> dict[str, Any]:
    tables = engine_of(game).tables
    return _summary(game.definition) | {
        "min_players": game.player_counts[0],
        "max_players": game.player_counts[-1],
        "players": game.players,
        "applied": [variant.name for variant in game.variants],
        "in_force": [{"name": variant.name, "help": variant.help} for variant in game.variants],
        "changes": [
            {"how": each.how, "name": each.name, "variant": each.variant or None}
            for each in tables.changes
        ],
        "options": [
            {
                "name": name,
                "value": game.options[name],
                "default": option.default,
                "allowed": option.allowed,
                "help": option.help,
            }
            for name, option in tables.options.items()
        ],
        "moves": [usage(verb.rule) for verb in engine_of(game).verbs.values()],
        "rules": [
            {"name": name, "kind": rule.kind, "help": rule.help, "removable": rule.removable}
            for name, rule in game.rules.items()
        ],
        "removed": list(tables.removed),
        "components": [
            {"name": name, "help": component.help, "replaced": bool(component.source)}
            for name, component in tables.components.items()
        ],
        "variants": [
            {"name": name, "help": variant.help}
            for name, variant in registry.variants(game.name).items()
        ],
        "broken": dict(registry.broken),
    }
