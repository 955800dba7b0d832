import itertools
import random

import pytest

import boardkit
from boardkit.testing import play


@pytest.fixture
def game(registry):
    return boardkit.load("reversi", registry=registry)


def test_paths(game, levels):
    assert [level.total() for level in levels(game, 6)] == [4, 12, 56, 244, 1396, 8200]


def test_the_first_player_holds_e4_and_d5(game):
    match = game.new_match()
    assert set(match.legal_moves(0)) == {"place d3", "place c4", "place f5", "place e6"}
    assert (match.why_not(0, "place e3").rule, match.why_not(0, "pass").rule) == (
        "outflanks",
        "not-now",
    )


def test_the_shortest_game_wipes_out_the_second_player(game):
    squares = "e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"
    match = play(game.new_match(), *(f"place {square}" for square in squares))
    assert (match.scores, match.winners) == ((13, 0), (0,))


def naive_moves(discs, seat):
    """Each move, with the squares that it gives the seat."""
    moves = {}
    for x, y in set(itertools.product(range(8), repeat=2)) - discs.keys():
        for right, down in itertools.product((-1, 0, 1), repeat=2):
            line = [(x, y), (x + right, y + down)]
            while discs.get(line[-1]) == 1 - seat:
                line.append((line[-1][0] + right, line[-1][1] + down))
            if len(line) > 2 and discs.get(line[-1]) == seat:
                moves.setdefault(f"place {'abcdefgh'[x]}{y + 1}", []).extend(line)
    return moves


def test_whole_games_agree_with_a_naive_reading_of_the_rules(game):
    passes = 0
    for dice in map(random.Random, range(12)):
        match, seat = game.new_match(), 0
        discs = {(4, 3): 0, (3, 4): 0, (3, 3): 1, (4, 4): 1}
        while (moves := naive_moves(discs, seat)) or naive_moves(discs, 1 - seat):
            assert sorted(match.legal_moves(seat)) == (sorted(moves) or ["pass"])
            move = dice.choice(match.legal_moves(seat))
            match.play(seat, move)
            discs |= dict.fromkeys(moves.get(move, []), seat)
            seat, passes = 1 - seat, passes + (move == "pass")
        assert match.is_over
        assert match.scores == tuple([*discs.values()].count(owner) for owner in (0, 1))
    assert passes
