import contextlib
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import attrs
import httpx
import pytest

import boardkit
from boardkit.web import Visitor, create_app
from boardkit.web._storage import maintenance

pytestmark = pytest.mark.slow

FROZEN = Path(__file__).with_name("frozen")


def sql(database, statement):
    with contextlib.closing(sqlite3.connect(database, timeout=60)) as db, db:
        return db.execute(statement).fetchall()


def test_kill_9_loses_no_acknowledged_move_and_bots_go_on(command, database, until):
    server = command(bot_pause=0.2)
    busy, undone = server.table("pig", options={"target": 10**6}), server.table()
    bots = server.table("pig", ["random", "random"], options={"target": 10**6})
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
    bots_revision = f"SELECT revision FROM progress WHERE table_id = '{bots.id}'"
    when_killed = sql(database, bots_revision)

    busy.server = undone.server = command()
    # Nobody has asked for the bots' table.
    until(lambda: sql(database, bots_revision) > when_killed)
    for seat, at in acknowledged:
        assert busy.send(seat, "roll", at).json()["repeated"]
    assert undone.update(1) == before
    assert before["view"]["revision"] == 3
    assert undone.send(1, "place a1", at=3).is_success


def test_a_write_that_fails_changes_nothing(serve, database):
    table = serve().table()
    table.play("place a1", "place a2", "place b1", "place b2")
    sql(database, "CREATE TRIGGER no BEFORE INSERT ON steps BEGIN SELECT RAISE(ABORT, 'no'); END")
    with table.socket() as hear:
        hear()
        failed = table.send(0, "place c1")  # the table is closed, and then its step is refused
        assert (failed.status_code, failed.json()["rule"]) == (503, "storage")
        assert table.view()["revision"] == len(sql(database, "SELECT * FROM steps")) == 4
        assert sql(database, "SELECT revision, closed FROM progress") == [(4, 0)]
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


def frozen(name, database):
    """Fills a database from a sample, and gives what its release said of each table."""
    # Never remake these files: they stand for the databases that users have.
    if isinstance(database, Path):
        shutil.copy(FROZEN / f"{name}.db", database)
    else:
        maintenance.copy(str(FROZEN / f"{name}.db"), database)
    return json.loads((FROZEN / f"{name}.json").read_text("utf-8"))


def test_a_version_1_database_still_opens(serve, any_database):
    tables = frozen("version-1", any_database)
    server = serve(database=any_database)
    for stored in tables:
        table = server.find(stored["id"], stored["tokens"])
        assert [seat["name"] for seat in table.request("").json()["seats"]] == stored["names"]
        view = table.view(0)
        assert {key: view[key] for key in stored["view"]} == stored["view"]
        if not view["is_over"]:
            table.play_on(1)
            assert table.view()["revision"] > view["revision"]


def test_a_version_1_database_keeps_its_undone_ring_and_its_draws(serve, any_database, coins):
    tables = frozen("version-1-undone-ring", any_database)
    for _ in ("from its old moves", "from the steps that those gave"):
        server = serve(boardkit.Registry(coins), database=any_database)
        for stored in tables:
            update = server.find(stored["id"], stored["tokens"]).update(0)
            assert {key: update["view"][key] for key in stored["view"]} == stored["view"]
            events = [[event["kind"], event["seat"], event["move"]] for event in update["events"]]
            assert events[-5:] == stored["last_events"]
        server.stop()


@pytest.mark.parametrize("name", ["version-2", "version-3", "version-4"])
def test_a_later_database_still_opens(serve, any_database, name):
    tables = frozen(name, any_database)
    check_as_stored(serve(database=any_database), tables)


def test_a_version_2_database_is_migrated_in_postgresql(serve, postgres, postgres_url):
    def describe(url):
        with postgres.connect(url.rpartition("/")[2]) as connection:
            columns = connection.execute(
                "SELECT table_name, column_name, data_type, is_nullable "
                "FROM information_schema.columns WHERE table_schema = 'public'"
            ).fetchall()
            indexes = connection.execute("SELECT indexdef FROM pg_indexes").fetchall()
            return {*columns, *indexes}

    with postgres.connect(postgres_url.rpartition("/")[2]) as connection:
        connection.execute((FROZEN / "version-2.postgresql.sql").read_text("utf-8"))
    tables = json.loads((FROZEN / "version-2.json").read_text("utf-8"))
    check_as_stored(serve(database=postgres_url), tables)
    serve(database=(new := postgres.new_database()))
    assert describe(postgres_url) == describe(new)


def test_a_version_3_database_keeps_its_invitations(serve, database):
    stored = frozen("version-3", database)[0]
    invitations = serve().find(stored["id"], stored["invitations"])
    accept = partial(invitations.post, "/invitation")
    assert accept(1, key=stored["key"]).json()["token"] == stored["tokens"][1]
    assert accept(1, key="another" * 4).json()["rule"] == "seat-taken"
    assert accept(2, key="another" * 4).json()["seat"] == 2


def test_a_version_4_database_keeps_its_visitors_and_who_played(run, database):
    (stored,) = frozen("version-4", database)
    server = run(create_app(database, identify=lambda request: Visitor("7", "Ada")))
    table = server.find(stored["id"], stored["tokens"])
    assert table.request("/tokens").json() == {"tokens": stored["tokens"][:1]}
    assert table.update()["story"][-1].endswith("(played by a bot)")


def check_as_stored(server, tables):
    for stored in tables:
        table = server.find(stored["id"], stored["tokens"])
        update = table.update(0)
        for part, now in [
            ("table", table.request("").json()),
            ("update", update),
            ("view", update["view"]),
        ]:
            assert {key: now[key] for key in stored[part]} == stored[part]
        if not (update["view"]["is_over"] or update["failed"]):
            table.play_on(1)
            assert table.view()["revision"] > update["view"]["revision"]


def test_an_old_table_gets_its_draws_when_it_first_opens(serve, database):
    stored = frozen("version-1", database)[0]  # zoo, with some moves undone
    server, own = serve(), f"WHERE table_id = '{stored['id']}'"
    before = sql(database, f"SELECT used, version FROM progress {own}")
    assert sql(database, f"SELECT * FROM steps {own}") == []
    events = server.find(stored["id"], stored["tokens"]).update(0)["events"]
    steps = sql(database, f"SELECT seat, step FROM steps {own} ORDER BY at")
    draws = [event["move"] for event in events if event["kind"] == "chance"]
    assert [step for seat, step in steps if seat is None] == draws != []
    assert len(steps) == stored["view"]["revision"]
    assert sql(database, f"SELECT at, played FROM steps {own} AND seat NOT NULL") == sql(
        database, f"SELECT at, played FROM old_moves {own}"
    )
    assert sql(database, f"SELECT used, version FROM progress {own}") == before  # a look is no move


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


def test_a_server_notices_that_an_operator_deleted_a_table(serve, any_database):
    server = serve(database=any_database)
    doomed, other = server.table(), server.table()
    with doomed.socket(0) as hear:
        hear()
        maintenance.delete(str(any_database), [doomed.id])
        assert hear.first(lambda message: message["type"] == "error")["rule"] == "not-found"
    assert doomed.send(0, "place a1", at=0).status_code == 404
    other.play("place a1")


def test_a_locked_file_refuses_moves_and_then_takes_them(serve, database):
    table = serve().table()
    with contextlib.closing(sqlite3.connect(database, timeout=60)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        refused = table.send(0, "place a1")
    assert (refused.status_code, refused.json()["rule"]) == (503, "storage")
    assert refused.headers["Retry-After"] == "1"
    assert table.send(0, "place a1", at=0).json() == {"revision": 1, "repeated": False}


def steps_in_a_copy(database):
    """As someone would find them who copied the file, and not the log beside it."""
    copy = database.with_name(f"copy-{os.urandom(4).hex()}.db")
    subprocess.run([sys.executable, "-c", COPY, database, copy], check=True)
    return sql(copy, "SELECT step FROM steps")


# In another process, since closing the file in this one would release SQLite's locks on it.
COPY = "import shutil, sys; shutil.copy(*sys.argv[1:])"

MOUNTED = """
import socket, sys, fastapi, uvicorn
from boardkit.web import create_app
from boardkit.web._storage import store

store._QUIET_SECONDS = 1000  # so that only the signal can make the file whole
club = fastapi.FastAPI()
club.mount("/games", create_app(sys.argv[1]))
listener = socket.socket(fileno=int(sys.argv[2]))
uvicorn.Server(uvicorn.Config(club, log_level="error")).run([listener])
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM to catch")
def test_a_mounted_app_leaves_its_file_whole_after_sigterm(database):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        words = [sys.executable, "-c", MOUNTED, database, str(listener.fileno())]
        process = subprocess.Popen(words, pass_fds=[listener.fileno()])
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/games/api/tables"
    try:
        with httpx.Client(trust_env=False, timeout=90) as http:
            table = http.post(url, json={"game": "tic-tac-toe", "seats": [{}, {}]}).json()
            seat = {"Authorization": f"Bearer {table['tokens'][0]}"}
            move = {"move": "place a1", "at": 0}
            http.post(f"{url}/{table['id']}/moves", json=move, headers=seat).raise_for_status()
        assert steps_in_a_copy(database) == []
        process.terminate()
        assert process.wait(90) == -signal.SIGTERM
    finally:
        process.kill()
    assert steps_in_a_copy(database) == [("place a1",)]


def test_a_quiet_server_makes_its_file_whole(serve, database, until):
    serve().table().play("place a1")

    def is_whole():
        with contextlib.suppress(sqlite3.DatabaseError):  # caught while it was being written
            return steps_in_a_copy(database) == [("place a1",)]

    until(is_whole)
