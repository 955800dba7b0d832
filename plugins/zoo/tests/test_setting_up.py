"""What is in the box, the options, and the set-up."""

from collections import Counter

import pytest

import boardkit
from boardkit import SetupError, Shape
from boardkit.testing import play

ENTRANCE = "entrance a1 b1 a2 b2"


def obstacles(game):
    return [str(board.squares(board.blocked)) for board in game.components.boards]


class TestComponents:
    def test_boards_are_8_by_8_and_the_easy_side_is_empty(self, zoo):
        assert zoo(4).components.boards == (boardkit.Grid(8, 8),) * 4

    def test_each_seat_has_its_own_obstacles_on_the_hard_side(self, zoo):
        expected = ["c2 f3 b6 g7", "g2 d3 f6 c7", "e2 b3 g5 d6", "f2 c4 h5 e7"]
        assert obstacles(zoo(4, side="hard")) == expected

    def test_an_entrance_is_2_by_2(self, zoo):
        assert zoo().components.entrance.shape == Shape.from_text("##/##")

    def test_there_are_ten_visitors_of_each_colour_in_the_bag(self, zoo):
        bag = zoo().new_match().state.visitor_bag
        assert Counter(bag) == {"red": 10, "blue": 10, "yellow": 10, "green": 10}

    def test_there_are_45_enclosures_and_20_paths_in_the_bag(self, zoo):
        assert Counter((tile.kind, tile.face) for tile in zoo().new_match().state.tile_bag) == {
            ("enclosure", "grass"): 15,
            ("enclosure", "vivarium"): 15,
            ("enclosure", "water"): 15,
            ("path", "path"): 20,
        }

    def test_each_tile_has_its_face_shape_and_icon(self, zoo, standard_box):
        assert {
            tile.name: {
                "face": tile.face,
                "shape": str(tile.shape).replace("\n", "/"),
                "icon": tile.icon,
            }
            for tile in zoo().components.tiles
        } == standard_box["tiles"]


class TestOptions:
    def test_the_defaults(self, zoo):
        assert dict(zoo().options) == {
            "expert": False,
            "side": "easy",
            "refill": "add",
            "visitors_per": "tile",
            "count": "sides",
            "flip": True,
        }

    def test_side_may_be_a_list_with_one_side_a_seat(self, zoo):
        assert obstacles(zoo(3, side=["easy", "hard", "easy"])) == ["", "g2 d3 f6 c7", ""]

    @pytest.mark.parametrize(
        ("option", "value", "allowed"),
        [
            ("expert", 1, "true or false"),
            ("flip", "no", "true or false"),
            ("side", "soft", '"easy" or "hard"'),
            ("side", ["hard"] * 3, "one for each seat"),
            ("refill", "fill", '"add" or "top-up"'),
            ("visitors_per", "path", '"tile" or "square"'),
            ("count", "corners", '"sides" or "enclosures"'),
        ],
    )
    def test_any_other_value_is_refused(self, zoo, option, value, allowed):
        with pytest.raises(SetupError, match=f"{option}.*{allowed}"):
            zoo(**{option: value})

    @pytest.mark.parametrize(
        ("variant", "setting"), [("expert", {"expert": True}), ("obstacles", {"side": "hard"})]
    )
    def test_a_bundled_variant_sets_one_option(self, zoo, registry, variant, setting):
        game = boardkit.load("zoo", variants=[variant], registry=registry)
        assert dict(game.options) == dict(zoo().options) | setting


class TestSetUp:
    @pytest.mark.parametrize("players", [1, 5])
    def test_it_takes_two_to_four_players(self, zoo, players):
        with pytest.raises(SetupError, match="2 to 4 players"):
            zoo(players)

    def test_seat_0_starts_with_the_bus(self, zoo):
        assert zoo(4).new_match().state.order.marker == 0

    @pytest.mark.parametrize("players", [2, 3, 4])
    def test_entrances_are_laid_in_seat_order_then_chance_fills_the_offer(self, zoo, players):
        match = play(zoo(players).new_match(seed=1), *[ENTRANCE] * players)
        assert [(step.seat, step.move.verb) for step in match.history] == [
            *[(seat, "entrance") for seat in range(players)],
            *[(None, "draw")] * (players + 1),
        ]
        drawn = [step.move.words[0] for step in match.history[players:]]
        assert sorted(match.legal_moves(0)) == [f"take {tile}" for tile in sorted(drawn)]

    def test_any_tile_still_in_the_bag_is_as_likely_as_another(self, zoo, standard_box):
        match = play(zoo().new_match(chance="manual"), ENTRANCE, ENTRANCE, "draw G07")
        left = standard_box["tiles"].keys() - {"G07"}
        assert dict(match.chance_outcomes()) == {f"draw {tile}": 1 for tile in left}
