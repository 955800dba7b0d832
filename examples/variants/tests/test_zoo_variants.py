"""What each zoo variant changes."""

import random

import pytest

from boardkit import Bag, Layout, TurnOrder
from boardkit.testing import play, position

TOP, SIDE = "c1 d1 e1 f1", "a3 a4 a5 a6"  # straight tiles that touch the entrance
NO_ROOM = {"entrance": [x + y for x in "abcdefgh" for y in "12345678"]}


def table(game, *zoos, offer="", tile="entrance", **fields):
    """A position from each seat's tiles and their squares. Entrances are on a1 b1 a2 b2."""
    box = game.components
    named = {each.name: each for each in (*box.tiles, box.entrance)}
    layouts = [Layout(board) for board in box.boards]
    for seat, tiles in enumerate(zoos):
        for name, squares in ({"entrance": "a1 b1 a2 b2"} | tiles).items():
            layouts[seat] = layouts[seat].place(named[name], box.boards[seat].mask(squares))
    on_offer = tuple(named[name] for name in offer.split())
    return position(
        game, chance="manual", zoos=tuple(layouts), offer=on_offer, tile=named[tile], **fields
    )


class TestBesideAPath:
    RULE = "enclosure-touches-path"

    @pytest.fixture
    def game(self, load):
        return load("beside_a_path.py")

    @pytest.mark.parametrize("squares", [SIDE, "g1 g2 g3 g4"])
    def test_an_enclosure_may_touch_the_entrance_or_a_path(self, game, squares):
        match = table(game, {"P01": TOP}, {}, tile="G01", phase="place")
        assert f"place {squares}" in match.legal_moves(0)

    @pytest.mark.parametrize("squares", ["e8 f8 g8 h8", "c3 d3 e3 f3", "g1 g2 g3 g4"])
    def test_nothing_a_corner_or_another_enclosure_is_not_enough(self, game, squares):
        match = table(game, {"W01": TOP}, {}, tile="G01", phase="place")
        assert match.why_not(0, f"place {squares}").rule == self.RULE

    def test_a_lifted_path_cannot_strand_an_enclosure(self, game):
        match = table(game, {"P04": TOP, "G01": "g1 g2 g3 g4"}, {}, tile="P04", phase="icon")
        play(match, "lift P04")
        assert match.legal_moves(0) == ("place c2 d2 e2 f2",)
        assert match.why_not(0, f"place {SIDE}").rule == self.RULE

    def test_nor_can_a_swap(self, game):
        tiles = {"P04": TOP, "W01": SIDE, "G04": "g1 h1 g2 h2"}
        match = table(game, tiles, {}, tile="P04", phase="icon")
        assert match.why_not(0, "swap P04 W01").rule == self.RULE

    @pytest.mark.parametrize("seed", range(8))
    def test_no_enclosure_is_ever_left_without_a_path(self, game, seed):
        match, dice = game.new_match(seed), random.Random(seed)
        while not match.is_over:
            match.play(match.turn, dice.choice(match.legal_moves(match.turn)))
            for zoo in match.state.zoos:
                paths = zoo.grid.cells(zoo.of("path", "entrance"))
                for tile, squares in zoo.placed:
                    cells = zoo.grid.cells(squares)
                    gaps = [abs(x - a) + abs(y - b) for x, y in cells for a, b in paths]
                    assert tile.kind != "enclosure" or 1 in gaps


class TestLargestArea:
    @pytest.mark.parametrize(
        ("tiles", "scores"),
        [
            ({"G01": TOP, "G02": "c2 d2 e2 f2"}, (5, 0)),
            ({"G01": TOP, "W02": "c2 d2 e2 f2"}, (5, 5)),  # terrains don't join, and ties share
            ({"G01": TOP, "G02": "g2 g3 g4 g5"}, (5, 5)),  # nor do corners, and it is paid once
            ({"P01": TOP, "P02": "c2 d2 e2 f2"}, (0, 5)),  # a path is no terrain
        ],
    )
    def test_the_largest_area_of_one_terrain_gets_the_bonus(self, load, tiles, scores):
        assert table(load("largest_area.py"), tiles, {"V01": SIDE}).scores == scores

    def test_nobody_gets_it_before_there_is_an_enclosure(self, load):
        assert load("largest_area.py").new_match().scores == (0, 0)

    def test_its_option_sets_the_bonus_and_the_sheet_shows_the_area(self, load):
        (line,) = table(load("largest_area.py", area_bonus=8), {}, {"V01": SIDE}).score_sheet()
        assert (line.seat, line.rule, line.points) == (1, "largest-area", 8)
        assert line.squares == tuple(SIDE.split())


def test_a_gift_icon_makes_the_next_player_choose_before_the_turn_passes(load):
    game = load("gift_icon.py", players=3)
    match = table(game, {}, {}, {}, offer="G01 W01", tile="B01", phase="icon")
    play(match, "ask-for-gift")
    assert (match.state.turn, match.legal_moves(1)) == (0, ("give 2", "give 4", "give 6"))
    play(match, "give 6")
    assert (match.state.gifts, match.state.turn, match.state.phase) == ((6, 3, 0), 1, "take")


class TestDiscardIcon:
    def just_laid(self, load, tile, offer, players=2, **fields):
        game = load("discard_icon.py", players=players)
        return table(game, *[{}] * players, offer=offer, tile=tile, phase="icon", **fields)

    def test_six_new_tiles_bear_the_icon(self, load):
        icons = [tile.icon for tile in load("discard_icon.py").components.tiles]
        assert (len(icons), icons.count("discard")) == (65 + 6, 6)

    def test_it_puts_a_tile_from_the_offer_out_of_the_game_and_ends_the_turn(self, load):
        match = self.just_laid(load, "D01", "G01 W01")
        assert set(match.legal_moves(0)) == {"skip", "discard G01", "discard W01"}
        assert match.why_not(0, "discard V01").rule == "spare-tile"
        play(match, "discard G01")
        assert match.legal_moves(1) == ("take W01",)
        assert [tile.name for tile in match.state.discards] == ["G01"]

    def test_undo_takes_the_tile_back_from_the_discards_and_a_copy_keeps_it(self, load):
        match = play(self.just_laid(load, "D01", "G01 W01"), "discard G01")
        twin = match.copy()
        match.undo()
        assert (len(match.state.discards), len(twin.state.discards)) == (0, 1)

    def test_no_other_icon_discards(self, load):
        assert self.just_laid(load, "G03", "G01 W01").why_not(0, "discard G01").rule == "not-now"

    @pytest.mark.parametrize(("turn", "allowed"), [(1, False), (2, True), (0, True)])
    def test_it_leaves_a_tile_for_each_seat_still_to_play(self, load, turn, allowed):
        order = TurnOrder.of(3).give_marker(1).new_round()
        match = self.just_laid(load, "D01", "G01 W01", players=3, order=order, turn=turn)
        assert ("discard G01" in match.legal_moves(turn)) == allowed


class TestSkipWhenBlocked:
    def test_a_blocked_seat_misses_a_turn_and_plays_again_when_a_tile_fits(self, load):
        room_for_a_square = {"entrance": set(NO_ROOM["entrance"]) - {"a1", "b1", "a2", "b2"}}
        game = load("skip_when_blocked.py")
        match = table(game, {}, room_for_a_square, offer="G01 G02", phase="take")
        play(match, "take G01", f"place {TOP}", "skip", "draw G04", "draw W01", "draw W02")
        assert match.legal_moves(1) == ("take G04",)

    @pytest.mark.parametrize("refill", ["add", "top-up"])
    def test_a_round_in_which_everyone_skips_ends_the_game(self, load, refill):
        game = load("skip_when_blocked.py", refill=refill)
        match = table(game, NO_ROOM, NO_ROOM, offer="G01 G02", phase="draw", draws=1)
        assert play(match, "draw G03").winners == (0, 1)

    def test_so_does_running_out_of_tiles(self, load):
        game = load("skip_when_blocked.py")
        match = table(game, {}, {}, offer="G01", phase="take", tile_bag=Bag())
        assert play(match, "take G01", f"place {TOP}", "skip").is_over

    def test_skips_in_different_rounds_do_not_add_up(self, load):
        match = table(load("skip_when_blocked.py"), {}, NO_ROOM, offer="G01", phase="take")
        play(match, "take G01", f"place {TOP}", "skip", "draw W01", "draw W02", "draw W03")
        assert (match.turn, match.state.order.seats) == (0, (0, 1))


def with_visitors(game, visitors):
    """The state's field for seat 0's visitors, from their squares."""
    own = tuple((game.components.boards[0].mask(square), "red") for square in visitors.split())
    return (own, *[()] * (game.players - 1))


class TestSolo:
    def after_a_turn(self, game, move):
        """Seat 0 has laid G03, which bears the bus, and left W01 on offer."""
        bag = Bag(tile for tile in game.components.tiles if tile.name in ("P01", "P02", "P03"))
        zoos = [{"G03": TOP}, *[{}] * (game.players - 1)]
        last = game.players - 1
        match = table(game, *zoos, offer="W01", tile="G03", phase="icon", tile_bag=bag, turn=last)
        return play(match, move, "draw P01", "draw P02").state

    def test_it_is_for_one_unless_more_are_asked_for(self, load):
        assert load("solo.py", players=None).players == 1
        assert load("teams.py", "solo.py", players=None).players == 4

    def test_the_tile_that_is_left_goes_back_into_the_bag(self, load):
        state = self.after_a_turn(load("solo.py", players=1), "skip")
        assert [
            *map(str, state.offer),
            "|",
            *map(str, state.tile_bag),
        ] == ["P01", "P02", "|", "P03", "W01"]

    def test_the_bus_keeps_it_on_offer(self, load):
        state = self.after_a_turn(load("solo.py", players=1), "bus")
        assert [*map(str, state.offer)] == ["W01", "P01", "P02"]

    def test_two_players_keep_the_usual_offer(self, load):
        state = self.after_a_turn(load("solo.py"), "skip")
        assert [*map(str, state.offer)] == ["W01", "P01", "P02"]

    def test_the_player_is_paid_the_score_or_plays_for_a_target(self, load):
        game = load("solo.py", players=1)
        (score,), _, _, state = next(end for end in map(game.playout, range(20)) if end.scores[0])
        assert game.payoffs(state) == (score,)
        for target, winners in (score, (0,)), (score + 1, ()):
            assert (
                load("solo.py", "together.py", players=1, target=target).winners(state) == winners
            )


class TestKiosks:
    @pytest.fixture
    def game(self, load):
        return load("kiosks.py", expert=True)

    def test_six_join_the_bag_and_are_no_terrain(self, game):
        assert [tile.kind for tile in game.components.tiles].count("kiosk") == 6
        assert (len(game.components.tiles), len(game.components.terrains)) == (71, 3)

    def test_one_must_touch_a_path_or_the_entrance(self, game):
        match = table(game, {"P01": SIDE}, {}, tile="kiosk-1", phase="place")
        squares = {move.words[0] for move in match.legal_moves(0)}
        assert squares == {"c1", "c2", "b3", "b4", "b5", "b6", "a7"}
        assert match.why_not(0, "place c3").rule == "kiosk-by-path"

    def test_each_scores_two_for_each_visitor_beside_it_and_nothing_as_an_enclosure(self, game):
        tiles = {"P01": SIDE, "kiosk-1": "b3", "kiosk-2": "c2"}
        # b2 touches both kiosks, and a3 touches one.
        match = table(game, tiles, {}, visitors=with_visitors(game, "b2 a3"), phase="take")
        assert match.scores == (6, 0)
        corners = table(game, tiles, {}, visitors=with_visitors(game, "a2 a4"), phase="take")
        assert corners.scores == (0, 0)


class TestPrices:
    @pytest.fixture
    def game(self, load):
        return load("prices.py")

    def test_three_coins_reach_the_fourth_tile(self, game):
        match = table(game, {}, {}, offer="G01 G02 G03 G04 G05", phase="take")
        assert match.legal_moves(0) == ("take G01", "take G02", "take G03", "take G04")
        assert match.why_not(0, "take G05").rule == "can-pay"

    @pytest.mark.parametrize(("tile", "coins", "points"), [("G01", 6, 2), ("G03", 4, 1)])
    def test_a_tile_costs_its_place_and_earns_one(self, game, tile, coins, points):
        match = table(game, {}, {}, offer="G01 G02 G03", phase="take", coins=(5, 2))
        play(match, f"take {tile}")
        assert (match.state.coins, match.scores) == ((coins, 2), (points, 0))

    @pytest.mark.parametrize(("coins", "still_in"), [(0, (0,)), (1, (0, 1))])
    def test_a_seat_that_can_afford_no_tile_that_fits_is_out(self, game, coins, still_in):
        walled_in = {"G04": "c1 d1 c2 d2", "W04": "a3 b3 a4 b4"}  # so no path fits
        match = table(game, {}, walled_in, offer="P01 G01", phase="icon", coins=(3, coins))
        assert play(match, "skip").state.order.seats == still_in

    def test_the_table_shows_each_players_coins(self, game):
        scene = table(game, {}, {}, phase="take", coins=(5, 2)).view(None).scene
        assert [(p.seat, p.value) for p in scene if p.label == "Coins"] == [(0, 5), (1, 2)]


class TestSecretObjectives:
    @pytest.fixture
    def game(self, load):
        return load("secret_objectives.py")

    def test_each_player_sees_only_their_own(self, game):
        match = play(game.new_match(chance="manual"), "deal water", "deal grass")
        seen = [match.view(seat).state.objective for seat in (0, 1, None)]
        assert seen == [(("water",), (None,)), ((None,), ("grass",)), ((None,), (None,))]
        assert match.legal_moves(0)[0].verb == "entrance"

    def test_each_enclosure_of_the_terrain_scores_two_which_views_leave_out(self, game):
        zoo = {"W01": TOP, "W02": SIDE, "G04": "g7 h7 g8 h8"}
        match = table(game, zoo, zoo, objective=(("water",), ("grass",)), phase="take")
        assert (match.scores, match.view(0).scores) == ((4, 2), (0, 0))
