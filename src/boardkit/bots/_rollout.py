"""Playing on for points, quickly."""

from __future__ import annotations

from itertools import islice
from random import Random

from boardkit._engine.stepper import stuck
from boardkit._rules.state import State
from boardkit.bots._judge import standing
from boardkit.bots._steps import is_same_turn, legal_steps, settle

_TRIES = 5


def play_for_points(state: State, moves: int, random: Random) -> State:
    """The state after some moves, each the best scoring of a few drawn at random.

    Purely random moves would throw away the very points that a search is trying to weigh.
    """
    advance = state.game._referee.advance
    for _ in range(moves):
        if state.is_over:
            break
        seat, round = state.turn, state.order.round
        steps = islice(legal_steps(state, seat, random), _TRIES)
        options = [advance(state, seat, *step) for step in steps]
        if not options:
            raise stuck(state)
        if len(options) > 1:
            # Of two that score alike, the one that keeps the turn may yet lead to more.
            merits = [(standing(s, seat), is_same_turn(s, seat, round)) for s in options]
            options = [options[merits.index(max(merits))]]
        state = settle(options[0], random)[0]
    return state
