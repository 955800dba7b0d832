"""Variant files: parsing their TOML, and the edit that each key makes."""

from __future__ import annotations

import re
from typing import Any

from boardkit._rules.data import Data, attempt, read_translations, title
from boardkit._rules.declarations import declarations_of
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, printable, quote, unknown
from boardkit.scene import Look

# Parsing TOML from strangers.

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# The parser takes quadratic time and memory over one long dotted key.
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{limits.NESTING}}}"
_TOO_DEEP = f"It nests deeper than the limit of {limits.NESTING} levels."

_HINTS = (
    (r"[\u201c\u201d\u2018\u2019]", 'Use straight quotes ("), as a plain text editor types them.'),
    (r"[\u00a0\u202f\u3000]", "It holds an unusual space. Type a plain one."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in lower case."),
    (r"^[^=\"']*[^\x00-\x7f][^=\"']*=", 'Put a key in "quotes" if it is not plain a-z and digits.'),
    (r"^[^=\"']*\w *[+ ] *\w[^=\"']*=", 'Put a key in "quotes" if it holds a space or a +.'),
    (r"=\s*\[?\s*(?!true|false)[^\W\d]", 'Put text in "quotes".'),
)


def parse_toml(text: str) -> dict[str, Any]:
    # Not tomllib: what that accepts depends on the Python, and a record must open on them all.
    import tomli

    if re.search(_DEEP_KEY, text):
        raise SetupError(_TOO_DEEP)
    try:
        data = tomli.loads(text)
    except RecursionError:
        raise SetupError(_TOO_DEEP) from None
    except ValueError as error:
        raise SetupError(_explain(text, str(error))) from None
    if too_deep(data):
        raise SetupError(_TOO_DEEP)
    return data


def too_deep(data: object) -> bool:
    """Whether parsed tables and lists nest past the limit."""
    level = [data]
    for _ in range(limits.NESTING + 1):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
        ]
    return bool(level)


def _explain(text: str, problem: str) -> str:
    message = f"It is not valid TOML: {printable(problem[-200:])}."
    where = re.search(r"at line (\d+), column \d+\)$", problem)
    line = text.split("\n")[int(where[1]) - 1 if where else -1].strip()[:200]
    if not line:
        return message
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line)), "")
    return f"{message} The line is {quote(line)}. {hint}".strip()


# The keys of a variant file, and the edit that each makes.

FILE_FORMAT = 3

# Each optional key but the name, with what it means when it is left out.
_DEFAULTS: dict[str, object] = {
    "format": 1,
    "help": "",
    "options": {},
    "rules": {},
    "components": {},
    "add": {},
    "looks": {},
    "translations": {},
    **dict.fromkeys(["players", "stakes", "teams", "lowest_wins", "cooperative"]),
}
_LOOK_KEYS = dict.fromkeys(["like", "title", "colour", "color", "symbol", "art", "picture", "text"])


def top_level(text: str, name: str) -> dict[str, Data]:
    data, keys = Data(parse_toml(text)), ["game", "name", *_DEFAULTS]
    for key, value in data.entries():
        # Before the other keys: a newer format may have new ones.
        if key.value.lower() == "format" and value.number(1, limits.NUMBER) > FILE_FORMAT:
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
    for key, value in top["add"].entries():
        variant.add_to(key.value, value.value)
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
    return [each.number(1, limits.PLAYERS) for each in given]


def _declare_objective(variant: Any, top: dict[str, Data]) -> None:
    declared, stakes, teams = declarations_of(variant), top["stakes"], top["teams"]
    if stakes.value is not None:
        variant.set_stakes(None if stakes.value is False else stakes.number(1, limits.NUMBER))
    if teams.value is False:
        declared.add("unset_rule", "teams")
    elif teams.value is not None:
        if not (isinstance(teams.value, list) and len(teams.value) > 1):
            teams.fail("List the seats of two or more teams, as in [[0, 2], [1, 3]].")
        seats = [[seat.number(0, limits.PLAYERS - 1) for seat in t.each()] for t in teams.each()]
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
            is_long = key in ("art", "picture", "text")
            look["colour" if key == "color" else key] = value.text() if is_long else title(value)
    drawn: dict[str, Any] = {k: text for k, text in look.items() if k not in ("like", "text")}
    attempt(data, lambda: Look(data.key.rpartition(".")[2], **drawn))
    if len(look.get("symbol", "")) > 4:
        data.fail("A symbol is a character or two. Put a longer name in `title`.")
    return look
