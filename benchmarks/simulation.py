"""What `boardkit simulate` costs against playouts, what the same luck gains, and how it scales.

Run it on an idle machine with two cores or more. It needs examples/classics installed, and Unix
for the memory figures. It exits 1 if a target is missed, unless it is a quick run.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import boardkit
from boardkit.simulation import compare, simulate

COST = 2.5
SPEED_UP = 1.7
GROWTH = 1.05

GAMES = [
    ("zoo", 2),
    ("zoo", 4),
    ("farm", 4),
    ("hearts", 4),
    ("goofspiel", 2),
    ("reversi", 2),
    ("pig", 2),
    ("connect-four", 2),
    ("tic-tac-toe", 2),
]


def time_both(name: str, players: int, seconds: float) -> tuple[float, float] | None:
    """The CPU seconds for a playout and for a game of a study: the best of interleaved rounds."""
    registry = boardkit.Registry()
    try:
        game = boardkit.load(name, players, registry=registry)
    except boardkit.SetupError:  # an older version lacks it
        return None
    simulate(game, games=3, seed=0, registry=registry)
    start, games = time.process_time(), 0
    while time.process_time() - start < seconds:
        game.playout(games)
        games += 1
    bare, counted = [], []
    for _ in range(3):
        start = time.process_time()
        for seed in range(games):
            game.playout(seed)
        middle = time.process_time()
        simulate(game, games=games, seed=1, registry=registry)
        bare.append(middle - start)
        counted.append(time.process_time() - middle)
    return min(bare) / games, min(counted) / games


def time_beside(python: str, *arguments: object) -> tuple[float, float] | None:
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    words = [python, __file__, "--time", json.dumps(arguments)]
    return json.loads(subprocess.check_output(words, env=environment))


def cost(settings: argparse.Namespace) -> bool:
    heads = ["Game", "Playouts a second", "Games counted a second", "Time against `playout`"]
    heads += ["The same, beside"] * bool(settings.beside)
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    met = True
    for name, players in GAMES:
        seconds = 0.02 if settings.quick else 0.2
        bare, counted = time_both(name, players, seconds)
        cells = [f"{name}, {players} players", f"{1 / bare:,.0f}", f"{1 / counted:,.0f}"]
        cells.append(f"{counted / bare:.1f}")
        if settings.beside:
            theirs = time_beside(settings.beside, name, players, seconds / 4)
            cells.append(f"{theirs[1] / theirs[0]:.1f}" if theirs else "not there")
        print(f"| {' | '.join(cells)} |", flush=True)
        met &= counted / bare <= COST
    return met


def correlation(bot: str, pairs: int, same_luck: bool) -> float:
    """Of zoo's total score with that under refill=top-up, seed by seed."""
    games = boardkit.load("zoo"), boardkit.load("zoo", options={"refill": "top-up"})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.csv")
        compare(*games, [bot, bot], pairs, seed=1, jobs=0, csv=path, same_luck=same_luck)
        rows = csv.DictReader(path.read_text().splitlines())
        totals = [int(row["score_0"]) + int(row["score_1"]) for row in rows]
    return statistics.correlation(totals[::2], totals[1::2])


def luck(settings: argparse.Namespace) -> bool:
    print("| Bots | Pairs of games | The same seeds | The same luck |\n|---|---|---|---|")
    pairs = 12 if settings.quick else settings.pairs
    for bot in ("greedy", "random"):
        plain, shared = (correlation(bot, pairs, same_luck) for same_luck in (False, True))
        print(f"| `{bot}` | {pairs:,} | {plain:.2f} | {shared:.2f} |", flush=True)
    return True


def command(arguments: str, *more: str) -> list[str]:
    return [sys.executable, "-m", "boardkit", "simulate", *arguments.split(), *more, "--json"]


def speed(settings: argparse.Namespace) -> bool:
    """The whole command by the clock, start-up included: the best of some interleaved rounds."""
    print("| Run | 1 process | 2 processes | Speed-up |\n|---|---|---|---|")
    met = True
    for name, games in ("zoo", 2000), ("connect-four", 60_000):
        arguments = f"{name} --games {games // 20 if settings.quick else games}"
        seconds: dict[int, list[float]] = {1: [], 2: []}
        outputs = set()
        for _ in range(1 if settings.quick else 2):
            for jobs, times in seconds.items():
                start = time.perf_counter()
                outputs.add(subprocess.check_output(command(f"{arguments} --seed 1 --jobs {jobs}")))
                times.append(time.perf_counter() - start)
        if len(outputs) != 1:
            sys.exit(f"The results of {arguments} depend on the number of processes.")
        one, two = min(seconds[1]), min(seconds[2])
        print(f"| `{arguments}` | {one:.1f} s | {two:.1f} s | {one / two:.2f} |", flush=True)
        met &= one / two >= SPEED_UP
    return met


def peak_megabytes(arguments: list[str]) -> float:
    """The peak resident memory of the largest of the command's processes."""
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{arguments} failed.")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def memory(settings: argparse.Namespace) -> bool:
    counts = (500, 5000) if settings.quick else (10_000, 100_000)
    print(f"| Processes | {counts[0]:,} games | {counts[1]:,} games | Ratio |\n|---|---|---|---|")
    met = True
    with tempfile.TemporaryDirectory() as folder:
        rows = "--csv", str(Path(folder, "games.csv"))
        for jobs in (1, 2):
            few, many = (
                peak_megabytes(command(f"tic-tac-toe --seed 1 --games {n} --jobs {jobs}", *rows))
                for n in counts
            )
            print(f"| {jobs} | {few:.1f} MB | {many:.1f} MB | {many / few:.2f} |", flush=True)
            met &= many / few <= GROWTH
    return met


def main() -> None:
    parts = {part.__name__: part for part in (cost, luck, speed, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}. By default, all")
    parser.add_argument("--beside", metavar="PYTHON", help="one with another version of boardkit")
    parser.add_argument("--pairs", type=int, default=200, help="of games, for each correlation")
    parser.add_argument("--quick", action="store_true", help="few games, for rough figures")
    parser.add_argument("--time", help=argparse.SUPPRESS)  # how the other version is asked
    settings = parser.parse_args()
    if settings.time:
        return print(json.dumps(time_both(*json.loads(settings.time))))
    if unknown := set(settings.parts) - parts.keys():
        parser.error(f"there is no part called {unknown.pop()}")
    missed = []
    for name in settings.parts or parts:
        if not parts[name](settings) and not settings.quick:
            missed.append(name)
        print()
    sys.exit(f"Targets missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
