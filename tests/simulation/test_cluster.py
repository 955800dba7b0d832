"""A real Dask scheduler and workers, each in its own process, on loopback."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time

import distributed
import pytest

import boardkit
from boardkit import SetupError
from boardkit.bots import Bot
from boardkit.simulation import SimulationError, compare, simulate, sweep

pytestmark = pytest.mark.slow

NODE = """
import asyncio, sys
import distributed

distributed.utils._get_ip = lambda *args, **more: "127.0.0.1"  # or it may look for a route out
local = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")

async def serve(scheduler=None):
    if scheduler:
        node = distributed.Worker(scheduler, nthreads=1, **local)
    else:
        sys.modules["boardkit"] = None  # a scheduler must not need it
        node = distributed.Scheduler(**local)
    async with node:
        print(node.address, flush=True)
        await node.finished()

asyncio.run(serve(*sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def no_route_out(monkeypatch):
    monkeypatch.setattr("distributed.utils._get_ip", lambda *args, **more: "127.0.0.1")


@contextlib.contextmanager
def node(folder, *scheduler):
    with subprocess.Popen(
        [sys.executable, "-c", NODE, *scheduler],
        cwd=folder,
        env={**os.environ, "DASK_TEMPORARY_DIRECTORY": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address.startswith("tcp://127.0.0.1:")
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    with node(folder) as scheduler, node(folder, scheduler.address):
        yield scheduler.address


def test_a_sweep_equals_the_local_one(cluster, load):
    asked = {"vary": {"target": [5, 10, 40]}, "target": "moves=10", "games": 80, "seed": 1}
    there = sweep(load("pig"), **asked, scheduler=cluster)
    assert there.to_dict() == sweep(load("pig"), **asked).to_dict()


def test_results_equal_the_local_runs(cluster, load, house_rules):
    games = load("pig", variants=house_rules[:1]), load("pig", variants=house_rules)
    for file in house_rules:
        file.unlink()
    there = compare(*games, games=100, seed=1, scheduler=cluster)
    assert there.to_dict() == compare(*games, games=100, seed=1).to_dict()


def test_the_command(cluster, cli):
    command = "simulate zoo --variant expert --games 6 --seed 2 --json"
    code, out, _ = cli(command, "--scheduler", cluster)
    assert (code, json.loads(out)) == (0, json.loads(cli(command)[1]))


def test_a_worker_killed_midway_changes_nothing(cluster, load, tmp_path):
    with node(tmp_path, cluster) as doomed:
        pid = doomed.pid

        class Fatal(Bot):
            name = "fatal"

            def choose(self, view, random):
                if os.getpid() == pid and view.revision > 2:
                    os.kill(pid, 9)
                return random.choice(view.legal_moves)

        arguments = load("connect-four"), [Fatal(), "random"], 200
        there = simulate(*arguments, seed=1, scheduler=cluster)
        assert doomed.wait(10) != 0
    assert there.to_dict() == simulate(*arguments, seed=1).to_dict()


def test_a_rule_that_raises_there_is_reported_here(cluster, load):
    variant = boardkit.Variant("broken", game="pig")
    variant.replace("stop")(lambda s, seat: 1 / 0)
    with distributed.Client(cluster, set_as_default=False) as client:
        with pytest.raises(SimulationError, match="ZeroDivisionError") as caught:
            simulate(load("pig", variants=[variant]), scheduler=client)
        assert client.status == "running"  # it is the caller's to close
    assert boardkit.Match.from_json(caught.value.record, variants=[variant]).turn is not None


def test_a_module_that_the_workers_lack_is_named(cluster, load, house_rules, monkeypatch):
    monkeypatch.syspath_prepend(house_rules[1].parent)
    game = load("pig", variants=[__import__("bonus").variant])
    with pytest.raises(SimulationError, match=r"No module named 'bonus'.*file's path"):
        simulate(game, scheduler=cluster)
    del sys.modules["bonus"]


def test_a_scheduler_with_no_workers_or_that_dies(load, tmp_path, monkeypatch):
    game = load("tic-tac-toe")
    monkeypatch.setattr("boardkit.simulation._cluster._NO_WORKER_SECONDS", 0.5)
    with node(tmp_path) as scheduler:
        with pytest.raises(SimulationError, match="no workers"):
            simulate(game, scheduler=scheduler.address)
        with (
            node(tmp_path, scheduler.address),
            pytest.raises(SimulationError, match="cluster was lost") as caught,
        ):
            simulate(
                game, games=10**6, scheduler=scheduler.address, progress=lambda n: scheduler.kill()
            )
    assert caught.value.partial.games > 0


def test_an_unreachable_scheduler(load, tmp_path, monkeypatch):
    monkeypatch.setattr("boardkit.simulation._cluster._CONNECT_SECONDS", 0.3)
    rows = tmp_path / "old.csv"
    rows.write_text("game,seed,cut_off,kept")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(SetupError, match=f"Can't reach a Dask scheduler at '{address}'"):
            simulate(load("pig"), scheduler=address, csv=rows)
    assert rows.read_text() == "game,seed,cut_off,kept"


def test_a_malformed_address_gets_one_line():
    command = "-m boardkit simulate pig --scheduler http://127.0.0.1:0"
    run = subprocess.run([sys.executable, *command.split()], capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "tcp://host:8786" in run.stderr


EDITED = {
    "mine.py": """
import pathlib, attrs, boardkit, helper

@attrs.define
class Mine(boardkit.State):
    moves: int = 0

game = boardkit.GameDefinition("mine", Mine, players=2)
BONUS = {"seat": 0}

@game.component(int(pathlib.Path(__file__).with_name("prize.txt").read_text()))
def prize(data, game):
    return data.number(0)

@game.action()
def go(s, seat):
    s.moves += 1

@game.end
def done(s):
    return s.moves > 0

@game.scoring
def points(s, seat):
    return s.game.components.prize * (seat == BONUS["seat"]) + helper.extra()
""",
    "helper.py": "def extra():\n    return 0\n",
    "prize.txt": "10",
}


@pytest.mark.parametrize(
    ("file", "message"),
    [("mine.py", "the module mine"), ("helper.py", "the module helper"), ("prize.txt", "for mine")],
)
def test_workers_refuse_a_game_that_was_edited_since_they_imported_it(
    cluster, load, tmp_path, monkeypatch, file, message
):
    def forget(folder=None):
        sys.dont_write_bytecode = True
        sys.modules.pop("mine", None), sys.modules.pop("helper", None)
        sys.path[:0] = [folder] * bool(folder)

    def score(scheduler):
        forget()
        game = load(__import__("mine").game)
        return simulate(game, games=2, scheduler=scheduler).seats[0].mean_score.value

    for name, text in EDITED.items():
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    with distributed.Client(cluster, set_as_default=False) as client:
        client.run(forget, str(tmp_path))
        assert score(client) == 10
        (tmp_path / file).write_text(
            EDITED[file].replace("0}", "1}").replace("n 0", "n 1").replace("10", "7")
        )
        with pytest.raises(SimulationError, match=f"{message}.*restart"):
            score(client)
        client.run(forget)  # as a restart would
        assert score(client) == score(None) != 10
    forget()


def test_an_adaptive_cluster_grows(load):
    class Slow(Bot):
        name = "slow"

        def choose(self, view, random):
            time.sleep(0.05)
            return view.legal_moves[0]

    class Grown(Exception):
        pass

    def watch(finished):
        if len(local.workers) > 1:
            raise Grown

    settings = {
        "processes": False,
        "protocol": "tcp",
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with (
        distributed.LocalCluster(n_workers=0, threads_per_worker=1, **settings) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        local.adapt(minimum=0, maximum=2, interval="200ms")
        with pytest.raises(Grown):
            simulate(load("nim"), [Slow(), Slow()], 200, scheduler=client, progress=watch)
