"""Measures boardkit and its peers, interleaved in one run, and prints the ratios.

pip install ".[benchmarks]" ./examples/classics
python benchmarks/speed.py
python benchmarks/speed.py --beside PYTHON  # a duel of `mcts`, and starting, against that version
"""

import argparse
import gc
import itertools
import json
import logging
import os
import platform
import random
import resource
import shutil
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from statistics import fmean, stdev
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import open_spiel.python.games  # noqa: F401 - registers python_tic_tac_toe
import pyminion.game
import pyspiel
from open_spiel.python.algorithms import mcts
from pettingzoo.classic.connect_four.connect_four import raw_env
from pyminion.bots.examples import BigMoney
from pyminion.expansions.base import base_set

import boardkit
from boardkit.bots import make_bot

Work = Callable[[int], int]  # does one piece of work from a seed, and says how many units it did
SIMULATIONS = 1000
CARD_GAMES = (
    ("hearts", 4, "hearts", 0.15),
    ("fireworks", 2, "hanabi", 0.15),
    ("goofspiel", 2, "goofspiel", 0.5),
    ("backgammon", 2, "backgammon", 0),
)
LONG_GAMES = ("chess", "chess", 0.07), ("go", "go(board_size=9)", 0)
choose = random.Random(0).choice


def playout(name: str, players: int = 2) -> Work:
    game = boardkit.load(name, players)
    return lambda seed: game.playout(seed).moves


def checked(game: boardkit.Game) -> Work:
    def work(seed: int) -> int:
        match, moves = game.new_match(seed), 0
        while not match.is_over:
            seat = match.turn
            match.play(seat, choose(match.legal_moves(seat)))
            moves += 1
        return moves

    return work


def search() -> Work:
    bot = make_bot(f"mcts:iterations={SIMULATIONS}")
    view = boardkit.load("connect-four").new_match().view(0)

    def work(seed: int) -> int:
        bot.choose(view, random.Random(seed))
        return SIMULATIONS

    return work


def spiel_playout(name: str) -> Work:
    game = pyspiel.load_game(name)

    def work(seed: int) -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))
            moves += 1
        return moves

    return work


def spiel_games(name: str) -> Work:
    """Whole games, since the two libraries count a deal or a pass as different numbers of moves."""
    game = pyspiel.load_game(name)

    def work(seed: int) -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_simultaneous_node():
                seats = range(game.num_players())
                state.apply_actions([choose(state.legal_actions(seat)) for seat in seats])
            else:
                state.apply_action(choose(state.legal_actions()))
        return 1

    return work


def whole_games(name: str, players: int) -> Work:
    game = boardkit.load(name, players)
    return lambda seed: bool(game.playout(seed))


def shires_money() -> Work:
    game = boardkit.load("shires")
    wishes = "shop", "buy Shire", "buy Crown", "buy Shilling", "done"

    def work(seed: int) -> int:
        match = game.new_match(seed)
        while not match.is_over:
            legal = match.legal_moves(match.turn)
            match.play(match.turn, next(move for move in wishes if move in legal))
        return 1

    return work


def pyminion_money() -> Work:
    players = [BigMoney("first"), BigMoney("second")]
    game = pyminion.game.Game(players, [base_set], log_stdout=False)
    logging.disable()
    return lambda seed: bool(game.play())


def spiel_search() -> Work:
    game = pyspiel.load_game("connect_four")
    generator = np.random.RandomState(0)
    rollouts = mcts.RandomRolloutEvaluator(1, generator)
    bot = mcts.MCTSBot(game, 2, SIMULATIONS, rollouts, random_state=generator)
    return lambda seed: int(bot.mcts_search(game.new_initial_state()).explore_count)


def spiel_cpp_search() -> Work:
    game = pyspiel.load_game("connect_four")
    rollouts = pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(
        game, rollouts, 2, SIMULATIONS, max_memory_mb=1000, solve=True, seed=0, verbose=False
    )
    return lambda seed: int(bot.mcts_search(game.new_initial_state()).explore_count)


def pettingzoo_playout() -> Work:
    env = raw_env()

    def work(seed: int) -> int:
        env.reset()
        moves = 0
        while not any(env.terminations.values()):
            mask = env.observe(env.agent_selection)["action_mask"]
            env.step(choose(np.flatnonzero(mask)))
            moves += 1
        return moves

    return work


def rate(work: Work, seconds: float) -> float:
    """Units a second of CPU time. The clock is read between batches, as it is slow to read."""
    seeds, units, batch = itertools.count(), 0, 1
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        batch *= 2 if spent < seconds / 50 else 1
        for seed in itertools.islice(seeds, batch):
            units += work(seed)
    return units / spent


def start_rate(code: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True)
    return 1 / (time.perf_counter() - start)


def best(measures: dict[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Each measure in turn, round after round, so that a slow spell hits all alike."""
    results = dict.fromkeys(measures, 0.0)
    for _ in range(rounds):
        for name, measure in measures.items():
            results[name] = max(results[name], measure())
    return results


def against_peers(seconds: float, rounds: int) -> None:
    cpp = "OpenSpiel, C++ connect four"
    peers = {
        cpp: spiel_playout("connect_four"),
        "OpenSpiel, C++ Othello": spiel_playout("othello"),
        "OpenSpiel, Python tic-tac-toe": spiel_playout("python_tic_tac_toe"),
        "PettingZoo, unwrapped": pettingzoo_playout(),
        "OpenSpiel, Python `MCTSBot`": spiel_search(),
        "OpenSpiel, C++ `MCTSBot`": spiel_cpp_search(),
    }
    _, othello, python, pettingzoo, bot, cpp_bot = peers
    rows = [
        ("`playout`, connect four", playout("connect-four"), cpp, 0.5),
        ("`playout`, reversi", playout("reversi"), othello, 0.5),
        ("`playout`, tic-tac-toe", playout("tic-tac-toe"), python, 10),
        ("`playout`, four-player zoo", playout("zoo", 4), cpp, 0.05),
        ("`playout`, four-player farm", playout("farm", 4), cpp, 0.3),
        ("Checked play, connect four", checked(boardkit.load("connect-four")), pettingzoo, 5),
        ("MCTS simulations, connect four", search(), bot, 1.5),
        ("The same simulations", search(), cpp_bot, 0.25),
    ]
    for name, least in ("hex", 0.6), ("breakthrough", 0.6), ("nine-mens-morris", 0):
        peer = f"OpenSpiel, C++ {name}"
        peers[peer] = spiel_playout(name.replace("-", "_"))
        rows.append((f"`playout`, {name}", playout(name), peer, least))
    for name, players, spiel_name, least in CARD_GAMES:
        peer = f"OpenSpiel, C++ {spiel_name}"
        peers[peer] = spiel_games(spiel_name)
        rows.append((f"`playout`, whole games of {name}", whole_games(name, players), peer, least))
    for name, spiel_name, least in LONG_GAMES:
        peer = f"OpenSpiel, C++ {spiel_name}"
        peers[peer] = spiel_playout(spiel_name)
        rows.append((f"`playout`, {name}", playout(name), peer, least))
    peers["pyminion, its *big money*"] = pyminion_money()
    rows += [
        ("`playout`, four-player isle", playout("isle", 4), cpp, 0),
        ("Checked games of shires, buying money", shires_money(), "pyminion, its *big money*", 0),
    ]
    works = {**peers, **{name: work for name, work, _, _ in rows}}
    rates = best({n: partial(rate, w, seconds) for n, w in works.items()}, rounds)
    print("| Work | boardkit, a second | Peer | Peer, a second | Ratio | Target |")
    print("|---|--:|---|--:|--:|--:|")
    for name, _, peer, target in rows:
        ratio = rates[name] / rates[peer]
        verdict = f"{target or 'none'}" if ratio >= target else f"{target}: MISSED"
        figures = f"{rates[name]:,.0f} | {peer} | {rates[peer]:,.0f} | {ratio:.3g}"
        print(f"| {name} | {figures} | {verdict} |")
    codes = {"ours": "import boardkit; boardkit.load('zoo')", "theirs": "import pettingzoo"}
    starts = best({n: partial(start_rate, c) for n, c in codes.items()}, 3 * rounds)
    ours, theirs = starts.values()
    print(
        f"| Start Python, import and load zoo | {ours:.1f} | `import pettingzoo` | {theirs:.1f} "
        f"| {ours / theirs:.3g} | {1 if ours >= theirs else '1: MISSED'} |"
    )


def cost(job: Callable[[], Any], rounds: int) -> tuple[float, int]:
    """A job's least CPU time, and its peak memory from a separate, traced run."""
    times = []
    for _ in range(rounds):
        gc.collect()
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def long_match(moves: int) -> boardkit.Match:
    match = ENDLESS.new_match(seed=1)
    for number in range(moves):
        match.play(match.turn, match.legal_moves(match.turn)[number % 3 == 2])
    return match


def zoo_on(columns: int, rows: int) -> boardkit.Game:
    drawing = "/".join(["." * columns] * rows)
    variant = boardkit.Variant.from_toml(f'game = "zoo"\ncomponents.boards.easy = "{drawing}"')
    return boardkit.load("zoo", 4, variants=[variant], registry=REGISTRY)


def list_and_play(columns: int, rows: int) -> int:
    """Load zoo and play 60 moves, each picked from the full list. Gives the moves listed."""
    match, pick, listed = zoo_on(columns, rows).new_match(seed=1), random.Random(1).choice, 0
    for _ in range(60):
        moves = match.legal_moves(match.turn)
        listed += len(moves)
        match.play(match.turn, pick(moves))
    return listed


def play_out(columns: int, rows: int) -> None:
    game = zoo_on(columns, rows)
    for seed in range(20):
        game.playout(seed)


def with_more_tiles(copies: int) -> Callable[[], object]:
    """Playouts on the largest board, with so many copies of each tile."""
    variant = boardkit.Variant("large", game="zoo")
    variant.set_component("boards", {"easy": "/".join(["." * 26] * 99)})
    variant.set_component(
        "tiles", lambda tiles: {f"{k}-{n}": v for n in range(copies) for k, v in tiles.items()}
    )

    def job() -> None:
        game = boardkit.load("zoo", 4, variants=[variant], registry=REGISTRY)
        for seed in range(3):
            game.playout(seed)

    return job


def growth(rounds: int) -> None:
    def opening(moves: int) -> Callable[[], object]:
        text = long_match(moves).to_json()
        return lambda: boardkit.Match.from_json(text, registry=REGISTRY)

    few, many = list_and_play(8, 8), list_and_play(26, 25)
    jobs = {
        "Playing pig: 5,000 and 50,000 moves": (
            lambda: long_match(5000),
            lambda: long_match(50_000),
        ),
        "Opening those two records": (opening(5000), opening(50_000)),
        "20 playouts of zoo: boards of 64 and 650 squares": (
            partial(play_out, 8, 8),
            partial(play_out, 26, 25),
        ),
        "Loading zoo and 3 playouts: 65 and 650 tiles on 2,574 squares": (
            with_more_tiles(1),
            with_more_tiles(10),
        ),
        f"60 checked moves on those boards: {few:,} and {many:,} listed, {many / few:.1f} times": (
            partial(list_and_play, 8, 8),
            partial(list_and_play, 26, 25),
        ),
    }
    print("| Job, at two sizes | Time | Grows by | Peak memory | Grows by |")
    print("|---|--:|--:|--:|--:|")
    for name, pair in jobs.items():
        (quick, small), (slow, large) = (cost(job, rounds) for job in pair)
        print(
            f"| {name} | {quick * 1000:.0f} to {slow * 1000:.0f} ms | {slow / quick:.1f} "
            f"| {small / 1e6:.1f} to {large / 1e6:.1f} MB | {large / small:.1f} |"
        )


# One side of a duel: it reads a position a line, and prints its move. Its bot's clock counts CPU
# time, so that other work on the machine takes nothing from either side.
DUELLIST = """
import time
time.monotonic = time.process_time
import json, random, sys, boardkit
from boardkit.bots import make_bot
registry, games = boardkit.Registry(), {}
for line in sys.stdin:
    name, players, seed, moves, bot = json.loads(line)
    if name not in games:
        games[name] = boardkit.load(name, players, registry=registry)
    match = games[name].new_match(seed)
    for move in moves:
        match.play(match.turn, move)
    generator = random.Random(f"{seed} {len(moves)}")
    print(make_bot(bot, registry).choose(match.view(match.turn), generator), flush=True)
"""


def duel(python: str, name: str, games: int, seconds: float) -> None:
    """Our `mcts` against another version's, with the same time. Each seed is played both ways.

    With more than two seats, the versions take them alternately.
    """
    game = boardkit.load(name, max(2, boardkit.load(name).players))
    bot = f"mcts:seconds={seconds}"
    results = []
    with (
        subprocess.Popen([sys.executable, "-c", DUELLIST], stdin=PIPE, stdout=PIPE) as ours,
        subprocess.Popen([python, "-I", "-c", DUELLIST], stdin=PIPE, stdout=PIPE) as theirs,
    ):
        for number in range(games):
            seed, our_seat = divmod(number, 2)
            match, moves = game.new_match(seed), list[str]()
            while not match.is_over:
                side = ours if (match.turn or 0) % 2 == our_seat else theirs
                assert side.stdin
                assert side.stdout
                asked = [name, game.players, seed, moves, bot]
                side.stdin.write(json.dumps(asked).encode() + b"\n")
                side.stdin.flush()
                if not (move := side.stdout.readline().decode().strip()):
                    sys.exit(f"A version failed to play {name}. Both must have it installed.")
                match.play(match.turn, move)
                moves.append(move)
            winners = game.winners(match.state)
            results.append(fmean([seat % 2 == our_seat for seat in winners] or [0.5]))
    share, margin = fmean(results), 1.96 * stdev(results) / games**0.5
    counts = ", ".join(str(results.count(result)) for result in (1, 0.5, 0))
    verdict = "50%" if share + margin >= 0.5 else "50%: MISSED"
    print(f"| {name} | {seconds} | {counts} | {share:.0%} ± {margin:.0%} | {verdict} |")


def start_cost(python: str, arguments: list[str]) -> float:
    """The CPU time of a new interpreter, which reads nothing."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [os.path.abspath(shutil.which(python) or python), "-I", *arguments]
    with TemporaryDirectory() as folder:  # `play` saves its game as it leaves
        subprocess.run(command, stdin=DEVNULL, stdout=DEVNULL, cwd=folder, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def starts_beside(python: str, rounds: int) -> None:
    jobs = {
        "`import boardkit`": ["-c", "import boardkit"],
        "Import, and load zoo": ["-c", "import boardkit; boardkit.load('zoo')"],
        "`boardkit --help`": ["-m", "boardkit", "--help"],
        "`boardkit play zoo`, left at the first prompt": ["-m", "boardkit", "play", "zoo"],
    }
    print("| Start | This version | The other | Ratio | Target |")
    print("|---|--:|--:|--:|--:|")
    for name, arguments in jobs.items():
        costs = [
            [start_cost(p, arguments) for p in (sys.executable, python)] for _ in range(rounds)
        ]
        ours, theirs = map(min, zip(*costs, strict=True))
        verdict = "1.1" if ours <= 1.1 * theirs else "1.1: MISSED"
        times = f"{ours * 1000:.0f} ms | {theirs * 1000:.0f} ms"
        print(f"| {name} | {times} | {ours / theirs:.2f} | {verdict} |")


REGISTRY = boardkit.Registry()
ENDLESS = boardkit.load("pig", options={"target": 10**9}, registry=REGISTRY)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure boardkit beside its peers.")
    parser.add_argument("--seconds", type=float, default=1.0, help="CPU time for each measure")
    parser.add_argument("--rounds", type=int, default=3, help="the best round counts")
    parser.add_argument(
        "--beside",
        metavar="PYTHON",
        help="instead, measure against the version of boardkit that this Python has installed",
    )
    parser.add_argument("--duel", default="connect-four", help="the games to duel at, with commas")
    parser.add_argument("--games", type=int, default=100, help="how many of each")
    parser.add_argument("--think", type=float, default=0.03, help="seconds for a turn of a duel")
    arguments = parser.parse_args()
    if arguments.beside:
        if not shutil.which(arguments.beside) or arguments.games < 2:
            parser.error("give --beside the path of a Python, and play 2 or more --games")
        print("| `mcts` against the other | Seconds a turn | Won, drawn, lost | Share | Target |")
        print("|---|--:|--:|--:|--:|")
        for name in arguments.duel.split(","):
            duel(arguments.beside, name, arguments.games, arguments.think)
        print()
        starts_beside(arguments.beside, 2 * arguments.rounds)
        return
    peers = ", ".join(f"{name} {version(name)}" for name in ("open-spiel", "pettingzoo"))
    print(f"Python {platform.python_version()} on {platform.machine()}, {peers}\n")
    against_peers(arguments.seconds, arguments.rounds)
    print()
    growth(arguments.rounds)


if __name__ == "__main__":
    main()
