"""What an update holds, and taking back a sealed choice."""

from random import Random

import attrs
import pytest

import boardkit
from boardkit.hosting import Host
from boardkit.scene import Note
from boardkit.web._viewing import Viewing, looks_the_same_to_all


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
    assert "9, 2, 3, 4" in table.update()["story"][-1]


def test_the_lobby_pictures_a_game_with_a_billion_checked_numbers(serve, fair):
    @fair.check("bet")
    def even(s, seat, stake, side):
        return stake % 2 == 0

    games = serve(boardkit.Registry(fair, installed=False)).http.get("api/games").json()["games"]
    assert [part["id"] for part in games[0]["preview"]["scene"]] == ["field", "dice"]


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(boardkit.Registry().games()))
def test_work_that_seats_share_gives_each_its_own_view_and_events(registry, name):
    match = boardkit.load(name, registry=registry).new_match(seed=1)
    host = Host(match, now=0, pace=0)
    seats, random, since = [*range(match.game.players), None], Random(0), 0
    for _ in range(40):
        viewing = Viewing(host, ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"])
        for seat in seats:
            assert viewing.view(seat, "en") == match.view(seat)
            own = [event.to_dict() for event in match.events(seat, since)]
            assert viewing.told(seat, since, "en")["events"] == own
        if (turn := match.turn) is None:
            break
        since = match.revision
        host.play(turn, random.choice(match.legal_moves(turn)), now=0)


def test_words_that_go_into_a_field_hidden_from_all_are_sent_to_their_player_alone():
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

    host = Host(boardkit.load(game).new_match(seed=1), now=0, pace=0)
    host.play(0, "post 77", now=0)
    viewing = Viewing(host, ["Ada", "Bo"])
    assert ["77" in str(viewing.told(seat, 0, "en")) for seat in (0, 1, None)] == [
        True,
        False,
        False,
    ]


def test_a_table_is_shared_only_if_no_rule_asks_who_is_looking(registry):
    def is_shared(game, scene=None):
        variants = [boardkit.Variant("own", game=game)] if scene else []
        for variant in variants:
            variant.replace("scene")(scene)
        return looks_the_same_to_all(boardkit.load(game, variants=variants, registry=registry))

    assert [is_shared(game) for game in ("zoo", "farm", "kuhn-poker")] == [True, True, False]
    assert is_shared("pig", lambda s, viewer: [Note("turn", str(s.turn))])
    for scene in (
        lambda s, viewer: [Note("you", str(s.turn == viewer))],
        lambda s, viewer: (Note(str(n), str(viewer)) for n in range(2)),
        lambda s, viewer: [Note("you", "{viewer}".format(**locals()))],
        lambda *both: [Note("you", str(both[1]))],
    ):
        assert not is_shared("pig", scene)
