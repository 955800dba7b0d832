from collections import Counter

import pytest


@pytest.fixture(scope="session")
def levels():
    """``levels(game, depth)`` yields, for each depth, each state with the paths that reach it."""

    def levels(game, depth):
        level = {game.first_state: 1}
        for _ in range(depth):
            following = Counter()
            for state, paths in level.items():
                seat = game.turn(state)
                for move in game.legal_moves(state, seat) or dict(game.chance_outcomes(state)):
                    following[game.apply(state, seat, move)] += paths
            yield (level := following)

    return levels
