"""Tensors, resampling, and the text that OpenSpiel's algorithms key on."""

import pickle
import sys
from collections import Counter, defaultdict
from random import Random
from unittest.mock import MagicMock

import attrs
import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts, minimax

import boardkit
from boardkit.adapters import openspiel


def after(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


def every_state(state):
    yield state
    for action in state.legal_actions():
        yield from every_state(state.child(action))


def knows(state, seat):
    game = state.get_game().game
    legal = state.legal_actions(seat)
    return state.information_state_string(seat), game.view(state.state, seat).state, legal


def samples(state, seat, count):
    return [state.resample_from_infostate(seat, Random(seed).random) for seed in range(count)]


def test_kuhns_tensors_part_its_states_as_openspiels_own_do():
    def partition(game):
        groups = defaultdict(set)
        for state in every_state(game.new_initial_state()):
            if state.current_player() >= 0:
                groups[tuple(state.information_state_tensor())].add(tuple(state.history()))
        return sorted(map(sorted, groups.values()))

    game = openspiel.game("kuhn-poker")
    assert game.get_type().provides_information_state_tensor
    assert partition(game) == partition(pyspiel.load_game("kuhn_poker"))
    assert len(partition(game)) == 12
    # Agents that were trained on its observations get the same numbers as ever.
    step = rl_environment.Environment(game).reset()
    assert len(step.observations["info_state"][0]) == len(game.feature_names)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["goofspiel", "house-rule"])
def test_with_recall_tensors_differ_exactly_when_the_strings_do(load, name):
    if name == "goofspiel":
        loaded, moves = boardkit.load(name, 2, options={"cards": 3}), 4
    else:
        loaded, moves = load(name), 1
    game = openspiel.game(loaded, max_moves=moves, recall=7, own_first=True)
    pairs = {
        (state.information_state_string(seat), tuple(state.information_state_tensor(seat)))
        for state in every_state(game.new_initial_state())
        for seat in (0, 1)
    }
    strings, tensors = map(set, zip(*pairs, strict=True))
    assert len(pairs) == len(strings) == len(tensors) > 20
    assert {*map(len, tensors)} == {game.information_state_tensor_size()}
    assert pickle.loads(pickle.dumps(game)) == game == pyspiel.load_game(str(game))
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_tensor_that_cant_be_given_is_an_error():
    game = openspiel.game("tic-tac-toe")
    assert not game.get_type().provides_information_state_tensor
    for call in game.information_state_tensor_shape, after(game).information_state_tensor:
        with pytest.raises(boardkit.SetupError, match="recall="):
            call()
    with pytest.raises(boardkit.SetupError, match=r"3 steps.*room for 2"):
        after(openspiel.game("pig", recall=2), "roll", "die 2", "stop").information_state_tensor()
    for recall in -1, "all", 10**8:
        with pytest.raises(boardkit.SetupError, match="recall"):
            openspiel.game("pig", recall=recall)


def test_kuhn_is_resampled_from_exactly_the_seats_information_set():
    states = list(every_state(openspiel.game("kuhn-poker").new_initial_state()))
    for seat in 0, 1:
        sets = defaultdict(list)
        for state in states:
            sets[state.information_state_string(seat)].append(state)
        for alike in sets.values():
            drawn = [[tuple(s.history()) for s in samples(state, seat, 16)] for state in alike]
            assert {*drawn[0]} == {tuple(state.history()) for state in alike}
            assert all(each == drawn[0] for each in drawn)


@attrs.define
class Urn(boardkit.State):
    phase: str = "pick"
    urn: str = ""


def test_resampling_follows_bayes_rule_and_remembers_what_is_no_longer_shown():
    urns = boardkit.GameDefinition("urns", Urn, players=2)
    balls = {"a": {"red": 3, "blue": 1}, "b": {"red": 1, "blue": 3}, "c": {"blue": 1}}
    odds = {"a": 1, "b": 2, "c": 5}

    @urns.chance(boardkit.OneOf("urn", list(odds)), choices=lambda s: odds, seen_by=lambda s: [])
    def pick(s, urn):
        s.urn, s.phase = urn, "draw"

    @urns.chance(boardkit.OneOf("ball", ["red", "blue"]), choices=lambda s: balls[s.urn])
    def draw(s, ball):
        s.phase = "play"

    @urns.action()
    def stop(s, seat):
        s.phase = "done"

    @urns.end
    def is_done(s):
        return s.phase == "done"

    @urns.secret("urn")
    def unseen(s, seat):
        return ""

    @urns.redeal
    def redeal(s, seat, shuffled):
        s.urn = next(shuffled(odds))

    state = after(openspiel.game(boardkit.load(urns)), "pick b", "draw red")
    drawn = Counter(sample.state.urn for sample in samples(state, 0, 1000))
    assert drawn.keys() == {"a", "b"}
    assert drawn["a"] / 1000 == pytest.approx(3 / (3 + 2), abs=0.05)


def test_a_sealed_bid_and_an_answer_in_a_race_are_drawn_afresh(load):
    bids = openspiel.game(boardkit.load("goofspiel", 2, options={"cards": 4}))
    race = openspiel.game(load("house-rule"))
    for game, past, choices, count in (
        (bids, ["prize 1", "bid 1", "bid 2", "prize 3"], ["bid 2", "bid 4"], 3),
        (race, [], ["place a1", "wait"], 10),
    ):
        states = [after(game, *past, choice) for choice in choices]
        one, other = (samples(state, 1, 60) for state in states)
        assert [s.history() for s in one] == [s.history() for s in other]
        assert len({s.history()[-1] for s in one}) == count
        assert all(knows(s, 1) == knows(states[0], 1) for s in one)
        assert samples(states[0], 0, 1)[0].history() == states[0].history()


def test_a_deck_is_redealt_from_what_the_seat_knows(load):
    game = openspiel.game(load("hearts"))
    cards = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]

    def played(swap):
        # Each seat is dealt one suit, but for two cards that seat 0 never sees.
        hands = [cards[start : start + 13] for start in range(0, 52, 13)]
        if swap:
            hands[1][-1], hands[3][-1] = hands[3][-1], hands[1][-1]
        state = after(game, *(f"deal {card}" for row in zip(*hands, strict=True) for card in row))
        for seat, hand in enumerate(hands):
            state.apply_action(game.action_id(seat, f"pass {' '.join(hand[1:4])}"))
        for seat, card in enumerate(["2C", "3C", "3D", "2S"]):
            state.apply_action(game.action_id(seat, f"play {card}"))
        return state

    state = played(False)
    one, other = samples(state, 0, 4), samples(played(True), 0, 4)
    assert [s.state for s in one] == [s.state for s in other]
    assert len({s.state for s in one}) == 4
    for seat in 1, 2, 3:
        assert [knows(s, seat) for s in one] == [knows(s, seat) for s in other]
    for sample in one:
        assert knows(sample, 0) == knows(state, 0)
        assert {"4C", "5C"} <= {*sample.state.hands[1]}  # seat 0 passed them
    sample = samples(one[0], 1, 1)[0].clone()
    assert knows(sample, 1) == knows(one[0], 1)
    while not sample.is_terminal():
        sample.apply_action(sample.legal_actions()[0])
    for store in pickle.dumps, pyspiel.State.serialize:
        with pytest.raises(boardkit.SetupError, match="no history"):
            store(sample)


@pytest.mark.parametrize(("card", "move"), [("J", "pass"), ("K", "bet")])
def test_ismcts_folds_a_jack_and_calls_with_a_king(card, move):
    game, random = openspiel.game("kuhn-poker"), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    bot = ismcts.ISMCTSBot(game, evaluator, 2, 40, random_state=random)
    assert game.action_to_string(1, bot.step(after(game, "deal Q", f"deal {card}", "bet"))) == move


@pytest.mark.slow
@pytest.mark.parametrize("cyclic", [False, True])
def test_value_iteration_agrees_with_expectiminimax_under_a_move_limit(monkeypatch, cyclic):
    monkeypatch.setitem(sys.modules, "cvxpy", MagicMock())  # only simultaneous games use it
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = openspiel.game(boardkit.load("pig", options={"target": 6}), max_moves=3)
    root = game.new_initial_state()
    exact, _ = minimax.expectiminimax(root, 99, None, 0)
    assert value_iteration(game, -1, 1e-9, cyclic)[str(root)] == pytest.approx(exact)


def test_the_text_tells_whose_die_is_rolling_and_keeps_cycles():
    game = openspiel.game("pig")
    assert str(after(game, "roll")) != str(after(game, "stop", "roll"))
    assert str(after(game, "stop", "stop")) == str(after(game))


def test_a_playthrough_is_generated():
    text = generate_playthrough.playthrough("boardkit(game=kuhn-poker)", [2, 0, 1, 1])
    assert "Returns() = [2, -2]" in text
    private = [line for line in text.splitlines() if line.startswith("PrivateObservationString(0)")]
    assert "hand-0" in private[2]
    assert "hand-1" not in private[2]


def test_legal_actions_are_openspiels_own_for_every_player():
    ours, theirs = openspiel.game("kuhn-poker"), pyspiel.load_game("kuhn_poker")
    for pair in zip(*(every_state(g.new_initial_state()) for g in (ours, theirs)), strict=True):
        for player in (), (0,), (1,), (-1,):
            one, other = ((s.legal_actions(*player), s.legal_actions_mask(*player)) for s in pair)
            assert one == other
