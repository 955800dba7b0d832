"""What the bundled bots share."""

from __future__ import annotations

from typing import TypeVar

from boardkit import SetupError, State, View
from boardkit._text import quote

N = TypeVar("N", int, float)


def has_choice(view: View) -> bool:
    """Whether there is anything to think about. Out of turn, waiting is a choice too."""
    return len(view.legal_moves) + (view.seat != view.turn) > 1


def is_same_turn(state: State, seat: int, round: int) -> bool:
    """Whether a seat's turn goes on. The last seat of one round may be the first of the next."""
    return state.turn == seat and not state.is_over and state.order.round == round


def setting(name: str, value: N, least: N, most: N) -> N:
    """A bundled bot's setting, refused unless it is a number of the right kind within bounds."""
    is_int = isinstance(least, int)
    if type(value) not in ((int,) if is_int else (int, float)) or not least <= value <= most:
        allowed = f"a {'whole ' * is_int}number from {least:,.9g} to {most:,.9g}"
        raise SetupError(f"{name} must be {allowed}, not {quote(value)}.")
    return value
