"""The agenda: what must happen before play goes on, and how a rule adds to it.

Every state holds it as a tuple of tasks, which everyone may know. Tasks are plain data that name
their rules, so states still copy, hash and re-deal. :mod:`boardkit._engine.agenda` runs them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, Protocol, TypeAlias, overload

from boardkit._components.cards import Bag
from boardkit._components.zones import Zone
from boardkit._rules.mutable import all_parts, mutable_part
from boardkit._rules.rule import Function, name_of
from boardkit._rules.state import AnyState, S, State
from boardkit._support.arguments import as_int
from boardkit._support.errors import RuleError
from boardkit._support.text import quote

P = ParamSpec("P")

AGENDA = "_boardkit_agenda"

Arguments: TypeAlias = tuple[tuple[str, Any], ...]


class Ask(NamedTuple):
    """A question for one seat, or a sealed move for several at once."""

    rule: str
    seats: tuple[int, ...]
    arguments: Arguments = ()
    is_open: bool = False  # it has come up, and its seats are awaited
    answers: tuple[tuple[Any, ...], ...] = ()
    """The sealed choices so far, by rising seat, so that their order leaves no trace.

    Each is ``(seat, value)``, or just ``(seat,)`` in another seat's view.
    """


class Call(NamedTuple):
    """A procedure to run."""

    rule: str
    values: tuple[Any, ...] = ()
    arguments: Arguments = ()


class Deal(NamedTuple):
    """One chance step in the zones, which are given by their numbers."""

    kind: Literal["deal", "shuffle", "arrange", "roll"]
    source: int = 0
    target: int = 0
    refill: int | None = None  # what a deal shuffles into its source when that runs out
    cards: int = 0  # how many a shuffle leaves behind, or how many are still to be arranged
    phase: str | None = None  # once it has come up, the game's own phase, to go back to


class Mix(NamedTuple):
    """The positions ``start`` to ``stop`` of a plain pile, which chance has yet to put in order."""

    field: str
    seat: int | None
    start: int
    stop: int
    cards: tuple[Any, ...] = ()  # what lay there when it was asked for, until the effect returns
    phase: str | None = None  # as for a Deal


Task: TypeAlias = Ask | Call | Deal | Mix


def agenda_of(s: Any) -> tuple[Any, ...]:
    tasks: tuple[Task, ...] = s._boardkit_agenda
    return tasks


def first_ask(s: Any) -> Ask | None:
    """The task at the head of the agenda, if it is a question."""
    agenda = s._boardkit_agenda
    return agenda[0] if agenda and type(agenda[0]) is Ask else None


def add_tasks(s: Any, tasks: Iterable[Task], *, first: bool = False) -> None:
    agenda = s._boardkit_agenda
    s._boardkit_agenda = (*tasks, *agenda) if first else (*agenda, *tasks)


def ask(
    s: AnyState, seats: int | Iterable[int], question: Function | str, /, **arguments: Any
) -> None:
    """Put a question to a seat, or to each of several in turn, once the effect has returned.

    A seat that is out by then is passed over, and so is one that everybody can see has no choice.

    :param question: a ``@game.question``, or its name. A ``@game.sealed`` move is put to all the
        seats at once.
    :param arguments: public values. The question's effect, choices, checks and ``tell`` get those
        that they have a parameter for, and its ``prompt`` can show them.
    """
    _check_public("ask", s, arguments.values())
    asked = []
    for given in seats if isinstance(seats, Iterable) else [seats]:
        seat = as_int(given)
        if seat is None or not 0 <= seat < s.game.players:
            last = s.game.players - 1
            raise RuleError(f"A rule asked seat {quote(given)}, but the seats are 0 to {last}.")
        asked.append(seat)
    name = question if isinstance(question, str) else name_of(question)
    add_tasks(s, [Ask(name, tuple(asked), tuple(sorted(arguments.items())))])


@overload
def then(
    s: S, procedure: Callable[Concatenate[S, P], object], /, *values: P.args, **arguments: P.kwargs
) -> None: ...
@overload
def then(s: AnyState, procedure: str, /, *values: Any, **arguments: Any) -> None: ...
def then(s: AnyState, procedure: Function | str, /, *values: Any, **arguments: Any) -> None:
    """Run ``procedure(s, *values, **arguments)`` after all that the effect has asked for so far.

    :param procedure: a ``@game.procedure``, or its name. Everyone may know what it is given.
    """
    _check_public("then", s, [*values, *arguments.values()])
    name = procedure if isinstance(procedure, str) else name_of(procedure)
    rule = s.game.rules.get(name)
    if rule is None or rule.kind != "procedure":
        raise RuleError(
            f"A rule asked to run {name} later, but that is no procedure. "
            "Put @game.procedure above it, and give its name without calling it."
        )
    add_tasks(s, [Call(name, values, tuple(sorted(arguments.items())))])


def _check_public(function: str, s: object, values: Iterable[Any]) -> None:
    if not isinstance(s, State):
        raise RuleError(f"{function} takes the state first, as in {function}(s, ...).")
    for value in values:
        if any(isinstance(part, Zone | State) for part in all_parts(value)):
            raise RuleError(
                f"A rule gave {function} a zone or a state, which would be out of date when it is "
                "used, and which everyone could read. Give a seat, and read the state then."
            )
        if kind := mutable_part(value):
            raise RuleError(
                f"A rule gave {function} a {kind}, which can be changed in place. It is kept in "
                "the state, so use a tuple, a frozenset or a frozen class."
            )


# Shuffling a plain field of the state


class Shuffler(Protocol):
    def __call__(
        self, s: Any, seat: int | None = None, *, top: int | None = None, bottom: int | None = None
    ) -> None: ...


def pile_in(s: Any, field: str, seat: int | None) -> Any:
    return getattr(s, field) if seat is None else getattr(s, field)[seat]


def ask_for_shuffle(
    field: str,
    s: Any,
    seat: int | None = None,
    *,
    top: int | None = None,
    bottom: int | None = None,
) -> None:
    pile = pile_in(s, field, seat)
    if isinstance(pile, Zone):
        raise RuleError(f"{field} is a zone, so shuffle it with boardkit.cards.shuffle.")
    if not isinstance(pile, tuple) or isinstance(pile, Bag):
        raise RuleError(f"A rule shuffled {field}, which has no order. Make it a Pile or a tuple.")
    if top is not None and bottom is not None:
        raise RuleError("A rule shuffled with both top= and bottom=. Give one, or call it twice.")
    given = next(each for each in (top, bottom, len(pile)) if each is not None)
    count = as_int(given)
    if count is None or not 0 <= count <= len(pile):
        raise RuleError(f"A rule shuffled {quote(given)} cards of the {len(pile)} in {field}.")
    start = 0 if top is None else len(pile) - count
    if count > 1:
        add_tasks(s, [Mix(field, seat, start, start + count, pile[start : start + count])])
