"""Clocks, resigning, bots that stand in, rematches, closed records and summaries."""

import time
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import boardkit
from boardkit.web._routes import schemas
from boardkit.web._service import games

X_WINS = "place a1", "place a2", "place b1", "place b2", "place c1"


def refusal(response):
    return response.status_code, response.json()["rule"]


def test_a_clock_shows_whose_time_runs(server):
    assert server.table().update()["clock"] is None
    table = server.table(clock=1000).gather()
    assert table.request("").json()["clock"] == 1000
    table.play("place a1")
    clock = table.update()["clock"]
    assert (clock["seconds"], clock["seats"]) == (1000, [1])
    assert 900 < clock["left"] <= 1000
    table.play(*X_WINS[1:])
    assert table.update()["clock"] == {"seconds": 1000, "seats": [], "left": None}
    assert [server.ask_for_table(clock=each).status_code for each in (0, "9", 1e9)] == [422] * 3


@pytest.mark.slow
def test_a_default_move_is_played_when_the_time_is_up_even_out_of_memory(serve):
    server = serve(steps_in_memory=1)
    table = server.table(clock=1).gather()
    began = time.time() - 0.5
    server.table()  # which pushes the first out
    ids = {"tables": [table.id]}
    while (summary := server.http.post("api/summaries", json=ids).json()["tables"][0])[
        "played"
    ] < began + 1:
        assert time.time() < began + 90
        time.sleep(0.05)
    assert summary["played"] >= summary["created"] + 0.9
    assert table.update()["events"][0]["seat"] == 0


@pytest.mark.slow
def test_resigning_gives_the_other_the_game_for_good(serve):
    table = (server := serve()).table()
    table.play("place a1")
    assert [table.update(seat)["can_resign"] for seat in (0, 1, None)] == [True, True, False]
    assert refusal(table.post("/resign", None)) == (401, "bad-token")
    assert [table.post("/resign", 0).json()["repeated"] for _ in range(2)] == [False, True]
    assert refusal(table.post("/resign", 1)) == (409, "game-over")
    server.stop()
    table.server = serve()
    update = table.update(1)
    assert (update["resigned"], update["view"]["winners"]) == ([0], [1])
    assert not update["can_resign"]
    assert boardkit.Match.from_json(table.request("/record").text).winners == (1,)
    assert table.request("/steps/2").json()["view"]["is_over"]


def test_a_game_of_three_goes_on_without_one_who_resigns(server, until):
    table = server.table("farm", [None] * 3)
    table.post("/resign", 0).raise_for_status()
    until(lambda: table.view()["turn"] == 1)
    assert table.update(0)["choices"] == []
    assert refusal(table.send(0, "ring")) == (409, "not-now")


@pytest.mark.slow
def test_a_bot_stands_in_for_someone_who_is_away_until_they_return(serve):
    table = serve(away_seconds=0.05, bots=["random"]).table()
    with table.socket(0) as ada:
        with table.socket(1):
            ada.first(lambda update: update["present"] == [0, 1])
            assert refusal(table.post("/hand-over", 0, seat=1)) == (409, "not-away")
        ada.first(lambda update: update["present"] == [0] and update["away"] == [1])
        assert refusal(table.post("/hand-over", None, seat=1)) == (401, "bad-token")
        assert refusal(table.post("/hand-over", 0, seat=1, bot="mcts")) == (422, "setup")
        assert refusal(table.post("/hand-over", 0, seat=7)) == (409, "not-away")
        answers = [table.post("/hand-over", 0, seat=1).json() for _ in range(2)]
        assert [answer["repeated"] for answer in answers] == [False, True]
        assert ada.first(lambda update: update["stand_ins"] == [None, "random"])["away"] == []
        table.send(0, "place b2").raise_for_status()
        update = ada.first(lambda update: update["view"]["revision"] == 2)
        assert refusal(table.post("/undo", 1, at=2)) == (409, "not-now")
        assert [table.post("/reclaim", 1).json()["repeated"] for _ in range(2)] == [False, True]
        ada.first(lambda update: update["stand_ins"] == [None, None])
    table.send(0, update["view"]["legal_moves"][0]).raise_for_status()
    table.send(1, table.view(1)["legal_moves"][0], at=3).raise_for_status()


@pytest.mark.slow
def test_a_short_break_is_not_being_away_but_anyone_may_leave_their_own_seat(serve):
    table = (server := serve(away_seconds=1000, bot_pause=1000, bots=["random"])).table()
    assert table.update()["away"] == []
    assert refusal(table.post("/hand-over", 0, seat=1)) == (409, "not-away")
    table.post("/hand-over", 1).raise_for_status()
    server.stop()
    table.server = serve()
    assert table.update()["stand_ins"] == [None, "random"]


def test_a_rematch_has_the_same_group_rules_and_tokens_and_is_made_once(server):
    seats = [{"name": "Ada"}, {"name": "Bo"}]
    old = server.table("zoo", seats, variants=["obstacles"], options={"expert": True}, clock=500)
    assert refusal(old.post("/rematch", 0)) == (403, "not-over")
    old.post("/resign", 1).raise_for_status()
    record = old.request("/record").json()
    assert refusal(old.post("/rematch", None)) == (401, "bad-token")
    with old.socket() as spectator, ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda seat: old.post("/rematch", seat).json(), [0, 1] * 2))
        (id,) = {answer["id"] for answer in answers}
        spectator.first(lambda update: update["rematch"] == id)
    was = old.request("").json()
    assert schemas.Table.model_validate(answers[0]).model_dump() == answers[0]
    assert {key for key in was if was[key] != answers[0][key]} == {"id", "created"}
    new = server.find(id, old.tokens)
    assert (new.view(1)["seat"], new.view()["is_over"], new.update()["rematch"]) == (1, False, None)
    new.post("/resign", 0).raise_for_status()
    assert new.request("/record").json()["seed"] != record["seed"]
    assert old.request("/record").json() == record


def test_a_table_can_keep_its_record_closed_and_so_does_its_rematch(server):
    table = server.table("kuhn-poker", open_record=False)
    table.play("bet", "pass")
    assert [refusal(table.request("/record", seat)) for seat in (None, 0)] == [
        (403, "record-closed")
    ] * 2
    steps = [table.request(f"/steps/{number}").raise_for_status().text for number in range(3)]
    assert [card for card in "JQK" if f'"{card}"' in "".join(steps)] == []
    assert table.post("/rematch", 0).json()["open_record"] is False


@pytest.mark.parametrize(
    ("game", "asked", "status"),
    [
        ("kuhn-poker", None, 403),
        ("goofspiel", None, 403),
        ("kuhn-poker", True, 200),
        ("farm", None, 200),  # its cards are face down for everyone alike
        ("pig", None, 200),
    ],
)
def test_a_record_is_closed_by_default_if_seats_have_secrets(server, game, asked, status):
    table = server.table(game, **({"open_record": asked} if asked else {}))
    table.post("/resign", 0).raise_for_status()
    assert table.request("/record").status_code == status
    assert table.request("").json()["open_record"] == (status == 200)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "is_open"), [("zoo", True), ("farm", True), ("hearts", False)])
def test_the_default_for_a_record_holds_through_a_game(server, game, is_open):
    described = server.http.get(f"api/games/{game}").json()
    assert described["display"]["open_record"] == is_open
    table = server.table(game, [None] * described["players"])
    table.play_on(count=60)
    for seat in range(described["players"]):
        table.post("/resign", seat)  # refused once it is over
    assert table.view()["is_over"]
    assert table.request("/record").status_code == (200 if is_open else 403)


@pytest.fixture
def late_secret():
    """Only after 200 moves, which no sample game reaches, can a seat look in the box or write."""

    @attrs.define
    class Box(boardkit.State):
        waited: int = 0
        prize: int = 7
        looking: int = -1

    game = boardkit.GameDefinition("box", Box, players=2)

    @game.action()
    def wait(s, seat):
        s.waited, s.looking = s.waited + 1, -1

    @game.action()
    def look(s, seat):
        if s.waited >= 200:
            s.looking = seat

    @game.action(boardkit.OneOf("number", (1, 2)))
    def write(s, seat, number):
        if s.waited >= 200:
            s.prize = number

    @game.secret("prize")
    def shut(s, seat):
        return s.prize if seat == s.looking else None

    @game.redeal
    def guess(s, seat, shuffled):
        s.prize = s.prize or next(shuffled((1, 2, 7)))

    return boardkit.Registry(game, installed=False)


@pytest.mark.slow
@pytest.mark.parametrize(("move", "status"), [("wait", 200), ("look", 403), ("write 2", 403)])
def test_a_record_closes_if_a_seat_really_knew_more(serve, late_secret, move, status):
    server = serve(late_secret)
    table = server.table("box")
    table.play(*["wait"] * 200, move, "wait")
    assert table.request("").json()["open_record"]
    table.post("/resign", 0).raise_for_status()
    assert table.request("/record").status_code == status

    server.stop()
    table = serve(late_secret).find(table.id, table.tokens)
    assert table.request("/record").status_code == status
    assert table.request("").json()["open_record"] == (status == 200)


def test_an_update_says_why_undo_is_refused(server):
    table = server.table()
    table.play("place a1")
    assert table.update(0)["undo_refusal"] is None
    reason = table.update(1)["undo_refusal"]
    assert "your own" in reason
    assert table.post("/undo", 1, at=1).json()["message"] == reason


@pytest.mark.slow
def test_summaries_open_no_table(serve, monkeypatch):
    server = serve()
    sealed, won = server.table("goofspiel", [None] * 3), server.table()
    sealed.send(1, "bid 1").raise_for_status()
    won.play(*X_WINS)
    rematch = won.post("/rematch", 0).json()["id"]
    server.stop()
    monkeypatch.delattr(games.Games, "open")
    answer = serve().http.post("api/summaries", json={"tables": [won.id, "gone", sealed.id]}).json()
    assert schemas.Summaries.model_validate(answer).model_dump() == answer
    keys = "id", "game", "waiting", "is_over", "winners", "rematch"
    assert [[table[key] for key in keys] for table in answer["tables"]] == [
        [won.id, "tic-tac-toe", [], True, [0], rematch],
        [sealed.id, "goofspiel", [0, 2], False, None, None],
    ]
    assert time.time() - 900 < answer["tables"][0]["created"] < answer["tables"][0]["played"]


@pytest.mark.slow
def test_variants_decide_how_many_can_play(serve):
    crowd = boardkit.Variant("crowd", game="farm")
    crowd.set_players(7, 8)
    server = serve(boardkit.Registry(crowd))
    assert server.http.get("api/games/farm?variant=crowd").json()["player_counts"] == [7, 8]
    assert server.ask_for_table("farm", [None] * 8, variants=["crowd"]).status_code == 201
    assert refusal(server.ask_for_table("farm", [None] * 8)) == (422, "setup")
