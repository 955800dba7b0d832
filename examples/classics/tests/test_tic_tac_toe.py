import inspect
from collections import Counter

import pytest

import boardkit
from boardkit.testing import play
from boardkit_classics import tic_tac_toe


@pytest.fixture
def game(registry):
    return boardkit.load("tic-tac-toe", registry=registry)


def test_every_game_and_position_is_counted(game, levels):
    results, positions = Counter(), 1
    for level in levels(game, 9):
        positions += len(level)
        for state, paths in level.items():
            results[game.winners(state)] += paths * state.is_over
    assert (results.total(), positions) == (255_168, 5_478)
    assert +results == {(0,): 131_184, (1,): 77_904, (0, 1): 46_080}


def test_a_square_is_marked_once(game):
    assert play(game.new_match(), "place b2").why_not(1, "place b2").rule == "empty-square"


def test_it_takes_at_most_40_lines_of_code():
    assert len([line for line in inspect.getsource(tic_tac_toe).splitlines() if line]) <= 40
