"""A race must favour no seat, and tell nobody what the others answered."""

from collections import Counter
from itertools import product

import attrs
import numpy as np
import pyspiel
import pytest
from scipy.stats import chisquare

import boardkit
from boardkit.adapters import openspiel, pettingzoo


def after_first_flip(game):
    state = openspiel.game(game).new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    state.apply_action(state.string_to_action("flip"))
    return state


def answer(state, rings):
    """Each seat rings or doesn't. Gives what each was told when it was asked."""
    asked = []
    for seat, ring in enumerate(rings):
        assert state.current_player() == seat
        words = [state.action_to_string(action) for action in state.legal_actions()]
        assert words == (["flip", "ring"] if seat == 1 else ["ring", "wait"])
        seen = state.information_state_string(), state.observation_string()
        asked.append((*seen, tuple(state.observation_tensor())))
        state.apply_action(state.string_to_action("ring" if ring else words[seat != 1]))
    return asked


def last_move(state):
    return state.information_state_string(0).splitlines()[-1].split()[:2]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_ringers_have_equal_odds_and_learn_nothing_from_being_asked(load, players):
    start, told, recalled = after_first_flip(load(f"farm:{players}")), set(), set()
    for rings in product([False, True], repeat=players):
        state = start.clone()
        told.add(tuple(answer(state, rings)))
        ringers = [seat for seat in range(players) if rings[seat]]
        if len(ringers) < 2:
            assert last_move(state) == ([f"{ringers[0]}:", "ring"] if ringers else ["1:", "flip"])
            continue
        odds = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
        assert odds == {f"lot {seat}": 1 / len(ringers) for seat in ringers}
        for seat, action in zip(ringers, state.legal_actions(), strict=True):
            assert last_move(state.child(action)) == [f"{seat}:", "ring"]
        if rings[0]:
            recalled.add(state.child(state.legal_actions()[0]).information_state_string(0))
    assert len(told) == 1
    assert len(recalled) == 1  # the winner isn't told whom it beat


def test_a_seat_remembers_its_own_answer_and_not_the_others(load):
    start = after_first_flip(load("farm:3"))
    alone, contested = start.clone(), start.clone()
    answer(alone, [False, False, True])
    answer(contested, [True, False, True])
    contested.apply_action(contested.string_to_action("lot 2"))
    same = [
        alone.information_state_string(seat) == contested.information_state_string(seat)
        for seat in range(3)
    ]
    assert same == [False, True, True]


def test_pettingzoos_lot_is_even_and_its_polling_tells_nothing(load):
    table = pettingzoo.env(load("farm:3"))
    flip, ring, wait = (table.action_id("player_0", move) for move in ("flip", "ring", "wait"))
    table.reset(seed=0)
    table.step(flip)
    before = table.observe("player_2")["observation"]
    table.step(ring)
    table.step(ring)
    observation, *rest = table.last()
    assert np.array_equal(observation["observation"], before)
    assert rest == [0, False, False, {}]
    assert list(observation["action_mask"].nonzero()[0]) == [ring, wait]

    wins = Counter()
    for seed in range(60):
        table.reset(seed=seed)
        for action in [flip, ring, ring, ring] * 5:
            table.step(action)
        wins.update(seat for seat, move in table.match.history if move == "ring")
    assert wins.total() == 300
    assert chisquare([wins[seat] for seat in range(3)]).pvalue > 0.01


def test_the_seat_whose_turn_it_is_cannot_wait():
    table = pettingzoo.env("farm")
    table.reset()
    with pytest.raises(boardkit.IllegalMove, match="can't wait"):
        table.step(table.action_id("player_0", "wait"))


def test_a_games_own_wait_keeps_its_name(load):
    state = openspiel.game(load("house-rule")).new_initial_state().child(0)
    assert [state.action_to_string(a) for a in state.legal_actions()] == ["wait", "(wait)"]


@attrs.define
class Grab(boardkit.State):
    holder: int | None = None


def test_when_the_turn_has_no_move_nobody_may_wait():
    grab = boardkit.GameDefinition("grab", Grab, players=3)

    @grab.action(anyone=True)
    def take(s, seat):
        s.holder = seat

    @grab.check("take")
    def not_the_dealer(s, seat):
        return seat != s.turn

    @grab.end
    def taken(s):
        return s.holder is not None

    game = openspiel.game(boardkit.load(grab))
    state = game.new_initial_state()
    for seat in 1, 2:
        assert (state.current_player(), state.legal_actions()) == (seat, [0])
        state.apply_action(0)
    assert state.chance_outcomes() == [(1, 0.5), (2, 0.5)]
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
