"""Moves and undos that seats send in, and may send twice."""

from boardkit._match.log import leaves_others_moves
from boardkit._match.match import Match, log_of


def was_played(match: Match, at: int, seat: int | None, move: str | None) -> bool:
    """Whether this very move, or an undo if it is ``None``, is what happened at that revision."""
    if not 0 <= at < match.revision:
        return False
    log = log_of(match)
    # A sealed move, or its undo, lands after those of any seats that chose first.
    entries = log.since(at)
    entry = next(entries)
    while entry.seat != seat and leaves_others_moves(entry):
        if (later := next(entries, None)) is None:
            return False
        entry = later
    if entry.seat != seat or entry.is_undo != (move is None):
        return False
    return entry.is_undo or log.stepper.notation[seat].read(move)[2] == entry.move


def asked_at(match: Match, seat: int | None) -> int:
    """The revision since which nothing has happened but others' sealed choices or resignations.

    While it stays the same, so do the seat's moves, and a half-made one is still good.
    """
    log, revision = log_of(match), match.revision
    while revision and leaves_others_moves(last := log.entry(revision - 1)) and last.seat != seat:
        revision -= 1
    return revision
