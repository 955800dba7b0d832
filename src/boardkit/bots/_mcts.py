"""The bot that searches."""

from __future__ import annotations

from random import Random

from boardkit._play.view import View
from boardkit._rules.notation import Move
from boardkit.bots._greedy import GreedyBot


class MctsBot(GreedyBot):
    """Monte Carlo search."""

    name = "mcts"

    def __init__(self, iterations: int = 0, seconds: float = 0.0) -> None:
        self.iterations, self.repeatable = iterations or 100, not seconds

    def choose(self, view: View, random: Random) -> Move | None:
        game, seat = view.game, view.seat
        if game.is_race or seat is None or len(view.legal_moves) == 1:
            return super().choose(view, random)
        moves = random.sample(view.legal_moves, min(9, len(view.legal_moves)))
        totals = dict.fromkeys(moves, 0.0)
        for index in range(self.iterations):
            move = moves[index % len(moves)]
            state = game.apply(game.redeal(view, random), seat, move)
            totals[move] += game.payoffs(game.playout(random.getrandbits(64), 200, state).state)[
                seat
            ]
        return max(moves, key=totals.__getitem__)
