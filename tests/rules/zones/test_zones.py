import pickle
from random import Random

import pytest

import boardkit
from boardkit import OneOf, RuleError, SetupError, Several, Subsets, Variant
from boardkit._display.story import narrate, recently
from boardkit.cards import STANDARD_DECK, Card, announce, deal, move, roll, show, shuffle
from boardkit.testing import play, position

DECK = {"cards": "abcdef", "seen_by": "nobody"}
HANDS = {"seen_by": "owner"}
CARD = OneOf("card", "abcdef")
NAMES = ["Ann", "Bob", "Cy"]


def test_the_standard_deck():
    assert len(set(STANDARD_DECK)) == 52
    ten = STANDARD_DECK[STANDARD_DECK.index("TH")]
    assert (ten.rank, ten.suit, ten.corner) == (10, "hearts", "10")
    assert pickle.loads(pickle.dumps(ten)).rank == 10


def test_a_card_never_changes_and_says_what_it_has():
    card = Card("Baron", value=3)
    with pytest.raises(AttributeError, match=r"Baron has no attribute 'rank'\. It has value"):
        card.rank  # noqa: B018
    with pytest.raises(RuleError, match="can't change"):
        card.value = 4
    with pytest.raises(SetupError, match="attribute that can change"):
        Card("Baron", powers=[])


@pytest.mark.parametrize(
    ("seen_by", "owner", "other", "spectator"),
    [
        ("everyone", "ab", "ab", "ab"),
        ("owner", "ab", "--", "--"),
        ("others", "--", "ab", "--"),
        ("top", "-b", "-b", "-b"),
        ("nobody", "--", "--", "--"),
        ("shown", "--", "--", "--"),
    ],
)
def test_who_sees_a_zone(sandbox, seen_by, owner, other, spectator):
    match, run = sandbox(deck=DECK, own={"seen_by": seen_by, "per_seat": True})
    for card in "ab":
        run(lambda s, card=card: move(s, s.deck, s.own[0], card))
    seen = ["".join(card or "-" for card in match.view(n).state.own[0]) for n in (0, 1, None)]
    assert seen == [owner, other, spectator]


@pytest.fixture
def facing_down(declare):
    """Each seat holds aab. It can lay a card face down, or one down and one up."""

    def load(slot="nobody", **settings):
        hands = {"cards": "aab", **HANDS}
        rules = declare(hands=hands, slot={"seen_by": slot}, table={})

        @rules.action(CARD, choices=lambda s, seat: s.hands[seat], **settings)
        def bury(s, seat, card):
            move(s, s.hands[seat], s.slot, card)

        @rules.action(CARD, CARD, choices=lambda s, seat: [("a", "a"), ("b", "a")], **settings)
        def split(s, seat, down, up):
            move(s, s.hands[seat], s.slot, down)
            move(s, s.hands[seat], s.table, up)

        @rules.action(Several(CARD, 2), choices=lambda s, seat: Subsets("ab", 2))
        def give(s, seat, cards):
            for card in cards:
                move(s, s.hands[seat], s.hands[1], card)

        return boardkit.load(rules).new_match(0)

    return load


def heard(match):
    return [match.events(seat)[-1].move for seat in (0, 1, 2, None)]


def test_alike_cards_in_a_hand_are_one_move(facing_down):
    assert [m for m in facing_down().legal_moves(0) if m.verb == "bury"] == ["bury a", "bury b"]


def test_a_card_is_named_only_to_those_who_see_it_move(facing_down):
    assert heard(play(facing_down(), "give a b")) == ["give a b", "give a b", "give", "give"]
    match = play(facing_down(), "bury b")
    assert heard(match) == ["bury b", "bury", "bury", "bury"]
    match.undo()
    assert heard(match) == ["bury b", "bury", "bury", "bury"]


def test_the_event_is_the_same_whichever_card_was_hidden(facing_down):
    one, other = (play(facing_down(), move) for move in ("split a a", "split b a"))
    assert one.events(1) == other.events(1)
    assert one.view(1).state == other.view(1).state
    assert narrate(one.events(1), NAMES) == ["Ann plays split something a."]


def test_tell_gets_a_stand_in_for_just_the_unseen_word(facing_down):
    match = facing_down(tell=lambda before, after, seat, down, up: f"hides {down}, shows {up}")
    assert play(match, "split b a").events(1)[0].text == "hides something, shows a"


def test_seen_by_has_the_last_word(facing_down):
    match = play(facing_down(seen_by=lambda s: [2]), "bury b")
    assert heard(match) == ["bury b", "bury", "bury b", "bury"]


def test_whoever_put_a_card_in_a_shown_zone_may_look_at_it(facing_down):
    match = play(facing_down("shown"), "bury b")
    assert [match.view(seat).state.slot for seat in (0, 1)] == [("b",), (None,)]


def test_everyone_remembers_a_card_that_was_shown_on_its_way(sandbox):
    match, run = sandbox(deck=DECK, hands=HANDS)
    run(lambda s: deal(s, s.deck, s.hands, 2))
    card = match.state.hands[0][0]
    run(lambda s: move(s, s.hands[0], s.hands[1], card, shown=True))
    assert match.view(2).state.hands[1] == (None,) * 3
    assert all(card in match.game.redeal(match.view(2), Random(n)).hands[1] for n in range(30))


@pytest.mark.slow
def test_an_ordered_deck_is_shuffled_once_and_dealt_from_the_top(sandbox):
    orders = set()
    for seed in range(60):
        match, run = sandbox(seed, deck={**DECK, "cards": "abc", "ordered": True}, hands=HANDS)
        events = run(lambda s: shuffle(s, s.deck))
        assert [event.move for event in events[1:]] == ["shuffle", "deal", "deal", "deal"]
        orders.add(order := match.state.deck)
        run(lambda s: deal(s, s.deck, s.hands, 2))  # and stops when the deck is empty
        assert match.state.hands == tuple((card,) for card in reversed(order))
    assert len(orders) == 6


def test_a_deal_and_a_reshuffle_are_each_one_line(sandbox):
    match, run = sandbox(deck=DECK, hands=HANDS, discard={"seen_by": "top"})
    run(lambda s: deal(s, s.deck, s.hands, 2))
    hand = " ".join(match.state.hands[0])
    covered = match.state.hands[1][-1]  # Bob's last card lay on top until Cy's came
    run(lambda s: move(s, s.hands, s.discard))
    run(lambda s: deal(s, s.deck, s.hands[1], refill=s.discard, keep=1))
    dealt, discarded, refilled = narrate(match.events(0), NAMES, join_moves=False)
    assert dealt == f"Ann: do 0; deal {hand} to Ann, 2 cards each to Bob and Cy."
    assert discarded.startswith("Ann: do 1 (")
    assert f"; {covered} and a card from Bob to discard; " in discarded
    assert refilled == "Ann: do 2; shuffle discard into deck, deal a card to Bob."
    assert recently(match._log, match.revision - 3) == 0  # not from the middle of the deal


def test_then_runs_when_the_cards_have_come_and_before_the_game_can_end(declare):
    rules = declare(deck=DECK, hands=HANDS)

    @rules.procedure
    def until_an_a(s):
        if "a" not in s.hands[0]:
            deal(s, s.deck, s.hands[0], then=until_an_a)

    rules.setup(until_an_a)

    @rules.end
    def has_a_card(s):
        return bool(s.hands[0])

    match = play(boardkit.load(rules).new_match(chance="manual"), "deal c", "deal e")
    assert not match.is_over
    assert play(match, "deal a").is_over


def test_a_variant_adds_a_zone_and_opens_the_hands(registry):
    variant = Variant("open", game="hearts")
    variant.amend("hands-zone", seen_by="everyone")
    variant.field("kitty", ())
    variant.zone("kitty", [Card("Joker")], seen_by="nobody")
    match = boardkit.load("hearts", variants=[variant], registry=registry).new_match(1)
    assert match.view(None).state.hands == match.state.hands
    assert match.game.rules["hands-zone"].help == "Everyone sees these."
    assert match.view(None).state.kitty == (None,)


def test_the_dealer_gives_way_to_a_move_called_deal(declare):
    rules = declare(deck=DECK, hands=HANDS)

    @rules.action()
    def deal_(s, seat):
        deal(s, s.deck, s.hands)

    @rules.end
    def deck_is_empty(s):
        return not s.deck

    game = boardkit.load(rules)
    assert play(game.new_match(0), "deal").history[1].move.verb == "chance-deal"


def test_a_position_takes_its_cards_out_of_the_deck(declare):
    rules = declare(deck=DECK, hands=HANDS)
    rules.setup(lambda s: deal(s, s.deck, s.hands))
    game = boardkit.load(rules)
    state = position(game, hands=(("b", "a"), (), ("f",))).state
    assert (state.deck, state.hands, state.phase) == ((*"cde",), ((*"ab",), (), ("f",)), "play")
    state = position(game, phase="bid").state
    assert (len(state.deck), state.phase) == (3, "bid")
    with pytest.raises(SetupError, match=r"In hands\[1\]: There is no card 'z'"):
        position(game, hands=((), ("z",), ()))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seen_by": "me"}, "seen_by must be 'everyone', 'owner'"),
        ({"seen_by": "owner", "count": 2}, "leave out count="),
        ({"seen_by": "top", "ordered": False}, "ordered=True"),
        ({"count": 0}, "count must be a number from 1"),
        ({"cards": [None]}, "can't hold None"),
        ({"cards": [["a"]]}, "can't hold"),
        ({"cards": {"a", "b"}}, "Give a list"),
        ({"faces": 6}, "Give a list, a tuple or a range"),
        ({"faces": "ab", "cards": "c"}, "not in faces="),
        ({"cards": [Card("a", n=1), Card("a", n=2)]}, "Two cards are called a"),
    ],
)
def test_a_bad_zone_is_refused_by_name(declare, settings, message):
    with pytest.raises(SetupError, match=f"zone pile.*{message}"):
        boardkit.load(declare(pile=settings))


def test_a_zone_needs_a_field_and_no_secret(declare):
    rules = declare(deck=DECK)
    rules.zone("decks")
    with pytest.raises(SetupError, match=r"no field 'decks'\. Did you mean deck"):
        boardkit.load(rules)
    rules = declare(deck=DECK)
    rules.redeal(lambda s, seat, shuffled: None)

    @rules.secret("deck")
    def face_down(s, seat):
        return ()

    with pytest.raises(SetupError, match="drop the secret face-down"):
        boardkit.load(rules)


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        (lambda s: move(s, s.hands[0], s.deck, "a"), r"took 'a' from hands\[0\], which has none"),
        (lambda s: move(s, "a", s.deck), "'a' is not a zone"),
        (lambda s: move(s, s.deck, s.hands), "is not a zone"),
        (lambda s: move(s, s.deck, s.hands[0], at=0), "deck has no positions"),
        (lambda s: move(s, s.table, s.deck, at=0), "position 0 of table, which has 0"),
        (lambda s: move(s, s.deck, s.dice, "a"), "hold different things"),
        (lambda s: deal(s, s.deck, s.hands, -1), "count must be a number"),
        (lambda s: deal(s, s.dice, s.hands), "Use roll"),
        (lambda s: deal(s, s.deck, s.hands, then=print), "Put @game.procedure"),
        (lambda s: shuffle(s, s.table), "top card would show"),
        (lambda s: shuffle(s, s.deck, keep=1), "no into="),
        (lambda s: roll(s, s.deck), "has no dice"),
        (lambda s: show(s, s.deck, to=3), "seats are 0 to 2"),
        (lambda s: announce(s, s.deck, none=lambda card: card == "a"), "but one does"),
        (lambda s: announce(s, s.deck, some=lambda card: card == "z"), "but none does"),
        (lambda s: s.table.top, "top of an empty zone"),
        (lambda s: setattr(s, "phase", "deal"), "belongs to the zones"),
        (lambda s: setattr(s, "deck", s.deck[1:]), "assigned to `deck`"),
        (lambda s: setattr(s, "hands", s.hands[::-1]), "assigned to `hands`"),
    ],
)
def test_a_slip_in_a_rule_is_named_and_changes_nothing(sandbox, effect, message):
    match, run = sandbox(deck=DECK, hands=HANDS, table={"seen_by": "top"}, dice={"faces": "xy"})
    with pytest.raises(RuleError, match=message):
        run(effect)
    assert match.revision == 0
