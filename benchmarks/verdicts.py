"""How many pairs of games it takes to find that top-up changes zoo's mean score."""

from __future__ import annotations

import argparse
import contextlib
import statistics
import time

import boardkit
from boardkit.simulation._pairing import PairedTally
from boardkit.simulation._plan import make_plan
from boardkit.simulation._run import RunLimits, run
from boardkit.simulation._statistics import ALPHA


class Found(Exception):
    pass


def pairs_needed(seed: int, same_luck: bool) -> int:
    games = boardkit.load("zoo"), boardkit.load("zoo", options={"refill": "top-up"})
    plan = make_plan(games, ["greedy", "greedy"], seed, False, 20_000, None, same_luck)
    tally = PairedTally(plan)

    def look() -> None:
        if tally.games % 5 == 0 and any(
            each.name == "mean score" and each.real for each in tally.differences(True, ALPHA)
        ):
            raise Found

    with contextlib.suppress(Found):
        run([plan], lambda _, index, pair: tally.add(index, pair), RunLimits(1000, None), tick=look)
    return tally.games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=7)
    seeds = range(1, parser.parse_args().seeds + 1)
    print("| Luck | Pairs, seed by seed | Median | CPU seconds a pair |\n|---|---|---|---|")
    for name, same_luck in (("the seed's", False), ("`--same-luck`", True)):
        start = time.process_time()
        pairs = [pairs_needed(seed, same_luck) for seed in seeds]
        each = (time.process_time() - start) / sum(pairs)
        listed = ", ".join(map(str, pairs))
        print(f"| {name} | {listed} | {statistics.median(pairs):g} | {each:.2f} |", flush=True)


if __name__ == "__main__":
    main()
