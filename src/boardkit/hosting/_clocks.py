"""Whose clock runs, and until when."""

from __future__ import annotations

from itertools import dropwhile, takewhile
from typing import NamedTuple

from boardkit._engine.states import with_fields
from boardkit._engine.stepper import Stepper
from boardkit._match.log import Entry, keeps_other_moves_valid
from boardkit._public.match import Match, log_of
from boardkit.hosting._settings import Clock

_LOOKED_BACK = 200  # entries, which is more than one undo takes back


class Timer(NamedTuple):
    """One seat's clock."""

    deadline: float | None = None  # None while it is stopped
    left: float | None = None  # what remained when it was stopped, if that turn could go on
    has_timed_out: bool = False  # a default move has been played in this turn
    missed: int = 0  # timeouts in a row

    def started(self, deadline: float) -> Timer:
        return self._replace(deadline=deadline, has_timed_out=False)

    def stopped(self) -> Timer:
        return self._replace(deadline=None, has_timed_out=False)

    def with_time_left(self, now: float) -> Timer:
        """With the time that is left, in case of an undo or a quick return."""
        return self if self.deadline is None else self._replace(left=max(0.0, self.deadline - now))

    def after_move(self, now: float) -> Timer:
        return self.with_time_left(now)._replace(missed=0)

    def after_timeout(self) -> Timer:
        return self._replace(
            left=0.0, has_timed_out=True, missed=self.missed + (not self.has_timed_out)
        )

    def continued(self, now: float) -> Timer:
        """Neither an undo nor lending one's seat to a bot for a moment may buy time."""
        if self.left is None:
            return self
        deadline = now + self.left
        return self.started(deadline if self.deadline is None else min(deadline, self.deadline))


def awaited_seats(match: Match) -> tuple[int, ...]:
    """The seats that the game can't go on without. Nobody has to race."""
    awaited = log_of(match).stepper.awaited(match.state)
    if match.game.is_race and awaited and not match.legal_moves(awaited[0]):
        return match.to_move or awaited
    return awaited


def starts_new_turn(match: Match, clock: Clock, entries: list[Entry], seat: int) -> bool:
    """Whether a seat that was awaited before a move and its draws gets its full time back."""
    move, stepper = entries[0], log_of(match).stepper
    if keeps_other_moves_valid(move):
        return False
    before, after = move.before, match.state
    if move.verb.rule.sealed or stepper.waiting(after):
        return True
    if seat not in awaited_seats(match):  # its clock stops in any case
        return False
    # Each question on another's turn is timed alone.
    if move.verb.rule.asked and seat != before.turn:
        return True
    if before.order.round != after.order.round:
        return True
    # With nobody else left in, one turn could be the whole game.
    if move.seat == seat and (clock.per == "move" or len(after.order.seats) <= 1):
        return True
    return any(_gives_the_turn(stepper, entry) for entry in entries)


def is_back_where_undone(match: Match) -> bool:
    """Whether play has come again to the position at which the last undo was asked for."""
    latest = reversed(log_of(match).entries[-_LOOKED_BACK:])
    undos = [*takewhile(_is_undo, dropwhile(lambda entry: not entry.is_undo, latest))]
    return bool(undos) and undos[-1].before == match.state


def _is_undo(entry: Entry) -> bool:
    return entry.is_undo


class _SameTurn(int):
    """A value of ``turn`` that can be told from an equal one which a rule has assigned."""


def _gives_the_turn(stepper: Stepper, entry: Entry) -> bool:
    """Whether a step assigns to ``turn``, even the seat that had it, as winning a trick does."""
    marked = with_fields(entry.before, turn=_SameTurn(entry.before.turn))
    return type(stepper.advance(marked, entry.seat, entry.verb, entry.value).turn) is not _SameTurn
