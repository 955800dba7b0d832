"""How `boardkit simulate` scales: two processes against one, and memory against games.

    python benchmarks/simulation.py [speed] [memory] [overhead]

Run it on an idle machine with two cores or more. It needs examples/classics installed, and Unix
for the memory figures. It exits 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import boardkit
from boardkit.bots import make_bot, play_with_bots
from boardkit.simulation import simulate

ROUNDS = 3
SPEED_UP = 1.7
GROWTH = 1.05


def command(arguments: str, *more: str) -> list[str]:
    return [sys.executable, "-m", "boardkit", "simulate", *arguments.split(), *more, "--json"]


def speed() -> bool:
    """The whole command by the clock, start-up included: the best of some interleaved rounds."""
    print("| Run | 1 process | 2 processes | Speed-up |\n|---|---|---|---|")
    met = True
    for arguments in ("zoo --games 1500", "tic-tac-toe --games 60000"):
        seconds: dict[int, list[float]] = {1: [], 2: []}
        outputs = set()
        for _ in range(ROUNDS):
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


def memory() -> bool:
    print("| Processes | 10,000 games | 100,000 games | Ratio |\n|---|---|---|---|")
    met = True
    with tempfile.TemporaryDirectory() as folder:
        rows = "--csv", str(Path(folder, "games.csv"))
        for jobs in (1, 2):
            few, many = (
                peak_megabytes(command(f"tic-tac-toe --seed 1 --games {n} --jobs {jobs}", *rows))
                for n in (10_000, 100_000)
            )
            print(f"| {jobs} | {few:.1f} MB | {many:.1f} MB | {many / few:.2f} |", flush=True)
            met &= many / few <= GROWTH
    return met


def overhead() -> bool:
    """What the counting costs, in CPU time, against the same bots playing with none."""
    print("| Game | Games a second | Time spent counting |\n|---|---|---|")
    registry = boardkit.Registry()
    for name, players, games in (
        ("tic-tac-toe", 2, 3000),
        ("connect-four", 2, 1500),
        ("zoo", 2, 100),
        ("zoo", 4, 50),
        ("farm", 4, 50),
    ):
        game = boardkit.load(name, players, registry=registry)
        bots = [make_bot("random", registry)] * players
        first = simulate(game, bots, 1, seed=1).replay(0).seed  # the others count up from it
        counted, bare = [], []
        for _ in range(ROUNDS):
            start = time.process_time()
            simulate(game, bots, games, seed=1)
            middle = time.process_time()
            for index in range(games):
                play_with_bots(game.new_match(first + index), bots)
            counted.append(middle - start)
            bare.append(time.process_time() - middle)
        rate, share = games / min(counted), 1 - min(bare) / min(counted)
        print(f"| {name}, {players} players | {rate:,.0f} | {share:.0%} |", flush=True)
    return True


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, overhead)}
    if not parts.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    missed = []
    for name in sys.argv[1:] or parts:
        if not parts[name]():
            missed.append(name)
        print()
    sys.exit(f"Targets missed: {', '.join(missed)}" if missed else 0)
