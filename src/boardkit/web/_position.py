"""A table at one version. It never changes, so any thread may read it."""

from __future__ import annotations

from typing import Any, NamedTuple

import attrs

from boardkit import Match
from boardkit._match.match import log_of
from boardkit.hosting import Host
from boardkit.web._storage import Status


class Audience(NamedTuple):
    """Everything about a client that its update depends on."""

    seat: int | None
    since: int
    display: bool
    lang: str


@attrs.frozen(eq=False)
class Position:
    host: Host  # to change it, change a copy
    status: Status
    undos: int
    has_failed: bool
    race_ends: float  # until then, only raced moves are accepted
    deadlines: dict[int, float]  # of the seats whose clocks are running
    updates: dict[Audience, dict[str, Any]] = attrs.field(factory=dict, init=False)  # a cache

    @classmethod
    def of(
        cls, host: Host, now: float, earlier: Position | None = None, most_moves: int | None = None
    ) -> Position:
        """This runs the game's code.

        :param earlier: a position that led to this one, which saves counting from the start.
        :param most_moves: cut the game off if so many moves stand.
        """
        match = host.match
        moves, undos = (earlier.status.moves, earlier.undos) if earlier else (0, 0)
        for entry in log_of(match).entries[earlier.revision if earlier else 0 :]:
            if entry.is_undo:
                moves, undos = moves - 1, undos + 1
            elif entry.seat is not None:
                moves += 1
        closed = match.is_over or (most_moves is not None and moves >= most_moves)
        status = Status(
            revision=match.revision,
            moves=moves,
            waiting=() if closed else host.awaited,
            winners=match.winners if match.is_over else None,
            closed=closed,
            busy=not closed and host.wake_at is not None,
        )
        timed = range(match.game.players) if host.clock and not closed else ()
        deadlines = {seat: at for seat in timed if (at := host.deadline(seat)) is not None}
        return cls(host, status, undos, False, now + host.pace_left(now), deadlines)

    def as_stored(self, closed: bool, has_failed: bool) -> Position:
        """With what only the database knows. A game that was cut off stays so under any limit."""
        status = self.status
        if closed:
            status = status._replace(waiting=(), closed=True, busy=False)
        deadlines = {} if closed or has_failed else self.deadlines
        return attrs.evolve(self, status=status, has_failed=has_failed, deadlines=deadlines)

    @property
    def match(self) -> Match:
        return self.host.match

    @property
    def revision(self) -> int:
        return self.status.revision

    @property
    def has_ended(self) -> bool:
        """Whether it is over, was cut off, or has failed."""
        return self.status.closed or self.has_failed

    @property
    def is_cut_off(self) -> bool:
        return self.status.closed and not self.match.is_over

    def has_run_out(self, now: float) -> bool:
        return any(deadline <= now for deadline in self.deadlines.values())


def is_played_by_its_person(host: Host, seat: int) -> bool:
    sitting = host.seats[seat]
    return not (sitting.bot or sitting.stand_in or seat in host.match.resigned)
