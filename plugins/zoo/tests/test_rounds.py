"""Turns, rounds, the bus and the refill."""

import pytest

from boardkit import Bag, TurnOrder
from boardkit.testing import play

OFFER = "G01 G02 G03 V03 W03"  # all straight, and each 03 bears the bus
ROOM_FOR_A_SQUARE = {"boards": {"easy": "..../....", "hard": "."}}


def take_turn(match, tile, then="skip"):
    """Take a tile, lay it anywhere and finish the turn. Gives the seat that did."""
    seat = match.turn
    play(match, f"take {tile}")
    play(match, match.legal_moves(seat)[0], then)
    return seat


def refill(match):
    """Play the draws that are due. Gives how many there were."""
    before = match.revision
    while outcomes := match.chance_outcomes():
        match.play_chance(outcomes[-1][0])
    return match.revision - before


class TestATurn:
    def test_a_seat_must_take_then_place_then_act_or_skip(self, table):
        match = table(offer="G07 W01")
        assert match.legal_moves(0) == ("take G07", "take W01")
        for wrong, right in [
            (["skip", "place c3 d3 e3 d4"], "take G07"),
            (["skip", "take W01"], "place c3 d3 e3 d4"),
            (["take W01", "place e5 f5 g5 f6"], "skip"),
        ]:
            assert {match.why_not(0, move).rule for move in wrong} == {"not-now"}
            match.play(0, right)
        assert (match.turn, match.legal_moves(1)) == (1, ("take W01",))

    def test_only_the_seat_whose_turn_it_is_may_move(self, table):
        match = table(offer="G07")
        assert match.to_move == (0,)
        assert match.why_not(1, "take G07").rule == "not-your-turn"

    def test_a_tile_must_be_on_offer(self, table):
        assert table(offer="G07").why_not(0, "take G08").rule == "on-offer"

    def test_only_a_tile_that_fits_may_be_taken(self, zoo, table):
        match = table(game=zoo(components=ROOM_FOR_A_SQUARE), offer="G01 G04")
        assert match.legal_moves(0) == ("take G04",)
        assert match.why_not(0, "take G01").rule == "tile-fits"

    def test_a_path_that_cannot_connect_does_not_fit(self, table):
        match = table({"G04": "c1 d1 c2 d2", "W04": "a3 b3 a4 b4"}, offer="P01 G01")
        assert match.legal_moves(0) == ("take G01",)

    def test_skip_is_offered_even_when_it_is_the_only_move(self, table):
        match = play(table(holding="G05"), "place e5 f5 e6 f6")  # walk, with nobody to walk
        assert (match.turn, match.legal_moves(0)) == (0, ("skip",))

    @pytest.mark.parametrize(
        ("tile", "verbs"),
        [
            ("G01", {"invite"}),
            ("G02", {"invite"}),
            ("G03", {"bus"}),
            ("P03", {"walk"}),
            ("P04", {"lift", "swap"}),
        ],
    )
    def test_only_the_tiles_own_action_is_offered(self, table, tile, verbs):
        others = {"P01": "a3 a4 a5 a6", "W01": "h5 h6 h7 h8"}
        match = play(table(others, {"a1": "red"}, holding=tile), "place c1 d1 e1 f1")
        assert {move.verb for move in match.legal_moves(0)} == {"skip", *verbs}


class TestGoingOut:
    def test_a_seat_that_can_fit_nothing_is_out_with_no_move_played(self, zoo, table):
        match = table(game=zoo(3), offer=OFFER, full=[1])
        take_turn(match, "G01")
        assert (match.turn, match.view(None).to_dict()["out"]) == (2, [1])
        assert {step.seat for step in match.history} == {0}

    def test_it_is_out_for_good_even_if_a_later_tile_would_fit(self, zoo, table):
        boards = {"easy": ["..../..../....", "..../...."], "hard": "."}
        match = table(game=zoo(components={"boards": boards}), offer="G01")
        take_turn(match, "G01")
        play(match, "draw G04", "draw V04", "draw W04")
        take_turn(match, "G04")
        assert {step.seat for step in match.history} == {0, None}
        assert match.state.order.seats == (0,)

    def test_its_zoo_is_still_scored_and_the_game_ends_when_every_seat_is_out(self, zoo, table):
        game = zoo(components=ROOM_FOR_A_SQUARE)
        match = table({"G04": "c1 d1 c2 d2"}, {"b1": "red"}, game=game, laid="G04", full=[1])
        play(match, "skip")
        assert not match.is_over
        assert refill(match) == 3
        assert (match.is_over, match.turn, match.scores, match.winners) == (
            True,
            None,
            (1, 0),
            (0,),
        )
        assert match.why_not(0, "skip").rule == "game-over"

    def test_the_last_seat_in_plays_on_alone(self, table):
        match = table(offer=OFFER, full=[1])
        for tile in "G01", "G02", "G03":
            assert take_turn(match, tile) == 0
            refill(match)

    def test_the_game_ends_when_the_tiles_run_out(self, table):
        match = table(offer="G01 G02 G03", tile_bag=Bag())
        assert [take_turn(match, tile) for tile in ("G01", "G02", "G03")] == [0, 1, 1]
        assert match.is_over


class TestTheBus:
    def test_a_round_runs_clockwise_from_whoever_held_the_bus(self, zoo, table):
        order = TurnOrder.of(4).give_marker(2).new_round()
        match = table(game=zoo(4), offer=OFFER, order=order, turn=2)
        assert [take_turn(match, tile) for tile in OFFER.split()[:4]] == [2, 3, 0, 1]
        assert match.turn is None

    def test_if_nobody_played_bus_it_passes_clockwise(self, zoo, table):
        match = table(game=zoo(3), offer=OFFER)
        for tile in "G03", "V03", "W03":
            take_turn(match, tile)
        refill(match)
        assert match.turn == 1

    def test_taking_it_leaves_this_rounds_order_unchanged(self, zoo, table):
        match = table(game=zoo(4), offer=OFFER)
        moves = [("G01", "skip"), ("G02", "skip"), ("G03", "bus"), ("V03", "skip")]
        assert [take_turn(match, *each) for each in moves] == [0, 1, 2, 3]
        refill(match)
        assert match.turn == 2

    def test_its_holder_keeps_it_by_playing_bus_but_for_one_round_only(self, table):
        match = table(offer=OFFER)
        starters = []
        for first, then, second in ("G03", "bus", "G01"), ("V03", "skip", "G02"):
            take_turn(match, first, then)
            take_turn(match, second)
            refill(match)
            starters.append(match.turn)
        assert starters == [0, 1]

    def test_of_several_takers_the_last_keeps_it(self, zoo, table):
        match = table(game=zoo(3), offer=OFFER)
        for tile in "G03", "V03", "W03":
            take_turn(match, tile, "bus")
        refill(match)
        assert match.turn == 2

    @pytest.mark.parametrize(("full", "holder"), [(1, 2), (0, 1)])
    def test_it_skips_seats_that_are_out(self, zoo, table, full, holder):
        order = TurnOrder.of(3).without(full)
        match = table(game=zoo(3), offer=OFFER, order=order, turn=order.seats[0])
        take_turn(match, "G01")
        take_turn(match, "G02")
        assert match.state.order.marker == holder
        refill(match)
        assert match.turn == holder


class TestTheRefill:
    @pytest.mark.parametrize("players", [2, 3, 4])
    @pytest.mark.parametrize(("option", "extra"), [("add", 1), ("top-up", 0)])
    def test_add_draws_players_plus_1_and_top_up_fills_to_that(
        self, zoo, table, players, option, extra
    ):
        tiles = OFFER.split()[: players + 1]
        match = table(game=zoo(players, refill=option), offer=" ".join(tiles))
        for tile in tiles[:-1]:
            take_turn(match, tile)
        assert refill(match) == players + extra
        assert len(match.state.offer) == players + 1 + extra
        assert f"take {tiles[-1]}" in match.legal_moves(1)

    def test_players_stays_the_starting_count(self, zoo, table):
        match = table(game=zoo(4), offer=OFFER, full=[1, 2, 3])
        take_turn(match, "G01")
        assert refill(match) == 5

    def test_a_short_bag_gives_what_it_has(self, zoo, table):
        match = table(offer=OFFER, tile_bag=Bag(zoo().components.tiles[-2:]), turn=1)
        take_turn(match, "G01")
        assert (refill(match), match.turn) == (2, 1)
