import contextlib
import json
import shutil
import sqlite3
import threading
from pathlib import Path

import attrs
import httpx
import pytest

import boardkit
from boardkit.web import create_app

FROZEN = Path(__file__).with_name("frozen")


def sql(database, statement):
    with contextlib.closing(sqlite3.connect(database, timeout=60)) as db, db:
        return db.execute(statement).fetchall()


def test_kill_9_loses_no_acknowledged_move_and_bots_go_on(command, database, until):
    server = command(bot_pause=1000)
    busy, undone = server.table("pig", options={"target": 10**6}), server.table()
    bots = server.table(seats=["random", "random"])
    undone.play("place a1")
    undone.request("/undo", 0, at=1)
    undone.play("place b2")
    before, acknowledged = undone.update(1), []

    def keep_playing():
        with contextlib.suppress(httpx.TransportError):
            while True:
                view = busy.view()
                busy.send(view["turn"], "roll", view["revision"]).raise_for_status()
                acknowledged.append((view["turn"], view["revision"]))

    (player := threading.Thread(target=keep_playing)).start()
    until(lambda: len(acknowledged) > 20)
    server.stop()
    player.join()
    assert sql(database, f"SELECT * FROM moves WHERE table_id = '{bots.id}'") == []

    busy.server = undone.server = command()
    # Nobody has asked for the bots' table.
    until(lambda: sql(database, f"SELECT closed FROM tables WHERE id = '{bots.id}'") == [(1,)])
    for seat, at in acknowledged:
        assert busy.send(seat, "roll", at).json()["repeated"]
    assert undone.update(1) == before
    assert before["view"]["revision"] == 3
    assert undone.send(1, "place a1", at=3).is_success


def test_a_write_that_fails_changes_nothing(serve, database):
    table = serve().table()
    sql(database, "CREATE TRIGGER no BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, 'full'); END")
    table.play("place a1", "place a2", "place b1", "place b2")
    with table.socket() as hear:
        hear()
        failed = table.send(0, "place c1")  # its row goes in, and then closing the table fails
        assert (failed.status_code, failed.json()["rule"]) == (503, "storage")
        assert table.view()["revision"] == len(sql(database, "SELECT * FROM moves")) == 4
        sql(database, "DROP TRIGGER no")
        table.play("place c3")
        assert [event["move"] for event in hear()["events"]] == ["place c3"]


def test_a_second_server_on_the_same_file_cannot_fork_a_game(serve):
    table = serve().table()
    twin = serve().find(table.id, table.tokens)
    assert twin.view()["revision"] == 0
    table.play("place a1")
    assert twin.send(0, "place b2", at=0).is_error
    assert twin.view(1) == table.view(1)


def test_a_table_comes_back_after_leaving_memory(serve):
    server = serve(steps_in_memory=1)
    watched, unwatched = server.table(), server.table("farm")
    unwatched.play("flip")
    before = unwatched.update(0)
    with watched.socket() as hear:
        hear()
        server.table()
        watched.play("place a1")
        assert hear()["view"]["revision"] == 1
    assert unwatched.update(0) == before


def test_tokens_are_not_stored(serve, database):
    tokens = serve().table().tokens
    stored = b"".join(file.read_bytes() for file in database.parent.iterdir())
    assert b"tic-tac-toe" in stored
    assert [len(token) >= 32 and token.encode() not in stored for token in tokens] == [True, True]


def test_a_version_1_database_still_opens(serve, database):
    # Never remake these files: they stand for the databases that users have.
    shutil.copy(FROZEN / "version-1.db", database)
    server = serve()
    for stored in json.loads((FROZEN / "version-1.json").read_text("utf-8")):
        table = server.find(stored["id"], stored["tokens"])
        assert [seat["name"] for seat in table.request("").json()["seats"]] == stored["names"]
        view = table.view(0)
        assert {key: view[key] for key in stored["view"]} == stored["view"]
        if not view["is_over"]:
            table.play_on(1)
            assert table.view()["revision"] > view["revision"]


def test_a_version_1_database_keeps_its_undone_ring_and_its_draws(serve, database, coins):
    shutil.copy(FROZEN / "version-1-undone-ring.db", database)
    server = serve(boardkit.Registry(coins))
    for stored in json.loads((FROZEN / "version-1-undone-ring.json").read_text("utf-8")):
        update = server.find(stored["id"], stored["tokens"]).update(0)
        assert {key: update["view"][key] for key in stored["view"]} == stored["view"]
        events = [[event["kind"], event["seat"], event["move"]] for event in update["events"]]
        assert events[-5:] == stored["last_events"]


def counting(version, step):
    @attrs.define
    class Count(boardkit.State):
        total: int = 0

    game = boardkit.GameDefinition("count", Count, players=1, version=version)
    game.option("step", step)

    @game.action()
    def add(s, seat):
        s.total += s.game.options.step * version

    @game.scoring
    def total(s, seat):
        return s.total

    return game


def test_a_table_keeps_its_rules_and_options_after_an_upgrade(serve):
    table = serve(boardkit.Registry(counting(1, step=3), installed=False)).table("count", [None])
    table.play("add")
    table.server.stop()

    table.server = serve(boardkit.Registry(counting(2, step=5), installed=False))
    assert table.request("/view").json()["rule"] == "cannot-open"
    table.server.stop()

    table.server = serve(boardkit.Registry(counting(1, 5), counting(2, 5), installed=False))
    table.play("add")
    assert table.view()["scores"] == [6]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("CREATE TABLE recipes (name)", "belongs to another program"),
        ("PRAGMA application_id = 7", "belongs to another program"),
        ("PRAGMA user_version = 2", "version 2, newer than this boardkit's 1"),
        ("DROP TABLE moves", "no such table: moves"),
        (None, "not a database"),
    ],
)
def test_another_database_is_refused_and_left_as_it_was(database, registry, statement, cause):
    if statement is None:
        database.write_text("A letter, and not a database at all.\n" * 9)
    else:
        if "program" not in cause:
            shutil.copy(FROZEN / "version-1.db", database)
        sql(database, statement)
    before = database.read_bytes()
    with pytest.raises(boardkit.SetupError, match=cause):
        create_app(database, registry=registry)
    assert database.read_bytes() == before
