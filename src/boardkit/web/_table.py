"""One table in memory: its match, its seats and who is watching."""

from __future__ import annotations

import asyncio
import hashlib
import hmac
import time

from boardkit import IllegalMove, Match
from boardkit._hosting.pacing import Pacing
from boardkit._hosting.requests import MoveRequest, after_request
from boardkit._hosting.undo import why_not_undo
from boardkit.web._refusal import Refusal
from boardkit.web._store import StoredTable


def hash_token(token: str) -> str:
    # A token has 192 random bits, so it needs neither salt nor stretching.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Watcher:
    """An open socket. After several quick changes it wakes once, and sends only the latest."""

    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self.has_news = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def notify(self) -> None:
        if self._loop is asyncio.get_running_loop():
            self.has_news.set()
        else:  # Starlette's test client gives each request a loop of its own
            self._loop.call_soon_threadsafe(self.has_news.set)


class LiveTable:
    def __init__(self, stored: StoredTable, match: Match, bot_pause: float) -> None:
        self.id, self.pace, self.seats = stored.id, stored.pace, stored.seats
        self.pacing = Pacing(stored.pace, bot_pause)
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        self.bot_tasks: list[asyncio.Task[None]] = []
        self.needs_reload = False  # a write failed, so the database must be read again
        self.match, self.moves, self.closed = match, len(stored.moves), stored.closed
        self._changed_at = time.monotonic()
        self.messages: dict[tuple[int | None, int, bool], bytes] = {}  # by seat, since, display

    def advance(self, match: Match, moves: int, closed: bool) -> None:
        """Switch to the match that the database now holds. It must not be changed afterwards."""
        self.match, self.moves, self.closed = match, moves, closed
        self._changed_at = time.monotonic()
        self.messages = {}
        self.notify()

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
        raise Refusal("bad-token", "That is no seat's token at this table. Check the link.")

    def can_undo(self, seat: int | None) -> bool:
        return not self.closed and why_not_undo(self.match, seat) is None

    def elapsed(self) -> float:
        """The seconds since the last change."""
        return time.monotonic() - self._changed_at

    def wait(self) -> float:
        return self.pacing.wait(self.match, self.elapsed())

    def after(self, request: MoveRequest) -> tuple[Match, MoveRequest]:
        """The match as it would be, and the move in its proper spelling. Changes nothing."""
        if self.closed and not self.match.is_over:
            raise IllegalMove("game-over", "The game was cut off at this server's limit of moves.")
        return after_request(self.match, request, self.pacing, self.elapsed())
