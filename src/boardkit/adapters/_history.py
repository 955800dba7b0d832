"""The steps that led to a position, and what each seat remembers of them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._match.events import event
from boardkit._match.log import Entry
from boardkit._match.scenes import field_parts
from boardkit._public.view import View
from boardkit._rules.state import State
from boardkit._rules.words import Move
from boardkit.adapters._episode import Poll
from boardkit.scene import Part

if TYPE_CHECKING:
    from boardkit.adapters._resampling import World


def variant_fields(view: View) -> list[Part]:
    """What the viewer knows of each field that a variant adds, however it is drawn for people."""
    if "scene" not in view.game.rules:  # then the view's notes hold every field
        return []
    return list(field_parts(engine_of(view.game), view.state, in_full=True))


def as_json(view: View, half_made: Sequence[str] = ()) -> str:
    data: dict[str, object] = dict(view.to_dict())
    if half_made:
        data["half_made"] = half_made
    if fields := variant_fields(view):
        data["fields"] = [part.to_dict() for part in fields]
    return json.dumps(data, separators=(",", ":"))


def checksum(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


class Heard(NamedTuple):
    """One step, as a listener knows it."""

    seat: int | None
    move: Move  # only its verb, if the rest was hidden
    text: str  # all that the listener learnt from it


class HistoryLink:
    """One step that was played, linked to those before it, so that every clone shares them."""

    __slots__ = ("_heard", "entry", "picture", "poll", "previous", "worlds")

    def __init__(self, previous: Past, entry: Entry, poll: Poll | None) -> None:
        self.previous, self.entry, self.poll = previous, entry, poll
        self._heard: dict[int | None, Heard] = {}
        self.picture = ""
        self.worlds: dict[int, list[World]] = {}  # kept by resampling, for each seat

    def heard(self, listener: int | None) -> Heard:
        if listener not in self._heard:
            after = self.entry.after
            engine = engine_of(after.game)
            told = event(engine, self.entry, 0, listener)
            line = f"{'chance' if told.seat is None else told.seat}: {told.move}"
            if told.text:
                line += f" ({told.text})"
            if engine.has_secrets:  # a step can show a seat a card without any event naming it
                line += _seen(after, listener)
            if listener != told.seat:
                line = "\n".join([*answer_lines(self.poll, listener), line])
            self._heard[listener] = Heard(told.seat, told.move, line)
        return self._heard[listener]


class RedealtPast:
    """Stands in for the steps before a re-deal, which gives a position but no way to reach it.

    The seat remembers all that it did. Everyone else remembers what a spectator would, and what
    they see in the new position.
    """

    __slots__ = ("_own", "_public", "_seat", "_state", "picture")

    def __init__(self, seat: int, own: list[Heard], public: list[Heard], state: State) -> None:
        self._seat, self._own, self._public, self._state = seat, own, public, state
        self.picture = ""

    def steps(self, listener: int | None) -> list[Heard]:
        if listener == self._seat:
            return self._own
        if listener is None or not self._public:
            return self._public
        *earlier, last = self._public
        return [*earlier, last._replace(text=last.text + _seen(self._state, listener))]


Past = HistoryLink | RedealtPast | None


def _seen(state: State, listener: int | None) -> str:
    game: Any = state.game
    return f" #{checksum(as_json(game.view(state, listener)))}"


def steps_heard(past: Past, listener: int | None) -> list[Heard]:
    """Every step so far, oldest first."""
    later = []
    while isinstance(past, HistoryLink):
        later.append(past.heard(listener))
        past = past.previous
    return [*(past.steps(listener) if past else ()), *reversed(later)]


def own_answer(poll: Poll | None, listener: int | None) -> tuple[int, ...]:
    """The ids with which the listener has answered a poll, or has begun to."""
    if poll is None:
        return ()
    answers = zip(poll.options, poll.answers, strict=False)
    return next((ids for (seat, _), ids in answers if seat == listener), poll.begun_by(listener))


def answer_lines(poll: Poll | None, listener: int | None) -> list[str]:
    """A seat remembers its half-made move, and its answer in a race though that wasn't played."""
    if poll is None:
        return []
    return [f"chose {poll.actions.notation(listener, each)}" for each in own_answer(poll, listener)]
