"""What clients are told of a position: a host's update, and the keys that the API adds."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterable, Sequence

from boardkit import IllegalMove, Move, View
from boardkit._display.moves import ListedMoves, TileMoves
from boardkit._engine.lazy_moves import LazyMoves
from boardkit._match.language import translator
from boardkit._support.message import Message
from boardkit.hosting._table.about import introduction
from boardkit.hosting._table.display import Json
from boardkit.hosting._table.updates import EVENTS, SeatUpdate, clock_as_json, step
from boardkit.hosting._table.wording import seat_names
from boardkit.scene import Item, Pick
from boardkit.web._limits import Limits
from boardkit.web._refusal import Refusal
from boardkit.web._service import clocks
from boardkit.web._service.table import Audience, LiveTable, Position


def was_cut_off() -> Message:
    return Message("The game was cut off at this server's limit of moves.")


def too_many_undos() -> Message:
    return Message("Too many moves have been taken back at this table.")


def _has_failed() -> Message:
    return Message(
        "This table has stopped, because the game's own code failed. "
        "The server's log has the cause."
    )


def build_ahead(table: LiveTable, position: Position, limits: Limits) -> None:
    """Make the updates that sockets are about to ask for, to save each a trip to this thread."""
    for audience in {watcher.audience for watcher in tuple(table.watchers)}:
        # If this fails, the socket tries again, and reports it.
        with contextlib.suppress(Exception, SystemExit, KeyboardInterrupt):
            build(table, position, audience, limits)


def build(table: LiveTable, position: Position, audience: Audience, limits: Limits) -> Json:
    """The part of an update that needs the game's code. It is made once for an audience."""
    if (drawn := position.updates.get(audience)) is not None:
        return drawn
    seat, since, with_display, lang = audience
    tr = translator(table.game, lang)
    parts = SeatUpdate(position.host, seat, tr, table.seats, position.has_ended)
    moves = parts.tree.listed if with_display else ListedMoves(parts.view, parts.legal_moves)
    start = max(since, position.revision - EVENTS)
    events = parts.events(start)
    lines = parts.lines(events)
    update: Json = parts.position(_why_not_undo(position, seat, limits)) | {
        "choices": _choices(parts.view, parts.legal_moves, moves),
        "placements": _placements(moves),
        "events": [each.to_dict() for each in events],
        "story": [line.text for line in lines],
        "cut_off": position.is_cut_off,
        "failed": tr(_has_failed()) if position.has_failed else None,
    }
    if with_display:
        update["display"] = parts.display(since, (events, lines) if start == since else None)
        if not since:
            update["display"] |= introduction(table.game, tr)
    if len(position.updates) <= 2 * len(table.seats) + 4:
        position.updates[audience] = update
    return update


def finish(drawn: Json, table: LiveTable, position: Position, limits: Limits) -> Json:
    """Add what changes while the position doesn't."""
    now, seconds = time.time(), table.settings.get("clock")
    return drawn | {
        "wait": max(0.0, position.race_ends - now),
        "present": table.present,
        "away": table.away(limits.away_seconds),
        "clock": clock_as_json(seconds, position.deadlines, now) if seconds else None,
        "expected": clocks.expected(table, position.host),
        "rematch": table.rematch,
    }


def _why_not_undo(position: Position, seat: int | None, limits: Limits) -> str | None:
    if position.has_failed:
        return _has_failed()
    if position.is_cut_off:
        return was_cut_off()
    reason = position.host.why_not_undo(seat)
    return too_many_undos() if reason is None and position.undos >= limits.moves else reason


def _choices(view: View, legal: Sequence[Move], moves: ListedMoves) -> list[Json]:
    """Each move of the view's JSON that is not among the placements."""
    choices = [_choice(*each) for each in moves.picks.items()]
    if isinstance(legal, LazyMoves) and legal.are_few:
        lazy = {form.verb.name for form in legal.forms}
        choices += [_choice(move, view.picks(move)) for move in legal.of_verbs(lazy.__contains__)]
    return choices


def _placements(moves: ListedMoves) -> list[Json]:
    """Clients read these as a verb and squares, so a move that names its tile is a choice."""
    return [_placement(each) for each in moves.placements if each.moves[0] not in moves.picks]


def _choice(move: Move, picks: Iterable[Pick]) -> Json:
    listed = [{"part": pick.part, "item": pick.item, "squares": pick.squares} for pick in picks]
    return {"move": str(move), "picks": listed}


def _placement(placements: TileMoves) -> Json:
    verb, part, tile, moves = placements
    item, listed = Item.of(tile).to_dict(), list(map(str, moves))
    return {"verb": verb, "part": part, "tile": item, "flip": tile.flip, "moves": listed}


def finished_step(table: LiveTable, number: int, audience: Audience) -> Json:
    tr = translator(table.game, audience.lang)
    try:
        found = step(table.position.host, number, audience.seat, seat_names(table.seats, tr), tr)
    except IllegalMove as error:
        raise Refusal(error.rule, error.message) from None
    if not audience.display:
        del found["display"]
    return found
