"""What goes into the store, and what comes out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

Steps = Sequence[tuple[int | None, str]]
"""A seat and a text for each revision. The seat of a chance draw is None."""


class Conflict(Exception):
    """Someone else changed or deleted the table first, so nothing was written."""


class StoredSeat(NamedTuple):
    name: str
    bot: str | None
    token_hash: str | None
    invitation_hash: str | None = None


class OldMove(NamedTuple):
    """A move as schema version 1 kept it, without its draws."""

    at: int
    seat: int
    move: str | None  # None for an undo


class Status(NamedTuple):
    """What can be told of a table without running its rules."""

    revision: int = 0
    moves: int = 0  # those that were not undone
    waiting: Sequence[int] = ()  # the seats whose turn it is
    winners: Sequence[int] | None = None
    closed: bool = False  # over, or cut off
    busy: bool = False  # a bot or a clock will act with nobody asking


class NewTable(NamedTuple):
    id: str
    game: str
    variants: Sequence[str]
    opening: str  # the record of the start
    pace: float
    seats: Sequence[StoredSeat]
    status: Status
    state: str  # the host's own
    settings: Mapping[str, Any] = MappingProxyType({})


class StoredTable(NamedTuple):
    id: str
    game: str
    variants: Sequence[str]
    opening: str
    pace: float
    seats: Sequence[StoredSeat]
    status: Status
    state: str | None  # None until a table from version 1 is first opened
    settings: Mapping[str, Any]
    version: int  # counts every change, even one that adds no step
    steps: Steps
    old_moves: Sequence[OldMove]  # given only while there is no state
    created: float
    used: float
    failed: str | None
    rematch: str | None
    is_mine: bool  # whether this process runs its bots and clocks
    interrupted: float  # the latest time at which no process was running them
    seen: Mapping[int, float]  # for each person who has come, when they were last there
    present_elsewhere: frozenset[int]  # the seats with a socket in another process


class Change(NamedTuple):
    table: str
    version: int  # the one that the change was made to
    steps: Steps  # they end at the status's revision
    state: str
    status: Status
    seen: int | None = None  # a seat whose person is to be noted as there


class Summary(NamedTuple):
    id: str
    game: str
    variants: Sequence[str]
    seats: Sequence[StoredSeat]
    status: Status
    created: float
    used: float
    failed: str | None
    rematch: str | None


class Notice(NamedTuple):
    """News that a table has changed."""

    table: str
    version: int | None  # None if it was deleted
