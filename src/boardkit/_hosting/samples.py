"""Working something out about a game once, from a few random games."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import wraps
from random import Random
from typing import TypeVar

from boardkit._engine.engine import engine_of
from boardkit._match.game import Game
from boardkit._rules.state import State

T = TypeVar("T")

_GAMES = 600


def once_a_game(work_out: Callable[[Game], T]) -> Callable[[Game], T]:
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
