"""Moves and undos that seats send in, and may send twice."""

from typing import NamedTuple

from boardkit._errors import IllegalMove
from boardkit._hosting.pacing import Pacing
from boardkit._hosting.races import is_raced
from boardkit._hosting.undo import take_back, why_not_undo
from boardkit._match.log import leaves_others_moves
from boardkit._match.match import Match, log_of


class MoveRequest(NamedTuple):
    at: int  # the revision that it is meant for
    seat: int | None
    move: str | None  # None asks for an undo


def was_played(match: Match, request: MoveRequest) -> bool:
    """Whether this very move, or undo, is what happened at its revision."""
    if not 0 <= request.at < match.revision:
        return False
    log = log_of(match)
    # A sealed move, or its undo, lands after those of any seats that chose first.
    entries = log.since(request.at)
    entry = next(entries)
    while entry.seat != request.seat and leaves_others_moves(entry):
        if (later := next(entries, None)) is None:
            return False
        entry = later
    if entry.seat != request.seat or entry.is_undo != (request.move is None):
        return False
    return entry.is_undo or log.stepper.notation[entry.seat].read(request.move)[2] == entry.move


def asked_at(match: Match, seat: int | None) -> int:
    """The revision since which nothing has happened but others' sealed choices or resignations.

    While it stays the same, so do the seat's moves, and a half-made one is still good.
    """
    log, revision = log_of(match), match.revision
    while revision and leaves_others_moves(last := log.entry(revision - 1)) and last.seat != seat:
        revision -= 1
    return revision


def after_request(
    match: Match, request: MoveRequest, pacing: Pacing, elapsed: float
) -> tuple[Match, MoveRequest]:
    """A copy of the match with the request played, and the request as it should be stored.

    Raises :class:`IllegalMove` if the rules, the pace or the undo policy refuse it.
    """
    after = match.copy()
    if request.move is None:
        log_of(match).check_revision(request.at, request.seat)
        if reason := why_not_undo(match, request.seat):
            raise IllegalMove("not-now", reason)
        take_back(after, request.seat)
        return after, request._replace(at=match.revision)
    move = str(after.play(request.seat, request.move, at=request.at)[0].move)
    if not is_raced(match.game, move) and pacing.wait(match, elapsed):
        raise IllegalMove("too-soon", "Wait a moment, so that everyone can see the table.")
    return after, request._replace(at=match.revision, move=move)
