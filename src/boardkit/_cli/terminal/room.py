"""The people and bots at one terminal: whose view it shows, and who must be asked for a move."""

from __future__ import annotations

import math
import string
import time
from collections.abc import Sequence

import attrs

from boardkit import IllegalMove, Match, Message, Move, Registry, SetupError, View
from boardkit._cli.terminal.saving import Saver
from boardkit._engine.lazy_moves import has_several
from boardkit._public.match import log_of
from boardkit._support import limits
from boardkit._support.text import fold
from boardkit.bots import Bot, make_bot
from boardkit.bots._asking import stuck
from boardkit.hosting import Host, Job, Seat
from boardkit.hosting._local import PERSON, read_seat
from boardkit.hosting._schedule import forced_move

# Who sits where: people and bots.

# The first seven are far enough apart on English, Czech and Turkish keyboards.
_KEYS = "".join(dict.fromkeys("alcnueg" + string.ascii_lowercase + string.digits))
_KEYBOARD = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")
_POSITIONS = {
    key: (column + row / 2, row)  # each row starts half a key further right
    for row, keys in enumerate(_KEYBOARD)
    for column, key in enumerate(keys)
}


@attrs.frozen
class TerminalSeat:
    spec: str  # as --seats spells it
    name: str
    bot: Bot | None = None
    key: str = ""  # what a person presses in a race
    given_name: str = ""  # a person's, without the seat's number


def take_seats(given: Sequence[str], registry: Registry) -> list[TerminalSeat]:
    seats = [_seat(number, words, registry) for number, words in enumerate(given)]
    chosen = [seat.key for seat in seats if seat.key]
    if len(set(chosen)) < len(chosen):
        raise SetupError("Two people have the same key. Give each their own, as in you:key=a.")
    is_alone = sum(seat.bot is None for seat in seats) == 1
    for number, seat in enumerate(seats):
        if not (seat.bot or seat.key):
            chosen.append(" " if is_alone else _spare_key(chosen))
            seats[number] = attrs.evolve(seat, key=chosen[-1])
    return seats


def _spare_key(taken: Sequence[str]) -> str:
    """A free key, and if possible one that can't be hit in reaching for another person's."""
    free = [key for key in _KEYS if key not in taken]
    others = [_POSITIONS[key] for key in taken if key in _POSITIONS]
    apart = (key for key in free if all(math.dist(_POSITIONS[key], at) > 1.2 for at in others))
    return next(apart, free[0])


def _seat(number: int, given: str, registry: Registry) -> TerminalSeat:
    seat, key = read_seat(given, registry)
    if seat.bot is not None:
        bot = make_bot(given, registry)
        return TerminalSeat(given, f"{bot.name} ({number})", bot)
    called = seat.name or fold(given.partition(":")[0])
    name = f"{called} ({number})"
    if called == PERSON:
        # Translators: the name of a person who gave none, as in "player (0) takes a tile".
        name = Message("player ({seat})", seat=number)
    return TerminalSeat(given, name, None, key, called)


# The room
#
# What may be played, by whom and when is all for the `Host` to say.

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
            self.max_moves = self._moves + limits.MAX_MOVES
