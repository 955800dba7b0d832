"""The entries of a game's table of rules."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

import attrs

from boardkit._components.zones import SeenBy
from boardkit._rules.words import UNLISTED, Word
from boardkit._support.message import Message
from boardkit._support.text import first_paragraph, names

Function: TypeAlias = Callable[..., Any]

# Without these a game can't run, so a variant may replace or wrap them but not remove them.
NEEDED = frozenset(
    {"choices", "procedure", "setup", "layout", "redeal", "scene", "looks", "zone", "position"}
)


def _readable_again(given: Any) -> Any:
    return tuple(given) if isinstance(given, Iterator) else given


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


# Each kind of rule compares and prints as a Rule does. Generating those methods again for every
# subclass would slow each start-up.
@attrs.frozen(eq=False, repr=False)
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
    named: bool = False
    anonymous: bool = False
    asked: bool = False  # it answers a question, and can be played only when that is asked
    optional: bool = False  # whether the question can be declined
    prompt: str = ""
    sealed: bool = False
    seats: Function | None = None  # who chooses, if it is sealed
    shown: bool = False  # whether sealed choices are revealed
    tiles: Iterable[Any] | Function | None = attrs.field(default=None, converter=_readable_again)

    @property
    def is_lazy(self) -> bool:
        """Whether its moves may be too many to list."""
        return self.kind == "action" and any(isinstance(w, UNLISTED) for w in self.words)

    @property
    def is_question(self) -> bool:
        """Whether it answers a question, for one seat or, sealed, for several at once."""
        return self.asked or self.sealed

    def every_tile(self, game: object) -> list[Any]:
        """The tiles that it can ever lay."""
        return list(self.tiles(game) if callable(self.tiles) else self.tiles or ())


@attrs.frozen(eq=False, repr=False)
class BuiltInStep(Action):
    """A step that the engine adds to a game, to carry out what its rules put on the agenda."""

    @property
    def removable(self) -> bool:
        return False


@attrs.frozen(eq=False, repr=False)
class Check(Rule):
    actions: tuple[str, ...] = attrs.field(default=(), converter=names)
    after: bool = False  # it is given the state that the move's effect leaves


@attrs.frozen(eq=False, repr=False)
class UseUp(Check):
    """Its function gives how much a seat has left unused in its turn."""


@attrs.frozen(eq=False, repr=False)
class Ending(Rule):
    winners: Function | None = None
    no_move: bool = False
    finish_round: bool = False


@attrs.frozen(eq=False, repr=False)
class Validator(Rule):
    kinds: tuple[str, ...] = attrs.field(default=(), converter=names)
    board_only: bool = False
    # A function that is declared to read only the site's tile and layout. The declaration names
    # the function, so that it lapses when a variant replaces or wraps the rule.
    layout_only: Function | None = None

    @property
    def reads_only_the_layout(self) -> bool:
        return self.function is self.layout_only


@attrs.frozen(eq=False, repr=False)
class Scoring(Rule):
    secret: bool = False
    shared: bool = False  # it takes no seat, and gives the one score of a co-operative game


@attrs.frozen(eq=False, repr=False)
class Secret(Rule):
    field: str = ""


# Declaring zones of cards and dice.

WHO_SEES = {
    "everyone": Message("Everyone sees these."),
    "owner": Message("Only their owner sees these."),
    "others": Message("Everyone but their owner sees these."),
    "top": Message("Only the top one of these shows."),
    "nobody": Message("Nobody sees these."),
    "shown": Message("Only those who know one of these may look at it."),
}


@attrs.frozen(eq=False, repr=False)
class ZoneRule(Rule):
    """Its function gives the cards that it starts with, for a game."""

    field: str = ""
    seen_by: SeenBy = "everyone"
    per_seat: bool = False
    count: int | Callable[[Any], int] | None = None
    each: Function | None = None  # gives more cards, for a game and one zone's position
    ordered: bool = False
    faces: tuple[Any, ...] = attrs.field(default=(), converter=tuple[Any, ...])

    def __attrs_post_init__(self) -> None:
        if self.help in ("", *WHO_SEES.values()):  # so that it follows a variant's amendment
            object.__setattr__(self, "help", WHO_SEES.get(str(self.seen_by), ""))


# The declarations that say what the players are playing for.

RESULT_KINDS = "scoring", "winners", "lowest-wins", "teams", "cooperative", "goal", "tie-break"
"""The kinds of rule that decide who wins."""


@attrs.frozen(eq=False, repr=False)
class TeamsRule(Rule):
    secret: bool = False
    players: int | None = None  # the only number that fixed teams suit


@attrs.frozen(eq=False, repr=False)
class TieBreak(Rule):
    lowest: bool = False
