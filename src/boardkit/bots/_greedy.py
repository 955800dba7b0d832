"""The bot that plays for points now."""

from __future__ import annotations

from random import Random

from boardkit._play.view import View
from boardkit._rules.notation import Move
from boardkit.bots._bot import Bot


class GreedyBot(Bot):
    """Plays for the best lead at the end of its own turn."""

    name = "greedy"

    def choose(self, view: View, random: Random) -> Move | None:
        game, seat = view.game, view.seat
        assert seat is not None
        state = game.redeal(view, random)

        def lead(move: Move | None) -> float:
            scores = game.scores(game.apply(state, seat, move) if move else state)
            return scores[seat] * game.players - sum(scores) + random.random() / 2 - bool(move) / 2

        moves: list[Move | None] = [
            *random.sample(view.legal_moves, min(30, len(view.legal_moves)))
        ]
        return max(moves if seat == view.turn else [*moves, None], key=lead)
