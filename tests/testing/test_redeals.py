"""A re-deal must leave out the cards that a seat knows to be gone, and only those."""

import attrs
import pytest

import boardkit
from boardkit import Bag, GameDefinition, OneOf, State, put
from boardkit.testing import CheckFailed, check_game

pytestmark = pytest.mark.usefixtures("briefly")


@attrs.define
class Table(State):
    phase: str = "deal"
    hands: tuple = ((), ())
    played: tuple = ()
    moves: int = 0


def card_game(cards, left_out, *, copies=1, reshuffles=False, discards=False):
    """Each seat holds two cards, and draws another when it plays one. The deck is what is left.

    :param left_out: the cards that the re-deal keeps out of its shuffle, besides the own hand.
    """
    game = GameDefinition("cards", Table, players=2)
    card = OneOf("card", cards)

    def deck_without(gone):
        deck = Bag(list(cards) * copies)
        for each in gone:
            deck = deck.without(each) if each in deck else deck
        return deck

    def deck(s):
        return deck_without(sum(s.hands, () if reshuffles else s.played))

    @game.chance(card, choices=deck, seen_by=lambda s: [s.turn])
    def deal(s, card):
        s.hands = put(s.hands, s.turn, (*s.hands[s.turn], card))
        s.turn = 1 - s.turn
        if sum(map(len, s.hands)) == 4:
            s.phase = "play"

    def held(s, seat):
        return list(dict.fromkeys(s.hands[seat]))

    def give_up(s, seat, card):
        hand = list(s.hands[seat])
        hand.remove(card)
        s.hands, s.moves, s.phase = put(s.hands, seat, tuple(hand)), s.moves + 1, "deal"

    @game.action(card, choices=held, when=lambda s: not discards)
    def play(s, seat, card):
        give_up(s, seat, card)
        s.played += (card,)

    @game.action(card, choices=held, when=lambda s: discards, seen_by=lambda s: ())
    def discard(s, seat, card):
        give_up(s, seat, card)  # back into the deck, face down

    @game.end
    def four_moves(s):
        return s.moves == 4

    @game.secret("hands")
    def own_hand(s, seat):
        return tuple(h if own == seat else (None,) * len(h) for own, h in enumerate(s.hands))

    @game.redeal
    def redeal(s, seat, shuffled):
        unseen = shuffled(deck_without([*sum(s.hands, ()), *left_out(s)]))
        s.hands = tuple(tuple(next(unseen) if c is None else c for c in h) for h in s.hands)

    return boardkit.load(game)


def played(s):
    return s.played


def nothing(s):
    return ()


@pytest.mark.slow
@pytest.mark.parametrize("cards", ["abcdefgh", range(8)])
@pytest.mark.parametrize(
    ("left_out", "rules"),
    [
        (played, {}),
        (played, {"copies": 2}),
        (nothing, {"reshuffles": True}),
        (nothing, {"discards": True}),
        (nothing, {"copies": 9}),  # as with dice, what has come up can always come again
    ],
)
def test_a_redeal_may_hide_any_card_that_could_be_hidden(cards, left_out, rules):
    assert check_game(card_game(cards, left_out, **rules), skip=["hash-order"]).cut_off == 0


@pytest.mark.parametrize("cards", ["abcdefgh", range(8)])
def test_a_redeal_that_brings_back_a_played_card_is_caught(cards):
    with pytest.raises(CheckFailed, match=r"there\scan\sbe\s0") as caught:
        check_game(card_game(cards, nothing))
    assert caught.value.check == "redeal-remembers"
    assert any(f"'{move[-1]}'" in caught.value.problem for move in caught.value.moves)
