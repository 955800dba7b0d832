"""Measures the learner, and whether `boardkit prices` finds cards that were made too good.

pip install . ./examples/classics
python benchmarks/learner.py  # about half an hour
"""

import argparse
import os
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import boardkit
from boardkit.bots import Bot, train
from boardkit.simulation import prices, simulate

PLANTS: dict[str, dict[str, dict[str, int]]] = {
    "nothing": {},
    "Forge draws five, and gives an action": {"Forge": {"cards": 5, "actions": 1}},
    "Crown costs 3": {"Crown": {"cost": 3}},
    "Hamlet draws three": {"Hamlet": {"cards": 3}},
    "Bazaar draws two, and gives three coins": {"Bazaar": {"cards": 2, "coins": 3}},
    "Shire costs 5": {"Shire": {"cost": 5}},
}


class Money(Bot):
    """Buys the first that it can of Shire, Crown and Shilling."""

    name = "money"

    def choose(self, view: boardkit.View, random: Random) -> boardkit.Move:
        wishes = map(boardkit.Move, ["shop", "buy Shire", "buy Crown", "buy Shilling", "done"])
        return next((move for move in wishes if move in view.legal_moves), view.legal_moves[0])


def duels(name: str, games: int, seed: int, rivals: dict[str, tuple[Bot | str, float]]) -> None:
    game, start = boardkit.load(name, 2), time.process_time()
    weights = train(game, games, seed=seed)
    spent = time.process_time() - start
    with TemporaryDirectory() as folder:
        weights.save(file := Path(folder, "weights.json"))
        for called, (rival, target) in rivals.items():
            seats = [f"learner:weights={file}", rival]
            result = simulate(game, seats, 200, seed=1_000_000, rotate=True)
            wins, low, high = result.bots[0].win_rate
            verdict = f"{target:.0%}" + ": MISSED" * (wins < target)
            trained = f"| {name} | {seed} | {games:,} | {spent:.0f} s"
            print(f"{trained} | {called} | {wins:.0%} ({low:.0%} to {high:.0%}) | {verdict} |")


def find(plant: str, seed: int) -> None:
    def planted(cards: dict[str, Any]) -> dict[str, Any]:
        return {name: {**row, **PLANTS[plant].get(name, {})} for name, row in cards.items()}

    variant = boardkit.Variant("planted", game="shires")
    variant.set_component("cards", planted)
    start = sum(os.times()[:4])
    result = prices(boardkit.load("shires", variants=[variant]), seed=seed)
    spent = sum(os.times()[:4]) - start
    verdict = "right" if set(result.cheap) == set(PLANTS[plant]) else "WRONG"
    print(f"| {plant} | {seed} | {', '.join(result.cheap) or 'none'} | {spent:.0f} s | {verdict} |")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the learner and the test of prices.")
    parser.add_argument("--only", choices=["shires", "others", "prices"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13])
    arguments = parser.parse_args()
    if arguments.only != "prices":
        print("| Game | Seed | Trained on | CPU | Against | Wins (95% interval) | Target |")
        print("|---|--:|--:|--:|---|---|---|")
    for seed in arguments.seeds if arguments.only in (None, "shires") else ():
        duels("shires", 3000, seed, {"*money*": (Money(), 0.9)})
    for name in ("zoo", "yacht") if arguments.only in (None, "others") else ():
        rivals: Any = {"`random`": ("random", 0.95), "`greedy`": ("greedy", 0.45)}
        duels(name, 3000, arguments.seeds[0], rivals)
    if arguments.only in (None, "prices"):
        print("\n| Planted | Seed | Called too cheap | CPU | |\n|---|--:|---|--:|---|")
        for seed in arguments.seeds:
            for plant in PLANTS:
                find(plant, seed)


if __name__ == "__main__":
    main()
