from itertools import combinations, product

import pytest

from boardkit_zoo._pairs import pairs_between, pairs_within


@pytest.mark.parametrize("size", [0, 3, 40])
def test_long_choices_act_as_the_lists_that_they_stand_for(size):
    things = range(size)
    for make, expected in [
        (lambda: pairs_within(things), list(combinations(things, 2))),
        (lambda: pairs_between(things, things[1:]), list(product(things, things[1:]))),
    ]:
        pairs = make()
        assert [pairs[index] for index in range(len(pairs))] == expected
        assert make() + [(1, 1)] == [*expected, (1, 1)]  # noqa: RUF005 - as a variant might
        pairs.append((1, 1))
        assert (len(pairs), pairs[-1], list(pairs)[:-1]) == (len(expected) + 1, (1, 1), expected)
