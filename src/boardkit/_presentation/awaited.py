"""What the table shows while a question is open: who is awaited, and one's own sealed choice."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit._engine.asking import sealed_choices
from boardkit._engine.engine import engine_of
from boardkit._message import Message
from boardkit._presentation.names import display_words
from boardkit._presentation.shown import ShownView


def is_awaited(view: ShownView, seat: int) -> bool:
    """Whether play waits for this seat: it has the turn, or has yet to make a sealed choice."""
    return seat in view.waiting or seat == view.turn


def progress(view: ShownView, seat: int) -> str:
    """``choosing``, ``chosen``, or nothing for a seat with no sealed move to make."""
    if seat in view.waiting:
        return Message("choosing")
    return (
        Message("chosen") if any(choice[0] == seat for choice in sealed_choices(view.state)) else ""
    )


def awaited(view: ShownView, names: Sequence[str]) -> str:
    """Who has yet to answer, or nothing if no question is open."""
    waiting = [names[seat] for seat in view.question.seats] if view.question else []
    return Message("Waiting for {names}", names=Message.listing(waiting)) if waiting else ""


def own_choice(view: ShownView) -> str:
    """A sentence that tells the viewer what they chose, while others have yet to."""
    engine = engine_of(view.game)
    verb = engine.stepper.phase(view.state).sealed if view.waiting else None
    for seat, *value in sealed_choices(view.state):
        if verb and seat == view.seat:
            move = engine.notation[seat].moves[verb][value[0]]
            return Message("Your choice: {move}.", move=display_words(move))
    return ""


def prompt_for(view: ShownView, verb: str = "") -> str:
    """What to tell the viewer about a move: the open question's prompt, or else the verb's help."""
    if view.question and view.seat in view.question.seats and verb in ("", view.question.name):
        return view.question.prompt
    return Message(view.game.rules[verb].help) if verb else ""
