"""A game's steps without their notation, which is most of what they cost a search."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from boardkit import _limits
from boardkit._engine.playout import endless_chance
from boardkit._engine.stepper import blame, stuck, weighted
from boardkit._engine.verbs import Verb
from boardkit._match.view import View
from boardkit._rules.state import State
from boardkit._rules.words import Move

Step = tuple[Verb, Any]


def move_of(view: View, step: Step) -> Move:
    verb, value = step
    return view.game._referee.notation[view.seat].moves[verb][value]


def _shuffled(values: Sequence[Any], random: Random) -> Iterator[Any]:
    """The values in random order, shuffled only as far as they are read."""
    swapped: dict[int, int] = {}
    for left in range(len(values), 0, -1):
        drawn = int(random.random() * left)
        yield values[swapped.get(drawn, drawn)]
        swapped[drawn] = swapped.get(left - 1, left - 1)


def legal_steps(state: State, seat: int, random: Random) -> Iterator[Step]:
    """A seat's legal moves in random order, each checked only when it is reached.

    The verbs take turns, so that a lone ``skip`` is not lost among a hundred placements.
    """
    phase = state.game._referee.phases[state.phase]
    for verbs in (phase.verbs, phase.fallbacks) if seat == state.turn else (phase.races,):
        queues = [_allowed(verb, state, seat, random) for verb in verbs]
        found = False
        for step in queues[0] if len(queues) == 1 else _in_turns(queues, random):
            found = True
            yield step
        if found:
            return


def _allowed(verb: Verb, state: State, seat: int, random: Random) -> Iterator[Step]:
    try:
        if verb.when is None or verb.when(state):
            for value in _shuffled(verb.choices(state, seat), random):
                if not verb.is_checked or verb.allows(state, seat, value):
                    yield verb, value
    except Exception as error:
        raise blame(error, "listing the moves")  # noqa: B904 - blame sets the cause


def _in_turns(queues: list[Iterator[Step]], random: Random) -> Iterator[Step]:
    """One from each queue, round and round, until all are empty."""
    random.shuffle(queues)
    while queues:
        for queue in queues.copy():
            step = next(queue, None)
            if step is None:
                queues.remove(queue)
            else:
                yield step


def settle(state: State, random: Random) -> tuple[State, int]:
    """The state once chance has played for as long as it is due, and the number of draws."""
    referee = state.game._referee
    draws = 0
    while chance := referee.chance_due(state):
        try:
            outcomes = chance.outcomes(state)
        except Exception as error:
            raise blame(error, f"listing the outcomes of {chance.name}")  # noqa: B904
        if not outcomes:
            raise stuck(state)
        if isinstance(outcomes, tuple) or not isinstance(outcomes, Mapping):
            value = outcomes[int(random.random() * len(outcomes))]
        else:
            value = weighted(outcomes, random.getrandbits(64))
        state = referee.advance(state, None, chance, value)
        draws += 1
        if draws > _limits.STEPS:
            raise endless_chance(state)
    return state, draws


def is_same_turn(state: State, seat: int, round: int) -> bool:
    """Whether a seat's turn goes on. The last seat of one round may be the first of the next."""
    return state.turn == seat and not state.is_over and state.order.round == round
