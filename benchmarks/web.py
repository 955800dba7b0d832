"""The time from a move to its update, at many live tables on loopback.

It starts `boardkit serve` on a temporary database, with only the limits on one client raised.
Each seat has a WebSocket. Each table makes one random legal move a second over HTTP, at its own
random moment in the second, and a finished game is replaced. A move's time runs from the moment
that it was due until every seat has read the update, so a slow server can't hide by slowing
the clients down, and this program's own delays count too.

With two processes, a table's sockets are on both, and its moves go to each in turn. The CPU is that
of the server's processes, and its ratio is to the first row's.
"""

import argparse
import asyncio
import contextlib
import gc
import itertools
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from websockets.asyncio.client import connect


@dataclass
class Setup:
    name: str
    version: tuple  # an interpreter, and its environment
    database: str | None = None
    processes: int = 1
    display: bool = False


@dataclass
class Result:
    times: list = field(default_factory=list)
    received: int = 0  # the length of the updates
    cpu: float = 0.0


class Table:
    """A table's players. HTTP is written by hand, since a client library costs more CPU than
    the server does, on the same machine."""

    def __init__(self, ports, game, players, display, rng):
        self.ports, self.game, self.players = ports, game, players
        self.display, self.rng = display, rng
        self.sockets = []

    async def post(self, path, body, token=""):
        data = json.dumps(body)
        self.connections.append(self.connections.pop(0))
        reader, writer = self.connections[0]
        writer.write(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.lower().split(b"content-length:")[1].split()[0])
        answer = json.loads(await reader.readexactly(length))
        if not head.split()[1].startswith(b"2"):
            raise RuntimeError(f"{path} was refused: {answer}")
        return answer

    async def dial(self):
        self.connections = [await asyncio.open_connection("127.0.0.1", n) for n in self.ports]

    def hang_up(self):
        for _, writer in self.connections:
            writer.close()

    async def deal(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        body = {"game": self.game, "seats": [{}] * self.players, "pace": 0}
        table = await self.post("/api/tables", body)
        self.path, self.tokens, self.sockets = f"/api/tables/{table['id']}", table["tokens"], []
        for token, port in zip(self.tokens, itertools.cycle(self.ports)):
            url = f"ws://127.0.0.1:{port}{self.path}/socket"
            self.sockets.append(await connect(url, proxy=None, compression=None))
            hello = {"token": token, "display": True} if self.display else {"token": token}
            await self.sockets[-1].send(json.dumps(hello))
        await self.listen(lambda update: len(update["present"]) == self.players)

    async def listen(self, is_awaited):
        views, self.received = [], 0
        for socket in self.sockets:
            while not is_awaited(update := json.loads(text := await socket.recv())):
                pass
            self.received += len(text)
            views.append(update["view"])
        # Only what the next move needs, so that this process's collector stays out of the times.
        self.revision, self.turn = views[0]["revision"], views[0]["turn"]
        self.moves = views[self.turn]["legal_moves"] if self.turn is not None else []

    async def move(self):
        at = self.revision
        body = {"move": self.rng.choice(self.moves), "at": at}
        await self.post(f"{self.path}/moves", body, self.tokens[self.turn])
        await self.listen(lambda update: update["view"]["revision"] > at)

    async def play(self, start, settings, result):
        offset = self.rng.random()
        for second in range(settings.warm_up + settings.seconds):
            due = start + offset + second
            await asyncio.sleep(due - time.perf_counter())
            await self.move()
            if second >= settings.warm_up:
                result.times.append(time.perf_counter() - due)
                result.received += self.received
            if self.turn is None:
                await self.deal()


def cpu_seconds(processes):
    """All their threads' time, in the kernel too. Only Linux gives it this way."""
    ticks = 0
    for process in processes:
        try:
            stat = Path(f"/proc/{process.pid}/stat").read_text()
        except OSError:
            return math.nan
        ticks += sum(map(int, stat.rpartition(")")[2].split()[11:13]))
    return ticks / os.sysconf("SC_CLK_TCK")


async def measure(servers, display, settings):
    ports = [int(server.stdout.readline().strip("/\n").rpartition(":")[2]) for server in servers]
    games = [each.split(":") for each in settings.games.split(",")]
    tables, result = [], Result()
    for number in range(settings.tables):
        game, players = games[number % len(games)]
        tables.append(table := Table(ports, game, int(players), display, random.Random(number)))
        await table.dial()
        await table.deal()
        table.hang_up()  # the server would drop it as idle before the last table is ready
    await asyncio.gather(*(table.dial() for table in tables))
    gc.freeze()
    start = time.perf_counter()
    playing = asyncio.gather(*(table.play(start, settings, result) for table in tables))
    await asyncio.sleep(settings.warm_up)
    used = cpu_seconds(servers)
    await playing
    result.cpu = cpu_seconds(servers) - used
    for table in tables:
        table.hang_up()
    await asyncio.gather(*(socket.close() for table in tables for socket in table.sockets))
    return result


def run(setup, settings):
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        python, environment = setup.version
        database = setup.database or f"{folder}/tables.db"
        command = [python, "-m", "boardkit", "serve", "--port=0", f"--db={database}"]
        for limit in ("requests_per_second", "tables_per_minute", "sockets_per_client"):
            command.append(f"--limit={limit}=100000")
        servers = []
        for _ in range(setup.processes):
            server = subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, env=environment, cwd=folder
            )
            servers.append(stack.enter_context(server))
            stack.callback(server.terminate)
        patience = 120 + 2 * (settings.warm_up + settings.seconds)
        return asyncio.run(asyncio.wait_for(measure(servers, setup.display, settings), patience))


def other_version(given):
    """The interpreter and environment for one that has it installed, or for its checkout."""
    path = Path(given).absolute()
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    if (path / "src/boardkit").is_dir():
        sources = [path / "src", *path.glob("plugins/*/src"), *path.glob("examples/*/src")]
        return sys.executable, environment | {"PYTHONPATH": os.pathsep.join(map(str, sources))}
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"{given} is neither an interpreter nor a checkout")
    return str(path), environment


def report(name, results, yardstick):
    times = sorted(each for result in results for each in result.times)
    marks = [times[math.ceil(share * len(times)) - 1] for share in (0.5, 0.9, 0.99, 1)]
    cpu = cpu_a_move(results)
    size = sum(result.received for result in results) / len(times)
    print(
        f"{name:<28}{len(times):>7}{''.join(f'{1000 * mark:>9.1f}' for mark in marks)}"
        f"{1000 * cpu:>9.2f}{cpu / (yardstick or math.nan):>7.2f}{size / 1000:>9.1f}"
    )


def cpu_a_move(results):
    return sum(result.cpu for result in results) / sum(len(result.times) for result in results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60, help="how long to measure each for")
    parser.add_argument("--warm-up", type=int, default=3, help="seconds of play before that")
    parser.add_argument("--rounds", type=int, default=1, help="how often to take each in turn")
    parser.add_argument("--games", default="zoo:2,farm:3", help="GAME:SEATS, dealt out in turn")
    parser.add_argument(
        "--beside",
        metavar="PATH",
        type=other_version,
        action="append",
        default=[],
        help="another version of boardkit: a Python that has it installed, or a checkout",
    )
    parser.add_argument("--postgres", metavar="URL", help="a scratch database, for two processes")
    parser.add_argument("--no-display", action="store_true", help="leave out browsers' updates")
    settings = parser.parse_args()

    ours = sys.executable, None
    setups = [
        Setup(f"beside: {'checkout' if 'PYTHONPATH' in other[1] else 'installed'}", other)
        for other in settings.beside
    ]
    setups.append(Setup("SQLite", ours))
    if not settings.no_display:
        setups.append(Setup("SQLite, with display", ours, display=True))
    if settings.postgres:
        setups.append(Setup("PostgreSQL, two processes", ours, settings.postgres, processes=2))
    results = [[] for _ in setups]
    for _ in range(settings.rounds):
        for setup, so_far in zip(setups, results, strict=True):
            so_far.append(run(setup, settings))

    print(f"{settings.tables} tables, each making a move a second. Times are ms a move.")
    print(
        f"{'server':<28}{'moves':>7}{'median':>9}{'90%':>9}{'99%':>9}{'slowest':>9}"
        f"{'CPU':>9}{'ratio':>7}{'kB sent':>9}"
    )
    for setup, some in zip(setups, results, strict=True):
        report(setup.name, some, cpu_a_move(results[0]))


if __name__ == "__main__":
    main()
