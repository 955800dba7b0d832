"""Games with zones, through both adapters."""

import pyspiel
import pytest
from pettingzoo.test import api_test

from boardkit.adapters import openspiel
from boardkit.adapters.pettingzoo import env


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["hearts", "yacht:2"])
def test_the_peers_own_tests_pass(load, name):
    game = openspiel.game(load(name), max_moves=5)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    api_test(env(load(name)), num_cycles=10)


@pytest.mark.slow
def test_a_seat_recalls_only_the_cards_that_it_was_dealt(load):
    def recalled(*cards):
        state = openspiel.game(load("hearts")).new_initial_state()
        for card in cards:
            state.apply_action(state.string_to_action(f"deal {card}"))
        return [state.information_state_string(seat) for seat in range(4)]

    one, other = recalled("2C", "3C", "4C"), recalled("2C", "AH", "4C")
    assert [a == b for a, b in zip(one, other, strict=True)] == [True, False, True, True]
