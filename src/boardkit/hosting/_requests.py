"""Moves and undos that seats send in: which may be taken back, and which were sent twice."""

from collections.abc import Container
from itertools import takewhile
from typing import NamedTuple

from boardkit._engine.lazy_moves import has_several
from boardkit._engine.states import resigned_seats
from boardkit._match.log import Entry, Log, keeps_other_moves_valid
from boardkit._public.match import Match, log_of
from boardkit._rules.words import Move
from boardkit._support.errors import IllegalMove
from boardkit._support.message import Message

# Whether a move may be taken back, and how far.
#
# There is no undo in a race, or once something hidden has been seen. Rivals on their own screens
# may take back only their own last move, or a sealed choice that is still pending. People who share
# a screen can agree to go further back. Stored matches replay without this policy, through
# `take_back`.

_IN_A_RACE = Message("Nothing can be taken back in a race.")
_TOO_LATE = Message("It is too late to undo: something hidden has been seen.")


def why_not_undo(match: Match, seat: int | None) -> Message | None:
    """The reason that a seat may not take back the last move, or ``None`` if it may."""
    if match.game.is_race:
        return _IN_A_RACE
    if match.is_over:  # its record, which gives away the seed, may have been read by now
        return Message("The game is over, so nothing can be taken back.")
    if match.can_undo(seat) or _from_pending_choice(match, seat):
        return None
    log = log_of(match)
    standing = (log.entries[index] for index in log.standing_backwards())
    last = next((entry for entry in standing if entry.seat is not None), None)
    if last is None:
        return Message("There is no move to take back.")
    if last.is_resignation:
        return Message("A resignation is final, and so is everything before it.")
    return _TOO_LATE if last.seat == seat else Message("You can take back only your own last move.")


def _from_pending_choice(match: Match, seat: int | None) -> list[Entry]:
    """A seat's sealed choice, if it is waiting for the others', and then each step since."""
    log = log_of(match)
    if not log.stepper.waiting(match.state):
        return []
    steps: list[Entry] = []
    for entry in takewhile(keeps_other_moves_valid, map(log.entry, log.standing_backwards())):
        steps.insert(0, entry)
        if entry.seat == seat:
            return [] if entry.is_resignation else steps
    return []


def take_back(match: Match, seat: int | None) -> Move:
    """Undo the last move, or this seat's pending choice. Other seats' later steps stand."""
    later = _from_pending_choice(match, seat)[1:]
    # The log can undo only its last move, so the later ones are undone and then made again.
    for _ in range(len(later) + 1):
        match.undo()
    undone = log_of(match).entries[-1].move
    for entry in later:
        match.play(entry.seat, entry.move)
    return undone


class UndoPoint(NamedTuple):
    """How far people who share a screen can go back."""

    position: int  # its index in the log
    entry: Entry
    repeats_draws: bool  # whether the people have seen draws that will come again


def last_choice(match: Match, people: Container[int]) -> UndoPoint:
    """A person's last real choice, before any forced moves and bots' moves.

    With manual chance, a typed draw is a choice too. Raises :class:`IllegalMove` with the reason.
    """
    log, has_revealed = log_of(match), False
    if match.game.is_race:
        raise IllegalMove("not-now", _IN_A_RACE)
    for index in log.standing_backwards():
        entry = log.entry(index)
        has_revealed |= not log.is_manual if entry.seat is None else log.reveals(entry)
        if _was_chosen(log, entry, people):
            if has_revealed and match.game.search.has_secrets:
                raise IllegalMove("not-now", _TOO_LATE)
            return UndoPoint(index, entry, has_revealed and not log.is_manual)
    raise IllegalMove("not-now", Message("There is no choice to take back."))


def _was_chosen(log: Log, entry: Entry, people: Container[int]) -> bool:
    seat, state = entry.seat, entry.before
    if seat is None:
        return log.is_manual and has_several(log.stepper.chance_outcomes(state))
    if seat not in people or seat in resigned_seats(state):
        return False
    return entry.is_resignation or has_several(log.stepper.legal_moves(state, seat))


def rewind(match: Match, choice: UndoPoint) -> None:
    """Undo a choice, and everything after it."""
    log = log_of(match)
    while falling := list(takewhile(lambda n: n >= choice.position, log.standing_backwards())):
        if any(log.entries[index].seat is not None for index in falling):
            log.undo()
        else:
            log.undo_draw()


# Moves and undos that seats send in, and may send twice.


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
