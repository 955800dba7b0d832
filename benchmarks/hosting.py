"""What a stateless request costs, early and late in a game of zoo, beside replaying the record.

A request restores a stored match, makes the mover's view as JSON, plays a move, lets any bot
answer, and stores the match again. Run it with `python benchmarks/hosting.py`.
"""

import argparse
import gc
import json
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

import boardkit
from boardkit.bots import decide, make_bot
from boardkit.hosting import Host, Restorer, Seat

PLAYERS = 4
EARLY, LATE = 5, 130
BOT = "greedy"

REGISTRY = boardkit.Registry()


class Position(NamedTuple):
    earlier: str  # the host as it was stored a move before
    stored: str
    record: str
    seat: int
    move: str


def positions(seed: int, has_bot: bool) -> dict[int, Position] | None:
    """Two positions of one random game. With a bot, it has one move to make after the person's."""
    match = boardkit.load("zoo", PLAYERS, registry=REGISTRY).new_match(seed)
    random, earlier, found = Random(seed), match.copy(), {}
    for number in range(LATE + 10):
        if (seat := match.turn) is None:
            return None
        before, move = match.copy(), random.choice(match.legal_moves(seat))
        match.play(seat, move)
        wanted = LATE if EARLY in found else EARLY
        if number >= wanted and match.turn not in (seat, None):
            seats = [Seat(bot=BOT if has_bot and n == match.turn else None) for n in range(PLAYERS)]
            texts = [Host(m, seats, now=0, registry=REGISTRY).to_json() for m in (earlier, before)]
            found[wanted] = Position(texts[0], texts[1], before.to_json(), seat, move)
            if wanted == LATE:
                return found
        earlier = before
    return None


def host_request(restorer: Restorer, at: Position) -> None:
    host = restorer.restore(at.stored)
    json.dumps(host.match.view(at.seat).to_dict())
    host.play(at.seat, at.move, now=1)
    host.wake(1, max_moves=1)
    host.to_json()


def record_request(at: Position, has_bot: bool) -> None:
    match = boardkit.Match.from_json(at.record, registry=REGISTRY)
    json.dumps(match.view(at.seat).to_dict())
    match.play(at.seat, at.move)
    if has_bot and (decision := decide(make_bot(BOT, REGISTRY), match.view(match.turn), Random(0))):
        match.play(decision.seat, decision.move)
    match.to_json()


def cpu_ms(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def cold_ms(at: Position) -> float:
    """The first request of a new process, once Python has started and boardkit is imported."""
    command = [sys.executable, __file__, "--first-request"]
    done = subprocess.run(command, input=json.dumps(at), capture_output=True, text=True, check=True)
    return float(done.stdout)


def measure(games: list[dict[int, Position]], has_bot: bool) -> dict[str, list[float]]:
    """For each way, the median over the games at each of the two moves."""
    warm, forgetful = Restorer(REGISTRY), Restorer(REGISTRY, steps_kept=0)
    for restorer in (warm, forgetful):
        host_request(restorer, games[0][EARLY])

    def seen_before(at: Position) -> float:
        warm.restore(at.earlier)
        return cpu_ms(partial(host_request, warm, at))

    ways: dict[str, tuple[Callable[[Position], float], int]] = {
        "Restorer, which saw the last request": (seen_before, len(games)),
        "Restorer, which knows only the game": (
            lambda at: cpu_ms(partial(host_request, forgetful, at)),
            len(games),
        ),
        "Restorer, in a new process": (cold_ms, 3),
        "Replaying the record": (lambda at: cpu_ms(partial(record_request, at, has_bot)), 9),
    }
    medians = {}
    for name, (cost, count) in ways.items():
        pairs = [(cost(game[EARLY]), cost(game[LATE])) for game in games[:count]]
        medians[name] = [statistics.median(column) for column in zip(*pairs, strict=True)]
    return medians


def bytes_per_step(games: list[dict[int, Position]]) -> float:
    restorer = Restorer(REGISTRY)
    restorer.restore(games[0][LATE].stored)
    tracemalloc.start()
    steps = sum(restorer.restore(game[LATE].stored).match.revision for game in games[1:])
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=31)
    parser.add_argument("--first-request", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.first_request:
        at = Position(*json.load(sys.stdin))
        print(cpu_ms(lambda: host_request(Restorer(REGISTRY), at)))
        return
    print(f"| Request | Bot | Move {EARLY}, ms | Move {LATE}, ms | Ratio |\n|---|---|--:|--:|--:|")
    for has_bot in (False, True):
        games: list[dict[int, Position]] = []
        for seed in range(100 * arguments.games):
            if len(games) < max(2, arguments.games) and (found := positions(seed, has_bot)):
                games.append(found)
        for name, (early, late) in measure(games, has_bot).items():
            bot = BOT if has_bot else "none"
            print(f"| {name} | {bot} | {early:.2f} | {late:.2f} | {late / early:.2f} |")
    size = statistics.median(len(game[LATE].stored) for game in games)
    print(f"\nStored at move {LATE}: {size:,.0f} bytes.")
    print(f"Remembered: {bytes_per_step(games):,.0f} bytes for each step.")


if __name__ == "__main__":
    main()
