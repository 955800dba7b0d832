"""What the table shows while a sealed move is due: who is awaited, and one's own choice."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit._engine.engine import engine_of
from boardkit._engine.sealed import pending
from boardkit._match.view import View
from boardkit._message import Message
from boardkit._presentation.names import display_words


def is_awaited(view: View, seat: int) -> bool:
    """Whether play waits for this seat: it has the turn, or has yet to make a sealed choice."""
    return seat in view.waiting or seat == view.turn


def progress(view: View, seat: int) -> str:
    """``choosing``, ``chosen``, or nothing for a seat with no sealed move to make."""
    if seat in view.waiting:
        return Message("choosing")
    return Message("chosen") if any(choice[0] == seat for choice in pending(view.state)) else ""


def awaited(view: View, names: Sequence[str]) -> str:
    """Who has yet to choose, or nothing if no sealed move is due."""
    waiting = [names[seat] for seat in view.waiting]
    return Message("Waiting for {names}", names=Message.listing(waiting)) if waiting else ""


def own_choice(view: View) -> str:
    """A sentence that tells the viewer what they chose, while others have yet to."""
    engine = engine_of(view.game)
    verb = engine.stepper.phases[view.state.phase].sealed if view.waiting else None
    for seat, *value in pending(view.state):
        if verb and seat == view.seat:
            move = engine.notation[seat].moves[verb][value[0]]
            return Message("Your choice: {move}.", move=display_words(move))
    return ""
