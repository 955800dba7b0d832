"""Moves and undos that seats send in, and may send twice."""

from boardkit._match.match import Match, log_of


def was_played(match: Match, at: int, seat: int | None, move: str | None) -> bool:
    """Whether this very move, or an undo if it is ``None``, is what happened at that revision."""
    if not 0 <= at < match.revision:
        return False
    log = log_of(match)
    # A sealed move, or its undo, lands after those of any seats that chose first.
    entry = next((each for each in log.round(at) if each.seat == seat), None)
    if entry is None or entry.is_undo != (move is None):
        return False
    return entry.is_undo or log.stepper.notation[seat].read(move)[2] == entry.move


def asked_at(match: Match, seat: int | None) -> int:
    return log_of(match).asked_at(seat)
