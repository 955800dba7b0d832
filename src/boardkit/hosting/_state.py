"""All that a host knows besides its match, and how it follows play."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

import attrs

from boardkit._components.turns import put
from boardkit._match.log import Entry, keeps_other_moves_valid
from boardkit._public.match import Match
from boardkit.hosting._clocks import Timer, awaited_seats, is_back_where_undone, starts_new_turn
from boardkit.hosting._jobs import Reason
from boardkit.hosting._settings import Clock, Seat

UNDO_POLICIES = ("own", "shared", "off")


class ScheduledMove(NamedTuple):
    """A decision that has been made, and waits for its time."""

    seat: int
    reason: Reason
    move: str | None  # None if the bot chose to wait
    delay: float  # the bot's own, from the last change


SeatChangeKind: TypeAlias = Literal["timed-out", "moved", "handed-over", "handed-back", "resigned"]


class SeatChange(NamedTuple):
    """Who makes a person's moves from a revision on. The match holds them all as the person's."""

    revision: int
    seat: int
    kind: SeatChangeKind  # "moved" is the person's first own move after a timeout


class HostState(NamedTuple):
    """It never changes, so copies of a host can share it."""

    seats: tuple[Seat, ...]
    clock: Clock | None
    pace: float
    bot_pause: float
    undo: Literal["own", "shared", "off"]
    play_forced: bool
    changed_at: float  # when the position last changed
    timers: tuple[Timer, ...]
    plans: tuple[ScheduledMove, ...] = ()
    seat_changes: tuple[SeatChange, ...] = ()
    started_at: float = 0.0  # which tells one match from another, and gives away no secret

    def bot_in(self, seat: int) -> str | None:
        """The bot that plays a seat just now, if one does."""
        taken = self.seats[seat]
        return taken.stand_in if taken.bot is None else taken.bot

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if self.bot_in(seat) is None]


# How a host's state follows what happens at its table. Each function gives a new state.


def after_step(state: HostState, match: Match, entries: list[Entry], now: float) -> HostState:
    """After a move, a typed draw or a resignation, which is the first entry, and any chance."""
    step, kept, timers, people = entries[0], state.plans, state.timers, state.people
    if not keeps_other_moves_valid(step):
        kept = ()
        # The time that was left matters only to someone who could still go back to that turn.
        may_undo = people if state.undo == "shared" else {step.seat}.intersection(people)
        timers = tuple(
            timer if seat in may_undo else timer._replace(left=None)
            for seat, timer in enumerate(timers)
        )
    if clock := state.clock:
        timers = tuple(
            timer.stopped()
            if timer.deadline is not None and starts_new_turn(match, clock, entries, seat)
            else timer
            for seat, timer in enumerate(timers)
        )
        if state.undo == "shared" and is_back_where_undone(match):  # so it is no new decision
            timers = tuple(timer.continued(now) for timer in timers)
    state = state._replace(
        changed_at=state.changed_at if step.is_resignation else now,  # so it can't hold up a race
        timers=timers,
        plans=tuple(plan for plan in kept if plan.seat != step.seat),
    )
    return with_clocks_set(state, match, now)


def after_undo(state: HostState, match: Match, seat: int | None, now: float) -> HostState:
    timers = (
        timer if n == seat else timer.with_time_left(now) for n, timer in enumerate(state.timers)
    )
    state = state._replace(timers=tuple(timers))
    if seat is not None:
        state = with_timer(state, seat, state.timers[seat].continued(now))
    return with_clocks_set(state._replace(changed_at=now, plans=()), match, now)


def resumed(state: HostState, match: Match, now: float) -> HostState:
    timers = tuple(timer.stopped() for timer in state.timers)
    plans = tuple(plan for plan in state.plans if plan.reason != "timeout")
    return with_clocks_set(state._replace(changed_at=now, timers=timers, plans=plans), match, now)


def with_stand_in(
    state: HostState, match: Match, seat: int, bot: str | None, now: float
) -> HostState:
    timer = state.timers[seat]
    timer = timer.continued(now)._replace(missed=0) if bot is None else timer.with_time_left(now)
    state = with_timer(state, seat, timer)
    seats = put(state.seats, seat, attrs.evolve(state.seats[seat], stand_in=bot))
    plans = tuple(plan for plan in state.plans if plan.seat != seat)
    return with_clocks_set(state._replace(seats=seats, plans=plans), match, now)


def with_seat_change(state: HostState, change: SeatChange) -> HostState:
    """Note it, unless the seat is played that way already."""
    own = [each for each in state.seat_changes if each.seat == change.seat]
    last = own[-1].kind if own else "moved"
    if change.kind == last or (change.kind == "moved" and last == "handed-back"):
        return state
    changes = list(state.seat_changes)
    if change in changes:  # so that going to and fro between two moves can't grow the state
        start = changes.index(change)
        changes[start:] = [each for each in changes[start:] if each.seat != change.seat]
    return state._replace(seat_changes=(*changes, change))


def with_stand_ins_noted(state: HostState, revision: int) -> HostState:
    """For seats that had their stand-ins before any change was noted."""
    for number, seat in enumerate(state.seats):
        if seat.stand_in is not None:
            state = with_seat_change(state, SeatChange(revision, number, "handed-over"))
    return state


def with_timer(state: HostState, seat: int, timer: Timer) -> HostState:
    return state._replace(timers=put(state.timers, seat, timer))


def with_clocks_set(state: HostState, match: Match, now: float) -> HostState:
    """Start the clock of each person who is awaited, unless it is running. Stop the rest."""
    if state.clock is None:
        return state
    awaited, timers = awaited_seats(match), []
    for seat, timer in enumerate(state.timers):
        if seat not in awaited or seat not in state.people or seat in match.resigned:
            timer = timer.stopped()
        elif timer.deadline is None:
            timer = timer.started(now + state.clock.seconds)
        timers.append(timer)
    return state._replace(timers=tuple(timers))
