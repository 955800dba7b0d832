"""How a host's state follows what happens at its table. Each function gives a new state."""

from __future__ import annotations

import attrs

from boardkit._components.turns import put
from boardkit._match.log import Entry, leaves_others_moves
from boardkit._match.match import Match
from boardkit.hosting._state import HostState
from boardkit.hosting._timers import Timer, awaited_seats, is_back_where_undone, starts_new_turn


def after_step(state: HostState, match: Match, entries: list[Entry], now: float) -> HostState:
    """After a move, a typed draw or a resignation, which is the first entry, and any chance."""
    step, kept, timers, people = entries[0], state.plans, state.timers, state.people
    if not leaves_others_moves(step):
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
    timers = (timer if n == seat else timer.noted(now) for n, timer in enumerate(state.timers))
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
    timer = timer.continued(now)._replace(missed=0) if bot is None else timer.noted(now)
    state = with_timer(state, seat, timer)
    seats = put(state.seats, seat, attrs.evolve(state.seats[seat], stand_in=bot))
    plans = tuple(plan for plan in state.plans if plan.seat != seat)
    return with_clocks_set(state._replace(seats=seats, plans=plans), match, now)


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
