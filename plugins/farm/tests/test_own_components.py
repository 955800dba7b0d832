"""A variant file can replace the animals and the deck, and is refused if they can't work."""

from collections import Counter

import pytest

import boardkit
from boardkit import Match, SetupError
from boardkit.testing import play

SINGLES = "deck = { every_set_of = [1], copies = 12 }"


@pytest.fixture
def load(tmp_path, registry):
    def load(components, players=2):
        file = tmp_path / "cards.toml"
        file.write_text(f'game = "farm"\n[components]\n{components}', encoding="utf-8")
        return boardkit.load("farm", players, variants=[file], registry=registry)

    return load


def faces(game):
    return Counter(map(str, game.components.deck))


def test_other_animals_alone_get_a_deck_made_the_same_way(load):
    sets = "ox", "hen", "pig", "ox+hen", "ox+pig", "hen+pig", "ox+hen+pig"
    assert faces(load('animals = ["ox", "hen", "pig"]')) == dict.fromkeys(sets, 2)


def test_cards_may_be_listed_with_their_animals_in_any_order_and_case(load):
    game = load('deck.cards = { "Duck + goat" = 2, "goat+duck" = 1, "cow+lamb+rooster" = 4 }')
    assert faces(game) == {"goat+duck": 3, "lamb+cow+rooster": 4}


def test_listed_cards_join_the_sets(load):
    game = load('animals = ["ox", "hen"]\ndeck = { every_set_of = [1], cards = { ox = 3 } }')
    assert faces(game) == {"ox": 4, "hen": 1}


def test_cards_that_are_no_animal_join_any_deck(load):
    game = load(f"other_cards = {{ wolf = 6 }}\n{SINGLES}", players=5)
    assert faces(game) == {"wolf": 6, **dict.fromkeys(game.components.animals, 12)}
    assert {card.animals for card in game.components.deck if card.name == "wolf"} == {()}


def test_an_animal_pictured_twice_on_a_card_counts_once(load):
    game = load('animals = ["ox", "hen"]\ndeck.cards = { "ox+ox" = 2, hen = 2 }')
    match = play(game.new_match(chance="manual"), *["deal ox+ox", "deal hen"] * 2)
    assert play(match, "flip", "1: ring").scores == (2, 1)


def test_what_a_deck_leaves_over_stays_in_the_box(load):
    match = load("deck = { every_set_of = [2, 3, 4] }", players=6).new_match(seed=1)
    assert (match.scores, len(match.history), len(match.state.box)) == ((4,) * 6, 24, 1)


def test_names_may_be_in_any_script_and_are_typed_in_any_case(load, registry):
    game = load('animals = ["keçi", "inek", "馬", "dev geyik"]\ndeck.every_set_of = [2]')
    match = game.new_match(chance="manual")
    play(match, "deal İNEK+KEÇİ", "deal DEV GEYİK + 馬")
    while outcomes := match.chance_outcomes():
        match.play_chance(outcomes[0][0])
    assert [step.move for step in match.history[:2]] == ["deal keçi+inek", "deal 馬+dev geyik"]
    assert play(match, "flip", "flip", "1: ring").scores == (2, 4)
    assert Match.from_json(match.to_json(), registry=registry).history == match.history


def test_with_one_animal_a_card_fewer_than_five_players_could_never_ring(load):
    assert load(SINGLES, players=5).new_match().scores == (12,) * 5
    with pytest.raises(SetupError, match="never show all 5 animals to 4 players"):
        load(SINGLES, players=4)


@pytest.mark.parametrize(
    ("components", "key", "reason"),
    [
        ('animal = ["ox"]', "animal", "Did you mean animals"),
        ("animals = []", "animals", "1 to 12 animals"),
        (f"animals = {list('abcdefghijklm')}", "animals", "1 to 12 animals"),
        ('animals = ["ox", "OX"]', "animals", "twice"),
        ('animals = ["ox+hen"]', "animals", r"can't hold '\+'"),
        ("animals = 5", "animals", "Expected a list"),
        (f"animals = {list('abcdefghi')}", "deck", "never show all 9 animals to 2 players"),
        ("other_cards = { Goat = 2 }", "other_cards.Goat", "is an animal"),
        ("other_cards = { wolf = 1999 }", "deck", "the limit is"),
        ("deck = {}", "deck", "too few"),
        ('deck.cards = { "goat+lamb+cow+rooster" = 60 }', "deck", "never show"),
        ('deck.cards = { "goat+lamb+cow+rooster" = 60, duck = 0 }', "deck", "never show"),
        ('deck.cards = { "goat+lamb+cow" = 1, "rooster+duck" = 1 }', "deck", "never show"),
        ('deck.cards = { "goat+kow" = 2 }', r"deck.cards.'goat\+kow'", "Did you mean cow"),
        ("deck.cards = { goat = -1 }", "deck.cards.goat", "whole number from 0"),
        ("deck.card = { goat = 1 }", "deck.card", "Did you mean cards"),
        ("deck.every_set_of = [0]", "deck.every_set_of", "whole number from 1"),
        ("deck = { every_set_of = [3], copies = 0 }", "deck.copies", "whole number from 1"),
        ("deck = { every_set_of = [3], copies = 1000 }", "deck", "the limit is"),
    ],
)
def test_what_cannot_work_is_refused_with_file_key_and_reason(load, components, key, reason):
    with pytest.raises(SetupError, match=rf"cards\.toml: components\.{key}.*{reason}"):
        load(components)
