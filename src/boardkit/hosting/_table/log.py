"""A table's log: each move in words, and who made it if its own player didn't."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardkit import Event
from boardkit._display.story import in_lines, line_for
from boardkit._engine.resigning import RESIGNS
from boardkit._match.events import event
from boardkit._match.language import Translator
from boardkit._public.match import log_of
from boardkit._support.message import Message
from boardkit.hosting._host import Host, state_of
from boardkit.hosting._state import SeatChange
from boardkit.hosting._table.display import Json

STEPS_AT_ONCE = 2_000  # most games fit. A table asks for any before those when they are wanted


class Line(NamedTuple):
    at: float  # the revision after its move, or half a step after that for a change of player
    text: str
    is_news: bool  # whether everyone should be told now, as of a timeout


def first_shown(host: Host, since: int, until: int) -> int:
    """The revision from which to tell the log: not too long ago, and not inside a move's draws."""
    entries, start = log_of(host.match).entries, max(since, until - STEPS_AT_ONCE)
    earliest = max(since, start - STEPS_AT_ONCE)
    while earliest < start < len(entries) and entries[start].seat is None:
        start -= 1
    return start


def events_between(host: Host, seat: int | None, since: int, until: int, lang: str) -> list[Event]:
    log = log_of(host.match)
    entries = zip(range(since + 1, until + 1), log.since(since), strict=False)
    return [event(log.engine, entry, revision, seat, lang) for revision, entry in entries]


def lines_of_moves(
    host: Host, events: Sequence[Event], names: Sequence[str], tr: Translator
) -> list[Line]:
    changes: dict[int | None, list[SeatChange]] = {}
    for change in state_of(host).seat_changes:
        changes.setdefault(change.seat, []).append(change)
    lines = []
    for some in in_lines(events, join_moves=False):
        first, text = some[0], line_for(some, names)
        if first.kind == "undo" and first.seat is not None and first.move != RESIGNS:
            # Not its notation, which nobody types here. The move is told in words further down.
            text = Message("{name} takes back their last move.", name=names[first.seat])
        # An anonymous move has no seat here, so this can't give its mover away.
        own = changes.get(first.seat, []) if first.kind == "move" else []
        before = bisect_left(own, first.revision, key=lambda change: change.revision)
        kind = own[before - 1].kind if before else "moved"
        if kind == "timed-out":
            text = Message(
                "Time ran out, so this was played for {name}. {move}",
                name=names[own[0].seat],
                move=text,
            )
        elif kind in ("handed-over", "resigned"):
            text = Message("{move} (played by a bot)", move=text)
        lines.append(Line(first.revision, str(tr(text)), kind == "timed-out"))
    return lines


def _lines_of_changes(
    host: Host, since: int, until: int, names: Sequence[str], tr: Translator
) -> Iterator[Line]:
    for revision, seat, kind in state_of(host).seat_changes:
        if since <= revision <= until and kind in ("handed-over", "handed-back"):
            leaves = Message("A bot now plays for {name}.", name=names[seat])
            returns = Message("{name} is playing again.", name=names[seat])
            yield Line(revision + 0.5, str(tr(leaves if kind == "handed-over" else returns)), True)


def log_as_json(
    host: Host, moves: Sequence[Line], since: int, until: int, names: Sequence[str], tr: Translator
) -> Json:
    """The lines of these moves, with the changes of player between them."""
    lines = [*moves, *_lines_of_changes(host, since, until, names, tr)]
    return {
        "since": since,
        "lines": [tuple(line) for line in sorted(lines, key=lambda line: line.at)],
    }


def earlier_log(
    host: Host, seat: int | None, before: int, names: Sequence[str], tr: Translator
) -> Json:
    until = min(before, host.match.revision)
    since = first_shown(host, 0, until)
    moves = lines_of_moves(host, events_between(host, seat, since, until, tr.lang), names, tr)
    return log_as_json(host, moves, since, until - 1, names, tr)
