"""The bot for races."""

from __future__ import annotations

from random import Random

from boardkit._play.view import View
from boardkit._rules.notation import Move
from boardkit.bots._greedy import GreedyBot


class ReflexBot(GreedyBot):
    """Races with a reaction time, and sometimes errs."""

    name = "reflex"

    def __init__(self, reaction: float = 0.7, error: float = 0.02) -> None:
        self.reaction, self.error = reaction, error

    def choose(self, view: View, random: Random) -> Move | None:
        if random.random() < self.error:
            return random.choice(view.legal_moves)
        return super().choose(view, random)
