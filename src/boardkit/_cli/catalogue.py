"""What `boardkit games` has found, as tables for people."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table

from boardkit._terminal.text import make_console, safe, show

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
