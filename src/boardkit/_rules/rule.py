"""The entries of a game's table of rules."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from boardkit._rules.words import Column, OneOf, Square
from boardkit._text import first_paragraph

if TYPE_CHECKING:
    from boardkit._match.game import Game
    from boardkit._rules.data import Data

Function: TypeAlias = Callable[..., Any]
Names: TypeAlias = str | Iterable[str]
Word: TypeAlias = OneOf | Square | Column

# Without these a game can't run, so a variant may replace or wrap them but not remove them.
NEEDED = frozenset({"choices", "procedure", "setup", "layout", "redeal", "scene", "looks"})


def names(given: Names) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def name_of(function: Function) -> str:
    """``paths_connect`` is the rule ``paths-connect``, and ``pass_`` is ``pass``."""
    return getattr(function, "__name__", "<lambda>").strip("_").replace("_", "-")


def help_of(function: Function) -> str:
    """The first paragraph of a function's docstring, on one line."""
    return first_paragraph(function.__doc__ if inspect.isroutine(function) else None)


@attrs.frozen
class Rule:
    """A named rule, which a variant can replace, wrap or remove."""

    name: str
    """What variants and refusals call it."""
    kind: str
    """The declaration that made it, such as ``"validator"``, ``"action"`` or ``"scoring"``."""
    function: Function = attrs.field(repr=False)
    """The code that applies it."""
    help: str = ""
    """The rule in words. A player reads this when it refuses a move."""

    @property
    def removable(self) -> bool:
        """Whether a variant may remove it."""
        return self.kind not in NEEDED and self.name != "inside-board"


@attrs.frozen
class Action(Rule):
    """A seat's move, a placement or a chance step."""

    words: tuple[Word, ...] = ()
    phase: tuple[str, ...] = attrs.field(default=(), converter=names)
    when: Function | None = None
    choices: str | None = None
    anyone: bool = False
    fallback: bool = False
    unordered: bool = False
    reveals: bool | None = None
    seen_by: Function | None = None
    tell: Function | None = None
    lays: Function | None = None
    tiles: Iterable[Any] | Function | None = None


@attrs.frozen
class Check(Rule):
    actions: tuple[str, ...] = attrs.field(default=(), converter=names)


@attrs.frozen
class Validator(Rule):
    kinds: tuple[str, ...] = attrs.field(default=(), converter=names)
    board_only: bool = False


@attrs.frozen
class Scoring(Rule):
    secret: bool = False


@attrs.frozen
class Secret(Rule):
    field: str = ""


@attrs.frozen
class Component:
    name: str
    data: Any
    read: Callable[[Data, Game], Any]
    help: str
    source: str = ""  # the variant that replaced the data
