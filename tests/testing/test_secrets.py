"""A game with most kinds of secret: the kit must tell each leak from what is public by design."""

import attrs
import pytest

import boardkit
from boardkit import Bag, GameDefinition, OneOf, State, Variant, put
from boardkit.cards import Zone, announce, show
from boardkit.cards import deal as deal_cards
from boardkit.testing import CheckFailed, check_game

pytestmark = pytest.mark.slow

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
def test_a_forgotten_seen_by_leaks_nothing_and_one_that_is_too_wide_is_caught(verb):
    quiet, loud = Variant("quiet", game="hidden"), Variant("loud", game="hidden")
    quiet.amend(verb, seen_by=None)
    loud.amend(verb, seen_by=lambda s: range(3))
    assert check_game(boardkit.load(game, variants=[quiet]), skip=["hash-order"]).games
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


@attrs.define
class Raid(State):
    deck: Zone
    hands: tuple[Zone, ...]
    moves: int = 0
    wounds: int = 0
    claim: str = ""


def raid(attack, **declared):
    rules = GameDefinition("raid", Raid, players=2)
    rules.zone("deck", ["Shield", "Shield", "a", "b", "c", "d"], seen_by="nobody")
    rules.zone("hands", seen_by="owner")
    rules.setup(lambda s: deal_cards(s, s.deck, s.hands, 2))

    @rules.action(phase="play", **{"reveals": True, **declared})
    def strike(s, seat):
        s.moves += 1
        attack(s, 1 - seat)

    @rules.action(phase="react")
    def decline(s, seat):
        s.phase = "play"

    @rules.end
    def over(s):
        return s.moves == 3 and s.phase == "play"

    return boardkit.load(rules)


def ask_only_a_holder(s, target):
    if "Shield" in s.hands[target]:
        s.phase, s.turn = "react", target
    else:
        s.wounds += 1


def ask_always(s, target):
    s.phase, s.turn = "react", target


def announce_a_holder(s, target):
    which = "some" if "Shield" in s.hands[target] else "none"
    announce(s, s.hands[target], **{which: lambda card: card == "Shield"})
    ask_only_a_holder(s, target)


@pytest.mark.usefixtures("briefly")
def test_asking_only_a_cards_holder_must_be_announced():
    with pytest.raises(CheckFailed, match="Ask in the same way") as caught:
        check_game(raid(ask_only_a_holder))
    assert caught.value.check == "secret-turn"
    for attack in ask_always, announce_a_holder:
        assert check_game(raid(attack), skip=["hash-order"]).cut_off == 0


@pytest.mark.usefixtures("briefly")
def test_showing_your_own_cards_is_no_peek_and_looking_at_anothers_is():
    def own(s, target):
        show(s, s.hands[1 - target])
        s.claim = s.hands[1 - target][0]

    assert check_game(raid(own, reveals=False), skip=["hash-order"]).cut_off == 0
    with pytest.raises(CheckFailed, match="what is known of the cards") as caught:
        check_game(raid(lambda s, target: show(s, s.hands[target]), reveals=False))
    assert (caught.value.check, "_boardkit" in str(caught.value)) == ("undo-is-no-peek", False)


@attrs.define
class Shared(State):
    phase: str = "deal"
    hands: tuple = ((), ())
    played: tuple = ()


@pytest.mark.usefixtures("briefly")
@pytest.mark.parametrize("order_matters", [False, True])
def test_a_hand_that_can_be_deduced_may_be_filled_in_one_way(order_matters):
    rules, cards = GameDefinition("shared", Shared, players=2), OneOf("card", "abcdef")

    def left(s):
        return [card for card in "abcdef" if card not in sum(s.hands, s.played)]

    @rules.chance(cards, choices=left, phase="deal")
    def give(s, card):
        s.hands, s.turn = put(s.hands, s.turn, (*s.hands[s.turn], card)), 1 - s.turn
        s.phase = "deal" if left(s) else "play"

    def held(s, seat):
        return s.hands[seat][:1] if order_matters else sorted(s.hands[seat])

    @rules.action(cards, choices=held, reveals=True)
    def lay(s, seat, card):
        s.hands = put(s.hands, seat, tuple(each for each in s.hands[seat] if each != card))
        s.played, s.turn = (*s.played, card), 1 - seat

    @rules.end
    def all_laid(s):
        return len(s.played) == 6

    @rules.secret("hands")
    def own(s, seat):
        return tuple(hand if n == seat else hidden(hand) for n, hand in enumerate(s.hands))

    @rules.redeal
    def the_rest(s, seat, shuffled):
        is_deduced = seat is not None and s.phase == "play"
        rest = iter(left(s)) if is_deduced else shuffled(left(s))
        s.hands = tuple(tuple(card or next(rest) for card in hand) for hand in s.hands)

    if order_matters:
        with pytest.raises(CheckFailed, match="redeal-is-random"):
            check_game(rules)
    else:
        assert check_game(rules, skip=["hash-order"]).cut_off == 0


@attrs.define
class Fleet(State):
    phase: str = "hide"
    ship: int | None = None
    misses: tuple = ()
    hit: int | None = None


@pytest.mark.usefixtures("briefly")
@pytest.mark.parametrize("remembers", [True, False])
def test_a_hit_may_earn_another_turn_if_the_redeal_knows_of_it(remembers):
    rules, square = GameDefinition("fleet", Fleet, players=2), OneOf("square", range(4))

    @rules.chance(square)
    def hide(s, at):
        s.ship, s.phase = at, "play"

    def untried(s, seat):
        return [at for at in range(4) if at not in (*s.misses, s.hit)]

    @rules.action(square, choices=untried, reveals=True)
    def fire(s, seat, at):
        if at == s.ship:
            s.hit = at
        else:
            s.misses, s.turn = (*s.misses, at), 1 - seat

    @rules.end
    def all_tried(s):
        return not untried(s, 0)

    @rules.secret("ship")
    def unseen(s, seat):
        return None

    @rules.redeal
    def somewhere(s, seat, shuffled):
        possible = untried(s, seat) if s.hit is None else [s.hit]
        s.ship = None if s.phase == "hide" else next(shuffled(possible if remembers else range(4)))

    if remembers:
        assert check_game(rules, skip=["hash-order"]).cut_off == 0
    else:
        with pytest.raises(CheckFailed, match="secret-turn"):
            check_game(rules, skip=["redeal-remembers"])
