"""A host as versioned JSON: its state and, for a whole host, its record and what was undone.

A record holds no undos, so without those the match would come back at a lower revision.
"""

from __future__ import annotations

import json
from typing import Any, NamedTuple, get_args

import attrs

from boardkit._match import record
from boardkit._match.log import Log
from boardkit._match.record import check_result, read_result, result_as_data
from boardkit._match.stored_steps import StoredStep, stored_steps
from boardkit._public.match import Match, log_of
from boardkit._rules.data import Data
from boardkit._support import limits
from boardkit._support.errors import RecordError, SetupError
from boardkit._support.text import quote
from boardkit.hosting._clocks import Timer
from boardkit.hosting._jobs import Reason
from boardkit.hosting._settings import Clock, Seat, check_one_of, checked_seconds, checked_time
from boardkit.hosting._state import (
    UNDO_POLICIES,
    HostState,
    ScheduledMove,
    SeatChange,
    SeatChangeKind,
    with_stand_ins_noted,
)

FORMAT = 2
MARK = "boardkit_host"


class Stored(NamedTuple):
    state: dict[str, Any]
    record: record.Record
    steps: list[StoredStep]  # the record's, with what was undone put back among them


compact = json.JSONEncoder(separators=(",", ":")).encode


def write(log: Log, state: HostState) -> str:
    data = {**as_data(state, log), "record": record.as_data(log)}
    if log.standing_count < len(log.entries):
        standing = set(log.standing_backwards())
        undone = [(n, step) for n, step in enumerate(stored_steps(log)) if n not in standing]
        data["undone"] = {str(n): record.step_line(*step) for n, step in undone}
    text = compact(data)
    record.check_length(len(log.entries), text)
    return text


def read(text: str | bytes) -> Stored:
    data = check_format(record.parse_json(text))
    opened = record.from_data(data.get("record"))
    record.check_whole(opened)
    return Stored(data, opened, _with_undone(opened.steps, data.get("undone", {})))


def _with_undone(standing: list[StoredStep], undone: Any) -> list[StoredStep]:
    if undone == {}:
        return standing
    try:
        if not isinstance(undone, dict):
            raise SetupError("undone: Expected a table of revisions.")
        by_revision = dict(
            zip(undone, record.read_steps(Data([*undone.values()], "undone")), strict=True)
        )
        revisions = list(map(str, range(len(standing) + len(undone))))
        if not by_revision.keys() <= set(revisions):
            raise SetupError("undone: It names a revision that the match never had.")
    except SetupError as error:
        raise _damaged("undone", error) from None
    rest = iter(standing)
    return [by_revision.get(revision) or next(rest) for revision in revisions]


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
        key = "started_at"
        values[key] = checked_time(data.get(key, 0))
        key = "seat_changes"
        changes = tuple(_seat_change(players, *row) for row in _rows(data.get(key, [])))
        state = with_stand_ins_noted(HostState(**values, seat_changes=changes), revision)
        key = "plans"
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


def _timer(deadline: Any, left: Any, has_timed_out: Any, missed: Any) -> Timer:
    return Timer(
        None if deadline is None else checked_time(deadline),
        None if left is None else checked_time(left),
        _of_type(has_timed_out, bool),
        _count(missed),
    )


def _plan(seat: Any, reason: Any, move: Any, delay: Any) -> ScheduledMove:
    check_one_of("A reason", reason, *get_args(Reason))
    move = _of_type(move, str, type(None))
    return ScheduledMove(_count(seat), reason, move, checked_seconds("A delay", delay))


def _seat_change(players: int, revision: Any, seat: Any, kind: Any) -> SeatChange:
    check_one_of("A change", kind, *get_args(SeatChangeKind))
    if _count(seat) >= players:
        raise SetupError(f"The game has {players} seats.")
    return SeatChange(_count(revision), seat, kind)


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
