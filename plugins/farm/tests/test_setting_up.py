"""The deck, the options and the deal."""

from collections import Counter

import pytest

import boardkit
from boardkit import SetupError
from boardkit.testing import play

ANIMALS = ("goat", "lamb", "cow", "rooster", "duck")


def test_the_animals_in_order(farm):
    assert farm().components.animals == ANIMALS


def test_the_deck_is_two_copies_of_every_set_of_one_to_four_different_animals(farm):
    deck = [str(card) for card in farm().components.deck]
    assert set(Counter(deck).values()) == {2}
    assert Counter(len(set(card.split("+"))) for card in deck) == {1: 10, 2: 20, 3: 20, 4: 10}


def test_a_card_is_written_with_its_animals_in_order(farm):
    for card in map(str, farm().components.deck):
        assert card == "+".join(animal for animal in ANIMALS if animal in card)
    match = play(farm().new_match(chance="manual"), "deal DUCK + goat+cow")
    assert match.history[0].move == "deal goat+cow+duck"


def test_the_default_options(farm):
    assert dict(farm().options) == {"short": False, "final_collections": 5}


@pytest.mark.parametrize(
    ("option", "value", "allowed"),
    [
        ("short", "maybe", "true or false"),
        ("final_collections", -1, "0 or more"),
        ("final_collections", True, "whole number"),
    ],
)
def test_a_wrong_option_is_refused(farm, option, value, allowed):
    with pytest.raises(SetupError, match=f"{option}.*{allowed}"):
        farm(**{option: value})


def test_the_bundled_variant_short_sets_its_option(registry):
    game = boardkit.load("farm", variants=["short"], registry=registry)
    assert dict(game.options) == {"short": True, "final_collections": 5}


@pytest.mark.parametrize("players", [1, 7])
def test_it_takes_two_to_six_players(farm, players):
    with pytest.raises(SetupError, match="2 to 6 players"):
        farm(players)


@pytest.mark.parametrize("players", range(2, 7))
def test_cards_are_dealt_clockwise_from_seat_0_each_under_its_stack(farm, players):
    match = farm(players).new_match(seed=players)
    assert [(step.seat, step.move.verb) for step in match.history] == [(None, "deal")] * 60
    dealt = [step.move.words[0] for step in match.history]
    for seat, stack in enumerate(match.state.stacks):
        assert [str(card) for card in reversed(stack)] == dealt[seat::players]
    assert (match.turn, match.scores) == (0, (60 // players,) * players)


def test_a_card_is_as_likely_as_its_copies_not_yet_dealt(farm):
    match = play(farm().new_match(chance="manual"), "deal goat", "deal goat", "deal cow")
    weights = dict(match.chance_outcomes())
    assert ("deal goat" in weights, weights["deal cow"], weights["deal duck"]) == (False, 1, 2)
    assert match.to_move == ()


def test_the_bell_is_closed_before_the_first_flip(farm):
    match = farm(3).new_match(seed=1)
    assert (match.to_move, match.legal_moves(0)) == ((0,), ("flip",))
    assert match.why_not(1, "ring").rule == "not-now"
