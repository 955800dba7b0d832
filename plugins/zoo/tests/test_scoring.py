"""Points, and who wins."""

from statistics import mean

import pytest

from boardkit import TurnOrder

# Both have a visitor on b2, the entrance's inner corner.
GRASS_AND_WATER = {"G01": "c2 d2 e2 f2", "W01": "b3 b4 b5 b6"}
WRAPPED_BY_WATER = {"W10": "c2 a3 b3 c3"}


def test_the_rulebooks_visitor_with_grass_on_one_side_and_water_on_another_scores_2(table):
    assert table(GRASS_AND_WATER, {"b2": "yellow"}).scores == (2, 0)


def test_the_rulebooks_visitor_scores_2_from_a_single_water_tile(table):
    assert table(WRAPPED_BY_WATER, {"b2": "yellow"}).scores == (2, 0)


def test_with_count_enclosures_each_distinct_tile_counts_once(zoo, table):
    game = zoo(count="enclosures")
    two_waters = {"W02": "c2 d2 e2 f2", "W01": "b3 b4 b5 b6"}
    assert table(WRAPPED_BY_WATER, {"b2": "yellow"}, game=game).scores == (1, 0)
    assert table(two_waters, {"b2": "yellow"}, game=game).scores == (2, 0)


def test_corners_do_not_count(table):
    assert table({"G04": "c3 d3 c4 d4"}, {"b2": "red"}).scores == (0, 0)


def test_only_the_visitors_own_square_counts_not_its_whole_tile(table):
    assert table(GRASS_AND_WATER, {"a1": "red"}).scores == (0, 0)


def test_paths_and_obstacles_score_nothing(zoo, table):
    assert table({"P01": "b3 c3 d3 e3"}, {"b2": "red"}, game=zoo(side="hard")).scores == (0, 0)


def test_the_end_of_one_row_does_not_meet_the_start_of_the_next(table):
    assert table({"G01": "h1 h2 h3 h4"}, {"a2": "red"}).scores == (0, 0)


def test_one_enclosure_scores_for_every_visitor_beside_it(zoo, table):
    game = zoo(visitors_per="square")
    assert table(WRAPPED_BY_WATER, {"a2": "red", "b2": "red"}, game=game).scores == (3, 0)


@pytest.mark.parametrize(
    ("colour", "doubled"), [("blue", "W"), ("yellow", "V"), ("green", "G"), ("red", "GVW")]
)
@pytest.mark.parametrize("terrain", "GVW")
def test_only_with_expert_a_point_is_2_beside_a_favourite(zoo, table, colour, doubled, terrain):
    beside = {f"{terrain}01": "c2 d2 e2 f2"}, {"b2": colour}
    assert table(*beside).scores == (1, 0)
    assert table(*beside, game=zoo(expert=True)).scores == (2 if terrain in doubled else 1, 0)


@pytest.mark.parametrize(
    ("tiles", "count", "points"),
    [
        (GRASS_AND_WATER, "sides", 3),
        (WRAPPED_BY_WATER, "sides", 4),
        (WRAPPED_BY_WATER, "enclosures", 2),
    ],
)
def test_expert_doubles_each_point_by_itself(zoo, table, tiles, count, points):
    assert table(tiles, {"b2": "blue"}, game=zoo(expert=True, count=count)).scores == (points, 0)


def test_the_score_sheet_gives_each_point_to_the_rule_visitors(table):
    sheet = table(GRASS_AND_WATER, {"b2": "yellow"}).score_sheet()
    assert sorted((line.seat, line.rule, line.points, line.squares) for line in sheet) == [
        (0, "visitors", 1, ("b2", "b3")),
        (0, "visitors", 1, ("b2", "c2")),
    ]


def test_most_points_wins_and_a_tie_is_a_shared_win(zoo, table):
    over = {"game": zoo(3), "order": TurnOrder(3, seats=())}
    assert table(GRASS_AND_WATER, {"b2": "red"}, **over).winners == (0,)
    assert table(GRASS_AND_WATER, **over).winners == (0, 1, 2)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "moves"), [(2, 84), (3, 126), (4, 168)])
def test_random_games_agree_with_an_independent_program(zoo, players, moves):
    game = zoo(players)
    games = [game.playout(seed) for seed in range(600 // players)]
    assert mean(each.moves for each in games) == pytest.approx(moves, abs=2)
    assert mean(mean(each.scores) for each in games) == pytest.approx(2.0, abs=0.3)
