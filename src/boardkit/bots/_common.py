"""What the bundled bots share."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from boardkit import Game, Move, SetupError, State, View
from boardkit._text import quote

MANY_MOVES = 1_000
"""The most moves that a bot goes through one by one."""
SAMPLE = 50

N = TypeVar("N", int, float)


def has_choice(view: View) -> bool:
    """Whether there is anything to think about. Out of turn, waiting is a choice too."""
    return len([*islice(view.legal_moves, 2)]) + (view.seat != view.turn) > 1


def is_lazy(view: View) -> bool:
    """Whether the legal moves are described rather than listed, and so may be millions."""
    return not isinstance(view.legal_moves, tuple)


def some_moves(view: View, random: Random) -> Sequence[Move]:
    """The legal moves, or a random sample of them if there are very many."""
    if not is_lazy(view) or view.seat is None:
        return view.legal_moves
    search = view.game.search
    sample = islice(search.moves(view.game.redeal(view, random), view.seat, random), SAMPLE)
    return [search.notation(view.seat, move) for move in sample]


def mover(game: Game, state: State) -> int:
    """The seat to move in a state that is neither over nor waiting for chance."""
    seat = game.turn(state)
    assert seat is not None
    return seat


def is_same_turn(game: Game, state: State, seat: int, round: int) -> bool:
    """Whether a seat's turn goes on. The last seat of one round may be the first of the next.

    It goes on through chance and the seat's own answers, but a sealed move is nobody's turn.
    """
    if state.is_over or state.order.round != round:
        return False
    if game.search.question(state):
        return game.turn(state) == seat and not game.search.waiting(state)
    return state.turn == seat


def setting(name: str, value: N, least: N, most: N) -> N:
    """A bundled bot's setting, refused unless it is a number of the right kind within bounds."""
    is_int = isinstance(least, int)
    if type(value) not in ((int,) if is_int else (int, float)) or not least <= value <= most:
        allowed = f"a {'whole ' * is_int}number from {least:,.9g} to {most:,.9g}"
        raise SetupError(f"{name} must be {allowed}, not {quote(value)}.")
    return value
