import contextlib
import json
import socket
import subprocess
import sys
import threading
import time
from random import Random

import httpx
import pytest
import uvicorn
from websockets.sync.client import connect

from boardkit.web import Limits, create_app

PATIENCE = 90  # seconds. Only a failing test waits this long.
ROOMY = {
    "requests_per_second": 100_000,
    "tables_per_minute": 100_000,
    "think_seconds": 600,
    "bot_pause": 0.001,
}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Table:
    """A table as its clients reach it."""

    def __init__(self, server, id, tokens):
        self.server, self.id, self.tokens = server, id, tokens

    def request(self, path, seat=None, **body):
        headers = {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}
        method, url = "POST" if body else "GET", f"api/tables/{self.id}{path}"
        return self.server.http.request(method, url, json=body or None, headers=headers)

    def post(self, path, seat, /, **body):
        headers = {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}
        return self.server.http.post(f"api/tables/{self.id}{path}", json=body, headers=headers)

    def update(self, seat=None):
        return self.request("/view", seat).raise_for_status().json()

    def view(self, seat=None):
        return self.update(seat)["view"]

    def send(self, seat, move, at=None):
        at = self.view()["revision"] if at is None else at
        return self.request("/moves", seat, move=move, at=at)

    def play(self, *moves):
        for move in moves:
            view = self.view()
            self.send(view["turn"], move, view["revision"]).raise_for_status()

    def play_on(self, count=10_000, until=lambda view: False):
        random = Random(0)
        for _ in range(count):
            view = self.view()
            if view["is_over"] or until(view):
                return
            move = random.choice(self.view(view["turn"])["legal_moves"])
            self.send(view["turn"], move, view["revision"]).raise_for_status()

    def gather(self):
        """Everyone comes, so that the clock starts."""
        for seat, token in enumerate(self.tokens):
            if token:
                self.update(seat)
        return self

    def link(self, *seats):
        return "/".join([f"{self.server.url}#table", self.id, *(self.tokens[s] for s in seats)])

    @contextlib.contextmanager
    def socket(self, seat=None, **hello):
        """Gives a function that waits for the next message.

        Its `first` waits for one that meets a condition, and its `socket` is the connection.
        """
        url = f"{self.server.url}api/tables/{self.id}/socket".replace("http", "ws", 1)
        with connect(url, proxy=None, open_timeout=PATIENCE) as connection:
            token = {} if seat is None else {"token": self.tokens[seat]}
            connection.send(json.dumps(token | hello))

            def hear():
                return json.loads(connection.recv(PATIENCE))

            def first(condition):
                while not condition(message := hear()):
                    assert message["type"] == "update", message
                return message

            hear.socket, hear.first = connection, first
            yield hear


class Server:
    def __init__(self, url, stop):
        self.url, self.stop = url, stop
        limits = httpx.Limits(keepalive_expiry=1)  # well within the server's own 5 s
        self.http = httpx.Client(
            base_url=url, timeout=PATIENCE, trust_env=False, verify=False, limits=limits
        )

    def ask_for_table(self, game="tic-tac-toe", seats=(None, None), **more):
        seats = [seat if isinstance(seat, dict) else {"bot": seat} for seat in seats]
        body = {"game": game, "seats": seats, "pace": 0, **more}
        return self.http.post(
            "api/tables", content=json.dumps(body), headers={"Content-Type": "application/json"}
        )

    def table(self, *arguments, **more):
        created = self.ask_for_table(*arguments, **more).raise_for_status().json()
        return Table(self, created["id"], created["tokens"])

    def find(self, id, tokens):
        return Table(self, id, tokens)


def run_in_thread(app, prefix="/", **config):
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}{prefix}"
    config = uvicorn.Config(app, log_config=None, ws="websockets-sansio", **config)
    runner = uvicorn.Server(config)
    thread = threading.Thread(target=runner.run, args=([listener],), daemon=True)
    thread.start()

    def stop():
        server.http.close()
        runner.should_exit = True
        thread.join(PATIENCE)
        assert not thread.is_alive()

    server = Server(url, stop)
    return server


@pytest.fixture
def let_pass(monkeypatch):
    """Moves this process's time of day forward."""

    def let_pass(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return let_pass


@pytest.fixture(scope="session")
def until():
    return wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory, registry):
    """One server for the tests that need nothing special of it."""
    database = tmp_path_factory.mktemp("web") / "tables.db"
    server = run_in_thread(create_app(database, registry=registry, limits=Limits(**ROOMY)))
    yield server
    server.stop()


@pytest.fixture
def database(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
def run():
    """Serves any app until the test ends."""
    with contextlib.ExitStack() as stack:

        def run(app, prefix="/", **config):
            server = run_in_thread(app, prefix, **config)
            stack.callback(server.stop)
            return server

        yield run


@pytest.fixture
def serve(run, database, registry):
    """Starts a server of the test's own, on `database`."""

    def serve(registry=registry, bots=None, database=database, **limits):
        return run(
            create_app(database, registry=registry, bots=bots, limits=Limits(**ROOMY | limits))
        )

    return serve


@pytest.fixture
def command(database):
    """Starts `boardkit serve` in a process whose stop() is kill -9."""
    with contextlib.ExitStack() as stack:

        def command(port=0, *, database=database, flags=(), before=None, **limits):
            words = [
                sys.executable,
                "-m",
                "boardkit",
                "serve",
                f"--port={port}",
                f"--db={database}",
                *map(str, flags),
            ]
            words += [f"--limit={name}={value}" for name, value in (ROOMY | limits).items()]
            pipes = {"stdout": subprocess.PIPE, "text": True, "preexec_fn": before}
            process = stack.enter_context(subprocess.Popen(words, **pipes))

            def kill():
                process.kill()
                process.wait()

            stack.callback(kill)
            server = Server(process.stdout.readline().split()[-1], kill)
            stack.callback(server.http.close)
            server.process, server.port = process, httpx.URL(server.url).port
            return server

        yield command
