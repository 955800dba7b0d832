"""The keys of a variant file, and the edit that each makes."""

from __future__ import annotations

from typing import Any

from boardkit import _limits
from boardkit._rules.data import Data, attempt, title
from boardkit._rules.declarations import declarations_of
from boardkit._rules.toml import parse_toml
from boardkit._rules.translations import read_translations
from boardkit._text import fold, quote, unknown
from boardkit.scene import Look

FILE_FORMAT = 2

# Each optional key but the name, with what it means when it is left out.
_DEFAULTS: dict[str, object] = {
    "format": 1,
    "help": "",
    "options": {},
    "rules": {},
    "components": {},
    "looks": {},
    "translations": {},
    **dict.fromkeys(["players", "stakes", "teams", "lowest_wins", "cooperative"]),
}
_LOOK_KEYS = dict.fromkeys(["like", "title", "colour", "color", "symbol", "art"])


def top_level(text: str, name: str) -> dict[str, Data]:
    data, keys = Data(parse_toml(text)), ["game", "name", *_DEFAULTS]
    for key, value in data.entries():
        # Before the other keys: a newer format may have new ones.
        if key.value.lower() == "format" and value.number(1, _limits.NUMBER) > FILE_FORMAT:
            value.fail(f"This boardkit reads files up to format {FILE_FORMAT}. Upgrade it.")
    for key, value in data.entries():
        if fold(key.value) not in map(fold, keys) and not isinstance(value.value, dict):
            key.fail(f"{unknown('key', key.value, keys)} An option? Put it under [options].")
    return data.fields("game", name=name, **_DEFAULTS)


def declare_edits(variant: Any, top: dict[str, Data]) -> None:
    declared = declarations_of(variant)
    for key, value in top["options"].entries():
        declared.add("at", key, "set_option", key.value, value.value)
    for rule in top["rules"].fields(remove=[])["remove"].each():
        declared.add("at", rule, "remove", rule.text())
    for key, value in top["components"].entries():
        declared.add("at", key, "set_component", key.value, value.value)
    if top["players"].value is not None:
        attempt(top["players"], variant.set_players, *_least_and_most(top["players"]))
    _declare_objective(variant, top)
    for key, value in top["looks"].entries():
        variant.set_look(title(key), **_look(value))
    if translations := read_translations(top["translations"]):
        declared.add("add_translations", translations)


def _least_and_most(data: Data) -> list[int]:
    given = data.each() if isinstance(data.value, list) else [data]
    if len(given) not in (1, 2):
        data.fail("Give one number, or the least and the most, as in [1, 5].")
    return [each.number(1, _limits.PLAYERS) for each in given]


def _declare_objective(variant: Any, top: dict[str, Data]) -> None:
    declared, stakes, teams = declarations_of(variant), top["stakes"], top["teams"]
    if stakes.value is not None:
        variant.set_stakes(None if stakes.value is False else stakes.number(1, _limits.NUMBER))
    if teams.value is False:
        declared.add("unset_rule", "teams")
    elif teams.value is not None:
        if not (isinstance(teams.value, list) and len(teams.value) > 1):
            teams.fail("List the seats of two or more teams, as in [[0, 2], [1, 3]].")
        seats = [[seat.number(0, _limits.PLAYERS - 1) for seat in t.each()] for t in teams.each()]
        attempt(teams, variant.teams, *seats)
    for key, declare in ("lowest_wins", variant.lowest_wins), ("cooperative", variant.cooperative):
        if top[key].value is True:
            declare()
        elif top[key].value is False:
            declared.add("unset_rule", fold(key))
        elif top[key].value is not None:
            top[key].fail(f"Expected true or false without quotes, not {quote(top[key].value)}.")


def _look(data: Data) -> dict[str, str]:
    if isinstance(data.value, str):  # goat = "Koza"
        return {"title": title(data)}
    look: dict[str, str] = {}
    for key, value in data.fields(**_LOOK_KEYS).items():
        if value.value is not None:
            look["colour" if key == "color" else key] = (
                value.text() if key == "art" else title(value)
            )
    drawn: dict[str, Any] = {key: text for key, text in look.items() if key != "like"}
    attempt(data, lambda: Look(data.key.rpartition(".")[2], **drawn))
    if len(look.get("symbol", "")) > 4:
        data.fail("A symbol is a character or two. Put a longer name in `title`.")
    return look
