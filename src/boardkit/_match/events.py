"""What happened in a match, for the host and as each seat may know it."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

from boardkit._engine.stepper import blame
from boardkit._engine.verbs import Verb
from boardkit._rules.state import State
from boardkit._rules.words import Move

# The seat, move, verb and value, the states before and after, and the draws made so far.
# An undo has no verb, and its value is the entry that it took back.
Entry: TypeAlias = tuple[int | None, Move, Any, Any, State, State, int]

_new = tuple.__new__


class Step(NamedTuple):
    """One step of a match's history."""

    seat: int | None
    """Who moved, or ``None`` for chance."""
    move: Move
    """What was played."""


class Event(NamedTuple):
    """Something that happened, as one seat may know it."""

    revision: int
    """The match's revision just after it."""
    kind: str
    """``"move"``, ``"chance"`` or ``"undo"``."""
    seat: int | None
    """Who moved, or whose move was taken back. ``None`` for chance."""
    move: Move
    """The move, or only its verb if the rest is hidden."""
    text: str
    """The game's own words for it, without a subject ("turns up goat"). It may be empty."""
    out: tuple[int, ...]
    """The seats that it put out of the game."""
    is_over: bool
    """Whether the game was over after it."""

    def to_dict(self) -> dict[str, Any]:
        """The same fields, ready for JSON. Later releases only add keys."""
        return {**self._asdict(), "move": str(self.move), "out": list(self.out)}


def event(entry: Entry, revision: int, listener: int | None) -> Event:
    seat, move, verb, value, before, after, _ = entry
    if verb is None:
        undone = event(value, revision, listener)
        return undone._replace(kind="undo", text="", out=(), is_over=after.is_over)
    text = ""
    if verb.rule.seen_by or verb.rule.tell:
        move, text = _as_heard(entry, verb, listener)
    out: tuple[int, ...] = ()
    if before.order is not after.order:
        out = tuple(sorted({*before.order.seats} - {*after.order.seats}))
    kind = "chance" if seat is None else "move"
    return _new(Event, (revision, kind, seat, move, text, out, after.is_over))


def _as_heard(entry: Entry, verb: Verb, listener: int | None) -> tuple[Move, str]:
    seat, move, _, value, before, after, _ = entry
    seen_by, tell, known = verb.rule.seen_by, verb.rule.tell, verb.game._known
    try:
        if seen_by and (listener is None or listener not in (seat, *seen_by(before))):
            return Move(verb.name), ""
        if tell is None:
            return move, ""
        mover = () if seat is None else (seat,)
        values = verb.spread(before, seat, value)
        return move, str(tell(known(before, listener), known(after, listener), *mover, *values))
    except Exception as error:
        raise blame(error, f"telling of {verb.name}")  # noqa: B904
