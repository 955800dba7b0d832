"""Resigning: a step that any seat may take in any game, though no game declares it.

The engine can't take a seat out of rules that it doesn't know. So the state only notes who has
resigned, which the results honour, and the game ends if that leaves nobody to play against.
"""

from __future__ import annotations

from typing import Any

from boardkit._engine.states import RESIGNED, Resigned, resigned_seats
from boardkit._engine.stepper import Accepted
from boardkit._engine.verbs import Verb
from boardkit._rules.rule import Action
from boardkit._rules.state import AnyState
from boardkit._rules.words import Move
from boardkit._support.errors import IllegalMove
from boardkit._support.message import Message


class Resignation(Move):
    """A resignation in a match's history. Its class tells it from any text that a player types."""

    __slots__ = ()


RESIGNS = Resignation("(resigns)")


class Resign(Verb):
    """It is not among a game's verbs, so it is never listed, drawn or read from notation."""

    def __init__(self) -> None:
        # The stepper ends the game, after this step or a later one, once no rival is left.
        def resign(s: Any, seat: int, is_old: bool) -> None:
            seats = tuple(sorted([*resigned_seats(s), seat]))
            setattr(s, RESIGNED, Resigned(seats, ended_the_game=False, is_old=is_old))

        self.rule = Action(RESIGNS, "resign", resign)
        self.name = RESIGNS
        self.run = resign
        self.has_shown_words = False


def accept_resignation(state: AnyState, seat: int | None, is_old: bool = False) -> Accepted:
    """The step in which a seat resigns, or raise the reason that it can't."""
    if seat is None:
        raise IllegalMove("not-your-turn", Message("Only a player can resign."))
    if state.is_over:
        raise IllegalMove("game-over", Message("The game is over."))
    if seat in resigned_seats(state):
        raise IllegalMove("not-now", Message("You have resigned."))
    return seat, Resign(), is_old, RESIGNS
