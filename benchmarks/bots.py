"""How fast and how strong the bots are, beside another version of boardkit.

python benchmarks/bots.py --beside OTHER-VENV/bin/python

Each version plays in a process of its own, through `play_with_bots`. They take turns in short
rounds, so that a busy machine slows both alike, and the figures are processor time. In a duel, the
other version's own `greedy` chooses its moves in its own process.
"""

import argparse
import json
import math
import os
import platform
import statistics
import subprocess
import sys
import time
from functools import cache
from random import Random
from typing import NamedTuple

import boardkit
from boardkit.bots import make_bot, play_with_bots

ROUNDS = 10
T_95 = 2.262  # Student's t for that many


class Row(NamedTuple):
    game: str
    bot: str
    rival: str  # the other version's bot
    players: int
    times: int  # as fast, to meet the target
    share: float | None  # of wins, to meet it
    per: str  # farm's games vary too much in length to be compared whole


ROWS = [
    Row("zoo", "greedy", "greedy", 2, 3, 0.5, "game"),
    Row("zoo", "zookeeper", "greedy", 2, 8, 0.8, "game"),
    Row("farm", "reflex", "reflex", 4, 20, None, "move"),
]


@cache
def load(name, players):
    return boardkit.load(name, players=players)


class Player:
    """What each version's process does. It uses only the first release's API."""

    def version(self):
        return f"boardkit {boardkit.__version__} on Python {platform.python_version()}"

    def timed(self, name, bot, players, seed, games):
        game, bots = load(name, players), [make_bot(bot) for _ in range(players)]
        seconds = moves = 0
        for index in range(games):
            start = time.process_time()
            match = game.new_match(seed + index)
            play_with_bots(match, bots)
            seconds += time.process_time() - start
            moves += sum(step.seat is not None for step in match.history)
        return {"game": seconds / games, "move": seconds / moves}

    def sit(self, name, bot, seed):
        self.match = load(name, 2).new_match(seed)
        self.bot, self.random = make_bot(bot), Random(f"rival:{seed}")

    def play(self, move=None):
        """Play the other side's move, or else choose one."""
        seat = self.match.turn
        move = move or self.bot.choose(self.match.view(seat), self.random)
        self.match.play(seat, move)
        return move


def serve():
    player = Player()
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(player, method)(*arguments)), flush=True)


class Version:
    def __init__(self, python, environment):
        self.python = python
        self.process = subprocess.Popen(
            [python, __file__, "--serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=environment,
        )

    def ask(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            sys.exit(f"{self.python} stopped. It needs boardkit, with zoo and farm.")
        return json.loads(answer)


def speed(row, ours, theirs, seed, games):
    """Each version's mean seconds, and their ratio with its 95% interval over the rounds."""
    # The quicker side plays more games, so that both are timed for about as long.
    sides = (ours, row.bot, games * row.times), (theirs, row.rival, games)
    rounds = [
        [
            version.ask("timed", row.game, bot, row.players, seed + n * count, count)[row.per]
            for version, bot, count in sides
        ]
        for n in range(ROUNDS + 1)
    ][1:]  # the first only warms up
    logs = [math.log(old / new) for new, old in rounds]
    middle, half = statistics.mean(logs), T_95 * statistics.stdev(logs) / math.sqrt(ROUNDS)
    means = map(statistics.geometric_mean, zip(*rounds, strict=True))
    return *means, *map(math.exp, (middle, middle - half, middle + half))


def duel(row, theirs, seed, games):
    """The games lost, tied and won, with the seats alternated."""
    halves, bot = [0, 0, 0], make_bot(row.bot)
    for index in range(games):
        match, seat = load(row.game, 2).new_match(seed + index), index % 2
        random = Random(f"bots:{seed + index}")
        theirs.ask("sit", row.game, row.rival, seed + index)  # the same seed draws the same tiles
        while not match.is_over:
            move = bot.choose(match.view(seat), random) if match.turn == seat else None
            match.play(match.turn, theirs.ask("play", move))
        halves[2 // len(match.winners) if seat in match.winners else 0] += 1
    return halves


def main():
    from boardkit.simulation._statistics import Sample

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beside", metavar="PYTHON", required=True, help="another version's")
    parser.add_argument("--only", choices=[row.bot for row in ROWS], help="measure just this bot")
    parser.add_argument("--games", type=int, default=200, help="the games in each duel")
    parser.add_argument("--timed", type=int, default=4, help="the other version's games a round")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first game's seed")
    settings = parser.parse_args()
    if min(settings.games, settings.timed) < 1:
        parser.error("--games and --timed must be 1 or more")
    try:
        theirs = Version(settings.beside, {**os.environ, "PYTHONPATH": ""})
    except OSError as error:
        parser.error(f"--beside must be a Python interpreter: {error}")
    ours = Version(sys.executable, os.environ)
    print(f"{ours.ask('version')}, beside {theirs.ask('version')}\n")
    print("| Game | Seats | CPU | Beside | Times as fast | Won, tied, lost | Share | Target |")
    print("|---" * 8 + "|")
    all_met = True
    for row in (row for row in ROWS if settings.only in (None, row.bot)):
        new, old, ratio, low, high = speed(row, ours, theirs, settings.seed, settings.timed)
        scale, unit = (1e3, "ms") if row.per == "game" else (1e6, "µs")
        met, target, strength = ratio >= row.times, f"{row.times} times", " | "
        if row.share:
            lost, tied, won = halves = duel(row, theirs, settings.seed, settings.games)
            rate = Sample(enumerate(halves), scale=2).rate()
            strength = f"{won}, {tied}, {lost} | {rate.value:.0%} "
            strength += f"({rate.low:.0%} to {rate.high:.0%})"
            met, target = met and rate.value >= row.share, f"{target}, wins {row.share:.0%}"
        print(
            f"| {row.game} | {row.players} `{row.bot}` | {new * scale:.0f} {unit} a {row.per} "
            f"| `{row.rival}`: {old * scale:.0f} {unit} | {ratio:.1f} ({low:.1f} to {high:.1f}) "
            f"| {strength} | {target}: {'met' if met else 'MISSED'} |",
            flush=True,
        )
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(serve() if sys.argv[1:] == ["--serve"] else main())
