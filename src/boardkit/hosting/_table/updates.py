"""What one seat is told of a position. All of it comes from its view, or from its events."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from boardkit import Event, IllegalMove, Move, View
from boardkit._display.moves import MoveTree
from boardkit._match.events import event
from boardkit._match.language import Translator
from boardkit._match.last_move import last_move
from boardkit._public.match import log_of
from boardkit._support.message import Message
from boardkit.hosting._host import Host, state_of
from boardkit.hosting._requests import asked_at
from boardkit.hosting._table import log
from boardkit.hosting._table.display import Json, display, result, view_as_json
from boardkit.hosting._table.stages import verbs
from boardkit.hosting._table.wording import Seated, seat_names, seats_as_json

EVENTS = 200  # the most that one step of a finished game tells of
_RACE_SECONDS = 0.1


class SeatUpdate:
    """The parts of an update, each made when it is first wanted. A server adds keys of its own.

    :param seats: who sits where, by the names that they have now.
    :param is_stopped: whether the game was stopped before its end.
    """

    def __init__(
        self,
        host: Host,
        seat: int | None,
        tr: Translator,
        seats: Sequence[Seated],
        is_stopped: bool = False,
    ) -> None:
        self._host, self._seat, self._tr, self._seats = host, seat, tr, seats
        self.names = seat_names(seats, tr)
        self.view = host.match.view(seat, lang=tr.lang)
        has_ended = is_stopped or self.view.is_over
        self._is_in = seat is not None and not has_ended and seat not in self.view.resigned
        may_move = self._is_in and not host.seats[seat or 0].stand_in
        self.legal_moves: Sequence[Move] = self.view.legal_moves if may_move else ()

    @cached_property
    def tree(self) -> MoveTree:
        return MoveTree(self.view, self.legal_moves)

    def position(self, undo_refusal: str | None) -> Json:
        return {
            "type": "update",
            "lang": self._tr.lang,
            "view": view_as_json(self.view),
            "can_undo": undo_refusal is None,
            "undo_refusal": undo_refusal and str(self._tr(undo_refusal)),
            "can_resign": self._is_in,
            "resigned": self.view.resigned,
            "stand_ins": [each.stand_in for each in self._host.seats],
        }

    def events(self, since: int) -> list[Event]:
        return log.events_between(self._host, self._seat, since, self.view.revision, self._tr.lang)

    def lines(self, events: Sequence[Event]) -> list[log.Line]:
        return log.lines_of_moves(self._host, events, self.names, self._tr)

    def display(self, since: int, told: tuple[list[Event], list[log.Line]] | None = None) -> Json:
        """:param told: the events and lines since then, if they have been made already."""
        host, view, names, tr = self._host, self.view, self.names, self._tr
        start = log.first_shown(host, since, view.revision)
        events = told[0] if told else self.events(start)
        lines = told[1] if told else self.lines(events)
        return _drawn(view, names, self.tree) | {
            "asked_at": asked_at(host.match, self._seat),
            "seats": seats_as_json(self._seats, tr),
            "log": log.log_as_json(host, lines, start, view.revision, names, tr),
            "last_event": events[-1].to_dict() if events else None,
        }


def _drawn(view: View, names: Sequence[str], moves: MoveTree | None = None) -> Json:
    offered = verbs(view, moves.root if moves else None, names)
    return display(view, names) | {"verbs": offered, "result": result(view, names)}


def clock_as_json(seconds: float, deadlines: dict[int, float], now: float) -> Json:
    left = max(0.0, min(deadlines.values()) - now) if deadlines else None
    return {"seconds": seconds, "seats": list(deadlines), "left": left}


def running_deadlines(host: Host) -> dict[int, float]:
    timers = enumerate(state_of(host).timers)
    return {seat: timer.deadline for seat, timer in timers if timer.deadline is not None}


def seconds_until_news(host: Host, now: float) -> float | None:
    """When a table should ask again, so that what is due gets played."""
    state = state_of(host)
    has_bots = len(state.people) < len(state.seats)
    if host.match.game.is_race and has_bots and not host.match.is_over:
        return _RACE_SECONDS  # the true time would tell that a bot is about to go for something
    due = host.wake_at
    return None if due is None else max(0.0, due - now)


def step(host: Host, number: int, seat: int | None, names: Sequence[str], tr: Translator) -> Json:
    """A finished game after so many of the seats' moves, and the chance that followed."""
    match_log = log_of(host.match)
    standing = match_log.standing()
    moves = (n for n, index in enumerate(standing) if match_log.entries[index].seat is not None)
    starts = [0, *moves, len(standing)]
    steps = len(starts) - 2
    if number > steps:
        raise IllegalMove("not-found", f"This game's steps are 0 to {steps}.")
    start, end = starts[number : number + 2]
    state = match_log.entry(standing[end - 1]).after if end else match_log.first
    view = View(host.match.game, state, seat, end, tr.lang)
    view.last_move = last_move(match_log, standing[end - 1] + 1 if end else 0, seat)
    shown = range(max(start, end - EVENTS), end)
    events = [
        event(match_log.engine, match_log.entry(standing[n]), standing[n] + 1, seat, tr.lang)
        for n in shown
    ]
    return {
        "step": number,
        "steps": steps,
        "view": view.to_dict(),
        "display": _drawn(view, names),
        # Steps are numbered without what was undone.
        "events": [
            each._replace(revision=n + 1).to_dict() for n, each in zip(shown, events, strict=True)
        ],
        "story": [line.text for line in log.lines_of_moves(host, events, names, tr)],
    }


def not_over() -> Message:
    return Message("That would give away secrets, so it waits for the game's end.")
