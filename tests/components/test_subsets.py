from itertools import combinations
from math import comb

from hypothesis import given
from hypothesis import strategies as st

from boardkit import Subsets


@given(st.lists(st.integers(1, 4), max_size=7).map(sorted), st.integers(0, 8), st.integers(0, 8))
def test_subsets_are_the_different_combinations_in_order(items, least, most):
    sizes = range(least, most + 1)
    expected = list(dict.fromkeys(each for size in sizes for each in combinations(items, size)))
    subsets = Subsets(items, least, most)
    assert (list(subsets), bool(subsets)) == (expected, bool(expected))
    for chosen in combinations([1, 1, 2, 3, 4], 2):
        assert (chosen[::-1] in subsets) == (chosen in expected)


def test_the_hands_of_bridge_are_counted_and_indexed_without_listing():
    hands = Subsets(range(52), 13)
    assert len(hands) == comb(52, 13) == 635_013_559_600
    assert (hands[0], hands[-1]) == (tuple(range(13)), tuple(range(39, 52)))
