"""What variants add to a game's tables besides rules, and the list of what they changed."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias

How: TypeAlias = Literal[
    "added", "replaced", "wrapped", "amended", "removed", "option", "component", "players", "stakes"
]


class Change(NamedTuple):
    """One way in which a game as played differs from the base game."""

    how: How
    name: str  # of the rule, option or component
    variant: str  # its name, or "" for an option that was chosen at load
    help: str = ""  # the docstring that came with the change, if any
    before: Any = None  # the rule's help, or the option's or component's value, until then


class FieldDisplay(NamedTuple):
    """How the scene shows a field that a variant added."""

    label: str
    drawn: bool | None  # None: unless its variant draws the scene itself
    per_seat: bool | None  # None: if it starts as a tuple with a value for each seat
    variant: str

    def caption(self, field: str) -> str:
        return self.label or field.strip("_").replace("_", " ").capitalize()


class LookEdit(NamedTuple):
    """A variant's change to one look. What is ``None`` stays as it was."""

    name: str
    like: str | None
    title: str | None
    colour: str | None
    symbol: str | None
    art: str | None
    source: str = ""  # what errors call the variant
