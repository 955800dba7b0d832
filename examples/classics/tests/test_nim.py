import tracemalloc
from functools import cache, reduce
from itertools import product
from operator import xor
from random import Random

import pytest

import boardkit


@pytest.mark.slow
def test_the_mover_wins_exactly_when_the_heaps_exclusive_or_is_not_0(registry):
    for heaps in [(1, 3, 5, 7), *product(range(1, 5), repeat=3)]:
        game = boardkit.load("nim", options={"heaps": heaps}, registry=registry)

        @cache
        def winner(state, game=game):
            if state.is_over:
                return game.winners(state)[0]
            seat = state.turn
            results = {winner(game.apply(state, seat, m)) for m in game.legal_moves(state, seat)}
            return seat if seat in results else 1 - seat

        assert (winner(game.first_state) == 0) == (reduce(xor, heaps) != 0)  # Bouton's theorem


def test_take_2_3_takes_three_from_the_second_heap(registry):
    match = boardkit.load("nim", registry=registry).new_match()
    assert len(match.legal_moves(0)) == 1 + 3 + 5 + 7
    assert "The count can be from 1 to 3." in str(match.why_not(0, "take 2 4"))
    assert "from 1 to 7, not '0'" in str(match.why_not(0, "take 2 0"))
    match.play(0, "take 2 3")
    assert match.state.heaps == (1, 0, 5, 7)


def test_heaps_of_a_million_are_never_listed(registry):
    tracemalloc.start()
    game = boardkit.load("nim", options={"heaps": [10**6] * 3}, registry=registry)
    match = game.new_match()
    view = match.view(0)
    assert len(view.legal_moves) == 3_000_000
    assert view.legal_moves[-1] == "take 3 1000000"
    assert view.to_dict()["move_ranges"]["complete"] is False
    assert not game.playout(1).cut_off
    match.play(0, Random(1).choice(view.legal_moves))
    match.to_svg()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8_000_000  # a list of a million takes that much for its pointers alone
