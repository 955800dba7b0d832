"""The time from a move to its update, at many live tables on loopback.

It starts `boardkit serve` on a temporary database, with only the limits on one client raised.
Each seat has a WebSocket. Each table makes one random legal move a second over HTTP, at its own
random moment in the second, and a finished game is replaced. A move's time runs from the moment
that it was due until every seat has read the update, so a slow server can't hide by slowing
the clients down, and this program's own delays count too.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict

from websockets.asyncio.client import connect


class Table:
    """A table's players. HTTP is written by hand, since a client library costs more CPU than
    the server does, on the same machine."""

    def __init__(self, port, game, players):
        self.port, self.game, self.players = port, game, players
        self.sockets = []

    async def post(self, path, body, token=""):
        data = json.dumps(body)
        self.writer.write(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = int(head.lower().split(b"content-length:")[1].split()[0])
        answer = json.loads(await self.reader.readexactly(length))
        if not head.split()[1].startswith(b"2"):
            raise RuntimeError(f"{path} was refused: {answer}")
        return answer

    async def dial(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def deal(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        body = {"game": self.game, "seats": [{}] * self.players, "pace": 0}
        table = await self.post("/api/tables", body)
        self.path, self.tokens, self.sockets = f"/api/tables/{table['id']}", table["tokens"], []
        for token in self.tokens:
            url = f"ws://127.0.0.1:{self.port}{self.path}/socket"
            self.sockets.append(await connect(url, proxy=None, compression=None))
            await self.sockets[-1].send(json.dumps({"token": token}))
        await self.listen(lambda update: len(update["present"]) == self.players)

    async def listen(self, is_awaited):
        views = []
        for socket in self.sockets:
            while not is_awaited(update := json.loads(await socket.recv())):
                pass
            views.append(update["view"])
        # Only what the next move needs, so that this process's collector stays out of the times.
        self.revision, self.turn = views[0]["revision"], views[0]["turn"]
        self.moves = views[self.turn]["legal_moves"] if self.turn is not None else []

    async def move(self, rng):
        at = self.revision
        body = {"move": rng.choice(self.moves), "at": at}
        await self.post(f"{self.path}/moves", body, self.tokens[self.turn])
        await self.listen(lambda update: update["view"]["revision"] > at)

    async def play(self, start, settings, times, rng):
        offset = rng.random()
        for second in range(settings.warm_up + settings.seconds):
            due = start + offset + second
            await asyncio.sleep(due - time.perf_counter())
            await self.move(rng)
            if second >= settings.warm_up:
                times[f"{self.game}:{self.players}"].append(time.perf_counter() - due)
            if self.turn is None:
                await self.deal()


def cpu_seconds(process):
    with contextlib.suppress(OSError), open(f"/proc/{process.pid}/stat") as stat:
        return sum(map(int, stat.read().split()[13:15])) / os.sysconf("SC_CLK_TCK")
    return math.nan


async def measure(port, server, settings):
    games = [each.split(":") for each in settings.games.split(",")]
    tables, times = [], defaultdict(list)
    for number in range(settings.tables):
        game, players = games[number % len(games)]
        tables.append(table := Table(port, game, int(players)))
        await table.dial()
        await table.deal()
        table.writer.close()  # the server would drop it as idle before the last table is ready
    await asyncio.gather(*(table.dial() for table in tables))
    gc.freeze()
    start, used = time.perf_counter(), cpu_seconds(server)
    rngs = map(random.Random, range(len(tables)))
    await asyncio.gather(*(table.play(start, settings, times, next(rngs)) for table in tables))
    used = cpu_seconds(server) - used
    for table in tables:
        table.writer.close()
    await asyncio.gather(*(socket.close() for table in tables for socket in table.sockets))
    return times, used / (settings.tables * (settings.warm_up + settings.seconds))


def report(times, cpu, settings):
    print(f"{settings.tables} tables, each making a move a second for {settings.seconds} s")
    print(f"{'game:seats':<16}{'moves':>7}{'median':>9}{'90%':>9}{'99%':>9}{'slowest':>9}  (ms)")
    everything = [each for some in times.values() for each in some]
    for name, some in [*sorted(times.items()), ("all", everything)]:
        some.sort()
        marks = [some[math.ceil(share * len(some)) - 1] for share in (0.5, 0.9, 0.99, 1)]
        print(f"{name:<16}{len(some):>7}" + "".join(f"{1000 * mark:>9.1f}" for mark in marks))
    print(f"The server used {1000 * cpu:.2f} ms of CPU a move.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60, help="how long to measure for")
    parser.add_argument("--warm-up", type=int, default=3, help="seconds of play before that")
    parser.add_argument("--games", default="zoo:2,farm:3", help="GAME:SEATS, dealt out in turn")
    settings = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "boardkit", "serve", "--port=0", f"--db={folder}/b.db"]
        for limit in ("requests_per_second", "tables_per_minute", "sockets_per_client"):
            command.append(f"--limit={limit}=100000")
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(server.stdout.readline().strip("/\n").rpartition(":")[2])
                patience = 120 + 2 * (settings.warm_up + settings.seconds)
                measured = asyncio.run(asyncio.wait_for(measure(port, server, settings), patience))
            finally:
                server.kill()
    report(*measured, settings)


if __name__ == "__main__":
    main()
