"""Playing moves that nobody is listening to, so that no event is worded."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from boardkit._engine.verbs import Verb
from boardkit._match.match import Match, log_of

Chooser: TypeAlias = Callable[[Any, Random], tuple[int, Verb, Any] | None]
"""Gives a legal (seat, verb, value) for a true state, or ``None`` if it can't."""


def play_unheard(match: Match, seat: int, move: str) -> None:
    log = log_of(match)
    log.play(log.stepper.accept(log.state, seat, move))


def play_chosen(match: Match, choose: Chooser, random: Random, most: int) -> int:
    """Play for as long as a chooser has moves, up to a limit. Gives how many it played."""
    log = log_of(match)
    notation = log.stepper.notation
    for played in range(most):
        if log.state.is_over or not (step := choose(log.state, random)):
            return played
        seat, verb, value = step
        log.play((seat, verb, value, notation[seat].moves[verb][value]))
    return most
