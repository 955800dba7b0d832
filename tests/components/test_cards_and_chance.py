"""Piles, bags and dice."""

import itertools
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardkit import Bag, Dice, Pile, RuleError, SetupError


class TestPile:
    pile = Pile("abc")  # from the bottom up

    def test_cards_are_drawn_from_the_top_or_the_bottom(self):
        assert (self.pile.top, Pile().top) == ("c", None)
        assert self.pile.draw() == ("c", Pile("ab"))
        assert self.pile.draw_bottom() == ("a", Pile("bc"))

    @pytest.mark.parametrize("draw", [Pile.draw, Pile.draw_bottom])
    def test_an_empty_pile_gives_nothing(self, draw):
        with pytest.raises(RuleError, match="empty pile"):
            draw(Pile())

    def test_a_card_covers_it_or_goes_under(self):
        assert self.pile.cover("x").top == "x"
        assert self.pile.put_under("x").draw_bottom() == ("x", self.pile)

    def test_cards_put_under_together_go_one_after_another(self):
        assert self.pile.put_all_under("xy") == self.pile.put_under("x").put_under("y")

    def test_dealing_goes_round_the_table_from_the_top(self):
        assert Pile("abcde").deal(2, 2) == ((Pile("ec"), Pile("db")), Pile("a"))
        assert self.pile.deal(2, 0) == ((Pile(), Pile()), self.pile)
        with pytest.raises(RuleError, match="4 cards from a pile of 3"):
            self.pile.deal(2, 2)

    @given(st.integers(1, 6), st.integers(0, 5), st.integers(0, 5))
    def test_dealing_loses_nothing(self, players, each, spare):
        deck = Pile(range(players * each + spare))
        hands, rest = deck.deal(players, each)
        assert [len(hand) for hand in hands] == [each] * players
        assert sorted(itertools.chain(rest, *hands)) == list(deck)

    def test_face_down_shows_its_size_and_face_up_its_top_too(self):
        assert self.pile.face_down() == (None, None, None)
        assert self.pile.face_up() == (None, None, "c")
        assert Pile().face_up() == Pile().face_down() == ()

    def test_only_unknown_cards_are_filled_in(self):
        assert Pile([None, 0, None]).fill(iter([7, 8, 9])) == (7, 0, 8)


class TestBag:
    def test_order_does_not_matter_but_counts_do(self):
        assert Bag("aba") == Bag("baa") == Bag({"b": 1, "a": 2, "c": 0}) != Bag("ab")

    @given(st.lists(st.integers(0, 5)), st.integers(0, 5))
    def test_it_counts_what_goes_in_and_comes_out(self, items, item):
        fuller = Bag(items).add(item, item)
        assert Counter(fuller) == Counter([*items, item, item])
        assert fuller.without(item).without(item) == Bag(items)

    @pytest.mark.parametrize("item", "ace")
    def test_what_is_not_there_cannot_be_taken(self, item):
        with pytest.raises(RuleError, match="has none"):
            Bag("bd").without(item)


@pytest.mark.parametrize("value", [Pile("ba"), Bag("ba"), Dice(8, 2)])
def test_each_is_a_value_that_hashes_and_pickles(value):
    twin = pickle.loads(pickle.dumps(value))
    assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))


class TestDice:
    def test_by_default_there_is_one_with_six_sides(self):
        assert Dice().outcomes() == dict.fromkeys(range(1, 7), 1)

    @pytest.mark.parametrize(("sides", "count"), [(6, 2), (4, 3), (1, 5), (20, 2)])
    def test_each_total_has_its_number_of_ways(self, sides, count):
        throws = itertools.product(range(1, sides + 1), repeat=count)
        assert list(Dice(sides, count).outcomes().items()) == sorted(
            Counter(map(sum, throws)).items()
        )

    @pytest.mark.parametrize(("sides", "count"), [(0, 1), (6, 0)])
    def test_there_must_be_a_die_with_a_side(self, sides, count):
        with pytest.raises(SetupError, match="at least one"):
            Dice(sides, count)
