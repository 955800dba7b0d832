"""Hex, breakthrough and nine men's morris, move for move, against OpenSpiel's C++ games."""

import re
from random import Random

import pyspiel
import pytest

import boardkit
from boardkit.adapters import openspiel

# OpenSpiel numbers the points in reading order.
POINTS = re.findall(
    "[a-g][1-7]", "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"
)


def hex_move(state, action):
    return f"place {state.action_to_string(action)}"


def pawn_move(state, action):
    return "move " + " ".join(re.findall("[a-z][0-9]+", state.action_to_string(action)))


def morris_move(state, action):
    points = [POINTS[int(n)] for n in re.findall("[0-9]+", state.action_to_string(action))]
    verb = "move" if len(points) == 2 else "remove" if "Capture" in str(state) else "place"
    return " ".join([verb, *points])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "theirs", "notation", "games", "results"),
    [
        ("hex", {}, "hex", hex_move, 6, {1, -1}),
        ("hex", {"size": 4}, "hex(board_size=4)", hex_move, 40, {1, -1}),
        ("breakthrough", {}, "breakthrough", pawn_move, 15, {1, -1}),
        (
            "breakthrough",
            {"rows": 6, "columns": 3},
            "breakthrough(rows=6,columns=3)",
            pawn_move,
            40,
            {1, -1},
        ),
        ("nine-mens-morris", {}, "nine_mens_morris", morris_move, 40, {1, 0, -1}),
    ],
)
def test_random_games_agree(name, options, theirs, notation, games, results):
    our_game = openspiel.game(boardkit.load(name, options=options))
    their_game, chooser, seen = pyspiel.load_game(theirs), Random(0), set()
    for _ in range(games):
        ours, peer = our_game.new_initial_state(), their_game.new_initial_state()
        while not peer.is_terminal():
            assert ours.current_player() == peer.current_player()
            moves = {notation(peer, action): action for action in peer.legal_actions()}
            actions = {ours.action_to_string(action): action for action in ours.legal_actions()}
            assert actions.keys() == moves.keys()
            move = chooser.choice(list(moves))
            ours.apply_action(actions[move])
            peer.apply_action(moves[move])
        assert ours.is_terminal()
        assert ours.returns() == peer.returns()
        seen.add(peer.returns()[0])
    assert seen == results
