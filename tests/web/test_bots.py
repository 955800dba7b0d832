import importlib
import os
import sys
import threading

import pytest

import boardkit
from boardkit.bots import Bot
from boardkit.web import create_app

pytestmark = pytest.mark.slow

AWKWARD = """
import ctypes, os, pathlib
from boardkit.bots import Bot

class Hog(Bot):
    name = "hog"

    def choose(self, view, random):
        pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
        ctypes.PyDLL(None).sleep(600)  # PyDLL keeps the GIL

class Clumsy(Bot):
    name = "clumsy"

    def choose(self, view, random):
        print("Thinking aloud must not upset the server.")
        raise ValueError("dropped the pieces")
"""

posix = pytest.mark.skipif(os.name != "posix", reason="the test's bot calls the C library's sleep")


@pytest.fixture
def awkward(tmp_path, monkeypatch):
    (tmp_path / "awkward_bots.py").write_text(AWKWARD)
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("awkward_bots")
    yield boardkit.Registry(module.Hog, module.Clumsy)
    del sys.modules["awkward_bots"]


def test_a_bot_answers_a_person(server, until):
    table = server.table(seats=[None, "greedy"])
    table.play("place b2")
    until(lambda: table.view()["turn"] == 0)
    assert len(table.view(0)["legal_moves"]) == 7


def test_a_bot_rings_out_of_turn(serve, until):
    server = serve(bots=["reflex:reaction=0.01:error=1"])  # it always misreads, so it rings at once
    table = server.table("farm", [None, None, "reflex:reaction=0.01:error=1"])
    table.play("flip")
    until(lambda: table.update()["events"][-1]["move"] == "ring")
    assert table.view()["scores"] == [20, 21, 18]


@posix
def test_thinking_bots_stall_neither_people_nor_other_bots(serve, awkward, tmp_path, until):
    server = serve(awkward, thinkers=1)
    stuck = [server.table(seats=["hog", None]) for _ in range(3)]
    (thinker,) = until(lambda: list(tmp_path.glob("*.pid")))
    table = server.table(seats=[None, "random"])
    table.play("place b2")
    until(lambda: table.view()["turn"] == 0)
    assert [each.view()["revision"] for each in stuck] == [0, 0, 0]
    server.stop()
    with pytest.raises(ProcessLookupError):
        os.kill(int(thinker.stem), 0)


@posix
@pytest.mark.parametrize(
    ("bot", "seconds", "cause"), [("hog", 0.3, "more than 0.3 s"), ("clumsy", 600, "dropped the")]
)
def test_a_table_goes_on_when_its_bot_fails(serve, awkward, until, caplog, bot, seconds, cause):
    table = serve(awkward, think_seconds=seconds).table(seats=[bot, None])
    until(lambda: table.view()["turn"] == 1)
    assert cause in caplog.text


class Last(Bot):
    """Lives in a module that no other process can import."""

    name = "last"

    def choose(self, view, random):
        return view.legal_moves[-1]


def test_a_bot_that_cannot_be_imported_still_plays(serve, until):
    table = serve(boardkit.Registry(Last)).table(seats=["last", "last"])
    until(lambda: table.view()["is_over"])
    assert [event["move"] for event in table.update()["events"][:2]] == ["place c3", "place b3"]


def test_the_app_says_which_bots_there_are(serve, database, registry):
    server = serve(bots=["mcts:iterations=5"])
    assert server.ask_for_table(seats=[None, "mcts:iterations=5"]).status_code == 201
    assert server.ask_for_table(seats=[None, "mcts"]).status_code == 422
    with pytest.raises(boardkit.SetupError, match="Did you mean greedy"):
        create_app(database, registry=registry, bots=["gredy"])


class Quitter(Bot):
    name = "quitter"

    def __init__(self):
        self.lock = threading.Lock()  # it can't be pickled, so the bot has to think in a thread

    def choose(self, view, random):
        sys.exit("I give up")


def test_a_bot_that_exits_in_a_thread_does_not_end_the_server(serve, until, caplog):
    table = serve(boardkit.Registry(Quitter)).table(seats=["quitter", None])
    until(lambda: table.view()["turn"] == 1)
    assert "I give up" in caplog.text


def test_a_table_goes_on_after_its_bot_is_uninstalled(serve, until):
    table = serve(boardkit.Registry(Last)).table(seats=[None, "last"])
    table.server.stop()
    table.server = serve()
    table.play("place a1")
    until(lambda: table.view()["turn"] == 0)
