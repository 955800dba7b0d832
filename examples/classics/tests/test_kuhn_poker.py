import itertools
from fractions import Fraction

import pytest

import boardkit
from boardkit.testing import play

# The chance of betting, by card and the moves so far, in the equilibrium that never bluffs first.
THIRD = Fraction(1, 3)
EQUILIBRIUM = (
    {"J": 0, "Q": 0, "K": 0, "Jpb": 0, "Qpb": THIRD, "Kpb": 1},
    {"Jp": THIRD, "Qp": 0, "Kp": 1, "Jb": 0, "Qb": THIRD, "Kb": 1},
)


@pytest.fixture(scope="module")
def game(registry):
    return boardkit.load("kuhn-poker", registry=registry)


def every_match(match):
    yield match
    for move in match.legal_moves(match.turn) or dict(match.chance_outcomes()):
        yield from every_match(play(match.copy(), move))


@pytest.fixture(scope="module")
def matches(game):
    return list(every_match(game.new_match(chance="manual")))


def worth(matches, betting):
    """What the game is worth to the first player."""
    total = 0
    for match in (match for match in matches if match.is_over):
        cards = [step.move.words[0] for step in match.history[:2]]
        chance, said = Fraction(1, 6), ""
        for seat, move in ((step.seat, step.move) for step in match.history[2:]):
            bets = betting[cards[seat] + said]
            chance, said = chance * (bets if move == "bet" else 1 - bets), said + move[0]
        total += chance * match.scores[0]
    return total


def test_there_are_30_histories_and_12_information_states(matches):
    assert sum(match.is_over for match in matches) == 30
    views = {str(match.view(match.turn).to_dict()) for match in matches if match.turn is not None}
    assert len(views) == 12


def test_what_one_wins_the_other_loses(matches):
    assert {sum(match.scores) for match in matches} == {0}


def test_random_play_is_worth_an_eighth(matches):
    coins = dict.fromkeys(EQUILIBRIUM[0] | EQUILIBRIUM[1], Fraction(1, 2))
    assert worth(matches, coins) == Fraction(1, 8)


@pytest.mark.parametrize(("seat", "best"), [(0, max), (1, min)])
def test_best_play_is_worth_minus_an_eighteenth(matches, seat, best):
    replies = (
        dict(zip(EQUILIBRIUM[seat], bets, strict=True))
        for bets in itertools.product((0, 1), repeat=6)
    )
    assert best(worth(matches, EQUILIBRIUM[1 - seat] | each) for each in replies) == Fraction(
        -1, 18
    )


@pytest.mark.parametrize(("answer", "shown"), [("bet", "K"), ("pass", None)])
def test_the_other_card_shows_only_at_a_showdown(game, answer, shown):
    match = play(game.new_match(chance="manual"), "deal J", "deal K", "bet", answer)
    assert match.view(0).state.cards == ("J", shown)
