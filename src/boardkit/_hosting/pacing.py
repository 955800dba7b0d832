"""Play in real time: when a move is due, and which position a key press was meant for."""

from collections import deque
from typing import NamedTuple

from boardkit._hosting.bot_turns import Decision
from boardkit._hosting.races import is_raced, raced_moves
from boardkit._match.game import Game
from boardkit._match.match import Match

# Nobody reacts faster, so a key pressed this soon after a change was meant for what came before.
MIN_REACTION_SECONDS = 0.15


class Pacing(NamedTuple):
    """How fast a table plays. All times are in seconds since the last step."""

    pace: float  # in a race, how long everyone gets to look before the turn goes on
    bot_pause: float  # the least time before a bot's move that is not raced

    def wait(self, match: Match, elapsed: float) -> float:
        """How much longer the turn must wait. It waits only while some seat has a raced move."""
        if elapsed >= self.pace or not match.game.is_race:
            return 0.0
        is_open = any(raced_moves(match, seat) for seat in range(match.game.players))
        return self.pace - elapsed if is_open else 0.0

    def bot_delay(self, game: Game, decision: Decision) -> float:
        """When a bot's move is due. In a race, only a raced move is timed by the bot itself."""
        if is_raced(game, decision.move):
            return decision.delay
        return max(self.pace if game.is_race else decision.delay, self.bot_pause)


class ShownRevisions:
    """When each of the latest revisions first appeared on a screen."""

    def __init__(self) -> None:
        self._shown: deque[tuple[float, int]] = deque(maxlen=16)

    def add(self, revision: int, now: float) -> None:
        if not self._shown or self._shown[-1][1] != revision:
            self._shown.append((now, revision))

    def seen_at(self, now: float) -> int | None:
        """The revision that someone who presses a key now is reacting to, if any."""
        seen = [revision for at, revision in self._shown if at + MIN_REACTION_SECONDS <= now]
        return seen[-1] if seen else None
