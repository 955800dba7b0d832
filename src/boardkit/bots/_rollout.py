"""A quick rollout that prefers moves that score."""

from __future__ import annotations

from itertools import islice
from random import Random

from boardkit import Game, State
from boardkit._hosting.bot_turns import stuck
from boardkit.bots._common import is_same_turn, mover
from boardkit.bots._judge import quick_lead

_TRIES = 5


def play_for_points(game: Game, state: State, moves: int, random: Random) -> State:
    """The state after some moves, each the best scoring of a few drawn at random.

    Purely random moves would throw away the very points that a search is trying to weigh.
    """
    search = game.search
    for _ in range(moves):
        if state.is_over:
            break
        seat, round = mover(game, state), state.order.round
        # Comparing sealed choices would let the last seat answer what the others have chosen.
        tried = islice(search.moves(state, seat, random), 1 if search.waiting(state) else _TRIES)
        options = [search.play_unchecked(state, seat, move) for move in tried]
        if not options:
            raise stuck(state)
        if len(options) > 1:
            # Of two that score alike, the one that keeps the turn may yet lead to more.
            merits = [
                (quick_lead(game, s, seat), is_same_turn(game, s, seat, round)) for s in options
            ]
            options = [options[merits.index(max(merits))]]
        state = search.settle(options[0], random)[0]
    return state
