"""A game with most kinds of secret: the kit must tell each leak from what is public by design."""

import attrs
import pytest

import boardkit
from boardkit import Bag, GameDefinition, OneOf, State, Variant, put
from boardkit.testing import CheckFailed, check_game

CARDS = range(8)
PLACE = OneOf("place", [0, 1])


@attrs.define
class Hidden(State):
    phase: str = "deal"
    deck: Bag[int] = attrs.Factory(lambda: Bag(CARDS))
    hands: tuple = ((), (), ())
    buried: tuple = ()
    signs: tuple = ("", "", "")
    moves: int = 0


game = GameDefinition("hidden", Hidden, players=3)


def end_turn(s):
    s.turn, s.moves = s.order.after(s.turn), s.moves + 1


def holds_two(s):
    return len(s.hands[s.turn]) == 2


@game.chance(OneOf("card", CARDS), choices=lambda s: s.deck, seen_by=lambda s: [s.turn])
def deal(s, card):
    s.deck, s.hands = s.deck.without(card), put(s.hands, s.turn, (*s.hands[s.turn], card))
    s.turn = s.order.after(s.turn)
    if len(s.deck) == 2:
        s.phase = "play"


@game.action(OneOf("card", CARDS), choices=lambda s, seat: s.hands[seat], seen_by=lambda s: ())
def bury(s, seat, card):
    s.hands = put(s.hands, seat, tuple(other for other in s.hands[seat] if other != card))
    s.buried += (card,)
    end_turn(s)


@game.action(OneOf("sign", ["rock", "paper"]), seen_by=lambda s: ())
def choose(s, seat, sign):
    s.signs = put(s.signs, seat, sign)
    end_turn(s)


@game.action(PLACE, when=holds_two)
def drop(s, seat, place):
    """Everyone sees which place in the hand the card comes from."""
    bury(s, seat, s.hands[seat][place])


@game.end
def six_moves(s):
    return s.moves == 6


@game.scoring(secret=True)
def held(s, seat):
    return sum(s.hands[seat])


def hidden(cards):
    return (None,) * len(cards)


@game.secret("deck")
def deck_is_hidden(s, seat):
    return hidden(s.deck)


@game.secret("buried")
def buried_is_hidden(s, seat):
    return hidden(s.buried)


@game.secret("hands")
def own_hand(s, seat):
    return tuple(hand if own == seat else hidden(hand) for own, hand in enumerate(s.hands))


@game.secret("signs")
def own_sign(s, seat):
    return tuple(sign if own == seat or not sign else None for own, sign in enumerate(s.signs))


@game.redeal
def redeal(s, seat, shuffled):
    unseen = shuffled(card for card in CARDS if seat is None or card not in s.hands[seat])

    def fill(cards):
        return tuple(next(unseen) if card is None else card for card in cards)

    s.hands, s.buried, s.deck = tuple(map(fill, s.hands)), fill(s.buried), Bag(fill(s.deck))
    s.signs = tuple(next(shuffled(["rock", "paper"])) if x is None else x for x in s.signs)


def test_a_game_that_keeps_its_secrets_passes():
    assert check_game(game, skip=["hash-order", "pickles", "records"]).cut_off == 0


@pytest.mark.usefixtures("briefly")
@pytest.mark.parametrize("verb", ["deal", "bury", "choose"])
def test_a_forgotten_seen_by_is_caught(verb):
    loud = Variant("loud", game="hidden")
    loud.amend(verb, seen_by=None)
    with pytest.raises(CheckFailed, match=f"is told `{verb}") as caught:
        check_game(boardkit.load(game, variants=[loud]))
    assert caught.value.check == "secret-events"


@attrs.define
class Ship(State):
    phase: str = "role"
    traitor: int | None = None
    holed: bool = False
    days: int = 0


def ship(**declared):
    """Only the traitor can hole the ship. Everyone sees the hole."""
    rules = GameDefinition("ship", Ship, players=3)

    @rules.chance(OneOf("seat", range(3)), seen_by=lambda s: ())
    def role(s, seat):
        s.traitor, s.phase = seat, "play"

    @rules.action()
    def sail(s, seat):
        s.days, s.turn = s.days + 1, s.order.after(seat)

    @rules.action(anyone=True, when=lambda s: not s.holed, **declared)
    def sabotage(s, seat):
        s.holed = True

    @rules.check("sabotage")
    def only_the_traitor(s, seat):
        return s.traitor == seat

    @rules.end
    def in_port(s):
        return s.days == 3

    @rules.secret("traitor")
    def own_role(s, seat):
        return s.traitor if seat == s.traitor else None

    @rules.redeal
    def anyone_else(s, seat, shuffled):
        if s.traitor is None and s.phase != "role":
            s.traitor = next(shuffled(other for other in range(3) if other != seat))

    return boardkit.load(rules)


@pytest.mark.usefixtures("briefly")
def test_a_hidden_roles_move_must_be_anonymous_or_told_on_purpose():
    with pytest.raises(CheckFailed, match="anonymous=True") as caught:
        check_game(ship())
    assert caught.value.check == "secret-mover"
    for mended in {"anonymous": True}, {"tell": lambda before, after, seat: f"unmasks {seat}"}:
        assert check_game(ship(**mended), skip=["hash-order"]).cut_off == 0
