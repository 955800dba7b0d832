import pickle
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardkit import Resources, RuleError, SetupError

counts = st.dictionaries(st.sampled_from(["ore", "wood", "gold"]), st.integers(0, 3))


@given(counts, counts)
def test_arithmetic_and_comparison_agree_with_counter(one, other):
    ours, theirs = (Resources(one), Resources(other)), (Counter(one), Counter(other))
    assert Counter(ours[0] + ours[1]) == theirs[0] + theirs[1]
    assert Counter(ours[0] & ours[1]) == theirs[0] & theirs[1]
    assert Counter(ours[0].beyond(ours[1])) == theirs[0] - theirs[1]
    assert Counter(3 * ours[0]) == theirs[0] + theirs[0] + theirs[0]
    for test in "__le__", "__lt__", "__ge__", "__gt__", "__eq__":
        assert getattr(ours[0], test)(ours[1]) == getattr(theirs[0], test)(theirs[1])
    assert (tuple(ours[0]) >= ours[1]) == (theirs[0] >= theirs[1])
    assert sum(ours) - ours[1] == ours[0] == Resources(str(ours[0]))
    assert hash(pickle.loads(pickle.dumps(ours[0]))) == hash(ours[0])


@given(counts, st.lists(st.sampled_from(["ore", "wood", "gold", "any"]), max_size=3))
def test_the_ways_to_pay_are_those_found_by_trying_every_order(held, cost):
    fits = {
        Resources(paid)
        for paid in permutations(Resources(held), len(cost))
        if all(
            wanted == "any" or each in (wanted, "gold")
            for each, wanted in zip(paid, cost, strict=True)
        )
    }
    ways = Resources(cost).ways_to_pay(Resources(held), wild="gold")
    assert (set(ways), len(ways)) == (fits, len(fits))
    assert [way["gold"] for way in ways] == sorted(way["gold"] for way in ways)


def test_mistakes_are_refused_with_the_way_out():
    with pytest.raises(RuleError, match=r"took 2ore from ore. It should check"):
        Resources(ore=1) - Resources(ore=2)
    for bad in {"ore": -1}, {"ore": 1.5}, {3: 1}, "2 + ore", "2 wood 1 ore", "-2 ore", "1.5 ore":
        with pytest.raises(SetupError, match="wood"):
            Resources(bad)
    with pytest.raises(RuleError, match="hidden"):
        Resources([None])


def test_a_text_can_be_held_to_the_games_own_kinds():
    assert Resources.from_text("2 Wood, ore", ["wood", "ore"]) == Resources(wood=2, ore=1)
    with pytest.raises(SetupError, match="Did you mean wood"):
        Resources.from_text("2 wod", ["wood", "ore"])
