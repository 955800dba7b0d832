"""All that a host knows besides its match, as versioned JSON, and how it follows play."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, get_args

import attrs

from boardkit._components.turns import put
from boardkit._match.log import Entry, Log, leaves_others_moves
from boardkit._match.record import check_result, read_result, result_as_data
from boardkit._public.match import Match, log_of
from boardkit._rules.data import Data
from boardkit._support import limits
from boardkit._support.errors import RecordError, SetupError
from boardkit._support.text import quote
from boardkit.hosting._clocks import Timer, awaited_seats, is_back_where_undone, starts_new_turn
from boardkit.hosting._jobs import Reason
from boardkit.hosting._settings import Clock, Seat, check_one_of, checked_seconds, checked_time

# All that a host knows besides its match, and that as versioned JSON.

FORMAT = 2
MARK = "boardkit_host"
UNDO_POLICIES = ("own", "shared", "off")


class ScheduledMove(NamedTuple):
    """A decision that has been made, and waits for its time."""

    seat: int
    reason: Reason
    move: str | None  # None if the bot chose to wait
    delay: float  # the bot's own, from the last change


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

    def bot_in(self, seat: int) -> str | None:
        """The bot that plays a seat just now, if one does."""
        taken = self.seats[seat]
        return taken.stand_in if taken.bot is None else taken.bot

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if self.bot_in(seat) is None]


def as_data(state: HostState, log: Log) -> dict[str, Any]:
    return {
        MARK: FORMAT,
        "revision": len(log.entries),
        "old_steps": log.old_steps,
        "result": result_as_data(log),
        **state._asdict(),
        "seats": [[seat.name, seat.bot, seat.stand_in] for seat in state.seats],
        "clock": state.clock and attrs.asdict(state.clock),
    }


def check_format(data: object) -> dict[str, Any]:
    if not isinstance(data, dict) or MARK not in data:
        raise RecordError(f"This is not a stored host: it has no `{MARK}` key.")
    version = data[MARK]
    if type(version) is not int or version < 1:
        raise RecordError(f"The stored host is damaged: its format is {quote(version)}.")
    if version > FORMAT:
        raise RecordError(
            f"The stored host is in format {version}, which is newer than this boardkit's "
            f"{FORMAT}. Upgrade boardkit to open it."
        )
    return data


def old_steps(data: dict[str, Any]) -> int | None:
    """How many of the first revisions a release up to 1.1 made, if one began the match."""
    key = "revision" if data[MARK] == 1 else "old_steps"
    count = data.get(key)
    if count is not None and not (type(count) is int and count >= 0):
        raise _damaged(key, f"It is {quote(count)}.")
    return count


def _damaged(key: str, cause: object) -> RecordError:
    return RecordError(
        f"The stored host is damaged at `{key}`. {cause} Restore it from a copy, or make a "
        "new Host from its match's record."
    )


def from_data(data: dict[str, Any], match: Match) -> HostState:
    """Read a state, which must fit the match as it has been replayed."""
    key, players, revision, log = "revision", match.game.players, match.revision, log_of(match)
    if not log.is_manual and log.stepper.chance_due(log.state):
        raise RecordError("The stored steps end where a draw is due. Has the game been changed?")
    try:
        if data[key] != revision:
            raise SetupError(f"It is {quote(data[key])}, but the steps lead to {revision}.")
        key = "result"
        result = read_result(Data(data[key], key)) if data[MARK] > 1 else None
        check_result(log, result, "make a new Host from its record, opened with rescore=True.")
        values = {}
        for key, read in _READERS.items():
            values[key] = read(data[key])
            if key in ("seats", "timers") and len(values[key]) != players:
                raise SetupError(f"The game has {players} seats.")
        state = HostState(**values)
        for seat, _, move, _ in state.plans:
            if move is not None and match.why_not(seat, move):
                raise SetupError(f"Seat {seat} can't play {quote(move)}.")
    except (SetupError, KeyError, TypeError, ValueError) as error:
        cause = error if isinstance(error, SetupError) else "It is missing, or of the wrong shape."
        raise _damaged(key, cause) from None
    return state


def _of_type(value: Any, *types: type) -> Any:
    if type(value) not in types:
        raise TypeError
    return value


def _count(value: Any) -> int:
    if not 0 <= _of_type(value, int) <= limits.NUMBER:
        raise ValueError
    return int(value)


def _rows(value: Any) -> list[list[Any]]:
    return [_of_type(row, list) for row in _of_type(value, list)]


def _timer(deadline: Any, left: Any, has_rung: Any, missed: Any) -> Timer:
    return Timer(
        None if deadline is None else checked_time(deadline),
        None if left is None else checked_time(left),
        _of_type(has_rung, bool),
        _count(missed),
    )


def _plan(seat: Any, reason: Any, move: Any, delay: Any) -> ScheduledMove:
    check_one_of("A reason", reason, *get_args(Reason))
    move = _of_type(move, str, type(None))
    return ScheduledMove(_count(seat), reason, move, checked_seconds("A delay", delay))


def _undo(value: Any) -> Any:
    check_one_of("undo", value, *UNDO_POLICIES)
    return value


_READERS: dict[str, Any] = {
    "seats": lambda value: tuple(Seat(*row) for row in _rows(value)),
    "clock": lambda value: None if value is None else Clock(**value),
    "pace": lambda value: checked_seconds("pace", value),
    "bot_pause": lambda value: checked_seconds("bot_pause", value),
    "undo": _undo,
    "play_forced": lambda value: _of_type(value, bool),
    "changed_at": checked_time,
    "timers": lambda value: tuple(_timer(*row) for row in _rows(value)),
    "plans": lambda value: tuple(_plan(*row) for row in _rows(value)),
}


# How a host's state follows what happens at its table. Each function gives a new state.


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
