"""A bot for any game, in a dozen lines: it tries each move in some random games.

pip install . ./examples/classics
python examples/custom_bot.py
"""

from random import Random

import boardkit
from boardkit import Move, View
from boardkit.bots import Bot, make_bot, play_with_bots


class Sampler(Bot):
    """Plays the move that does best in random games."""

    name = "sampler"

    def __init__(self, games: int = 20) -> None:
        self.games = games

    def choose(self, view: View, random: Random) -> Move | None:
        game, seat = view.game, view.seat

        def payoff(move: Move | None) -> float:
            state = game.redeal(view, random)
            state = game.apply(state, seat, move) if move else state
            return game.payoffs(game.playout(random.getrandbits(64), state=state).state)[seat]

        moves = view.legal_moves if seat == view.turn else (None, *view.legal_moves)
        return max(moves, key=lambda move: sum(payoff(move) for _ in range(self.games)))


if __name__ == "__main__":
    registry = boardkit.Registry(Sampler)
    game = boardkit.load("connect-four")
    wins = 0
    for seed in range(20):
        match, seat = game.new_match(seed), seed % 2
        bots = [make_bot("sampler:games=8", registry), make_bot("random")]
        play_with_bots(match, bots[::-1] if seat else bots)
        wins += match.winners == (seat,)
    print(f"sampler won {wins} of 20 games against random")
