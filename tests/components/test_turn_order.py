"""Who plays when."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardkit import TurnOrder, put


def test_everyone_starts_in_with_the_marker_at_seat_0():
    order = TurnOrder.of(3)
    assert (order.seats, order.marker, order.round) == ((0, 1, 2), 0, 0)


@pytest.mark.parametrize(("out", "after"), [(1, 2), (2, 3), (3, 2), (0, 2)])
def test_order_holds_when_the_current_next_or_last_seat_goes_out(out, after):
    assert TurnOrder.of(4).without(out).after(1) == after


@given(st.sets(st.integers(0, 5)), st.integers(0, 5))
def test_clockwise_means_rising_seats_that_are_still_in(out, seat):
    order = TurnOrder.of(6)
    for each in out:
        order = order.without(each)
    others = [other % 6 for other in range(seat + 1, seat + 6) if other % 6 not in out]
    assert order.others(seat) == others
    assert order.after(seat) == [*others, seat][0]


def test_moving_the_marker_changes_only_the_next_round():
    order = TurnOrder.of(3).new_round().give_marker(2)
    assert [order.next_in_round(seat) for seat in range(3)] == [1, 2, None]
    order = order.new_round()
    assert (order.starter, order.round) == (2, 2)
    assert [order.next_in_round(seat) for seat in (2, 0, 1)] == [0, 1, None]


def test_the_next_seat_starts_a_round_if_the_markers_holder_is_out():
    order = TurnOrder.of(3).give_marker(2).without(2).new_round()
    assert (order.starter, order.marker) == (0, 0)


@given(st.integers(0, 4), st.lists(st.sets(st.integers(0, 4), max_size=2), min_size=5, max_size=5))
def test_a_round_gives_one_turn_to_each_seat_that_is_in_when_it_comes(starter, leavers):
    order = TurnOrder.of(5).give_marker(starter).new_round()
    playing, out = starter, set()
    for step, leaving in enumerate(leavers):
        if (seat := (starter + step) % 5) not in out:
            assert playing == seat
            for each in leaving:
                order = order.without(each)
            out |= leaving
            playing = order.next_in_round(seat)
    assert playing is None


def test_put_changes_one_seats_part():
    assert put(("a", "b", "c"), 1, "x") == ("a", "x", "c")
