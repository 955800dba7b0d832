"""One table in memory: its position, its seats and who is watching."""

from __future__ import annotations

import asyncio
import contextlib
import hashlib
import hmac
import time
from collections.abc import AsyncIterator
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import attrs

from boardkit import Match
from boardkit._public.match import log_of
from boardkit._support.message import Message
from boardkit.hosting import Host
from boardkit.hosting._table.updates import running_deadlines
from boardkit.web._refusal import Refusal, game_failed
from boardkit.web._service.games import expects_private_knowledge, had_private_knowledge
from boardkit.web._storage import Status, StoredTable

# A table at one version. It never changes, so any thread may read it.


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
        deadlines = {} if closed else running_deadlines(host)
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


# The table


def hash_token(token: str) -> str:
    # A token has 192 random bits, so it needs neither salt nor stretching.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Watcher:
    """An open socket. After several quick changes it wakes once, and sends only the latest."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.has_news = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def notify(self) -> None:
        if self._loop is asyncio.get_running_loop():
            self.has_news.set()
        else:  # Starlette's test client gives each request a loop of its own
            self._loop.call_soon_threadsafe(self.has_news.set)


class LiveTable:
    def __init__(self, stored: StoredTable, position: Position) -> None:
        self.id, self.pace = stored.id, stored.pace
        self.created, self.settings = stored.created, stored.settings
        self.game = position.match.game
        self.position, self.version = position, stored.version
        self.rematch = stored.rematch

        self._lock = asyncio.Lock()
        self._storage_failure: Refusal | None = None  # the latest
        self.cannot_be_drawn = False  # a rule never returned while a view was being made
        self._was_private: WeakKeyDictionary[Position, bool] = WeakKeyDictionary()  # a cache
        self.gone: Refusal | None = None  # why this process can serve it no longer

        self.watchers: set[Watcher] = set()
        self.present: list[int] = []  # the seats with a socket, in any process
        self.seen: dict[int, float] = {}  # for each person who has come, when they were last there
        self.announced_away: list[int] = []
        self.away_timer: asyncio.TimerHandle | None = None
        self.interrupted = 0.0  # the latest time at which this table could not be played
        self.learn(stored)

    def learn(self, stored: StoredTable) -> None:
        """Take in what the database says of its people and processes."""
        self.seats, self.present_elsewhere = stored.seats, stored.present_elsewhere
        self.is_mine = stored.is_mine
        self.interrupted = max(self.interrupted, stored.interrupted)
        for seat, when in stored.seen.items():
            self.seen[seat] = max(when, self.seen.get(seat, when))

    def has_open_record(self, position: Position) -> bool:
        """This runs the game's code."""
        if (chosen := self.settings.get("open_record")) is not None:
            return bool(chosen)
        if expects_private_knowledge(self.game):
            return False
        if not position.status.closed:  # the answer would tell that a seat has learnt something
            return True
        if position not in self._was_private:
            self._was_private[position] = had_private_knowledge(position.match)
        return not self._was_private[position]

    @contextlib.asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Wait in line to change the position.

        If the database fails for one, all who are in line hear at once, and don't each wait for it.
        """
        known = self._storage_failure
        async with self._lock:
            if self._storage_failure and self._storage_failure is not known:
                raise self._storage_failure.copy()
            try:
                yield
            except Refusal as refusal:
                if refusal.rule == "storage":
                    self._storage_failure = refusal.copy()
                    self.interrupted = time.time()
                raise

    def check_not_failed(self) -> None:
        if self.position.has_failed:
            raise Refusal("game-failed", game_failed())

    def notify(self) -> None:
        for watcher in tuple(self.watchers):
            watcher.notify()

    def seat_of(self, token: str | None) -> int | None:
        if token is None:
            return None
        digest = hash_token(token)
        for number, seat in enumerate(self.seats):
            if seat.token_hash and hmac.compare_digest(seat.token_hash, digest):
                return number
        raise Refusal(
            "bad-token", Message("That is no seat's token at this table. Check the link.")
        )

    def invited_seat(self, invitation: str | None) -> int:
        digest = hash_token(invitation or "")
        for number, seat in enumerate(self.seats):
            if seat.invitation_hash and hmac.compare_digest(seat.invitation_hash, digest):
                return number
        raise Refusal("bad-token", Message("That is no invitation to this table. Check the link."))

    @property
    def present_here(self) -> frozenset[int]:
        seats = (watcher.audience.seat for watcher in tuple(self.watchers))
        return frozenset(seat for seat in seats if seat is not None)

    def absences(self) -> dict[int, float]:
        """Since when each person has been gone, of those who are still needed."""
        if self.position.has_ended:
            return {}
        return {
            seat: self.seen.get(seat, self.created)
            for seat in range(len(self.seats))
            if seat not in self.present and is_played_by_its_person(self.position.host, seat)
        }

    def away(self, seconds: float) -> list[int]:
        """The seats whose people have been gone for so long."""
        latest = time.time() - seconds
        return [seat for seat, since in self.absences().items() if since <= latest]
