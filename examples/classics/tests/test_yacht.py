from collections import Counter
from itertools import product

import pytest

import boardkit
from boardkit.testing import play, position
from boardkit_classics.yacht import BOXES, worth


@pytest.fixture(scope="module")
def game(registry):
    return boardkit.load("yacht", players=2, registry=registry)


def test_each_box_scores_on_as_many_throws_as_counting_gives():
    throws = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=5))
    scoring = {box: sum(n for dice, n in throws.items() if worth(dice, box)) for box in BOXES}
    assert scoring == {
        **dict.fromkeys(BOXES[:6], 6**5 - 5**5),
        "full-house": 6 * 5 * 10,
        "four-of-a-kind": 6 * 5 * 5 + 6,
        "little-straight": 120,
        "big-straight": 120,
        "choice": 6**5,
        "yacht": 6,
    }
    assert sum(max(worth(dice, box) for dice in throws) for box in BOXES) == 297


def test_kept_dice_stay_and_there_are_three_throws(game):
    match = play(game.new_match(chance="manual"), *(f"die {face}" for face in "52515"))
    assert match.state.dice == (1, 2, 5, 5, 5)
    assert match.why_not(0, "keep 2 2")
    play(match, "keep 5 5 5", "die 5", "die 3", "keep 5 5 5 5", "die 6")
    assert {move.verb for move in match.legal_moves(0)} == {"score"}
    play(match, "score four-of-a-kind")
    assert match.scores == (20, 0)
    assert len(match.chance_outcomes()) == 6


def test_alike_dice_are_one_choice(game):
    moves = position(game, dice=(2, 2, 2, 6, 6)).legal_moves(0)
    assert sum(move.verb == "keep" for move in moves) == 4 * 3 - 1


def test_a_game_is_twelve_turns_each_and_has_no_secrets(game):
    sheets = game.playout(1).state.sheets
    assert [sorted(dict(sheet)) for sheet in sheets] == [sorted(BOXES)] * 2
    assert not game.search.has_secrets


def test_a_die_is_clicked_by_its_face(game):
    view = position(game, dice=(1, 2, 2, 4, 6)).view(0)
    assert [(item.id, item.is_die) for item in view.scene[0].items] == [(n, True) for n in "12246"]
