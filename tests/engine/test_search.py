"""The public stepper for search agrees with checked play."""

from random import Random

import pytest


@pytest.mark.parametrize("name", ["zoo", "farm", "reversi", "kuhn-poker", "pig", "corners"])
def test_search_offers_and_plays_what_checked_play_does(load, name):
    game, random = load(name), Random(1)
    search, state = game.search, game.first_state
    for _ in range(150):
        pairs = [(seat, move) for seat in (0, 1) for move in search.moves(state, seat, random)]
        legal = [(seat, move) for seat in (0, 1) for move in game.legal_moves(state, seat)]
        assert sorted((seat, search.notation(seat, move)) for seat, move in pairs) == sorted(legal)
        outcomes = search.outcomes(state)
        written = tuple((search.notation(None, move), weight) for move, weight in outcomes)
        assert written == game.chance_outcomes(state)
        assert (search.score(state, 0), search.score(state, 1)) == game.scores(state)
        assert search.known(state, 0) == game.view(state, 0).state
        if state.is_over:
            break
        seat, move = random.choice(pairs or [(None, move) for move, _ in outcomes])
        assert search.is_raced(move) == (search.notation(seat, move) == "ring")
        after = game.apply(state, seat, search.notation(seat, move))
        state = search.play_unchecked(state, seat, move)
        assert state == after
