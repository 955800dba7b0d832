from random import Random

import pytest

import boardkit
from boardkit.cards import STANDARD_DECK
from boardkit.testing import play, position


@pytest.fixture(scope="module")
def game(registry):
    return boardkit.load("hearts", registry=registry)


def suit(name):
    return tuple(card for card in STANDARD_DECK if card.suit == name)


def test_cards_are_dealt_clockwise_from_seat_0(game):
    match = play(game.new_match(chance="manual"), *(f"deal {card}" for card in STANDARD_DECK))
    assert match.state.hands == tuple(STANDARD_DECK[seat::4] for seat in range(4))
    assert len(match.events(None)) == 52
    assert [event.move for event in match.events(1)[:3]] == ["deal", "deal 3C", "deal"]


def test_there_are_286_ways_to_pass(game):
    assert [len(game.new_match(1).legal_moves(seat)) for seat in range(4)] == [286] * 4


def test_shooting_the_moon_gives_the_others_26(game):
    hands = tuple(map(suit, ["clubs", "diamonds", "spades", "hearts"]))
    match = position(game, hands=hands, phase="play")
    while not match.is_over:
        match.play(match.turn, match.legal_moves(match.turn)[0])
    assert (match.scores, match.winners) == ((0, 26, 26, 26), (0,))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_redeal_breaks_a_void_or_forgets_a_passed_card(game, seed):
    match, random = game.new_match(seed), Random(seed)
    passed, lacks = {}, [set() for _ in range(4)]
    for seat in range(4):
        passed[seat] = set(match.play(seat, random.choice(match.legal_moves(seat)))[0].move.words)
    while not match.is_over:
        held = {card for hand in match.state.hands for card in hand}
        for viewer in range(4):
            twin = game.redeal(match.view(viewer), random)
            assert twin.hands[viewer] == match.state.hands[viewer]
            assert sorted(card for hand in twin.hands for card in hand) == sorted(held)
            assert passed[viewer] & held <= set(twin.hands[(viewer + 1) % 4])
            assert not any(card.suit in lacks[n] for n in range(4) for card in twin.hands[n])
        seat, trick = match.turn, match.state.trick
        move = random.choice(match.legal_moves(seat))
        if trick and move[-1] != trick[0][-1]:
            lacks[seat].add(trick[0].suit)
        match.play(seat, move)
    assert any(lacks)


@pytest.mark.slow
def test_it_plays_in_lock_step_with_openspiel(game):
    pyspiel = pytest.importorskip("pyspiel")
    peer, random = pyspiel.load_game("hearts"), Random(0)

    def actions(state):
        return {state.action_to_string(action): action for action in state.legal_actions()}

    for seed in range(60):
        match, state = game.new_match(seed), peer.new_initial_state()
        state.apply_action(1)  # pass to the left
        for step in match.history:
            state.apply_action(actions(state)[step.move.words[0]])
        for seat in range(4):
            assert set(actions(state)) == set(match.state.hands[seat])
            move = random.choice(match.legal_moves(seat))
            match.play(seat, move)
            for card in move.words:
                state.apply_action(actions(state)[card])
        while not state.is_terminal():
            assert match.turn == state.current_player()
            assert {move.words[0] for move in match.legal_moves(match.turn)} == set(actions(state))
            move = random.choice(match.legal_moves(match.turn))
            state.apply_action(actions(state)[move.words[0]])
            match.play(match.turn, move)
        assert match.is_over
        assert [26 - points for points in match.scores] == state.returns()
