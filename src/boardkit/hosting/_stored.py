"""A whole host as one JSON text: its state, its match's record, and what was undone.

A record holds no undos, so without those the match would come back at a lower revision.
"""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from boardkit._match import record
from boardkit._match.log import Log
from boardkit._match.stored_steps import StoredStep, stored_steps
from boardkit._rules.data import Data
from boardkit._support.errors import RecordError, SetupError
from boardkit.hosting._state import HostState, as_data, check_format


class Stored(NamedTuple):
    state: dict[str, Any]
    record: record.Record
    steps: list[StoredStep]  # the record's, with what was undone put back among them


compact = json.JSONEncoder(separators=(",", ":")).encode


def write(log: Log, state: HostState) -> str:
    data = {**as_data(state, log), "record": record.as_data(log)}
    if log.standing_count < len(log.entries):
        standing = set(log.standing_backwards())
        fallen = [(n, step) for n, step in enumerate(stored_steps(log)) if n not in standing]
        data["undone"] = {str(n): record.step_line(*step) for n, step in fallen}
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
        raise RecordError(
            f"The stored host is damaged. {error} Restore it from a copy, or make a new Host "
            "from its match's record."
        ) from None
    rest = iter(standing)
    return [by_revision.get(revision) or next(rest) for revision in revisions]
