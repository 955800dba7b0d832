"""The clock of a race: what plays itself and when, and which position a key was meant for."""

from __future__ import annotations

from collections import deque

from boardkit import Match, Move
from boardkit._engine.engine import engine_of
from boardkit._terminal.host import Host
from boardkit.bots import Decision

# Nobody reacts faster, so a key pressed this soon after a change was meant for what came before.
_QUICKEST_EYE = 0.15


class Race:
    def __init__(self, host: Host, pace: float) -> None:
        self.is_running = False
        self._host = host
        self._pace = pace
        self._shown: deque[tuple[float, int]] = deque(maxlen=16)
        for seat in host.seats:
            if seat.bot:
                seat.bot.pace = pace

    def moves(self, match: Match, seat: int | None, *, raced: bool) -> list[Move]:
        """A seat's moves that anyone may race for, or else those that are its alone."""
        legal = match.legal_moves(seat)
        return [move for move in legal if (move.verb in engine_of(match.game).raced) == raced]

    def next_decision(self, match: Match) -> Decision | None:
        """What happens unless a person is quicker. A person's forced move is paced like a bot's."""
        decisions = [self._host.ask_bots(match)]
        turn = match.turn
        if turn in self._host.people and len(own := self.moves(match, turn, raced=False)) == 1:
            assert turn is not None
            decisions.append(Decision(turn, own[0], self._pace))
        return min(filter(None, decisions), key=lambda decision: decision.delay, default=None)

    def show(self, revision: int, now: float) -> None:
        if not self._shown or self._shown[-1][1] != revision:
            self._shown.append((now, revision))

    def seen(self, now: float) -> int:
        """The revision that someone who presses a key now was looking at."""
        return next((seen for at, seen in reversed(self._shown) if at + _QUICKEST_EYE <= now), -1)
