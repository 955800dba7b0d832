"""The counts and scores come from a separate, naive program."""

import pytest

import boardkit


def paths_and_scores(game, state, draws):
    """After each draw and move: the number of ways to get there, and the sum of their scores."""
    level = [state]
    for name in draws.split():
        drawn = [game.apply(state, None, f"draw {name}") for state in level]
        level = [game.apply(s, 0, move) for s in drawn for move in game.legal_moves(s, 0)]
        yield len(level), sum(game.scores(state)[0] for state in level)


def played(name, moves, players=1):
    match = boardkit.load(name, players=players).new_match(chance="manual")
    for move in moves.split(", "):
        match.play_chance(move) if match.turn is None else match.play(match.turn, move)
    return match


@pytest.mark.slow
def test_realms_meets_its_figures():
    game = boardkit.load("realms", players=1)
    found = list(paths_and_scores(game, game.first_state, "w0f1 f0f0 w1s0"))
    assert found == [(24, 24), (340, 684), (5816, 20232)]


def test_roads_meets_its_figures():
    match = played("roads", "draw cfrr")
    found = list(paths_and_scores(match.game, match.state, "fffr ccfr crcr ffff"))
    assert found == [(5, 0), (35, 12), (149, 39), (303, 103)]


@pytest.mark.parametrize(("name", "different"), [("realms", 21), ("roads", 24)])
def test_the_bag_has_24_tiles(name, different):
    game = boardkit.load(name)
    weights = [weight for _, weight in game.chance_outcomes(game.first_state)]
    assert (len(weights), sum(weights)) == (different, 24)


def test_a_realm_keeps_both_of_two_equal_dominoes():
    moves = "draw w0w0, lay w0w0 f5 g5, draw w0w0, lay w0w0 f4 g4, draw w1f0, lay w1f0 f3 e3"
    assert played("realms", moves).scores == (5,)


def test_a_domino_is_refused_by_the_rule_that_it_breaks():
    match = played("realms", "draw w0f1, lay w0f1 f5 g5, draw f0s0")
    assert match.why_not(0, "lay f0s0 g4 g3") is None
    assert match.why_not(0, "lay f0s0 g3 g4").rule == "touching-like"
    assert match.why_not(0, "discard").rule == "not-now"
    match.play(0, "lay f0s0 h5 i5")
    match.play_chance("draw w0w0")
    assert match.why_not(0, "lay w0w0 d5 d4").rule == "fits-within"


def test_whoever_finishes_a_road_or_a_city_scores_it():
    moves = "draw cfff, draw cffr, lay cffr x23 180, draw fffr, lay fffr y23"
    assert played("roads", moves, players=2).scores == (4, 2)


def test_a_tile_that_fits_nowhere_is_discarded():
    assert played("roads", "draw cccc, draw ffff").legal_moves(0) == ("discard",)
