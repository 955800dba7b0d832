"""``boardkit games``: what is installed, and everything that a variant can change in a game."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table

from boardkit import Game, GameDefinition, Registry, SetupError
from boardkit._cli.common import AsJson, Options, Players, Variants, load_game
from boardkit._display.text.pen import make_console, safe, show
from boardkit._engine.engine import engine_of
from boardkit._rules.spelling import usage
from boardkit._support.text import first_paragraph, quote

# What `boardkit games` has found, as tables for people.

_COMPONENT_CHANGES = {"component": "Replaced"}
_RULE_CHANGES = {how: how.capitalize() for how in ("added", "replaced", "wrapped", "amended")}


def show_installed(facts: Mapping[str, Any]) -> None:
    console = make_console()
    games = [(game["name"], _players(game), game["help"]) for game in facts["games"]]
    _section(console, "Games", games)
    bots = []
    for bot in facts["bots"]:
        settings = ", ".join(
            key if value is None else f"{key}={_plain(value)}"
            for key, value in bot["settings"].items()
        )
        bots.append((bot["name"], bot["help"] + f" Settings: {settings}." * bool(settings)))
    _section(console, "Bots", bots)
    _broken(console, facts)
    hint = "`boardkit play GAME` plays one, and `boardkit games GAME` describes it."
    show(console, [safe(console, hint)])


def show_game(facts: Mapping[str, Any]) -> None:
    console = make_console()
    title = safe(console, " + ".join([facts["name"], *facts["applied"]]), "bold")
    show(
        console, [title + safe(console, f"  {_players(facts)}. {facts['help']}"), safe(console, "")]
    )
    in_force = [(each["name"], each["help"]) for each in facts["in_force"]]
    _section(console, "Variants in force", in_force)
    options = [
        (
            each["name"],
            _plain(each["value"]),
            f"{each['help']} It may be {each['allowed']}.".strip() + _set_by(facts, each),
        )
        for each in facts["options"]
    ]
    _section(console, "Options", options)
    _section(console, "Variants", [(each["name"], each["help"]) for each in facts["variants"]])
    components = [
        (each["name"], each["help"] + _changed_by(facts, each["name"], _COMPONENT_CHANGES))
        for each in facts["components"]
    ]
    _section(console, "Components (--export writes them out)", components)
    _section(console, "Notation", [(move,) for move in facts["moves"]])
    rules = [
        (
            rule["name"] + " *" * (not rule["removable"]),
            rule["kind"],
            rule["help"] + _changed_by(facts, rule["name"], _RULE_CHANGES),
        )
        for rule in facts["rules"]
    ]
    rules += [
        (name, "removed", _changed_by(facts, name, {"removed": "Removed"}).strip())
        for name in facts["removed"]
    ]
    _section(console, "Rules (* can be replaced or wrapped, but not removed)", rules)
    _broken(console, facts)


def _changed_by(facts: Mapping[str, Any], name: str, words: Mapping[str, str]) -> str:
    changes = [each for each in facts["changes"] if each["name"] == name and each["how"] in words]
    said = dict.fromkeys(f"{words[each['how']]} by {each['variant']}." for each in changes)
    return f" ({' '.join(said)})" if said else ""


def _set_by(facts: Mapping[str, Any], option: Mapping[str, Any]) -> str:
    changes = [c for c in facts["changes"] if (c["how"], c["name"]) == ("option", option["name"])]
    if not changes or option["value"] == option["default"]:
        return ""
    return f" (Set by {changes[-1]['variant'] or '--option'}, from {_plain(option['default'])}.)"


def _players(game: Mapping[str, Any]) -> str:
    least, most = game["min_players"], game["max_players"]
    return f"{least}{f' to {most}' * (most > least)} player{'s' * (most > 1)}"


def _plain(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _broken(console: Console, facts: Mapping[str, Any]) -> None:
    _section(console, "Broken plugins (repair or uninstall them)", facts["broken"].items())


def _section(console: Console, title: str, entries: Iterable[tuple[str, ...]]) -> None:
    if rows := list(entries):
        # A name is never cut short: people must be able to type it.
        columns = [Column(overflow="fold") for _ in rows[0]]
        table = Table.grid(*columns, padding=(0, 2))
        for name, *rest in rows:
            table.add_row(safe(console, name, "cyan"), *(safe(console, cell) for cell in rest))
        console.print(safe(console, title, "bold"))
        console.print(Padding(table, (0, 0, 1, 2), expand=False))


# The command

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
    players: Players = None,
    variant: Variants = None,
    option: Options = None,
    as_json: AsJson = False,
) -> None:
    """List the games and bots, or show one game's options, rules, components and variants."""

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
    from boardkit._cli.commands.export import export, variant_file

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
    from boardkit.bots._making import default_settings

    return {
        "games": [
            _summary(definition) | {"variants": list(registry.variants(name))}
            for name, definition in registry.games().items()
        ],
        "bots": [
            {"name": name, "help": first_paragraph(bot.__doc__), "settings": default_settings(bot)}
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
