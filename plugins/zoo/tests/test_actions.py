"""The icons: invite, walk and rebuild. The bus is tested with the rounds."""

import pytest

from boardkit import Bag, Variant, load
from boardkit.testing import play

TOP, SIDE = "c1 d1 e1 f1", "a3 a4 a5 a6"  # straight tiles that touch the entrance
FAR = "g7 h7 g8 h8"


def words(match, verb):
    return {" ".join(move.words) for move in match.legal_moves(0) if move.verb == verb}


def standing(match):
    grid = match.state.zoos[0].grid
    return {str(grid.squares(square)): colour for square, colour in match.state.visitors[0]}


def tiles(match):
    layout = match.state.zoos[0]
    return {tile.name: str(layout.grid.squares(squares)) for tile, squares in layout.placed}


class TestInvite:
    def test_invite_1_draws_one_visitor_to_put_and_the_turn_ends(self, table):
        match = play(table({"G01": TOP}, laid="G01", offer="W01"), "invite", "visitor red")
        assert words(match, "put") == {"red a1", "red b1", "red a2", "red b2"}
        play(match, "put red b2")
        assert (standing(match), match.turn) == ({"b2": "red"}, 1)

    def test_invite_2_draws_two_to_put_in_the_order_that_the_seat_likes(self, table):
        match = table({"P02": TOP}, laid="P02", offer="W01")
        play(match, "invite", "visitor red", "visitor blue", "put blue d1", "put red a1")
        assert (standing(match), match.turn) == ({"d1": "blue", "a1": "red"}, 1)

    def test_a_colour_is_as_likely_as_its_share_of_the_bag(self, table):
        match = play(table({"P02": TOP}, laid="P02"), "invite", "visitor red")
        assert dict(match.chance_outcomes()) == {
            "visitor red": 9,
            "visitor blue": 10,
            "visitor yellow": 10,
            "visitor green": 10,
        }

    def test_it_needs_a_visitor_in_the_bag(self, table):
        assert table({"G01": TOP}, laid="G01", visitor_bag=Bag()).legal_moves(0) == ("skip",)

    def test_it_needs_a_free_place(self, table):
        match = table({"G01": TOP}, {"a1": "red"}, laid="G01")
        assert match.legal_moves(0) == ("skip",)
        assert match.why_not(0, "invite").rule == "not-now"

    def test_fewer_are_drawn_if_the_bag_runs_out(self, table):
        match = table({"P02": TOP}, laid="P02", offer="W01", visitor_bag=Bag(["green"]))
        assert play(match, "invite", "visitor green", "put green a1").turn == 1

    def test_a_visitor_that_finds_no_free_place_goes_back_to_the_bag(self, table):
        match = table({"G02": TOP}, laid="G02", offer="W01")
        play(match, "invite", "visitor red", "visitor blue", "put blue a1")
        bag = match.state.visitor_bag
        assert (match.turn, bag.count("red"), bag.count("blue")) == (1, 10, 9)

    def test_a_visitor_that_has_a_free_place_must_be_put(self, table):
        match = play(table({"P02": TOP}, laid="P02"), "invite", "visitor red", "visitor red")
        assert len(match.legal_moves(0)) == 8
        assert play(match, "put red a1").why_not(0, "skip").rule == "not-now"

    @pytest.mark.parametrize(
        ("per", "free"), [("tile", "c1 d1 e1 f1"), ("square", "b1 a2 b2 c1 d1 e1 f1")]
    )
    def test_a_free_place_is_on_a_path_whose_tile_or_square_has_no_visitor(
        self, zoo, table, per, free
    ):
        game = zoo(visitors_per=per)
        match = table({"P01": TOP, "G01": SIDE}, {"a1": "red"}, game=game, laid="G01")
        play(match, "invite", "visitor blue")
        assert words(match, "put") == {f"blue {square}" for square in free.split()}
        for wrong in "put blue a1", "put blue a3", "put blue h8", "put red c1":
            assert match.why_not(0, wrong).rule == "guest-to-free-place"


class TestWalk:
    @pytest.fixture
    def match(self, table):
        paths = {"P03": TOP, "P01": SIDE}
        return table(paths, {"b2": "red", "a6": "blue"}, laid="P03", offer="W01")

    def test_a_visitor_moves_to_any_free_place_however_far_but_not_on_its_own_tile(self, match):
        assert words(match, "walk") == {f"{a} {b}" for a in ("b2", "a6") for b in TOP.split()}
        assert standing(play(match, "walk a6 f1")) == {"b2": "red", "f1": "blue"}

    def test_a_different_visitor_may_then_use_the_place_that_the_first_left(self, match):
        play(match, "walk b2 c1")
        assert words(match, "walk") == {"a6 a1", "a6 b1", "a6 a2", "a6 b2"}
        assert standing(play(match, "walk a6 b2")) == {"c1": "red", "b2": "blue"}

    def test_the_turn_ends_after_the_second_walk_or_a_skip(self, match):
        play(match, "walk b2 c1")
        assert play(match.copy(), "walk a6 b2").turn == 1
        assert play(match, "skip").turn == 1

    def test_what_a_variant_offers_in_place_of_an_icon_is_gone_after_a_walk(self, table, registry):
        variant = Variant("rest", game="zoo")

        @variant.action(phase="icon")
        def rest(s, seat):
            s.game.run("end-turn", s)

        game = load("zoo", variants=[variant], registry=registry)
        match = table({"P03": TOP}, {"b2": "red"}, game=game, laid="P03")
        assert "rest" in match.legal_moves(0)
        assert "rest" not in play(match, "walk b2 c1").legal_moves(0)

    def test_a_lone_walker_must_still_skip(self, table):
        match = play(table({"P03": TOP}, {"b2": "red"}, laid="P03"), "walk b2 c1")
        assert match.legal_moves(0) == ("skip",)

    def test_a_visitor_may_walk_again_on_a_later_turn(self, table):
        match = table({"P03": TOP}, {"b2": "red"}, laid="P03", offer="G05", full=[1])
        play(match, "walk b2 c1", "skip", "draw W01", "draw W02", "draw W03")
        assert "c1 b2" in words(play(match, "take G05", f"place {FAR}"), "walk")

    def test_with_a_visitor_on_each_square_its_own_tile_is_free_to_it(self, zoo, table):
        match = table({"G05": FAR}, {"b2": "red"}, game=zoo(visitors_per="square"), laid="G05")
        assert words(match, "walk") == {"b2 a1", "b2 b1", "b2 a2"}


class TestLift:
    def test_a_tile_moves_to_different_squares_which_may_overlap_the_old(self, table):
        match = play(table({"G01": TOP, "G06": FAR}, laid="G06", offer="W01"), "lift G01")
        assert match.why_not(0, f"place {TOP}").rule == "new-squares"
        assert match.why_not(0, "skip").rule == "not-now"
        assert tiles(play(match, "place d1 e1 f1 g1"))["G01"] == "d1 e1 f1 g1"

    @pytest.mark.parametrize("move", ["G01: d1 e1 f1 g1", "G06: e5 f5 e6 f6"])
    def test_no_icon_fires_again_and_the_tile_just_laid_may_be_chosen(self, table, move):
        tile, squares = move.split(":")
        match = table({"G01": TOP, "G06": FAR}, laid="G06", offer="W01")
        assert play(match, f"lift {tile}", f"place {squares}").turn == 1

    def test_it_is_legal_only_if_there_is_another_placement(self, zoo, table):
        game = zoo(components={"boards": {"easy": "..../....", "hard": "."}})
        match = table({"G06": "c1 d1 c2 d2"}, game=game, laid="G06")
        assert match.legal_moves(0) == ("skip",)
        assert match.why_not(0, "lift G06").rule == "fits-elsewhere"

    def test_until_it_is_placed_the_tile_scores_where_it_was(self, table):
        match = table({"G01": TOP, "G06": FAR}, {"b1": "red"}, laid="G06", offer="W01")
        assert play(match, "lift G01").scores == (1, 0)
        assert play(match, "place d1 e1 f1 g1").scores == (0, 0)

    def test_a_path_must_leave_the_others_connected(self, table):
        match = play(table({"P04": TOP, "P01": "g1 g2 g3 g4"}, laid="P04"), "lift P04")
        assert match.legal_moves(0) == ("place c2 d2 e2 f2",)
        assert match.why_not(0, f"place {SIDE}").rule == "paths-connect"

    def test_the_entrance_and_a_path_with_a_visitor_stay_where_they_are(self, table):
        match = table({"P04": TOP, "P01": SIDE}, {"a4": "red"}, laid="P04")
        assert words(match, "lift") == {"P04"}
        for tile in "entrance", "P01":
            assert match.why_not(0, f"lift {tile}").rule == "stays-put"

    def test_only_the_seats_own_tiles_may_be_chosen(self, table):
        assert (
            table({"G06": FAR}, laid="G06", offer="G01").why_not(0, "lift G01").rule == "own-tile"
        )


class TestSwap:
    def test_two_tiles_trade_squares_and_no_icon_fires(self, table):
        match = table({"W01": TOP, "G03": SIDE, "G06": FAR}, laid="G06", offer="V01")
        play(match, "swap G03 W01")
        assert (tiles(match)["W01"], tiles(match)["G03"], match.turn) == (SIDE, TOP, 1)

    def test_it_is_written_in_alphabetical_order_and_accepted_in_either(self, table):
        match = table({"W01": TOP, "G03": SIDE, "G06": FAR}, laid="G06", offer="V01")
        assert words(match, "swap") == {"G03 W01"}
        assert play(match, "swap w01 g03").history[-1].move == "swap G03 W01"

    def test_each_must_be_able_to_cover_the_others_squares(self, table):
        match = table({"W01": TOP, "G06": FAR}, laid="G06")
        assert match.why_not(0, "swap G06 W01").rule == "same-shape"

    def test_a_tile_cannot_swap_with_itself(self, table):
        assert table({"G06": FAR}, laid="G06").why_not(0, "swap G06 G06").rule == "two-own-tiles"

    @pytest.mark.parametrize("flip", [True, False])
    def test_mirror_images_swap_only_if_tiles_may_be_turned_over(self, zoo, table, flip):
        pair = {
            "S": {"face": "grass", "shape": ".##/##.", "icon": "rebuild"},
            "Z": {"face": "water", "shape": "##./.##"},
        }
        game = zoo(components={"tiles": pair}, flip=flip)
        match = table({"S": "b5 c5 a6 b6", "Z": "e5 f5 f6 g6"}, game=game, laid="S")
        assert words(match, "swap") == ({"S Z"} if flip else set())

    def test_every_placement_rule_holds_afterwards(self, table):
        match = table({"P04": TOP, "G01": SIDE, "W01": "h5 h6 h7 h8"}, laid="P04")
        assert words(match, "swap") == {"G01 P04", "G01 W01"}
        assert match.why_not(0, "swap P04 W01").rule == "paths-connect"

    def test_two_paths_may_swap_though_one_alone_links_the_other(self, table):
        match = table({"P04": TOP, "P01": "g1 g2 g3 g4"}, laid="P04")
        assert words(match, "swap") == {"P01 P04"}

    def test_the_entrance_and_a_path_with_a_visitor_stay_where_they_are(self, table):
        match = table({"P05": "c1 d1 c2 d2", "G06": "a3 b3 a4 b4"}, {"c1": "red"}, laid="G06")
        for move in "swap entrance G06", "swap G06 P05":
            assert match.why_not(0, move).rule == "stays-put"
