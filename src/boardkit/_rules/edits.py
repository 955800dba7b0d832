"""What a game or a variant declares besides rules, and the list of what variants changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from boardkit._rules.data import Data
from boardkit._rules.rule import Function
from boardkit._support.text import fold
from boardkit.scene import Board, Item, Piece

# What variants add to a game's tables besides rules, and the list of what they changed.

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
    picture: str | None
    text: str | None
    source: str = ""  # what errors call the variant


def look_key(name: str) -> tuple[str, ...]:
    """A card that shows several things, such as cow+goat, may name them in any order."""
    return tuple(sorted(fold(part.strip()) for part in name.split("+")))


# Declaring what is in a game's box.


class Component(NamedTuple):
    name: str
    data: Any
    read: Callable[[Data, Any], Any]
    help: str
    source: str = ""  # the variant that replaced the data
    columns: tuple[tuple[str, type], ...] = ()
    table: tuple[str, Callable[[Any], Any]] | None = None


# Declaring what bots may expect of a rule.


class Hint(NamedTuple):
    """One ``estimate`` or ``pays_off``. It is no rule: it has no name, and play never calls it."""

    function: Function
    despite: tuple[str, ...]
    changes_known: int  # how many of the tables' changes had been made by then


# Declaring what a game's rules sheet says.

SectionName: TypeAlias = Literal[
    "goal", "components", "setup", "turn", "placement", "scoring", "end"
]
SECTIONS: tuple[str, ...] = get_args(SectionName)

Teacher: TypeAlias = Callable[[Any], str | Iterable[str | Item | Board] | None]


class Teaching(NamedTuple):
    """One ``teach`` declaration. It is no rule: play never calls it."""

    section: str
    rule: str | None
    function: Teacher


BoxList: TypeAlias = Callable[[Any], Iterable[Item | Piece | Board]]
