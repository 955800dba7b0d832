import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

import boardkit
from boardkit.web._routes import schemas

X_WINS = "place a1", "place a2", "place b1", "place b2", "place c1"
GAMES = sorted(boardkit.Registry().games())


def refusal(response):
    assert set(response.json()) == {"rule", "message"}
    return response.status_code, response.json()["rule"]


def conforms(response, model):
    answer = response.raise_for_status().json()
    assert model.model_validate(answer).model_dump() == answer
    return answer


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_each_legal_move_can_be_pointed_at_in_the_scene(server, registry, game):
    table = server.table(game, [None] * max(2, registry.games()[game].players[0]))
    for _ in range(12):
        if (turn := table.view()["turn"]) is None:
            break
        update = conforms(table.request("/view", turn), schemas.Update)
        ways = [choice["move"] for choice in update["choices"]]
        ways += [move for placement in update["placements"] for move in placement["moves"]]
        assert sorted(ways) == sorted(update["view"]["legal_moves"]) != []
        for placement in update["placements"]:
            area = "".join(placement["tile"]["shape"]).count("#")
            assert {len(move.split()) - 1 for move in placement["moves"]} == {area}
        picks = [pick for choice in update["choices"] for pick in choice["picks"]]
        # A word such as a player or a clue is on no part of the table.
        parts = {pick["part"] for pick in picks if pick["part"] or pick["squares"]}
        parts |= {placement["part"] for placement in update["placements"]}
        assert parts <= {part["id"] for part in update["view"]["scene"]}
        table.play_on(1)


def test_an_option_can_be_fractional(server):
    body = {"game": "go", "seats": [{}, {}], "options": {"komi": 0.5, "size": 5}}
    created = conforms(server.http.post("api/tables", json=body), schemas.Created)
    options = {
        each["name"]: (each["value"], each["fractional"]) for each in created["game"]["options"]
    }
    assert options == {"size": (5, False), "komi": (0.5, True)}
    refused = server.http.post("api/tables", json=body | {"options": {"size": 5.5}})
    assert "a whole number" in refused.text


@pytest.mark.slow
def test_answers_are_as_the_openapi_description_says(server):
    catalogue = conforms(server.http.get("api/games"), schemas.Catalogue)
    assert [game["name"] for game in catalogue["games"] if game["preview"]] == GAMES
    assert {"random", "greedy", "mcts", "reflex"} <= {bot["name"] for bot in catalogue["bots"]}
    conforms(server.http.get("api/games/zoo"), schemas.Game)
    conforms(server.ask_for_table(), schemas.Created)
    table = server.table()
    conforms(table.request(""), schemas.Table)
    conforms(table.request("/why-not", 0, move="place z9"), schemas.Verdict)
    conforms(table.send(0, X_WINS[0]), schemas.Acknowledged)
    table.play(*X_WINS[1:])
    conforms(table.request("/steps/1"), schemas.Replayed)
    described = server.http.get("openapi.json").json()
    assert "Play" in json.dumps(described["paths"]["/api/tables/{id}/moves"]["post"]["requestBody"])


def test_variants_and_options_reach_the_game(server):
    def values(game):
        return {option["name"]: option["value"] for option in game["options"]}

    query = {"variant": ["expert", "obstacles"], "players": 3}
    described = values(server.http.get("api/games/zoo", params=query).json())
    assert (described["expert"], described["side"]) == (True, "hard")
    table = server.table("zoo", variants=["obstacles"], options={"side": ["easy", "hard"]})
    boards = [part for part in table.view()["scene"] if part["type"] == "board"]
    assert [bool(board["blocked"]) for board in boards] == [False, True]


def test_a_refusal_names_its_rule_and_changes_nothing(server):
    table = server.table("zoo")
    before = table.view(0)
    for seat, move, rule in [
        (0, "entrance d4 e4 d5 e5", "entrance-at-edge"),
        (1, "entrance a1 b1 a2 b2", "not-your-turn"),
        (0, "skip", "not-now"),
        (0, "dance", "notation"),
    ]:
        assert refusal(table.send(seat, move)) == (409, rule)
        assert table.request("/why-not", seat, move=move).json()["refusal"]["rule"] == rule
    assert table.request("/why-not", 0, move="entrance a1 b1 a2 b2").json() == {"refusal": None}
    assert refusal(table.send(0, "entrance a1 b1 a2 b2", at=7)) == (409, "stale")
    assert table.view(0) == before


def test_a_seat_acts_only_with_its_own_token(server):
    table, other = server.table(), server.table()
    assert refusal(table.send(None, "place a1")) == (401, "bad-token")
    thief = server.find(table.id, [other.tokens[0], table.tokens[0][:-1], table.id])
    for seat in range(3):
        assert refusal(thief.send(seat, "place a1")) == (401, "bad-token")
        assert refusal(thief.request("/view", seat)) == (401, "bad-token")
        assert refusal(thief.request("/undo", seat, at=0)) == (401, "bad-token")
    assert table.view()["revision"] == 0
    assert server.table(seats=[None, "random"]).tokens[1] is None


def test_a_move_sent_many_times_is_played_once(server):
    table = server.table("pig")  # in which the same seat could often roll again
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: table.send(0, "roll", at=0).json(), range(6)))
    assert sorted(answer["repeated"] for answer in answers) == [False] + [True] * 5
    assert [event["kind"] for event in table.update()["events"]] == ["move", "chance"]
    table.play("stop")
    assert table.send(0, " ROLL ", at=0).json() == {"revision": 3, "repeated": True}
    assert refusal(table.send(0, "stop", at=0)) == (409, "stale")
    assert refusal(table.send(1, "roll", at=0)) == (409, "stale")


def test_undo_takes_back_only_ones_own_move_and_only_once(server):
    table = server.table()
    table.play("place a1", "place b2")
    assert [table.update(seat)["can_undo"] for seat in (0, 1, None)] == [False, True, False]
    assert refusal(table.request("/undo", 0, at=2)) == (409, "not-now")
    assert table.request("/undo", 1, at=2).json() == {"revision": 3, "repeated": False}
    assert table.request("/undo", 1, at=2).json() == {"revision": 3, "repeated": True}
    assert len(table.view(1)["legal_moves"]) == 8


def test_there_is_no_undo_after_a_draw_or_the_end(server):
    pig, finished = server.table("pig"), server.table()
    pig.play("roll")
    finished.play(*X_WINS)
    assert refusal(pig.request("/undo", 0, at=2)) == (409, "not-now")
    assert refusal(finished.request("/undo", 0, at=5)) == (409, "not-now")


def test_a_wrong_ring_cannot_be_taken_back(server):
    table = server.table("farm")
    table.play("flip", "ring")
    before = table.update(1)
    answer = table.request("/undo", 1, at=before["view"]["revision"])
    assert refusal(answer) == (409, "not-now")
    assert "in a race" in answer.json()["message"]
    assert (before["can_undo"], table.view(1)) == (False, before["view"])


def test_of_rings_at_once_one_counts_and_the_late_ones_cost_nothing(server):
    table = server.table("farm", [None] * 4)
    table.play("flip")
    at = table.view()["revision"]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda seat: table.send(seat, "ring", at), range(4)))
    (first,) = [seat for seat, answer in enumerate(answers) if answer.is_success]
    assert [refusal(a) for a in answers if a.is_error] == [(409, "stale")] * 3
    # One card never shows all five animals, so the ringer pays each of the others.
    dealt = [14, 15, 15, 15]
    assert table.view()["scores"] == [n + (-3 if s == first else 1) for s, n in enumerate(dealt)]


def test_a_ring_that_arrives_after_the_next_flip_costs_nothing(server):
    table = server.table("farm")
    table.play("flip")
    seen = table.view()["revision"]
    table.play("flip")
    assert refusal(table.send(1, "ring", seen)) == (409, "stale")
    assert table.view()["scores"] == [29, 29]


@pytest.mark.slow
def test_flips_are_paced_but_rings_are_not(server, until):
    table = server.table("farm", pace=10)
    table.play("flip")  # nothing shows yet, so there is nothing to wait for
    assert 0 < table.update()["wait"] <= 10
    assert refusal(table.send(1, "flip")) == (409, "too-soon")
    assert table.send(1, "ring").is_success
    quick = server.table("farm", pace=0.2)
    quick.play("flip")
    until(lambda: quick.update()["wait"] == 0)
    assert quick.send(1, "flip").is_success
    server.table(pace=10).play(*X_WINS)  # only races are paced


@pytest.mark.slow
def test_no_secret_reaches_a_client_before_the_end(server):
    created = server.ask_for_table("kuhn-poker", open_record=True)
    table = server.find(created.json()["id"], created.json()["tokens"])
    table.play("bet")
    heard = {}
    for seat in (0, 1, None):
        with table.socket(seat) as hear:
            heard[seat] = json.dumps(hear()) + table.request("/view", seat).text
        assert refusal(table.request("/record", seat)) == (403, "not-over")
        assert refusal(table.request("/steps/0", seat)) == (403, "not-over")
    table.play("pass")
    record = table.request("/record").json()
    cards = [step[-1] for step in record["steps"][:2]]
    for seat, text in heard.items():
        assert [f'"{c}"' in text or f"deal {c}" in text for c in cards] == [seat == 0, seat == 1]
        assert record["seed"] not in text + created.text
    assert int(record["seed"]).bit_length() > 64


def test_a_client_chooses_no_seed_no_file_and_no_bot_settings(server, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('game = "zoo"\n')
    assert refusal(server.ask_for_table(seed=7)) == (422, "bad-request")
    assert refusal(server.ask_for_table(options={"seed": 7})) == (422, "setup")
    for variant in (str(house), str(tmp_path / "house.py"), "nothing"):
        assert refusal(server.ask_for_table("zoo", variants=[variant])) == (422, "setup")
        asked = server.http.get("api/games/zoo", params={"variant": variant})
        assert refusal(asked) == (422, "setup")
    for bot in ("mcts:iterations=999999", "mcts:seconds=999", "reflex:reaction=0.01", ""):
        assert refusal(server.ask_for_table(seats=[None, bot])) == (422, "setup")
    assert "Did you mean zoo?" in server.ask_for_table("zooo").json()["message"]
    assert "2 to 4 players" in server.ask_for_table("zoo", [None] * 5).json()["message"]


def test_names_stay_text(server):
    names = ["<img src=x onerror=alert(1)>", "Çınar'); DROP TABLE seats;-- 🐐"]  # noqa: RUF001
    table = server.table(seats=[{"name": name} for name in names])
    assert [seat["name"] for seat in table.request("").json()["seats"]] == names
    for name in ("x" * 41, "a\x1b[2J", "a\u202eb", "\0", "\ud800"):
        assert server.ask_for_table(seats=[{"name": name}, {}]).status_code == 422


def test_a_finished_game_can_be_stepped_through_and_its_record_opened(server):
    table = server.table()
    table.play("place c3")
    table.request("/undo", 0, at=1)
    table.play(*X_WINS)
    for number in range(6):
        step = table.request(f"/steps/{number}").json()
        marks = [s for piece in step["view"]["scene"][0]["pieces"] for s in piece["squares"]]
        assert sorted(marks) == sorted(move[-2:] for move in X_WINS[:number])
        assert [event["move"] for event in step["events"]] == list(X_WINS[:number][-1:])
        assert (step["steps"], step["view"]["is_over"]) == (5, number == 5)
    assert refusal(table.request("/steps/6")) == (404, "not-found")
    assert boardkit.Match.from_json(table.request("/record").text).winners == (0,)
    assert refusal(table.send(1, "place c3")) == (409, "game-over")


def test_a_socket_hears_each_change_and_catches_up(server):
    table = server.table()
    with table.socket(1) as player, table.socket() as spectator:
        assert player()["view"]["seat"] == 1
        assert spectator()["present"] == [1]
        table.play("place a1")
        assert [event["move"] for event in player()["events"]] == ["place a1"]
        assert spectator()["view"]["legal_moves"] == []
    table.play("place b1", "place c1")
    with table.socket(1, since=1) as player:
        assert [event["move"] for event in player()["events"]] == ["place b1", "place c1"]


@pytest.mark.parametrize(
    ("id", "hello", "rule", "code"),
    [
        (None, {"token": "guess"}, "bad-token", 4401),
        (None, {"since": -1}, "bad-request", 4422),
        (None, {"token": "x" * 20_000}, "too-large", 4413),
        ("missing", {}, "not-found", 4404),
    ],
)
def test_a_socket_says_why_it_is_refused(server, id, hello, rule, code):
    with server.find(id or server.table().id, []).socket(**hello) as hear:
        assert hear()["rule"] == rule
        with pytest.raises(ConnectionClosed) as closed:
            hear()
    assert closed.value.rcvd.code == code


def test_other_mistakes_get_the_same_sort_of_error(server):
    assert refusal(server.http.get("api/tables/missing")) == (404, "not-found")
    assert refusal(server.http.get("api/nothing")) == (404, "not-found")
    assert refusal(server.http.delete("api/tables")) == (405, "bad-method")
    assert refusal(server.http.get("static/..%2f_store.py")) == (404, "not-found")
    assert "Content-Type" in server.http.post("api/tables", data={"game": "zoo"}).json()["message"]


def test_a_board_may_have_more_than_26_columns(serve, wide):
    table = serve(boardkit.Registry(wide, installed=False)).table("wide", [None])
    update = conforms(table.request("/view", 0), schemas.Update)
    assert "lay z1 aa1" in update["placements"][0]["moves"]
    assert update["choices"][-1] == {
        "move": "drop ad",
        "picks": [{"part": "b", "item": None, "squares": ["ad1", "ad2", "ad3"]}],
    }
    table.play("lay ac3 ad3")
    assert table.update()["story"] == ["Player 1: lay ac3 ad3."]


def test_a_move_with_unusual_headers_gets_the_same_answers(server):
    def answers(content_type, scheme):
        table = server.table()
        headers = {"Content-Type": content_type, "Authorization": f"{scheme} {table.tokens[0]}"}
        bodies = [{"move": move, "at": 0} for move in ("place z9", "place a1", "place a1")]
        url = f"api/tables/{table.id}/moves"
        sent = [server.http.post(url, content=json.dumps(b), headers=headers) for b in bodies]
        return [(a.status_code, a.json(), a.headers["Cache-Control"]) for a in sent]

    usual = answers("application/json", "Bearer")
    assert [status for status, *_ in usual] == [409, 200, 200]
    assert answers("application/json; charset=utf-8", "bearer") == usual
