"""The people at one terminal: whose view it shows, and who must be asked for a move.

What may be played, by whom and when is all for the :class:`Host` to say.
"""

from __future__ import annotations

import time
from collections.abc import Sequence

from boardkit import IllegalMove, Match, Message, Move, Registry, View, _limits
from boardkit._engine.lazy_moves import has_several
from boardkit._hosting.bot_turns import stuck
from boardkit._match.match import log_of
from boardkit._terminal.saving import Saver
from boardkit._terminal.seats import TerminalSeat
from boardkit._text import fold
from boardkit.bots import Bot, make_bot
from boardkit.hosting import Host, Job, Seat
from boardkit.hosting._agenda import forced_move

# Where nobody is watching, time is skipped. So a race can give the slowest bot its chance.
_UNWATCHED_PACE = 3600.0


class Room:
    """In every method, the seat ``None`` is chance, which a person types in when it is manual."""

    host: Host

    def __init__(
        self,
        match: Match,
        seats: Sequence[TerminalSeat],
        registry: Registry,
        max_moves: int | None = None,
        lang: str | None = None,
    ) -> None:
        self.match = match
        self.game = match.game
        self.seats = seats
        self.saver = Saver()
        self.names = [seat.name for seat in seats]
        self.people = [number for number, seat in enumerate(seats) if seat.bot is None]
        self.sole_person = self.people[0] if len(self.people) == 1 else None
        self.viewer = self.sole_person  # whose view the terminal shows
        self.max_moves = max_moves
        self.is_manual = log_of(match).is_manual
        self._registry = registry
        self._lang = lang
        self._bots = {number: seat.bot for number, seat in enumerate(seats) if seat.bot}
        self._moves = 0
        self.set_pace(None)

    def set_pace(self, pace: float | None) -> None:
        """Play in real time with this pause, or with ``None``, as fast as possible."""
        self._skipped_to = 0.0
        self.host = Host(
            self.match,
            [Seat(bot=seat.spec if seat.bot else None) for seat in self.seats],
            now=self.now(),
            pace=_UNWATCHED_PACE if pace is None else pace,
            bot_pause=pace or 0.0,
            undo="shared",
            play_forced=True,
            registry=self._registry,
        )

    def now(self) -> float:
        return max(time.monotonic(), self._skipped_to)

    def view(self) -> View:
        return self.match.view(self.viewer, lang=self._lang)

    @property
    def is_done(self) -> bool:
        return self.match.is_over or self._moves == self.max_moves

    @property
    def people_left(self) -> list[int]:
        """Those who have not resigned."""
        return [seat for seat in self.people if seat not in self.match.resigned]

    @property
    def people_playing(self) -> list[int]:
        """Those who have not resigned, and are not out."""
        return [seat for seat in self.people_left if seat in self.match.state.order.seats]

    def options(self, seat: int | None) -> Sequence[Move]:
        if seat is None:
            return tuple(move for move, _ in self.match.chance_outcomes())
        return self.match.legal_moves(seat)

    @property
    def must_ask(self) -> bool:
        """Whether the next step is a person's real choice."""
        turn = self.match.turn
        if self.is_done or not (turn is None or turn in self.people_left):
            return False
        if turn is not None and self.game.search.question(self.match.state):
            return forced_move(self.match, turn) is None
        return has_several(self.options(turn))

    @property
    def must_hand_over(self) -> bool:
        """Whether the terminal has to change hands before the next person's secrets are shown."""
        is_another = self.match.turn not in (None, self.viewer)
        return self.game.search.has_secrets and is_another and self.must_ask

    def play(self, seat: int | None, move: str, at: int | None = None) -> None:
        if self.host.play(seat, move, now=self.now(), at=at) and seat is not None:
            self._moves += 1

    def why_not(self, seat: int | None, move: str) -> IllegalMove | None:
        return self.host.why_not(seat, move, now=self.now())

    def undo(self) -> str:
        """Go back to just before a person's last real choice, and say what was taken back."""
        return self.host.undo(self.viewer, now=self.now()) or ""

    def resign(self, who: str) -> None:
        """Give up for the seat of this number or name, or else for whoever must be typing."""
        seats = self.people_left
        if who:
            seats = [n for n in seats if fold(who) in (str(n), fold(self.seats[n].given_name))]
        elif self.match.turn in seats and not self.game.is_race:
            seats = [self.match.turn]
        if not self.people_left:
            raise IllegalMove("not-now", Message("Only a person can resign."))
        if len(seats) != 1:
            ways = Message.listing([f"`resign {n}`" for n in self.people_left], "or")
            raise IllegalMove("not-now", Message("Say who resigns: {ways}.", ways=ways))
        self.host.resign(seats[0], now=self.now())

    def bot_for(self, job: Job) -> Bot:
        if job.seat not in self._bots:  # a person who has resigned
            self._bots[job.seat] = make_bot(job.bot, self._registry)
        return self._bots[job.seat]

    def play_if_due(self) -> bool:
        """Play one step that nobody need be asked for, if its time has come."""
        if self.match.turn is None:
            if not (outcomes := self.options(None)):
                raise stuck(self.match.state)
            self.play(None, outcomes[0])
            return True
        played = self.host.wake(self.now(), think=False, max_moves=1)
        self._moves += len(played)
        return bool(played)

    def play_at_once(self) -> None:
        """The same, skipping any wait."""
        while True:
            for job in self.host.jobs(self.now()):
                self.host.submit(job, job.decide(self.bot_for(job)))
            due = self.host.wake_at
            if due is None and self.match.turn is not None:
                raise stuck(self.match.state)
            self._skipped_to = max(self._skipped_to, due or 0.0)
            if self.play_if_due():
                return

    def limit_moves_for_bots(self) -> None:
        """Set a move limit: with no person left, nobody would stop a game that never ends."""
        if self.max_moves is None:
            self.max_moves = self._moves + _limits.MAX_MOVES
