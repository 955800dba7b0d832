import random

import pytest

import boardkit
from boardkit import Grid, Shape
from boardkit.testing import play

GRID = Grid(14, 14)


@pytest.fixture
def game(registry):
    return boardkit.load("corners", registry=registry)


def test_the_21_pieces_have_91_orientations_and_13729_placements(game):
    for hand in game.first_state.hands:
        assert len(hand) == 21
        assert len({way for tile in hand for way in tile.shape.orientations()}) == 91
    placements = [move for move in game.all_moves(0) if move.verb == "place"]
    assert len(placements) == 13729
    assert sum("a1" in move.words for move in placements) == 58


def test_first_pieces_cover_e5_and_j10(game):
    match = game.new_match()
    for seat, start in enumerate(["e5", "j10"]):
        assert [start in move.words for move in match.legal_moves(seat)] == [True] * 414
        assert match.why_not(seat, "place a1").rule == "start-square"
        match.play(seat, f"place {start}")


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("place f6 g6", None),
        ("place f5 f6", "never-side-by-side"),
        ("place a1 a2", "corner-to-corner"),
        ("place k11 k12", "corner-to-corner"),  # the other's corner is no help
        ("place e5 e6", "no-overlap"),
        ("place n1 o1", "inside-board"),
        ("place f6", "piece-in-hand"),
        ("pass", "not-now"),
    ],
)
def test_later_pieces_meet_an_own_piece_at_a_corner_never_along_a_side(game, move, rule):
    refusal = play(game.new_match(), "place e5", "place j10").why_not(0, move)
    assert (refusal and refusal.rule) == rule


def test_a_piece_may_lie_along_the_others(game):
    match = play(game.new_match(), "place e5 f5 g5 h5 i5", "place j6 j7 j8 j9 j10")
    assert match.why_not(0, "place j4 k4 k5 k6") is None


@pytest.mark.slow
def test_a_whole_game_agrees_with_a_naive_reading_of_the_rules(game):
    cells = {move: set(GRID.cells(GRID.mask(move.words))) for move in game.all_moves(0)}
    piece = {move: min(Shape(each).orientations()) for move, each in cells.items() if each}
    owned, used = (set(), set()), (set(), set())

    def moves(seat):
        sides, corners = (
            {(x + right, y + down) for x, y in owned[seat] for right, down in steps}
            for steps in ([(1, 0), (-1, 0), (0, 1), (0, -1)], [(1, 1), (1, -1), (-1, 1), (-1, -1)])
        )
        needed, barred = corners or {[(4, 4), (9, 9)][seat]}, sides | owned[0] | owned[1]
        fits = [move for move in piece if cells[move] & needed and not cells[move] & barred]
        return sorted(move for move in fits if piece[move] not in used[seat])

    match, dice, seat = game.new_match(), random.Random(1), 0
    while (legal := moves(seat)) or moves(1 - seat):
        assert sorted(match.legal_moves(seat)) == (legal or ["pass"])
        move = dice.choice(legal or ["pass"])
        match.play(seat, move)
        owned[seat].update(cells[move])
        used[seat].add(piece.get(move))
        seat = 1 - seat
    scores = tuple(map(len, owned))
    assert "pass" in [step.move for step in match.history]
    assert match.scores == scores
    assert match.winners == tuple(seat for seat in (0, 1) if scores[seat] == max(scores))
