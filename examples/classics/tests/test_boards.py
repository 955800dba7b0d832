"""Hex, breakthrough and nine men's morris, against outside figures."""

from collections import Counter

import pytest

import boardkit
from boardkit.testing import play


@pytest.mark.parametrize(("size", "wins"), [(2, [12, 12]), (3, [165_600, 92_160])])
def test_whole_games_of_hex(registry, levels, size, wins):
    game, won = boardkit.load("hex", options={"size": size}, registry=registry), Counter()
    for level in levels(game, size * size):
        for state, paths in level.items():
            won[game.winners(state) if state.is_over else None] += paths
    assert [won[0,], won[1,]] == wins


def test_a_chain_in_hex_runs_down_to_the_left(registry):
    game = boardkit.load("hex", options={"size": 3}, registry=registry)
    chain = play(game.new_match(), *(f"place {at}" for at in ["c1", "a1", "b2", "c3", "a3"]))
    apart = play(game.new_match(), *(f"place {at}" for at in ["a1", "c1", "b2", "a3", "c3"]))
    assert (chain.winners, apart.is_over) == ((0,), False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "paths"),
    [
        ("breakthrough", {}, [22, 484, 11132, 256036]),
        ("breakthrough", {"rows": 6, "columns": 4}, [10, 100, 1074, 11232, 126368, 1387814]),
        ("nine-mens-morris", {}, [24, 552, 12144, 255024]),
    ],
)
def test_paths(registry, levels, name, options, paths):
    game = boardkit.load(name, options=options, registry=registry)
    found = list(levels(game, len(paths) - 1))
    last = sum(len(game.legal_moves(s, s.turn)) * count for s, count in found[-1].items())
    assert [*(level.total() for level in found), last] == paths


def test_a_pawn_captures_only_diagonally(registry):
    game = boardkit.load("breakthrough", registry=registry)
    match = play(game.new_match(), "move a7 a6", "move a2 a3", "move a6 a5", "move a3 a4")
    assert match.why_not(0, "move a5 a4").rule == "forward"
    play(match, "move b7 b6", "move h2 h3", "move b6 b5", "move h3 h4", "move b5 a4")
    assert [pawns.bit_count() for pawns in match.state.pawns] == [16, 15]


def test_a_man_in_a_mill_is_safe_while_another_is_not(registry):
    match = boardkit.load("nine-mens-morris", registry=registry).new_match()
    play(match, *(f"place {at}" for at in ["a7", "a1", "d7", "d1", "b6", "g1"]), "remove b6")
    play(match, "place c5", "place f2", "place g7")
    assert match.legal_moves(0) == ("remove f2",)
    assert match.scores == (0, 1)
