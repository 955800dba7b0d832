import copy
import pickle
import random
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import boardkit
from boardkit.adapters.pettingzoo import env


def legal(table):
    return np.flatnonzero(table.observe(table.agent_selection)["action_mask"])


def play(table, steps, seed=0):
    """Random steps. Gives all that the agents were told."""
    chooser, told = Random(seed), []
    for agent in table.agent_iter(steps):
        seen, reward, over, cut, _ = table.last()
        told.append((agent, seen["observation"].tobytes(), reward, over, cut))
        table.step(None if over or cut else chooser.choice(np.flatnonzero(seen["action_mask"])))
    return told


def started(game, seed=1, **settings):
    table = env(game, **settings)
    table.reset(seed=seed)
    return table


def play_moves(table, *moves):
    for move in moves:
        table.step(table.action_id(table.agent_selection, move))


def leave(table):
    results = {}
    for agent in table.agent_iter():
        results[agent] = table.last()[1:4]
        table.step(None)
    return results


# It warns of a finished agent's empty mask and, in older releases, of any mask in an observation.
@pytest.mark.slow
@pytest.mark.filterwarnings(
    "error",
    "ignore:Action mask numpy array is all zeros",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
)
def test_pettingzoos_own_tests_pass(any_game):
    api_test(env(any_game), num_cycles=60)
    seed_test(lambda: env(any_game), num_cycles=10)


@pytest.mark.slow
def test_the_mask_is_the_list_of_legal_moves(any_game):
    table, chooser = started(any_game), Random(0)
    moves = [any_game.all_moves(seat) for seat in range(any_game.players)]
    for agent in table.agent_iter(40):
        if table.terminations[agent]:
            break
        seat, match = table.possible_agents.index(agent), table.match
        masked = legal(table)
        wait = table.action_space(agent).n - 1 if seat != match.turn else None
        offered = {moves[seat][action] for action in masked if action != wait}
        assert offered == set(match.legal_moves(seat))
        assert wait is None or wait in masked
        other = table.possible_agents[seat - 1]
        assert other == agent or not table.observe(other)["action_mask"].any()
        table.step(chooser.choice(masked))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["small-boards", "farm:3", "reversi", "house-rule"])
def test_exactly_the_masked_actions_are_accepted(load, name):
    table = started(load(name))
    for step in range(7):
        before = pickle.dumps(table.observe(table.agent_selection)), table.match.to_json()
        masked, accepted = list(legal(table)), []
        for action in range(-1, table.action_space("player_0").n + 1):
            try:
                (copy.deepcopy(table) if action in masked else table).step(action)
                accepted.append(action)
            except boardkit.IllegalMove:
                pass
        assert accepted == masked
        assert before == (pickle.dumps(table.observe(table.agent_selection)), table.match.to_json())
        play(table, 1, step)


@pytest.mark.parametrize("action", [None, "place a1", 1.0, True, [0], np.array([0, 1]), 10**30])
def test_only_a_whole_number_is_an_action(action):
    with pytest.raises(boardkit.IllegalMove, match="no action") as refusal:
        started("tic-tac-toe").step(action)
    assert refusal.value.rule == "notation"


def test_a_refusal_names_the_games_rule():
    table = started("tic-tac-toe")
    table.step(np.int8(4))
    with pytest.raises(boardkit.IllegalMove, match="taken") as refusal:
        table.step(np.array(4))
    assert refusal.value.rule == "empty-square"


def test_ids_and_notation_go_both_ways(load):
    table = env(load("small-boards"))
    for seat, agent in enumerate(table.possible_agents):
        for action, move in enumerate(table.game.all_moves(seat)):
            assert table.notation(agent, action) == move
            assert table.action_id(agent, move) == action
    assert table.action_id("player_0", " PUT  Red A1") == table.action_id("player_0", "put red a1")
    assert table.notation("player_1", table.action_id("player_1", "put red e1")) == "put red e1"
    for move in "put red e1", "draw G01", "wait", "fly", None:
        with pytest.raises(boardkit.IllegalMove):
            table.action_id("player_0", move)


def test_the_winner_gets_1_and_agents_leave_only_by_stepping_none():
    table = started("tic-tac-toe")
    play_moves(table, "place a1", "place a2", "place b1", "place b2", "place c1")
    with pytest.raises(boardkit.IllegalMove, match=r"step\(None\)"):
        table.step(8)
    assert leave(table) == {"player_0": (1, True, False), "player_1": (-1, True, False)}
    with pytest.raises(boardkit.IllegalMove, match="reset"):
        table.step(None)


def test_a_game_with_stakes_pays_them():
    table = started("kuhn-poker")
    play_moves(table, "bet", "bet")
    first, second = map("JQK".index, table.match.state.cards)
    assert table.rewards["player_0"] == (2 if first > second else -2) == -table.rewards["player_1"]


def test_a_seat_that_is_out_stays_for_its_reward(load):
    table = started(load("short-farm"))
    last = play(table, 10_000)[-3:]
    assert len(table.match.state.order.seats) == 2
    assert [(agent, over) for agent, _, _, over, _ in last] == [
        (agent, True) for agent in table.possible_agents
    ]
    assert sorted(reward for _, _, reward, _, _ in last) == [-0.5, -0.5, 1]


def test_an_endless_game_is_truncated():
    table = started("pig", max_moves=5)
    play_moves(table, *["stop"] * 4)
    assert not any(table.truncations.values())
    play_moves(table, "stop")
    assert leave(table) == {"player_0": (0, False, True), "player_1": (0, False, True)}
    table.reset()
    play_moves(table, "stop")
    assert not any(table.truncations.values())


def test_a_game_that_ends_on_the_limit_is_not_cut_off():
    table = started("kuhn-poker", max_moves=2)
    play_moves(table, "bet", "pass")
    assert leave(table) == {"player_0": (1, True, False), "player_1": (-1, True, False)}


def test_a_seed_decides_this_episode_and_the_next(load):
    game = load("farm:3")
    untouched = random.getstate(), np.random.get_state()[1].tobytes()
    one, other = started(game, 0), started(game, np.int64(0))
    assert one.match.history == game.new_match(0).history
    first = play(one, 30)
    assert first == play(other, 30)
    play(other, 5)
    one.reset()
    other.reset(options={"unknown": 1})
    assert first != play(one, 30) == play(other, 30)
    assert started(game, None).match.history != started(game, None).match.history
    assert untouched == (random.getstate(), np.random.get_state()[1].tobytes())


@pytest.mark.slow
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
def test_a_copy_is_independent_and_has_the_same_future(any_game, duplicate):
    table = started(any_game)
    play(table, 1 if any_game.name in ("kuhn-poker", "2048") else 5)
    record = table.match.history
    twin = duplicate(table)
    future = play(twin, 12)
    assert table.match.history == record != twin.match.history
    assert play(table, 12) == future


def test_the_match_is_a_copy_that_can_be_saved():
    table = started("farm")
    play(table, 20)
    record = table.match.to_json()
    table.match.undo()
    assert boardkit.Match.from_json(record).view(0) == table.match.view(0)


def test_render(capsys):
    render_test(lambda render_mode: env("tic-tac-toe", render_mode=render_mode))
    assert "X" in capsys.readouterr().out
    table = started("tic-tac-toe", render_mode="ansi")
    empty = table.render()
    play_moves(table, "place b2")
    assert table.render().count("X") == empty.count("X") + 1
    assert "\x1b" not in table.render()
    assert capsys.readouterr().out == ""


def test_render_shows_no_secret():
    tables = [started("kuhn-poker", seed, render_mode="ansi") for seed in range(6)]
    assert len({table.match.state.cards for table in tables}) > 1
    assert len({table.render() for table in tables}) == 1


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: env("zo"), "Did you mean zoo"),
        (lambda: env(3), "not a game"),
        (lambda: env("pig", max_moves=0), "from 1 to"),
        (lambda: env("pig", max_moves=1.5), "whole number"),
        (lambda: env("pig", render_mode="asni"), "Did you mean ansi"),
        (lambda: env("pig").step(0), "reset"),
        (lambda: env("pig").observe("player_0"), "reset"),
        (lambda: env("pig").last(), "reset"),
        (lambda: env("pig").agent_iter(), "reset"),
        (lambda: env("pig").reset(seed="a"), "seed"),
        (lambda: env("pig").action_space(0), "'player_0' to 'player_1'"),
        (lambda: env("pig").sections({}), "Give an array"),
        (lambda: started("pig").render(), "render_mode"),
    ],
)
def test_a_mistake_is_explained(mistake, words):
    with pytest.raises(boardkit.SetupError, match=words):
        mistake()
