"""Our classics, move for move, against OpenSpiel's own C++ games."""

from random import Random

import pyspiel
import pytest
from open_spiel.python.algorithms import expected_game_score, get_all_states
from open_spiel.python.policy import TabularPolicy

import boardkit
from boardkit.adapters import openspiel


def tic_tac_toe(state, action):
    return f"place {'abc'[action % 3]}{action // 3 + 1}"


def connect_four(state, action):
    return f"drop {'abcdefg'[action]}"


def reversi(state, action):
    text = state.action_to_string(action)
    return text if text == "pass" else f"place {text}"


def kuhn_poker(state, action):
    return f"deal {'JQK'[action]}" if state.is_chance_node() else ["pass", "bet"][action]


def pig(state, action):
    return f"die {action + 1}" if state.is_chance_node() else ["roll", "stop"][action]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("notation", "options", "theirs", "games"),
    [
        (tic_tac_toe, {}, "tic_tac_toe", 100),
        (connect_four, {}, "connect_four", 50),
        (reversi, {}, "othello", 25),
        (kuhn_poker, {}, "kuhn_poker", 100),
        (pig, {"target": 20}, "pig(winscore=20)", 30),
    ],
)
def test_random_games_agree(notation, options, theirs, games):
    our_game = openspiel.game(boardkit.load(notation.__name__, options=options))
    their_game, chooser, winners = pyspiel.load_game(theirs), Random(0), set()
    for _ in range(games):
        ours, peer = our_game.new_initial_state(), their_game.new_initial_state()
        while not peer.is_terminal():
            assert ours.current_player() == peer.current_player()
            moves = {notation(peer, action): action for action in peer.legal_actions()}
            assert {ours.action_to_string(action) for action in ours.legal_actions()} == set(moves)
            if peer.is_chance_node():
                assert ours.chance_outcomes() == peer.chance_outcomes()
            move = chooser.choice(list(moves))
            ours.apply_action(ours.string_to_action(move))
            peer.apply_action(moves[move])
        assert ours.is_terminal()
        assert ours.returns() == peer.returns()
        winners.add(peer.returns()[0] > 0)
    assert winners == {True, False}


def test_kuhn_poker_has_its_published_figures():
    game = openspiel.game("kuhn-poker")
    uniform = TabularPolicy(game)
    assert len(uniform.state_lookup) == 12
    assert sum(s.is_terminal() for s in get_all_states.get_all_states(game).values()) == 30
    values = expected_game_score.policy_value(game.new_initial_state(), [uniform, uniform])
    assert values == pytest.approx([1 / 8, -1 / 8])
