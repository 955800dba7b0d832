"""Measures how well the bots play, in two-player games with the seats alternated.

pip install . ./examples/classics
python benchmarks/strength.py
"""

import argparse
import platform
import time
from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

import boardkit
from boardkit import Move, State, View
from boardkit.bots import Bot, make_bot, play_with_bots
from boardkit.simulation._statistics import Sample


class Perfect(Bot):
    """Plays a small game without chance by minimax, at random among its best moves."""

    name = "perfect"

    def choose(self, view: View, random: Random) -> Move:
        values = move_values(view.state)
        best = max(values.values())
        return random.choice([move for move, value in values.items() if value == best])


@cache
def move_values(state: State) -> dict[Move, float]:
    game, seat = state.game, state.turn
    values = {}
    for move in game.legal_moves(state, seat):
        after = game.apply(state, seat, move)
        values[move] = (
            game.payoffs(after)[seat] if after.is_over else -max(move_values(after).values())
        )
    return values


class Timed(Bot):
    """Adds up the processor time that a bot takes over each of its turns in one game."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.turns: Counter[int] = Counter()

    def choose(self, view: View, random: Random) -> Move | None:
        start = time.process_time()
        move = self.bot.choose(view, random)
        # Zoo's turns are one a round. Tic-tac-toe has no rounds, and a turn is one move.
        self.turns[view.state.order.round or -view.revision] += time.process_time() - start
        return move


class Duel(NamedTuple):
    game: str
    bot: str
    rival: str
    games: int
    share: float | None  # the share of wins to reach, or None for never losing


DUELS = {
    "greedy": Duel("zoo", "greedy", "random", 400, 0.90),
    "mcts": Duel("zoo", "mcts:seconds=0.7", "greedy", 100, 0.65),
    "perfect": Duel("tic-tac-toe", "mcts", "perfect", 400, None),
}


def run(duel: Duel, seed: int) -> bool:
    """Play a duel and print its row. Gives whether it met its target."""
    registry = boardkit.Registry(Perfect)
    game = boardkit.load(duel.game, players=2)
    halves = [0, 0, 0]  # losses, ties and wins
    turns: list[float] = []
    for index in range(duel.games):
        seat = index % 2
        timed, rival = Timed(make_bot(duel.bot, registry)), make_bot(duel.rival, registry)
        match = game.new_match(seed=seed + index)
        play_with_bots(match, [rival, timed] if seat else [timed, rival])
        halves[2 // len(match.winners) if seat in match.winners else 0] += 1
        turns += timed.turns.values()
    lost, tied, won = halves
    if duel.share is None:
        rate = Sample([(1, lost), (0, tied + won)]).rate()
        figure, target, met = "loses", "never loses", not lost
    else:
        rate = Sample(enumerate(halves), scale=2).rate()
        figure, target = "wins", f"wins {duel.share:.0%}"
        met = rate.value >= duel.share and max(turns) <= 1  # a second a turn
    print(
        f"| {duel.game} | `{duel.bot}` | {duel.rival} | {won}, {tied}, {lost} "
        f"| {figure} {rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%}) "
        f"| {1000 * sum(turns) / len(turns):,.0f} ms, {1000 * max(turns):,.0f} ms "
        f"| {target}: {'met' if met else 'MISSED'} |",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=DUELS, action="append", help="run just this duel")
    parser.add_argument("--games", type=int, help="the games in each row")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first game's seed")
    parser.add_argument("--bot", help="a bot to measure in place of the duel's own")
    arguments = parser.parse_args()
    if arguments.games is not None and arguments.games < 1:
        parser.error("--games must be 1 or more")
    duels = [DUELS[name] for name in arguments.only or DUELS]
    print(f"boardkit {boardkit.__version__}, Python {platform.python_version()}")
    print("\n| Game | Bot | Against | Won, tied, lost | Share (95% interval) ", end="")
    print("| CPU a turn: mean, most | Target |\n" + "|---" * 7 + "|")
    met = True
    for duel in duels:
        duel = duel._replace(bot=arguments.bot or duel.bot, games=arguments.games or duel.games)
        try:
            met &= run(duel, arguments.seed)
        except boardkit.SetupError as error:
            parser.error(str(error))
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
