"""One table in memory: its match, its seats and who is watching."""

from __future__ import annotations

import asyncio
import hashlib
import hmac
import time

from boardkit import IllegalMove, Match, Move
from boardkit._engine.engine import engine_of
from boardkit._match.match import log_of
from boardkit.web._refusal import Refusal
from boardkit.web._store import Played, Stored


def hashed(token: str) -> str:
    # A token has 192 random bits, so it needs neither salt nor stretching.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Watcher:
    """An open socket. However many changes it sleeps through, it wakes once, to the latest."""

    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self.news = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def nudge(self) -> None:
        if self._loop is asyncio.get_running_loop():
            self.news.set()
        else:  # Starlette's test client gives each request a loop of its own
            self._loop.call_soon_threadsafe(self.news.set)


class Table:
    def __init__(self, stored: Stored, match: Match) -> None:
        self.id, self.pace, self.seats = stored.id, stored.pace, stored.seats
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        self.thinking: list[asyncio.Task[None]] = []
        self.in_doubt = False  # a write failed, so the database must be read again
        self.match, self.moves, self.closed = match, len(stored.moves), stored.closed
        self.changed = time.monotonic()
        self.messages: dict[tuple[int | None, int], bytes] = {}  # by seat and since

    def advance(self, match: Match, moves: int, closed: bool) -> None:
        """Show what the database now holds. A match is never changed once it is here."""
        self.match, self.moves, self.closed = match, moves, closed
        self.changed = time.monotonic()
        self.messages = {}
        self.nudge()

    def nudge(self) -> None:
        for watcher in tuple(self.watchers):
            watcher.nudge()

    def seat_of(self, token: str | None) -> int | None:
        if token is None:
            return None
        digest = hashed(token)
        for number, seat in enumerate(self.seats):
            if seat.token_hash and hmac.compare_digest(seat.token_hash, digest):
                return number
        raise Refusal("bad-token", "That is no seat's token at this table. Check the link.")

    def can_undo(self, seat: int | None) -> bool:
        # Never after the end, when the record gives away the seed.
        return not self.closed and self.match.can_undo(seat)

    def is_raced(self, move: str) -> bool:
        return Move(move).verb in engine_of(self.match.game).raced

    def wait(self) -> float:
        """The seconds until the turn may go on. While a race is on, everyone gets a look."""
        match, left = self.match, self.changed + self.pace - time.monotonic()
        if left <= 0 or not match.game.is_race:
            return 0.0
        moves = (move for seat in match.to_move for move in match.legal_moves(seat))
        return left if any(map(self.is_raced, moves)) else 0.0

    def already_has(self, played: Played) -> bool:
        """Whether this very move, or undo, is what happened at its revision."""
        if not 0 <= played.at < self.match.revision:
            return False
        entry = log_of(self.match).entries[played.at]
        if entry.seat != played.seat or entry.is_undo != (played.move is None):
            return False
        notation = engine_of(self.match.game).notation[entry.seat]
        return played.move is None or notation.read(played.move)[2] == entry.move

    def after(self, played: Played) -> tuple[Match, Played]:
        """The match as it would be, and the move in its proper spelling. Changes nothing."""
        match = self.match.copy()
        if self.closed and not match.is_over:
            raise IllegalMove("game-over", "The game was cut off at this server's limit of moves.")
        if played.move is None:
            log_of(match).check_revision(played.at)
            if not self.can_undo(played.seat):
                raise IllegalMove(
                    "not-now",
                    "You can take back only your own last move, if it revealed nothing and the "
                    "game is not over.",
                )
            match.undo()
            return match, played
        move = str(match.play(played.seat, played.move, at=played.at)[0].move)
        if self.wait() and not self.is_raced(move):
            raise IllegalMove("too-soon", "Wait a moment, so that everyone can see the table.")
        return match, played._replace(move=move)
