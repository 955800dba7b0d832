"""The bot that plays at random."""

from __future__ import annotations

from random import Random

from boardkit import Move, View
from boardkit._plugins.bot import Bot
from boardkit.bots._common import some_moves


class RandomBot(Bot):
    """Picks any legal move. Out of turn, waiting is one more choice."""

    name = "random"

    def choose(self, view: View, random: Random) -> Move | None:
        moves = some_moves(view, random)
        return random.choice(moves if view.seat == view.turn else (*moves, None))
