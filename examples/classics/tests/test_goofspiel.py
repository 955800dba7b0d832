from random import Random

import pytest

import boardkit
from boardkit.testing import play


def test_the_highest_bid_takes_the_prize_and_a_tie_discards_it(registry):
    game = boardkit.load("goofspiel", 3, options={"cards": 3}, registry=registry)
    match = game.new_match(chance="manual")
    play(match, "prize 3", "2: bid 3", "0: bid 3", "1: bid 1")
    play(match, "prize 2", "1: bid 3", "2: bid 1", "0: bid 1")
    assert match.scores == (0, 2, 0)
    assert match.why_not(1, "bid 2").rule == "not-now"  # the prize comes first


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_plays_as_openspiels_goofspiel(registry, players):
    pyspiel = pytest.importorskip("pyspiel")
    theirs = pyspiel.load_game("goofspiel", {"players": players, "returns_type": "total_points"})
    game, random = boardkit.load("goofspiel", players, registry=registry), Random(players)
    for seed in range(10):
        match, state = game.new_match(seed), theirs.new_initial_state()
        while not match.is_over:
            bids = [random.choice(match.legal_moves(seat)) for seat in range(players)]
            if not state.is_terminal():  # OpenSpiel plays the last cards itself
                state.apply_action(match.state.prize - 1)
                for seat in range(players):
                    cards = [action + 1 for action in state.legal_actions(seat)]
                    assert list(match.legal_moves(seat)) == [f"bid {card}" for card in cards]
                state.apply_actions([int(bid.words[0]) - 1 for bid in bids])
            for seat in random.sample(range(players), players):
                match.play(seat, bids[seat])
        assert list(match.scores) == state.returns()
