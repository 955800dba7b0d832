"""What clients are told of a position. All of it comes from a view, or from events."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache

from boardkit import Event, Move, View
from boardkit._display.moves import ListedMoves, MoveTree, TileMoves
from boardkit._display.story import narrate
from boardkit._engine.lazy_moves import LazyMoves
from boardkit._match.events import event
from boardkit._match.language import translator
from boardkit._match.last_move import last_move
from boardkit._public.match import log_of
from boardkit._public.view import view_as_dict
from boardkit._support.message import Message
from boardkit.hosting._requests import asked_at
from boardkit.scene import Board, Item, Part, Pick, Row
from boardkit.web._limits import Limits
from boardkit.web._refusal import Refusal
from boardkit.web._service import clocks
from boardkit.web._service.display import Json, display, result
from boardkit.web._service.stages import verbs
from boardkit.web._service.table import Audience, LiveTable, Position

EVENTS = 200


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
    match, tr = position.match, translator(table.game, lang)
    view = match.view(seat, lang=lang)
    resigned, stand_ins = match.resigned, [each.stand_in for each in position.host.seats]
    is_playing = seat is not None and not position.has_ended and seat not in resigned
    legal = view.legal_moves if is_playing and not stand_ins[seat or 0] else ()
    tree = MoveTree(view, legal) if with_display else None
    moves = tree.listed if tree else ListedMoves(view, legal)
    undo_refusal = _why_not_undo(position, seat, limits)
    update: Json = {
        "type": "update",
        "lang": lang,
        "view": view_as_dict(view, _part_as_dict),
        "choices": _choices(view, legal, moves),
        "placements": _placements(moves),
        "can_undo": undo_refusal is None,
        "undo_refusal": undo_refusal and str(tr(undo_refusal)),
        "can_resign": is_playing,
        "resigned": resigned,
        "stand_ins": stand_ins,
        "cut_off": position.is_cut_off,
        "failed": tr(_has_failed()) if position.has_failed else None,
    }
    if with_display:
        update["display"] = _display(table, view, tree) | {"asked_at": asked_at(match, seat)}
    events = match.events(seat, max(since, position.revision - EVENTS), lang=lang)
    update |= _events_and_story(table, events, lang)
    if len(position.updates) <= 2 * len(table.seats) + 4:
        position.updates[audience] = update
    return update


def _part_as_dict(part: Part) -> Json:
    """Most boards and rows are the same for every seat, and the same as before the move."""
    return _cached_dict(part) if isinstance(part, Board | Row) else part.to_dict()


_cached_dict = lru_cache(2048)(Part.to_dict)


def finish(drawn: Json, table: LiveTable, position: Position, limits: Limits) -> Json:
    """Add what changes while the position doesn't."""
    now, clock = time.time(), None
    if seconds := table.settings.get("clock"):
        deadlines = position.deadlines
        left = max(0.0, min(deadlines.values()) - now) if deadlines else None
        clock = {"seconds": seconds, "seats": list(deadlines), "left": left}
    return drawn | {
        "wait": max(0.0, position.race_ends - now),
        "present": table.present,
        "away": table.away(limits.away_seconds),
        "clock": clock,
        "expected": clocks.expected(table, position.host),
        "rematch": table.rematch,
    }


def _events_and_story(table: LiveTable, events: Sequence[Event], lang: str) -> Json:
    tr = translator(table.game, lang)
    story = [str(tr(line)) for line in narrate(events, table.names, join_moves=False)]
    return {"events": [each.to_dict() for each in events], "story": story}


def _why_not_undo(position: Position, seat: int | None, limits: Limits) -> str | None:
    if position.has_failed:
        return _has_failed()
    if position.is_cut_off:
        return was_cut_off()
    reason = position.host.why_not_undo(seat)
    return too_many_undos() if reason is None and position.undos >= limits.moves else reason


def _display(table: LiveTable, view: View, moves: MoveTree | None = None) -> Json:
    offered = verbs(view, moves.root if moves else None, table.names)
    return display(view, table.names) | {"verbs": offered, "result": result(view, table.names)}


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


def step(table: LiveTable, number: int, audience: Audience) -> Json:
    """A finished game after so many of the seats' moves, and the chance that followed."""
    match, (seat, _, with_display, lang) = table.position.match, audience
    log = log_of(match)
    standing = log.standing()
    moves = (n for n, index in enumerate(standing) if log.entries[index].seat is not None)
    starts = [0, *moves, len(standing)]
    steps = len(starts) - 2
    if number > steps:
        raise Refusal("not-found", f"This game's steps are 0 to {steps}.")
    start, end = starts[number : number + 2]
    state = log.entry(standing[end - 1]).after if end else log.first
    happened = [(log.entry(standing[n]), n + 1) for n in range(max(start, end - EVENTS), end)]
    view = View(match.game, state, seat, end, lang)
    view.last_move = last_move(log, standing[end - 1] + 1 if end else 0, seat)
    events = [event(log.engine, *each, seat, lang) for each in happened]
    return {
        "step": number,
        "steps": steps,
        "view": view.to_dict(),
        **({"display": _display(table, view)} if with_display else {}),
        **_events_and_story(table, events, lang),
    }
