import copy
import gc
import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import mcts, minimax

import boardkit
from boardkit.adapters import openspiel

CHANCE = pyspiel.PlayerId.CHANCE
Type = pyspiel.GameType


def play(state, steps, seed=0):
    chooser = Random(seed)
    for _ in range(steps):
        if not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
    return state


def after(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


def told(state):
    seats = range(state.num_players())
    return (
        state.history(),
        state.legal_actions(),
        state.returns(),
        [(state.information_state_string(s), state.observation_string(s)) for s in seats],
    )


@pytest.mark.slow
def test_openspiels_own_test_passes(any_game):
    # Whole games for two; with more seats, one that meets the move limit.
    game = openspiel.game(any_game, max_moves=20_000 if any_game.players < 3 else 16)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    ("name", "chance", "hidden", "utilities"),
    [
        ("tic-tac-toe", False, False, (-1, 1, 0)),
        ("kuhn-poker", True, True, (-2, 2, 0)),
        ("zoo:3", True, False, (-0.5, 1, 0)),
        ("farm:5", True, True, (-0.25, 1, 0)),
        ("house-rule", True, True, (-1, 1, 0)),
        ("solo-nim", False, False, (-(10**9), 10**9, None)),
    ],
)
def test_the_game_describes_itself(load, name, chance, hidden, utilities):
    game = openspiel.game(load(name))
    kind = game.get_type()
    assert isinstance(game, pyspiel.Game)
    assert (kind.chance_mode == Type.ChanceMode.EXPLICIT_STOCHASTIC) == chance
    assert (kind.information == Type.Information.IMPERFECT_INFORMATION) == hidden
    assert (game.min_utility(), game.max_utility(), game.utility_sum()) == utilities


def test_chance_has_the_games_weights(load):
    state = openspiel.game(load("farm:2")).new_initial_state()
    state.apply_action(state.string_to_action("deal goat"))
    odds = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    assert odds.pop("deal goat") == pytest.approx(1 / 59)
    assert list(odds.values()) == pytest.approx([2 / 59] * 29)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "steps"), [("kuhn-poker", range(6)), ("farm:3", [0, *range(59, 72)]), ("pig", [2, 3])]
)
def test_an_illegal_action_raises_and_changes_nothing(load, name, steps):
    game = openspiel.game(load(name))
    for count in steps:
        state = play(game.new_initial_state(), count, seed=1)
        before = told(state)
        for action in {*range(40), -2, 10**9} - {*state.legal_actions()}:
            with pytest.raises(boardkit.IllegalMove):
                state.apply_action(action)
        assert told(state) == before


def test_ids_and_notation_go_both_ways():
    game = openspiel.game("pig")
    assert [game.action_to_string(0, action) for action in (0, 1)] == ["roll", "stop"]
    assert game.action_id(1, "STOP") == 1
    assert game.action_id(CHANCE, "die  4") == 3
    assert game.action_to_string(CHANCE, 3) == "die 4"
    with pytest.raises(boardkit.SetupError, match="no seat 2"):
        game.action_id(2, "stop")


def test_an_endless_game_is_cut_off_after_its_last_moves_chance():
    game = openspiel.game("pig", max_moves=3)
    state = after(game, "stop", "stop", "roll")
    assert not state.is_terminal()
    assert not state.cut_off
    state.apply_action(5)
    assert state.is_terminal()
    assert state.cut_off
    assert state.returns() == [0, 0]
    assert "Cut off after 3 moves" in str(state)
    assert game.max_game_length() == 3
    finished = after(openspiel.game("kuhn-poker", max_moves=2), "deal J", "deal K", "bet", "bet")
    assert (finished.cut_off, finished.returns()) == (False, [-2, 2])


def test_the_longest_game_counts_every_answer_in_a_race(load):
    game = openspiel.game(load("house-rule"), max_moves=7)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
    assert sum(step.player >= 0 for step in state.full_history()) == game.max_game_length() == 14


def serialised(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["zoo:3", "short-farm", "small-boards", "house-rule", "solo-nim"])
@pytest.mark.parametrize(
    "duplicate",
    [
        pyspiel.State.clone,
        copy.copy,
        copy.deepcopy,
        lambda s: pickle.loads(pickle.dumps(s)),
        serialised,
    ],
)
def test_a_copy_is_independent_and_has_the_same_future(load, name, duplicate):
    steps = {"short-farm": 65, "solo-nim": 1}.get(name, 3)
    state = play(openspiel.game(load(name), max_moves=99).new_initial_state(), steps)
    before = told(state)
    twin = duplicate(state)
    gc.collect(0)
    assert twin.get_game() == state.get_game()
    assert told(twin) == before
    play(twin, 6)
    assert told(state) == before != told(twin)
    assert told(play(state, 6)) == told(twin)


def test_a_long_game_is_copied_without_recursion():
    state = openspiel.game("pig").new_initial_state()
    for _ in range(3000):
        state.apply_action(1)
    for twin in serialised(state), pickle.loads(pickle.dumps(state)):
        assert twin.information_state_string(0).count("stop") == 3000


@pytest.mark.slow
def test_a_game_loads_from_its_string(load):
    assert pyspiel.load_game("boardkit(game=zoo,players=3)") == openspiel.game(load("zoo:3"))
    games = [openspiel.game(load(name)) for name in ("zoo:2", "small-boards", "short-farm")]
    games.append(openspiel.game(boardkit.load("pig", options={"target": 7}), max_moves=50))
    for game in games:
        again = pyspiel.load_game(str(game))
        assert again == game
        assert dict(again.game.options) == dict(game.game.options)
        assert again.game.all_moves(1) == game.game.all_moves(1)
        assert again.max_game_length() == game.max_game_length()
    assert games[0] != games[1]


def test_a_game_string_is_frozen():
    game = pyspiel.load_game(
        "boardkit(game=pig,max_moves=50,players=2,setup=%7B%22boardkit_record%22:1%2C"
        "%22game%22:%22pig%22"
        "%2C%22rules_version%22:1%2C%22players%22:2%2C%22options%22:%7B%22target%22:7%7D%2C"
        "%22variants%22:%5B%5D%2C%22seed%22:%220%22%2C%22chance%22:%22manual%22%2C%22length%22:0"
        "%2C%22steps%22:%5B%5D%7D)"
    )
    assert (game.game.options.target, game.max_game_length()) == (7, 50)


def test_two_unpackaged_variants_with_one_name_are_told_apart():
    def pig_to(target):
        variant = boardkit.Variant("house", game="pig")

        @variant.end
        def early(s):
            return max(s.banked) >= target

        return openspiel.game(boardkit.load("pig", variants=[variant]))

    states = [after(pig_to(target), "roll", "die 4", "stop") for target in (4, 5)]
    assert [serialised(state).is_terminal() for state in states] == [True, False]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("boardkit", "Name the game"),
        ("boardkit(game=zo)", "Did you mean zoo"),
        ("boardkit(game=zoo,players=9)", "2 to 4 players"),
        ("boardkit(game=zoo,max_moves=-1)", "max_moves"),
        ("boardkit(game=zoo,setup=local-abc)", "pickle the game"),
        ("boardkit(game=zoo,setup=nonsense)", "record"),
    ],
)
def test_a_bad_game_string_is_explained(text, words):
    with pytest.raises(boardkit.BoardkitError, match=words):
        pyspiel.load_game(text)


def test_observers():
    game = openspiel.game("kuhn-poker")
    state = after(game, "deal K", "deal J")
    own = observation.make_observation(game)
    own.set_from(state, 0)
    assert own.tensor.tolist() == state.observation_tensor(0)
    assert own.dict["counter:stake-0"] == 1
    assert own.tensor[game.feature_names.index("row:hand-0 all id=K")] == 1

    def observer(recall, private):
        kind = pyspiel.IIGObservationType(perfect_recall=recall, private_info=private)
        return observation.make_observation(game, kind)

    for recall in True, False:
        public = observer(recall, pyspiel.PrivateInfoType.NONE)
        other = after(game, "deal Q", "deal K")
        assert public.string_from(state, 0) == public.string_from(other, 0)
        assert observer(recall, pyspiel.PrivateInfoType.ALL_PLAYERS) is None
    with pytest.raises(boardkit.SetupError, match="no parameters"):
        game.make_observer({"egocentric": True})


def test_openspiels_search_and_learning_tools_take_it(load):
    game = openspiel.game("tic-tac-toe")
    state = after(game, "place a1", "place a2", "place b1", "place b2")
    value, action = minimax.alpha_beta_search(game, state, maximizing_player_id=0)
    assert value == 1
    random = np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 50, mcts.RandomRolloutEvaluator(1, random), random_state=random)
    assert state.action_to_string(action) == state.action_to_string(bot.step(state)) == "place c1"
    farm = openspiel.game(load("farm:3"))
    step = rl_environment.Environment(farm).reset()
    assert len(step.observations["info_state"][0]) == len(farm.feature_names)
