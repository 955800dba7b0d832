"""A game's current options and components, written as a variant file to start from."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping

import tomli_w

from boardkit import Game, SetupError
from boardkit._engine.engine import engine_of
from boardkit._rules.variant import FILE_FORMAT
from boardkit._text import listing, printable

_WIDTH = 100
_DATA_EDITS = {"at", "set_option", "set_component", "remove"}


def variant_file(game: Game) -> str:
    tables = engine_of(game).tables
    declared = [variant.declared for variant in engine_of(game).recipe.variants]
    with_code = [each for each in declared if any(e.method not in _DATA_EDITS for e in each.edits)]
    lines = _comment(
        f"A variant of {game.name}. Change what you like, and delete what you leave as it is: "
        "a component given here replaces the whole of the game's own."
    )
    if with_code:
        names = listing((each.owner.name for each in with_code), "and")
        lines += _comment(f"Code can't be written here, so give {names} before this file.")
    lines += [_entry("format", FILE_FORMAT), _entry("game", game.name), "", "[options]"]
    for name, option in tables.options.items():
        # One at its default is left unset, so that it doesn't undo an earlier variant's setting.
        is_unset = game.options[name] == option.default and not with_code
        lines += _comment(f"{option.help} It may be {option.allowed}.")
        lines += ["# " * is_unset + _entry(name, game.options[name]), ""]
    labels = [each.label for each in with_code]
    removed = [name for name, (_, editor) in tables.removed.items() if editor not in labels]
    lines += ["[rules]", *_comment(f"`boardkit games {game.name}` lists their names.")]
    lines += [_entry("remove", removed), "", "[components]"]
    # In TOML, a table's plain values must come before its inner tables.
    for component in sorted(tables.components.values(), key=lambda c: isinstance(c.data, Mapping)):
        try:
            lines += [*_comment(component.help), *_component(component.name, component.data), ""]
        except TypeError:
            if component.source and component.source not in labels:
                raise SetupError(
                    f"{component.source} sets {component.name} to something that TOML can't "
                    "hold. Export without that variant."
                ) from None
            lines += [*_comment(f"{component.name} is left out: TOML can't hold its data."), ""]
    return "\n".join(lines).rstrip() + "\n"


def _comment(words: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(printable(words.strip()), _WIDTH - 2)]


def _component(name: str, data: object) -> list[str]:
    if not isinstance(data, Mapping):
        return [_entry(name, data)]
    return [f"[components.{_key(name)}]", *(_entry(key, value) for key, value in data.items())]


def _key(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(key)
    return tomli_w.dumps({key: 0}).rpartition(" = ")[0]


def _entry(key: object, value: object) -> str:
    return f"{_key(key)} = {_value(value)}"


def _value(value: object) -> str:
    """tomli-w spells each value. Tables and lists stay on one line, so that a tile is a line."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_entry(*each) for each in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        items = [_value(item) for item in value]
        line = ", ".join(items)
        is_short = len(line) < _WIDTH and "\n" not in line
        return f"[{line}]" if is_short else "[\n" + "".join(f"{item},\n" for item in items) + "]"
    is_drawing = isinstance(value, str) and "\r" not in value
    return tomli_w.dumps({"x": value}, multiline_strings=is_drawing)[len("x = ") : -1]
