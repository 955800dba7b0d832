"""What the players read: events, prompts and the rules sheet."""

import pytest

import boardkit
from boardkit import Pile
from boardkit.scene import Look
from boardkit.testing import play, position


@pytest.fixture
def house():
    return boardkit.Variant("house", game="farm")


@pytest.fixture
def flipped(registry, house):
    """``flipped(card, lang)`` gives the words for turning that card up."""

    def flip(name, lang=None):
        house.set_option("short", False)  # since some tests change nothing else
        game = boardkit.load("farm", variants=[house], registry=registry)
        card = next(card for card in game.components.deck if card.name == name)
        match = position(game, stacks=(Pile([card] * 2),) * 2, phase="bell-closed")
        return play(match, "flip").events(None, lang=lang)[-1].text

    return flip


def test_a_card_is_told_by_its_animals(flipped):
    assert flipped("duck") == "turns up a duck"
    assert flipped("goat+cow") == "turns up a goat and a cow"
    assert flipped("goat+lamb+rooster") == "turns up a goat, a lamb and a rooster"


def test_other_animals_and_cards_get_their_articles(house, flipped):
    house.set_component("animals", ["fox", "owl", "goat"])
    house.set_component("other_cards", {"eagle": 1})
    assert flipped("fox+owl+goat") == "turns up a card with a fox, an owl and a goat"
    assert flipped("eagle") == "turns up a card with an eagle"


def test_a_display_name_takes_the_place_of_ours(house, flipped):
    @house.looks
    def renamed(game):
        return [Look("goat", title="ibex")]

    assert flipped("goat+cow") == "turns up a card with an ibex and a cow"


def test_a_translator_can_put_the_animals_in_the_accusative(house, flipped):
    words = {"turns up {animals}": "otáčí {animals}", "a goat": "kozu", "a cow": "krávu"}
    house.translations({"cs": words | {"{others} and {last}": "{others} a {last}"}})
    assert flipped("goat+cow", "cs") == "otáčí kozu a krávu"


def test_the_last_rings_are_counted_only_once_two_are_left(table):
    def counter(match):
        return next(part for part in match.view(0).scene if part.id == "collections")

    match = table("g |", "g g |", "g g |")
    assert not counter(match).drawn
    assert (counter(play(match, "flip")).drawn, counter(match).value) == (True, 5)


def test_the_table_says_when_the_bell_can_be_rung(table):
    def notes(match):
        return " ".join(getattr(part, "text", "") for part in match.view(0).scene)

    match = table("g g |", "g g |", bell="closed")
    assert "goat, lamb, cow, rooster and duck" in notes(match)
    assert "Anyone may ring" not in notes(match)
    assert "Anyone may ring" in notes(play(match, "flip"))


class TestTheRulesSheet:
    def sheet(self, game):
        return " ".join(line.text for part in game.rules_sheet().sections for line in part.lines)

    def test_it_says_what_a_ring_wins_and_costs(self, farm):
        text = self.sheet(farm(4))
        for words in (
            "deal 15 cards",
            "you win all the piles",
            "give one card",
            "5 more right rings",
        ):
            assert words in text

    @pytest.mark.parametrize(
        ("players", "options", "now", "no_longer"),
        [
            (2, {"final_collections": 1}, "after 1 right ring,", "two players are left"),
            (3, {"final_collections": 0}, "only one player is left", "also over"),
            (3, {"short": True}, "as soon as one player is out", "also over"),
            (2, {"short": True}, "after 5 right rings", "only one player is left"),
        ],
    )
    def test_it_gives_only_the_endings_in_force(self, farm, players, options, now, no_longer):
        text = self.sheet(farm(players, **options))
        assert now in text
        assert no_longer not in text
