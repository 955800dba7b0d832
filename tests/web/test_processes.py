"""Several real processes on one database, with no sticky sessions."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(command, postgres_url):
    with ThreadPoolExecutor(2) as pool:  # both find the database empty
        return list(pool.map(lambda _: command(database=postgres_url, away_seconds=0.05), range(2)))


def on_both(pair, *arguments, **more):
    here = pair[0].table(*arguments, **more)
    return here, pair[1].find(here.id, here.tokens)


def at(revision):
    return lambda update: update["view"]["revision"] >= revision


def test_two_processes_are_one_server(pair):
    # One test, since starting processes is slow.
    moves_and_presence_cross(*on_both(pair))
    a_race_has_one_winner(*on_both(pair, "farm", [None] * 4))
    a_bot_moves_once(*on_both(pair, seats=[None, "random"]))


def moves_and_presence_cross(here, there):
    with here.socket(0) as ada:
        with there.socket(1) as bo:
            for hear in ada, bo:
                hear.first(lambda update: update["present"] == [0, 1])
            # Each is sent at once to the process that did not take the last one.
            for revision, square in enumerate(["a1", "a2", "b1", "b2"]):
                one, other = (here, there) if revision % 2 else (there, here)
                assert one.send(revision % 2, f"place {square}", revision).is_success
                assert other.send(revision % 2, f"place {square}", revision).json()["repeated"]
                assert other.view()["revision"] == revision + 1
            for hear in ada, bo:
                hear.first(at(4))
        ada.first(lambda update: update["away"] == [1])
        there.play("place c1")
        with ThreadPoolExecutor(2) as pool:
            (id,) = set(pool.map(lambda t: t.post("/rematch", 0).json()["id"], (here, there)))
        ada.first(lambda update: update["rematch"] == id)


def a_race_has_one_winner(here, there):
    here.play("flip")
    seen, tables = there.view()["revision"], [here, there] * 2
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda seat: tables[seat].send(seat, "ring", seen), range(4)))
    assert sorted(answer.json().get("rule", "") for answer in answers) == ["", *["stale"] * 3]
    assert here.view() == there.view()
    assert [event["move"] for event in there.update()["events"]].count("ring") == 1


def a_bot_moves_once(here, there):
    with here.socket(0) as first, there.socket(0) as second:
        for revision, table in (0, here), (2, there):
            table.send(0, table.view(0)["legal_moves"][0], revision).raise_for_status()
            for hear in first, second:
                hear.first(at(revision + 2))
    assert [event["seat"] for event in here.update()["events"]] == [0, 1, 0, 1]
    assert here.view() == there.view()


def test_another_takes_over_the_bots_clocks_and_presence_of_a_killed_process(
    command, serve, any_database, until
):
    heir, doomed = serve(database=any_database), command(database=any_database, bot_pause=2)
    bots, timed = doomed.table(seats=["random"] * 2), doomed.table(clock=2).gather()
    heir.http.get("api/health").raise_for_status()
    with timed.socket(1), heir.find(timed.id, []).socket() as spectator:
        spectator.first(lambda update: update["present"] == [1])
        doomed.stop()
        killed_at = time.time()
        revision = heir.find(timed.id, []).view()["revision"]
        spectator.first(lambda update: update["present"] == [] and at(revision + 1)(update))
    # Nobody has asked this process for the bots' table, and a summary doesn't open it.
    ask = partial(heir.http.post, "api/summaries", json={"tables": [bots.id]})
    until(lambda: ask().json()["tables"][0]["played"] > killed_at)


def test_a_game_survives_a_restart_of_the_database(pair, postgres, until):
    here, there = on_both(pair, seats=[None, "random"])
    with here.socket(0) as first, there.socket(0) as second:
        here.play("place b2")
        view = second.first(at(2))["view"]
        postgres.stop()
        move = view["legal_moves"][0]
        for table in here, there:
            answers = table.send(0, move, 2), table.server.http.get("api/health")
            assert [(a.status_code, a.json()["rule"]) for a in answers] == [(503, "storage")] * 2
        assert there.view(0) == view
        postgres.start()
        until(lambda: there.send(0, move, 2).is_success)
        for hear in first, second:  # the same sockets hear the move, and the bot's answer
            hear.first(at(4))
    assert here.server.http.get("api/health").json() == {"status": "ok"}
    assert here.view() == there.view()
