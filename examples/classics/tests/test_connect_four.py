import pytest

import boardkit
from boardkit.testing import play


@pytest.fixture
def game(registry):
    return boardkit.load("connect-four", registry=registry)


def dropped(game, columns):
    return play(game.new_match(), *(f"drop {column}" for column in columns))


@pytest.mark.slow
def test_paths_and_positions(game, levels):
    paths, positions = zip(*((level.total(), len(level)) for level in levels(game, 7)), strict=True)
    assert paths == (7, 49, 343, 2401, 16807, 117649, 823536)
    assert positions == (7, 49, 238, 1120, 4263, 16422, 54859)


@pytest.mark.parametrize("columns", ["ababab a", "aabbcc d", "abbccdcddg d", "gffeededda d"])
def test_four_in_a_column_a_row_or_a_diagonal_win(game, columns):
    before, last = columns.split()
    assert play(dropped(game, before), f"drop {last}").winners == (0,)


def test_a_line_does_not_wrap_round_the_edge(game):
    assert not dropped(game, "aabbffg").is_over


def test_a_full_column_takes_no_more(game):
    assert dropped(game, "dddddd").why_not(0, "drop d").rule == "column-has-room"


def test_a_full_board_with_no_line_is_a_draw(game):
    # Columns alternate from X or O at the bottom: X X O O X X O. No line is longer than three.
    assert dropped(game, "acca" * 3 + "bddb" * 3 + "egge" * 3 + "f" * 6).winners == (0, 1)
