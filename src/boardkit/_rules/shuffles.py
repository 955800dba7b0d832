"""Declaring that rules may shuffle a plain field of the state, and asking for a shuffle."""

from __future__ import annotations

from typing import Any, Protocol

from boardkit._arguments import as_int
from boardkit._components.chance import Bag
from boardkit._components.zone import Zone
from boardkit._errors import RuleError
from boardkit._rules.agenda import Mix, add_tasks
from boardkit._text import quote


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
