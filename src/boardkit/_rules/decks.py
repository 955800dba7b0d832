"""A deck of cards that is made from a table, with a row for each sort of card."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from boardkit._components.cards import Card, Deck
from boardkit._rules.data import Data, attempt
from boardkit._support.errors import SetupError
from boardkit._support.text import quote

COUNT = "count"

_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def column_types(name: str, table: object) -> dict[str, type]:
    """The type of each column, going by the game's own rows."""
    rows = table.values() if isinstance(table, Mapping) else [None]
    if not all(isinstance(row, Mapping) for row in rows):
        raise SetupError(
            f"The deck {name} is {quote(table)}. Give read_sheet(path), or a table such as "
            '{"Forge": {"cost": 4}}.'
        )
    types: dict[str, type] = {COUNT: int}
    for column, value in (cell for row in rows if row for cell in row.items()):
        both = {types.setdefault(column, type(value)), type(value)}
        if both == {int, float} and column != COUNT:
            types[column] = float
        elif len(both) > 1 or type(value) not in _WORDS:
            raise SetupError(
                f"The deck {name} has {quote(value)} in its column {quote(column)}. "
                "Make a column all numbers, all text, or all true or false."
            )
    return types


def read_deck(
    types: Mapping[str, type], derived: Mapping[str, Callable[[Card], Any]], data: Data, game: Any
) -> Deck:
    """A cell that is left out is 0, false or empty, and a card with no count comes once."""
    defaults = {column: kind() for column, kind in types.items()} | {COUNT: 1}
    counts: dict[Card, int] = {}
    for key, row in data.entries():
        if types.keys() > {COUNT} and not row.value and not any(map(str.isalnum, str(key.value))):
            key.fail(
                f"{quote(key.value)} has no letters and no cells, so it is no card. Delete it."
            )
        cells = row.fields(**defaults)
        count = cells.pop(COUNT).number()
        values = {column: _value(cell, types[column]) for column, cell in cells.items()}
        card = Card(key.name(spaces=True), **values)
        values |= {
            attribute: attempt(row, work_out, card) for attribute, work_out in derived.items()
        }
        counts[Card(card, **values)] = count
    data.total(sum(counts.values()))
    return Deck(counts)


def _value(cell: Data, kind: type) -> Any:
    if type(cell.value) is not kind and (kind, type(cell.value)) != (float, int):
        cell.fail(f"Expected {_WORDS[kind]}, not {quote(cell.value)}.")
    return cell.value
