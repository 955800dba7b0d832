"""Matches, playouts and searches all draw in proportion to the weights."""

import json
import math
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from scipy.stats import chisquare

import boardkit
from boardkit import OneOf, RuleError


@pytest.fixture
def tossing(blank, load):
    def make(outcomes):
        @blank.chance(OneOf("side", "abc"), choices=lambda s: outcomes, phase="play")
        def toss(s, side):
            s.seen += (side,)

        @blank.end
        def tossed(s):
            return s.seen

        return load(blank)

    return make


DRAWS = {
    "match": lambda game, seed: game.new_match(seed).state,
    "playout": lambda game, seed: game.playout(seed).state,
    "search": lambda game, seed: game.search.settle(game.first_state, Random(seed))[0],
}


@pytest.mark.slow
@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
@pytest.mark.parametrize(
    ("outcomes", "shares"),
    [
        ({"a": 0.5, "b": 0.5}, {"a": 1, "b": 1}),
        ({"a": 0.1, "b": 0, "c": 0.3}, {"a": 1, "c": 3}),
        ({"a": Fraction(1, 3), "b": 1}, {"a": 1, "b": 3}),
        ({"a": 10**30, "b": 2 * 10**30}, {"a": 1, "b": 2}),
        ({"c", "a", "b"}, {"a": 1, "b": 1, "c": 1}),
    ],
)
def test_draws_are_fair(tossing, draw, outcomes, shares):
    game = tossing(outcomes)
    counts = Counter(draw(game, seed).seen[0] for seed in range(1200))
    expected = [1200 * share / sum(shares.values()) for share in shares.values()]
    assert counts.keys() == shares.keys()
    assert chisquare([counts[side] for side in shares], expected)[1] > 1e-3


def test_fractions_become_whole_weights(tossing, reopened):
    game = tossing({"a": 0.1, "b": 0.25})
    assert game.chance_outcomes(game.first_state) == (("toss a", 2), ("toss b", 5))
    assert reopened(game.new_match(1)).state == game.new_match(1).state


def test_a_set_of_names_is_drawn_in_one_order_in_every_process(tossing):
    game = tossing({"c", "a", "b"})
    assert [move[-1] for move, _ in game.chance_outcomes(game.first_state)] == ["a", "b", "c"]


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
@pytest.mark.parametrize("weight", [-1, -0.5, math.nan, math.inf, "2"])
def test_a_weight_that_means_nothing_is_refused(tossing, draw, weight):
    with pytest.raises(RuleError, match=r"'b' has the weight .*toss-choices"):
        draw(tossing({"a": 1, "b": weight, "c": 1}), 1)


def test_a_record_made_with_a_negative_weight_still_opens(tossing):
    weights = {"a": 1, "c": 1}
    match = tossing(weights).new_match(1)
    record = json.loads(match.to_json()) | {"boardkit_record": 1}
    del record["result"]
    weights["b"] = -1  # release 1.0.0 drew as if it weren't there
    registry = boardkit.Registry(match.game.definition, installed=False)
    assert boardkit.Match.from_json(json.dumps(record), registry=registry).history == match.history
