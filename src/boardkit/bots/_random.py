"""The bot that plays at random."""

from __future__ import annotations

from random import Random

from boardkit import Move, View
from boardkit.bots import Bot


class RandomBot(Bot):
    """Picks any legal move. Out of turn, waiting is one more choice."""

    name = "random"

    def choose(self, view: View, random: Random) -> Move | None:
        return random.choice(
            view.legal_moves if view.seat == view.turn else (*view.legal_moves, None)
        )
