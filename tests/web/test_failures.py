"""A game whose own code goes wrong harms only its own table."""

import asyncio
import copy
import json
import os
import shutil
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs
import pytest

import boardkit
from boardkit.scene import Note
from boardkit.web._refusal import Refusal
from boardkit.web._service.host import WebHost
from boardkit.web._storage import Store

pytestmark = pytest.mark.slow

SECRET = "the hidden card is a king"


@attrs.define
class Count(boardkit.State):
    total: int = 0


def counting(in_effect=lambda: None, in_scene=lambda: None):
    game = boardkit.GameDefinition("count", Count, players=2)

    @game.action()
    def add_one(s, seat):
        in_effect()
        s.total += 1

    @game.scene
    def table(s, seat):
        if s.total:
            in_scene()
        return [Note("total", str(s.total))]

    return boardkit.Registry(game)


def loop():
    while True:
        try:
            sum(range(1000))
        except Exception:  # a rule may well do this
            continue


def throw(error):
    def fail():
        raise copy.copy(error)  # without the traceback of an earlier test

    return fail


FAULTS = {
    "error": throw(ValueError(SECRET)),
    "setup-error": throw(boardkit.SetupError(SECRET)),
    "exit": lambda: sys.exit(SECRET),
    "interrupt": throw(KeyboardInterrupt(SECRET)),
}


def is_logged(caplog, table, rule):
    return any(table.id in line and f"rule {rule} " in line for line in caplog.messages)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_move_whose_rule_fails_is_refused_and_only_the_log_says_why(serve, caplog, fault):
    server = serve(counting(in_effect=FAULTS[fault]))
    table = server.table("count")
    answer = table.send(0, "add-one")
    assert (answer.status_code, answer.json()["rule"]) == (500, "game-failed")
    assert ("king" in answer.text, "king" in caplog.text) == (False, True)
    assert is_logged(caplog, table, "add-one")
    assert (table.view()["revision"], table.update()["failed"]) == (0, None)


@pytest.mark.parametrize("fault", [*FAULTS.values(), throw(boardkit.IllegalMove("x", SECRET))])
def test_a_scene_that_fails_gives_away_no_secret(serve, caplog, fault):
    table = serve(counting(in_scene=fault)).table("count")
    with table.socket(1) as hear:
        hear()
        table.send(0, "add-one").raise_for_status()
        errors = [hear(), table.request("/view").json()]
    assert [error["rule"] for error in errors] == ["game-failed"] * 2
    assert "king" not in str(errors)
    assert is_logged(caplog, table, "scene")


def test_other_tables_go_on_while_a_rule_is_stuck(serve):
    entered, released = threading.Event(), threading.Event()
    server = serve(counting(lambda: entered.set() or released.wait(90)), rule_seconds=1000)
    stuck = server.table("count")
    with ThreadPoolExecutor(1) as pool:
        move = pool.submit(stuck.send, 0, "add-one")
        assert entered.wait(90)
        server.table().play("place a1", "place b2")
        assert not move.done()
        released.set()
        assert move.result().is_success  # slow is not wrong


def test_an_endless_rule_is_stopped_and_fails_its_table(serve, caplog, until):
    threads = []
    registry = counting(lambda: threads.append(threading.current_thread()) or loop())
    table = (server := serve(registry, rule_seconds=0.5)).table("count")
    with table.socket(1) as hear:
        assert table.send(0, "add-one").json()["rule"] == "game-failed"
        assert "stopped" in hear.first(lambda update: update["failed"])["failed"]
    assert is_logged(caplog, table, "add-one")
    until(lambda: not threads[0].is_alive())
    server.stop()
    table.server = serve(registry)
    assert (bool(table.update(0)["failed"]), table.update(0)["choices"]) == (True, [])
    assert table.send(0, "add-one").json()["rule"] == "game-failed"
    assert table.request("/record").status_code == 403
    assert table.post("/rematch", 0).is_success
    assert len(threads) == 1


@pytest.mark.parametrize("where", ["in_effect", "in_scene"])
def test_a_stored_table_that_now_never_opens_is_tried_once(serve, caplog, where):
    table = serve(counting()).table("count")
    table.play("add-one")
    table.server.stop()
    tries = []
    table.server = serve(counting(**{where: lambda: tries.append(1) or loop()}), rule_seconds=0.5)
    assert [table.request("/view").json()["rule"] for _ in range(3)] == ["game-failed"] * 3
    assert is_logged(caplog, table, "add-one" if where == "in_effect" else "scene")
    assert tries == [1]


@pytest.mark.parametrize("error", [ValueError(SECRET), boardkit.IllegalMove("x", SECRET)])
def test_a_rule_that_fails_on_a_bots_move_stops_the_table_and_frees_its_place(
    serve, until, caplog, error
):
    server = serve(counting(throw(error)), bot_tables=1, bot_pause=0.01)
    table = server.table("count", ["random", "random"])
    with table.socket() as hear:
        assert "king" not in str(hear.first(lambda update: update["failed"]))
    assert is_logged(caplog, table, "add-one")
    asked = {"tables": [table.id]}  # the players are told first, and then the database
    until(lambda: server.http.post("api/summaries", json=asked).json()["tables"][0]["failed"])
    assert server.ask_for_table("count", ["random", "random"]).status_code == 201


def test_a_broken_game_does_not_empty_the_lobby(serve):
    games = serve(counting(FAULTS["exit"]), bots=[]).http.get("api/games").json()["games"]
    assert [game["name"] for game in games if not game["preview"]] == ["count"]


ENDLESS = """
import os, pathlib, attrs, boardkit
from boardkit import GameDefinition

@attrs.define
class Nothing(boardkit.State):
    pass

game = GameDefinition("endless", Nothing, players=2)

@game.action()
def spin(s, seat):
    pathlib.Path(FOLDER, f"{os.getpid()}.pid").touch()
    while True:
        pass

@game.action()
def wait(s, seat):
    pass
"""

posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals")


@pytest.fixture
def endless(command, tmp_path):
    (tmp_path / "endless.py").write_text(ENDLESS.replace("FOLDER", repr(str(tmp_path))))
    return command(flags=["--game", tmp_path / "endless.py"], rule_seconds=1000)


@posix
def test_sigterm_stops_a_server_in_which_a_rule_loops(endless, tmp_path, until, capfd):
    table = endless.table("endless")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(table.send, 0, "spin")
        until(lambda: list(tmp_path.glob("*.pid")))
        endless.process.terminate()
        assert endless.process.wait(90) == -signal.SIGTERM
    assert "Traceback" not in capfd.readouterr().err


@posix
def test_a_looping_bot_dies_with_a_killed_server(endless, tmp_path, until):
    psutil = pytest.importorskip("psutil")
    endless.table("endless", ["greedy", None])
    (file,) = until(lambda: list(tmp_path.glob("*.pid")))
    thinker = psutil.Process(int(file.stem))
    assert thinker.ppid() == endless.process.pid
    endless.stop()

    def has_ended():
        try:
            return thinker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(has_ended)


def tossing(sides):
    @attrs.define
    class Tosses(boardkit.State):
        pass

    game = boardkit.GameDefinition("toss", Tosses, players=1)

    @game.action()
    def throw(s, seat):
        s.phase = "toss"

    @game.chance(boardkit.OneOf("side", ["heads", "tails"]), choices=lambda s: sides)
    def toss(s, side):
        s.phase = "play"

    return boardkit.Registry(game, installed=False)


def test_a_plugin_that_now_draws_otherwise_cannot_rewrite_a_game(serve):
    table = serve(tossing(["heads", "tails"])).table("toss", [None])
    table.play(*["throw"] * 30)  # both sides come up, but for once in 500 million
    before = table.update()["events"]
    table.server.stop()
    table.server = serve(tossing(["heads"]))
    assert table.request("/view").json()["rule"] == "cannot-open"
    table.server.stop()
    table.server = serve(tossing(["heads", "tails"]))
    assert table.update()["events"] == before


def test_a_released_table_gets_its_draws_stored_when_it_is_first_opened(serve, database, coins):
    frozen = Path(__file__).with_name("frozen")
    shutil.copy(frozen / "version-1-undone-ring.db", database)
    tables = json.loads((frozen / "version-1-undone-ring.json").read_text("utf-8"))
    (stored,) = [each for each in tables if "toss" in str(each["last_events"])]
    table = serve(boardkit.Registry(coins)).find(stored["id"], stored["tokens"])
    before = table.update()["events"]
    table.server.stop()

    other = boardkit.GameDefinition("coins", Count, players=1)

    @other.action()
    def throw(s, seat):
        s.phase = "toss"

    @other.chance(boardkit.OneOf("side", ["heads", "tails"]), choices=lambda s: ["tails"])
    def toss(s, side):
        s.phase = "play"

    table.server = serve(boardkit.Registry(other))
    assert table.request("/view").json()["rule"] == "cannot-open"
    table.server.stop()
    table.server = serve(boardkit.Registry(coins))
    assert table.update()["events"] == before


def test_requests_in_line_at_one_table_share_one_failure_of_the_database(serve, monkeypatch):
    table, tries, asked = serve().table("farm", [None] * 4), [], []
    change = WebHost.change

    async def locked(store, change):
        tries.append(change)
        while len(asked) < 10:
            await asyncio.sleep(0.01)
        raise Refusal("storage", "It is locked.")

    at = table.view()["revision"]
    monkeypatch.setattr(Store, "commit", locked)
    monkeypatch.setattr(WebHost, "change", lambda *a: asked.append(1) or change(*a))
    with ThreadPoolExecutor(10) as pool:
        answers = pool.map(lambda _: table.send(0, "flip", at).status_code, range(10))
    assert (list(answers), len(tries)) == ([503] * 10, 1)
    monkeypatch.undo()
    assert table.send(0, "flip", at).is_success


def test_a_write_that_lands_but_reports_failure_is_believed(serve, monkeypatch):
    table, commit = serve().table(), Store.commit

    async def lands_and_fails(*arguments):
        await commit(*arguments)
        raise Refusal("storage", "The disk said no, afterwards.")

    monkeypatch.setattr(Store, "commit", lands_and_fails)
    assert table.send(0, "place a1", at=0).status_code == 503
    assert table.send(0, "place a1", at=0).json() == {"revision": 1, "repeated": True}
