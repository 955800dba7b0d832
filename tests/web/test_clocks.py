"""When clocks start, and what an outage does to them."""

import contextlib
import sqlite3
import time

import pytest

from boardkit.web._storage import maintenance, queries
from boardkit.web._storage.opening import open_database

pytestmark = pytest.mark.slow

STOPPED = {"seconds": 1000, "seats": [], "left": None}


def left(table):
    return table.update()["clock"]["left"]


def test_a_clock_starts_once_everyone_has_come_to_any_process(serve, any_database):
    table = serve(database=any_database).table("pig", clock=1000)
    assert (table.update()["clock"], table.update()["expected"]) == (STOPPED, [0, 1])
    table.play("stop")
    assert (table.update(0)["clock"], table.update()["expected"]) == (STOPPED, [1])
    table.server.stop()
    table.server, other = serve(database=any_database), serve(database=any_database)
    with table.socket() as spectator:
        assert spectator()["expected"] == [1]
        with other.find(table.id, table.tokens).socket(1) as friend:
            assert friend()["clock"]["seats"] == [1]
        assert spectator.first(lambda update: not update["expected"])["clock"]["left"] > 900


def test_a_rematchs_clock_waits_for_everyone_again(server):
    old = server.table(clock=1000).gather()
    old.post("/resign", 0).raise_for_status()
    new = server.find(old.post("/rematch", 0).json()["id"], old.tokens)
    old.gather()
    assert new.update(0)["clock"] == STOPPED
    assert new.update(1)["clock"]["seats"] == [0]


def test_a_clock_does_not_wait_for_a_bot_or_a_stand_in(serve, until):
    table = serve(away_seconds=0.01).table("farm", [None, None, "random"], clock=1000)
    assert table.update(0)["expected"] == [1]
    until(lambda: 1 in table.update()["away"])
    table.post("/hand-over", 0, seat=1, bot="random").raise_for_status()
    assert table.update()["clock"]["seats"] == [0]


@pytest.mark.parametrize("first", ["view", "socket", "move", "nobody"])
def test_a_clock_that_ran_out_while_the_server_was_down_starts_again(
    serve, any_database, let_pass, until, first
):
    server = serve(database=any_database)
    tables = [server.table(clock=1000).gather() for _ in range(4)]
    server.stop()
    let_pass(5000)
    server = serve(database=any_database)
    for table in tables:
        table.server = server
        if first == "socket":
            with table.socket(0) as hear:
                assert hear()["clock"]["left"] > 900
        elif first == "move":
            assert table.send(0, "place a1", at=0).json() == {"revision": 1, "repeated": False}
        elif first == "nobody":

            def played(id=table.id):
                answer = server.http.post("api/summaries", json={"tables": [id]}).json()
                return answer["tables"][0]["played"] > time.time() - 4000

            until(played)
        assert left(table) > 900
        assert table.view()["revision"] == (first == "move")


@pytest.mark.parametrize(("outage", "expected"), [(990, 1000), (300, 700)])
def test_only_a_clock_that_has_nearly_run_out_is_refilled(serve, let_pass, outage, expected):
    table = serve().table(clock=1000).gather()
    table.server.stop()
    let_pass(outage)
    table.server = serve()
    assert expected - 90 < left(table) <= expected


def test_a_server_that_slept_has_had_an_outage(serve, let_pass):
    table = serve().table(clock=1000).gather()
    let_pass(5000)
    assert table.send(0, "place a1", at=0).is_success


def test_a_clock_starts_again_when_a_failed_table_is_retried(serve, database, until):
    table = serve().table(clock=2).gather()
    with contextlib.closing(open_database(database)) as opened:
        opened.write(queries.set_failed, opened, [table.id], "A rule loops.")
    revision = until(lambda: (update := table.update())["failed"] and update)["view"]["revision"]
    time.sleep(2)
    maintenance.retry(str(database), [table.id])
    until(lambda: not table.update()["failed"])
    assert table.view()["revision"] == revision


def test_a_clock_that_ran_out_while_the_file_was_locked_starts_again(serve, database):
    table = serve().table(clock=2).gather()
    with contextlib.closing(sqlite3.connect(database, timeout=60)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        (revision,) = holder.execute("SELECT revision FROM progress").fetchone()
        assert table.send(0, "place a1", at=revision).is_error
        time.sleep(3)  # past the deadline, and past the server's first try at a default move
    assert table.send(0, "place a1", at=revision).is_success


def test_a_clock_that_ran_out_while_postgresql_was_down_starts_again(
    serve, postgres, postgres_url, until
):
    table, other = serve(database=postgres_url).table(clock=3), serve(database=postgres_url)
    there = other.find(table.id, table.tokens)
    table.gather()
    there.view()
    postgres.stop()
    until(lambda: left(table) == 0)
    postgres.start()
    assert there.send(0, "place a1", at=0).json() == {"revision": 1, "repeated": False}


def test_a_move_counts_if_the_clocks_process_died_and_none_has_taken_over(
    command, serve, any_database
):
    heir, doomed = serve(database=any_database), command(database=any_database)
    table = doomed.table(clock=2).gather()
    doomed.stop()
    time.sleep(2.5)
    assert heir.find(table.id, table.tokens).send(0, "place a1", at=0).is_success


def test_another_process_starting_gives_no_time(serve, postgres_url, until):
    table = serve(database=postgres_url).table(clock=50)
    with contextlib.closing(open_database(postgres_url)) as opened:
        until(lambda: opened.read(lambda db: db.exec_driver_sql("SELECT * FROM servers").all()))
    table.gather()
    before = until(lambda: (seconds := left(table)) < 49 and seconds)
    assert left(serve(database=postgres_url).find(table.id, [])) <= before
