"""What the bundled bots share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from itertools import islice
from random import Random
from typing import TypeVar

from boardkit import Move, SetupError, View
from boardkit._engine.engine import engine_of
from boardkit._public.game import Game
from boardkit._rules.state import State
from boardkit._support.text import quote

# Working something out about a game once, from a few random games.

T = TypeVar("T")

_GAMES = 600


def cached_per_game(work_out: Callable[[Game], T]) -> Callable[[Game], T]:
    """Keep a function's answer with each game.

    A weak dictionary would never let go of an answer that refers to its game.
    """

    @wraps(work_out)
    def answer(game: Game) -> T:
        known = engine_of(game).for_bots
        if answer not in known:
            known[answer] = work_out(game)
        return known[answer]  # type: ignore[no-any-return]

    return answer


def random_moves(game: Game) -> Iterator[tuple[State, int, State]]:
    """The (before, seat, after) of each move in some random games, the same every time."""
    search, random = game.search, Random(0)
    for _ in range(_GAMES):
        state = search.settle(game.first_state, random)[0]
        while (seat := game.turn(state)) is not None:
            before, move = state, next(search.moves(state, seat, random))
            state = search.settle(search.play_unchecked(state, seat, move), random)[0]
            yield before, seat, state


# Moves, turns and settings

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
