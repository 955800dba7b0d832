"""A match that is played one action id at a time, for both kinds of environment."""

from __future__ import annotations

from boardkit._errors import RuleError
from boardkit._hosting.races import seeded_lot
from boardkit.adapters._actions import ActionIds
from boardkit.adapters._poll import Poll


class Episode:
    def __init__(self, actions: ActionIds, max_moves: int, seed: int) -> None:
        self._actions, self._max_moves = actions, max_moves
        self.match = actions.game.new_match(seed)
        self.poll = self._next_poll(0)  # None once the game is over or cut off
        self._moves = 0

    def answer(self, action: object) -> bool:
        """Take the action of the seat that is being asked. Says whether a move was then played."""
        assert self.poll is not None
        poll = self.poll.answer(action)
        if not poll.is_done:
            self.poll = poll
            return False
        moves = poll.contenders()
        seat = seeded_lot(self.match, list(moves))
        self.match.play(seat, moves[seat])
        try:
            self.poll = self._next_poll(self._moves + 1)
        except RuleError:  # go back, so that the match and the last poll still agree
            self.match.undo()
            raise
        self._moves += 1
        return True

    def _next_poll(self, moves: int) -> Poll | None:
        ended = self.match.is_over or moves >= self._max_moves
        return None if ended else Poll.open(self._actions, self.match.state)
