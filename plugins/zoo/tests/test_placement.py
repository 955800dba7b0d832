"""Where a tile may lie, and which rule refuses it."""

import pytest

from boardkit import SetupError
from boardkit.testing import play


def test_inside_board_demands_that_every_square_is_on_the_board(table):
    match = table(holding="G01")
    assert match.why_not(0, "place e8 f8 g8 h8") is None
    assert match.why_not(0, "place f8 g8 h8 i8").rule == "inside-board"
    assert match.why_not(0, "place h6 h7 h8 h9").rule == "inside-board"


def test_a_tile_cannot_wrap_from_one_row_to_the_next(table):
    assert table(holding="G01").why_not(0, "place g4 h4 a5 b5").rule == "tile-shape"


def test_no_overlap_demands_that_no_square_is_under_another_tile(table):
    match = table({"W01": "e5 f5 g5 h5"}, holding="G01")
    assert match.why_not(0, "place a5 b5 c5 d5") is None
    assert match.why_not(0, "place b5 c5 d5 e5").rule == "no-overlap"
    assert match.why_not(0, "place b2 c2 d2 e2").rule == "no-overlap"


def test_no_obstacle_demands_that_no_square_is_one_of_the_seats_own_obstacles(zoo, table):
    game, move = zoo(side="hard"), "place e3 f3 g3 h3"
    assert table(game=game, holding="G01").why_not(0, move).rule == "no-obstacle"
    assert table(game=game, holding="G01", turn=1).why_not(1, move) is None


def test_an_entrance_cannot_cover_an_obstacle(zoo):
    assert zoo(side="hard").new_match().why_not(0, "entrance b1 c1 b2 c2").rule == "no-obstacle"


def test_entrance_at_edge_demands_a_square_on_the_rim(zoo):
    match = zoo().new_match()
    assert match.why_not(0, "entrance g4 h4 g5 h5") is None
    assert match.why_not(0, "entrance b2 c2 b3 c3").rule == "entrance-at-edge"
    assert len(match.legal_moves(0)) == 7 * 7 - 5 * 5


def test_paths_connect_demands_one_group_joined_by_sides_not_corners(table):
    match = table(holding="P01")
    assert match.why_not(0, "place c2 d2 e2 f2") is None
    assert match.why_not(0, "place c3 d3 e3 f3").rule == "paths-connect"


def test_a_path_connects_through_another_path_but_not_through_an_enclosure(table):
    move = "place g1 g2 g3 g4"
    assert table({"P02": "c1 d1 e1 f1"}, holding="P01").why_not(0, move) is None
    assert table({"G02": "c1 d1 e1 f1"}, holding="P01").why_not(0, move).rule == "paths-connect"


def test_a_refusal_names_the_first_rule_broken(zoo, table):
    match = table({"G02": "f4 f5 f6 f7"}, game=zoo(side="hard"), holding="P01")
    assert match.why_not(0, "place f3 g3 h3 i3").rule == "inside-board"
    assert match.why_not(0, "place f1 f2 f3 f4").rule == "no-overlap"
    assert match.why_not(0, "place e3 f3 g3 h3").rule == "no-obstacle"


def test_enclosures_need_touch_nothing(table):
    # A 2 by 2 has 49 places, and four of them cover part of the entrance.
    assert len(table(holding="G04").legal_moves(0)) == 49 - 4


@pytest.mark.parametrize("flip", [True, False])
def test_tiles_may_be_rotated_and_with_flip_turned_over(zoo, table, flip):
    match = table(game=zoo(flip=flip), holding="G10")
    for rotated in "e4 e5 e6 f6", "e4 f4 g4 e5", "e4 f4 f5 f6", "g4 e5 f5 g5":
        assert f"place {rotated}" in match.legal_moves(0)
    assert (match.why_not(0, "place f4 f5 e6 f6") is None) == flip


@pytest.mark.parametrize("squares", ["c3 d3 e3 f3", "c3 d3 e3", "c3 d3 e3 d4 d5"])
def test_the_squares_must_have_the_tiles_shape(table, squares):
    assert table(holding="G07").why_not(0, f"place {squares}").rule == "tile-shape"


def test_squares_are_written_in_reading_order_and_accepted_in_any(table):
    match = play(table(holding="G07"), "PLACE d4  E3 c3 d3")
    assert match.history[-1].move == "place c3 d3 e3 d4"


@pytest.mark.parametrize(
    ("rule", "tile", "move"),
    [
        ("no-overlap", "G01", "place a1 b1 c1 d1"),
        ("no-obstacle", "G01", "place c2 d2 e2 f2"),
        ("paths-connect", "P01", "place a8 b8 c8 d8"),
    ],
)
def test_a_variant_can_remove_a_rule_by_name(zoo, table, rule, tile, move):
    assert table(game=zoo(side="hard"), holding=tile).why_not(0, move).rule == rule
    assert move in table(game=zoo(side="hard", remove=[rule]), holding=tile).legal_moves(0)


def test_without_entrance_at_edge_an_entrance_goes_anywhere(zoo):
    assert len(zoo(remove=["entrance-at-edge"]).new_match().legal_moves(0)) == 7 * 7


def test_inside_board_cannot_be_removed(zoo):
    with pytest.raises(SetupError, match=r"inside-board.*can't be removed"):
        zoo(remove=["inside-board"])
