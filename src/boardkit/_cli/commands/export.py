"""A game's current options and components, written as a file to start from."""

from __future__ import annotations

import os
import re
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from boardkit import Game, SetupError
from boardkit._engine.engine import engine_of
from boardkit._loading.files import DATA_FILES
from boardkit._loading.sheets.csv_files import write_csv
from boardkit._loading.sheets.headers import own_names, plain
from boardkit._loading.sheets.layouts import SETTINGS, VALUE, layouts_of
from boardkit._loading.sheets.toml_text import WIDTH, component_lines, entry, key_text, value_text
from boardkit._loading.sheets.writing import LONGEST_CELL, Rows, tables_of
from boardkit._rules.declarations import declarations_of
from boardkit._rules.edits import Component
from boardkit._rules.variant_file import FILE_FORMAT, parse_toml
from boardkit._support.files import write_bytes
from boardkit._support.text import fold, listing, printable, quote

_DATA_EDITS = {"at", "set_option", "set_component", "add_to_component", "remove"}
# A variant file's keys that are made afresh. The others are copied from the variants.
_REWRITTEN_KEYS = "format", "game", "name", "help", "options", "rules", "components", "add"
_SHEET_NAME = re.compile(r"\w{1,31}")


class _Contents(NamedTuple):
    """What a variant file must say to give the same game."""

    with_code: list[str]  # the variants that must still be given before it
    top: dict[str, Any]  # the keys for the game as a whole
    set_options: list[str]
    removed: list[str]
    components: list[Component]
    left_out: list[str]  # the components whose data TOML can't hold


def export(game: Game, file: str) -> str:
    """Write a new file of the kind that its name says, and return what to tell the user."""
    path = Path(file)
    suffix, remark = path.suffix.lower(), ""
    if suffix not in DATA_FILES:
        raise SetupError(f"The name must end in {listing(DATA_FILES)}, unlike {quote(file)}.")
    if os.path.lexists(file):
        raise SetupError(f"{printable(file)} already exists. Choose another name, or delete it.")
    try:
        if suffix == ".toml":
            data = variant_file(game).encode()
        elif suffix == ".xlsx":
            data = _workbook(game)
        else:
            data, remark = _csv(game, path)
    except UnicodeEncodeError as error:
        half = quote(error.object[error.start])
        raise SetupError(
            f"No file can hold {half}, which is half a character. Remove it."
        ) from None
    write_bytes(path, data, SetupError)
    done = printable(f"Wrote {file}. Edit it, then add it to any command with --variant.")
    return f"{done}\n{printable(remark)}".strip()


def _contents(game: Game) -> _Contents:
    tables = engine_of(game).tables
    declared = [variant.declared for variant in engine_of(game).recipe.variants]
    with_code = [
        each
        for each in declared
        if each.toml is None and any(edit.method not in _DATA_EDITS for edit in each.edits)
    ]
    labels = [each.label for each in with_code]
    more: dict[str, Any] = {}
    for each in declared:
        for key, value in parse_toml(
            each.toml or declarations_of(each.owner).toml_beside_code
        ).items():
            if fold(key) not in _REWRITTEN_KEYS:
                _merge(more, fold(key).replace("-", "_"), value)
    components, left_out = [], []
    for component in tables.components.values():
        try:
            value_text(component.data)
            components.append(component)
        except TypeError:
            if component.source and component.source not in labels:
                raise SetupError(
                    f"{component.source} sets {component.name} to something that TOML can't "
                    "hold. Export without that variant."
                ) from None
            left_out.append(component.name)
    contents = _Contents(
        [each.owner.name for each in with_code],
        {"format": FILE_FORMAT, "game": game.name, **more},
        # One at its default is left unset, so that it doesn't undo an earlier variant's setting.
        [
            n
            for n, option in tables.options.items()
            if with_code or game.options[n] != option.default
        ],
        [name for name, (_, editor) in tables.removed.items() if editor not in labels],
        components,
        left_out,
    )
    if not (more or components or contents.set_options or contents.removed):
        # A variant that sets nothing is refused, and every game has a number of players.
        contents.top["players"] = [game.player_counts[0], game.player_counts[-1]]
    return contents


def _merge(table: dict[str, Any], key: str, value: Any) -> None:
    if isinstance(value, dict) and isinstance(table.get(key), dict):
        for inner in value.items():
            _merge(table[key], *inner)
    else:
        table[key] = value


def _needs_code(contents: _Contents) -> str:
    names = listing(contents.with_code, "and")
    return f"Code can't be written here, so give {names} before this file." if names else ""


def variant_file(game: Game) -> str:
    contents = _contents(game)
    lines = _comment(
        f"A variant of {game.name}. Change what you like, and delete what you leave as it is: "
        "a component given here replaces the whole of the game's own."
    )
    lines += _comment(_needs_code(contents))
    lines += [*(entry(*each) for each in contents.top.items()), "", "[options]"]
    for name, option in engine_of(game).tables.options.items():
        lines += _comment(f"{option.help} It may be {option.allowed}.")
        lines += ["# " * (name not in contents.set_options) + entry(name, game.options[name]), ""]
    lines += ["[rules]", *_comment(f"`boardkit games {game.name}` lists their names.")]
    lines += [entry("remove", contents.removed), "", "[components]"]
    for name in contents.left_out:
        lines += [*_comment(f"{name} is left out: TOML can't hold its data."), ""]
    # In TOML, a table's plain values must come before its inner tables.
    for component in sorted(contents.components, key=lambda c: isinstance(c.data, Mapping)):
        lines += [*_comment(component.help), *component_lines(component.name, component.data), ""]
    return "\n".join(lines).rstrip() + "\n"


def _comment(words: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(printable(words.strip()), WIDTH - 2)]


def _workbook(game: Game) -> bytes:
    from boardkit._loading.sheets.workbooks import write_workbook

    if SETTINGS.component in map(fold, game.components):
        raise SetupError("A component has the name of the settings sheet. Export as .toml.")
    contents = _contents(game)
    tables = {name: rows for name, rows in tables_of(game).items() if _SHEET_NAME.fullmatch(name)}
    # The first sheet is the one that opens, so put the largest there.
    sheets = dict(sorted(tables.items(), key=lambda table: -len(table[1])))
    return write_workbook(sheets | {SETTINGS.component: _settings(game, contents, tables)})


def _settings(game: Game, contents: _Contents, tables: Mapping[str, Rows]) -> Rows:
    """The sheet for all that has none of its own."""
    found = [(key, value, "") for key, value in contents.top.items()]
    if contents.with_code:
        found.append(("#", "", _needs_code(contents)))
    for name, option in engine_of(game).tables.options.items():
        note = f"{option.help} It may be {option.allowed}.".strip()
        key = f"options.{key_text(name)}"
        if name not in contents.set_options:
            key, note = f"# {key}", f"{note} To set it, take away the #."
        found.append((key, game.options[name], note))
    found.append(("rules.remove", contents.removed, "A list of rules' names, each in quotes."))
    for each in contents.components:
        if each.name not in tables:
            found.append((f"components.{key_text(each.name)}", each.data, each.help))
    rows: Rows = [["setting", VALUE, "note"]]
    for key, value, note in found:
        cell = SETTINGS.columns[VALUE].write(value) if key != "#" else ""
        if len(str(cell)) > LONGEST_CELL:
            raise SetupError(f"{key} is too long for a workbook's cell. Export as .toml.")
        rows.append([key, cell, printable(note)])
    return rows


def _csv(game: Game, path: Path) -> tuple[bytes, str]:
    """The component that the file is named after, or else the largest."""
    tables = tables_of(game)
    layouts = layouts_of([game.definition, *game.variants])
    named = [name for name, layout in layouts.items() if plain(path.stem) in own_names(layout)]
    if not tables or (named and named[0] not in tables):
        what = named[0] if named else f"The components of {game.name}"
        problem = f"{what} can't be laid out in rows" if game.components else "It has no components"
        raise SetupError(f"{problem}. Export as .toml or .xlsx.")
    name = named[0] if named else max(tables, key=lambda name: len(tables[name]))
    contents, remarks = _contents(game), []
    if not named and len(tables) > 1:
        others = listing(f"{other}.csv" for other in tables if other != name)
        remarks.append(f"It holds {name}. For another component, export to {others}.")
    has_other_changes = any(each.source and each.name != name for each in contents.components)
    if has_other_changes or contents.set_options or contents.removed or len(contents.top) > 2:
        remarks.append("A CSV file holds one component, so your other changes are not in it.")
    separator = "\t" if path.suffix.lower() == ".tsv" else ","
    return write_csv(tables[name], separator), " ".join(remarks)
