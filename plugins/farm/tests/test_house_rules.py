"""What variants can rely on: who rang, and other numbers of players."""

import pytest

import boardkit
from boardkit import Pile, SetupError
from boardkit.testing import play, position


@pytest.fixture
def house():
    return boardkit.Variant("house", game="farm")


@pytest.fixture
def load(registry, house):
    return lambda players: boardkit.load("farm", players, variants=[house], registry=registry)


def ring(game, seat):
    """The scores after a ring at a lone goat, from stacks of three."""
    goat = next(card for card in game.components.deck if card.name == "goat")
    stacks, piles = (Pile([goat] * 3),) * 2, (Pile([goat]), Pile())
    return play(
        position(game, stacks=stacks, piles=piles, phase="bell-open"), f"{seat}: ring"
    ).scores


def test_a_variant_can_judge_a_ring_by_who_rang(house, load):
    house.wrap("ring-wins")(lambda ring_wins, s, seat: seat == 1 or ring_wins(s, seat))
    assert (ring(load(2), 0), ring(load(2), 1)) == ((2, 4), (3, 4))


@pytest.mark.parametrize(("players", "each", "spare"), [(7, 8, 4), (8, 7, 4), (12, 5, 0)])
def test_more_than_six_share_the_deck_evenly(house, load, players, each, spare):
    house.set_players(2, 12)
    match = load(players).new_match(seed=1)
    assert (match.scores, len(match.state.box)) == ((each,) * players, spare)
    assert not match.game.playout(1).cut_off


def test_one_player_is_refused_with_the_way_out(house, load):
    house.set_players(1, 6)
    with pytest.raises(SetupError, match="remove the rule one-seat-left"):
        load(1)
