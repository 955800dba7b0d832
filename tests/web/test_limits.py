import asyncio
import contextlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from boardkit import Match, SetupError
from boardkit.web import Limits, _limits, create_app
from boardkit.web._refusal import Refusal
from boardkit.web._service import games


def test_a_large_body_is_refused_with_or_without_its_length(server):
    for content in (b" " * 16_385, iter([b" " * 10_000] * 2)):
        response = server.http.post("api/tables", content=content)
        assert (response.status_code, response.json()["rule"]) == (413, "too-large")
    assert server.http.post("api/tables", content=b" " * 16_384).status_code == 422


def test_requests_and_new_tables_are_rationed(serve):
    server = serve(requests_per_second=1, tables_per_minute=1)
    assert server.ask_for_table().status_code == 201
    assert "new tables" in server.ask_for_table().json()["message"]
    answers = (server.http.get("api/games/pig") for _ in range(200))
    refused = next(answer for answer in answers if answer.is_error)
    assert (refused.status_code, refused.json()["rule"]) == (429, "rate-limit")
    assert refused.headers["Retry-After"] == "1"


def test_a_pages_many_files_fit_in_a_few_requests_allowance(serve):
    server = serve(requests_per_second=1)  # so five at once
    assert {server.http.get("static/icon.svg").status_code for _ in range(60)} == {200}


def test_each_client_has_its_own_allowance_which_refills(monkeypatch):
    class Clock:
        now = 0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(_limits, "time", clock := Clock())
    allowance = _limits.Allowance(str, per_second=2, burst=3)

    def granted(client):
        for count in range(99):
            try:
                allowance.spend(client)
            except Refusal:
                return count

    assert (granted("one"), granted("other")) == (3, 3)
    clock.now = 1
    assert granted("one") == 2
    clock.now = 1000
    assert granted("one") == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "rule"), [("sockets", "full"), ("sockets_per_client", "rate-limit")]
)
def test_sockets_are_counted(serve, until, limit, rule):
    table = serve(**{limit: 1}).table()
    url = f"{table.server.url}api/tables/{table.id}/socket".replace("http", "ws")
    with table.socket() as first:
        assert first()["type"] == "update"
        with connect(url, proxy=None) as second:
            assert f'"{rule}"' in second.recv(60)

    def has_room():
        with contextlib.suppress(ConnectionClosed), table.socket() as hear:
            return hear()["type"] == "update"

    until(has_room)


def test_a_full_server_deletes_nothing_unless_it_is_told_to(serve, database, caplog):
    server = serve(tables=2)
    unfinished, finished = server.table(), server.table()
    finished.play_on()
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE progress SET used = 0")
    for refused in server.ask_for_table(), finished.post("/rematch", 0):
        assert (refused.status_code, refused.json()["rule"]) == (503, "full")
        assert "raise the limit" in refused.json()["message"]
    assert "idle_days" in caplog.text
    assert [table.request("").status_code for table in (unfinished, finished)] == [200, 200]


def test_with_idle_days_a_full_server_drops_only_an_idle_table(serve, database):
    server = serve(tables=2, idle_days=30)
    played, idle = server.table(), server.table()
    full = server.ask_for_table()
    assert (full.status_code, full.json()["rule"]) == (503, "full")
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE progress SET used = used - 31 * 86400")
    played.play("place a1")
    assert server.ask_for_table().status_code == 201
    assert (played.request("").status_code, idle.request("").status_code) == (200, 404)
    assert server.ask_for_table().status_code == 503


def test_games_between_bots_are_counted(serve):
    server = serve(bot_tables=1, bot_pause=1000)
    seatings = ["random", "random"], ["random", "random"], [None, "random"]
    assert [server.ask_for_table(seats=each).status_code for each in seatings] == [201, 503, 201]


@pytest.mark.slow
def test_an_endless_game_is_cut_off_for_good(serve):
    table = (server := serve(moves=3)).table("pig")
    table.play("stop", "stop", "stop")
    assert len(Match.from_json(table.request("/record").text).history) == 3
    server.stop()
    table.server = serve()  # with a higher limit, but the record has told the seed
    assert table.update(1)["cut_off"]
    assert table.send(1, "roll").json()["rule"] == "game-over"
    assert table.request("/undo", 0, at=3).json()["rule"] == "game-over"


@pytest.mark.parametrize("value", [0, -1, 1.5, "9", None, True, float("nan")])
def test_a_limit_must_be_a_positive_number(value):
    with pytest.raises(SetupError, match="The limit tables must be a whole number"):
        Limits(tables=value)


def test_playing_and_undoing_cannot_void_a_game(serve):
    table = serve(moves=3).table()
    for at in (0, 2, 4):
        table.play("place a1")
        table.post("/undo", 0, at=at + 1).raise_for_status()
    table.play("place a1")
    update = table.update(0)
    assert (update["cut_off"], update["can_undo"]) == (False, False)
    assert table.post("/undo", 0, at=7).json()["message"] == update["undo_refusal"]
    assert table.post("/undo", 0, at=5).json()["repeated"]
    table.play("place b1")
    assert not table.update()["cut_off"]


def test_simultaneous_requests_cannot_pass_the_limit_of_games_between_bots(serve):
    server = serve(bot_tables=2, bot_pause=1000)
    with ThreadPoolExecutor(12) as pool:
        answers = pool.map(lambda _: server.ask_for_table(seats=["random"] * 2), range(12))
    assert sorted(answer.status_code for answer in answers) == [201] * 2 + [503] * 10


@pytest.mark.slow
def test_a_crowd_at_a_cold_table_replays_it_once(serve, monkeypatch):
    table = serve().table()
    table.play("place a1")
    table.server.stop()
    table.server, opened, open_ = serve(), [], games.Games.open
    monkeypatch.setattr(games.Games, "open", lambda *a: opened.append(1) or open_(*a))
    with ThreadPoolExecutor(30) as pool:
        assert list(pool.map(lambda _: table.view()["revision"], range(30))) == [1] * 30
    assert opened == [1]


@pytest.mark.slow
def test_memory_is_bounded_by_the_tables_size_and_not_their_number(serve, monkeypatch):
    server, opened, open_ = serve(steps_in_memory=700), [], games.Games.open
    monkeypatch.setattr(games.Games, "open", lambda *a: opened.append(1) or open_(*a))
    # A table counts as 200 steps besides its own. Farm's deal is 60 more.
    for game, is_replayed in ("tic-tac-toe", False), ("farm", True):
        first, *_ = [server.table(game) for _ in range(3)]
        first.view()
        assert bool(opened) == is_replayed


@pytest.mark.slow
def test_a_socket_that_takes_no_updates_is_dropped_under_any_server(run, database, registry, until):
    app = create_app(database, registry=registry, limits=Limits(silent_seconds=0.05))

    async def with_full_buffers(scope, receive, send):
        async def stall(message):
            await (asyncio.Future() if message["type"] == "websocket.send" else send(message))

        await app(scope, receive, stall)

    table = run(with_full_buffers).table()
    with table.socket(0) as hear, pytest.raises(ConnectionClosed):
        hear()
    until(lambda: table.update()["present"] == [])
