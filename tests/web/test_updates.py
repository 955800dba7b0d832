"""What an update holds, and taking back a sealed choice."""

import json

import attrs
import pytest

import boardkit


def test_the_display_comes_only_if_it_is_asked_for(server):
    table = server.table()
    assert "display" not in table.update(0)
    assert "display" in table.request("/view?display=true", 0).json()
    with table.socket(0) as plain, table.socket(0, display=True) as drawn:
        assert ("display" in plain(), "display" in drawn()) == (False, True)


def test_an_update_for_huge_heaps_is_about_as_long_as_for_small_ones(server):
    small, huge = (
        server.table("nim", options={"heaps": [size] * 2}).request("/view?display=true", 0)
        for size in (10, 10**9)
    )
    assert len(small.json()["choices"]) == 20
    assert huge.json()["choices"] == huge.json()["view"]["legal_moves"] == []
    assert len(huge.content) < len(small.content)


@pytest.mark.slow
def test_a_pending_choice_is_taken_back_after_others_have_chosen(serve):
    server = serve()
    table = server.table("goofspiel", [None] * 4)
    for seat in range(3):
        table.send(seat, f"bid {seat + 1}", at=1).raise_for_status()
    assert [table.update(seat)["can_undo"] for seat in range(4)] == [True, True, True, False]
    answers = [table.request("/undo", 0, at=2).json() for _ in range(2)]
    assert [answer["repeated"] for answer in answers] == [False, True]
    table.send(3, "bid 4", at=1).raise_for_status()

    server.stop()
    table = serve().find(table.id, table.tokens)
    assert table.view()["waiting"] == [0]
    table.send(0, "bid 9").raise_for_status()
    assert "9 by Player 1, 2 by Player 2, 3 by Player 3" in table.update()["story"][-1]


def test_the_lobby_pictures_a_game_with_a_billion_checked_numbers(serve, fair):
    @fair.check("bet")
    def even(s, seat, stake, side):
        return stake % 2 == 0

    games = serve(boardkit.Registry(fair, installed=False)).http.get("api/games").json()["games"]
    assert [part["id"] for part in games[0]["preview"]["scene"]] == ["field", "dice"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["farm", "kuhn-poker", "goofspiel"])
def test_each_seat_is_sent_its_own_view_and_events(server, registry, name):
    table = server.table(name, open_record=True)
    table.play_on(count=12)
    table.post("/resign", 0)  # unless it is over already
    match = boardkit.Match.from_json(table.request("/record").text, registry=registry)
    for seat in (0, 1, None):
        sent = table.update(seat)
        own = match.view(seat).to_dict(), [event.to_dict() for event in match.events(seat)]
        assert [sent["view"], sent["events"]] == json.loads(json.dumps(own))


def test_words_that_go_into_a_field_hidden_from_all_are_sent_to_their_player_alone(serve):
    @attrs.define
    class Box(boardkit.State):
        note: int = 0

    game = boardkit.GameDefinition("box", Box, players=2)

    @game.action(boardkit.OneOf("number", range(70, 80)))
    def post(s, seat, number):
        s.note = number

    @game.secret("note")
    def locked(s, seat):
        return None

    @game.redeal
    def guess(s, seat, shuffled):
        s.note = next(shuffled(range(70, 80)))

    server = serve(boardkit.Registry(game, installed=False))
    table = server.table("box")
    table.play("post 77")
    told = [table.update(seat) for seat in (0, 1, None)]
    assert ["77" in str([each["events"], each["story"]]) for each in told] == [True, False, False]
    table.post("/resign", 0).raise_for_status()
    assert table.request("/record").json()["rule"] == "record-closed"
