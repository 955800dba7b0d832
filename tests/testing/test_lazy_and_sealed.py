"""The kit raises no alarm on a sound game with every kind of word and of turn."""

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, Number, OneOf, SetupError, Several, State, Subsets, put
from boardkit._engine.lazy_moves import LazyMoves
from boardkit._rules.spelling import Spelling
from boardkit.testing import check_game, play, position

pytestmark = pytest.mark.usefixtures("briefly")

GOOD = OneOf("good", ["egg", "fig", "nut"])
COINS = 10**6


@attrs.define
class Fair(State):
    phase: str = "bid"
    coins: tuple[int, ...] = (COINS,) * 3
    goods: tuple[tuple[str, ...], ...] = (("egg", "egg", "fig", "nut"),) * 3
    rounds: int = 0


def make_fair(shown):
    fair = GameDefinition("fair", Fair, players=3)

    def in_basket(s, seat):
        return Subsets(s.goods[seat], 0, 2)

    def give_up(s, seat, goods):
        left = list(s.goods[seat])
        for good in goods:
            left.remove(good)
        s.goods = put(s.goods, seat, tuple(left))

    @fair.sealed(
        GOOD,
        Number("bid", 0, COINS),
        choices=lambda s, seat: {good: range(s.coins[seat] + 1) for good in ("egg", "fig")},
        shown=shown,
    )
    def bid(s, bids):
        s.turn, s.phase = max(bids, key=bids.get), "pay"
        bids.clear()  # the dict is the rule's own

    @fair.action(
        Number("sum", 0, COINS), choices=lambda s, seat: range(0, s.coins[seat] + 1, 2), phase="pay"
    )
    def pay(s, seat, coins):
        s.coins, s.phase = put(s.coins, seat, s.coins[seat] - coins), "offer"

    @fair.check("pay")
    def not_in_threes(s, seat, coins):
        return coins % 3 != 1

    @fair.action(Several(GOOD, 0, 2, repeats=True), choices=in_basket, phase="pay")
    def barter(s, seat, goods):
        give_up(s, seat, goods)
        s.phase = "offer"

    @fair.action(phase="pay", anyone=True, anonymous=True)
    def heckle(s, seat):
        s.phase = "offer"

    @fair.sealed(
        Several(GOOD, 0, 2, repeats=True),
        choices=in_basket,
        seats=lambda s: [seat for seat in range(3) if seat != s.turn],
        shown=shown,
    )
    def offer(s, offers):
        give_up(s, min(offers), offers[min(offers)])
        s.rounds, s.phase = s.rounds + 1, "bid"

    @fair.end
    def closing_time(s):
        return s.rounds == 2

    return boardkit.load(fair)


@pytest.mark.slow
@pytest.mark.parametrize("shown", [False, True])
def test_a_sound_game_passes_and_its_millions_of_moves_are_never_listed(shown, monkeypatch):
    written, write = [], Spelling.write
    monkeypatch.setattr(Spelling, "write", lambda *given: written.append(1) or write(*given))
    monkeypatch.setattr(LazyMoves, "_legal", property(only_if_few(LazyMoves._legal.func)))
    report = check_game(make_fair(shown), skip=["hash-order"] * shown)
    assert report.cut_off == 0
    assert len(written) < COINS / 10
    assert "`bid GOOD BID` has 3,000,003, which is more than the limit" in report.notes[-1]


def only_if_few(filtered):
    def guarded(moves):
        assert moves.are_few or not any(form.verb.is_checked for form in moves.forms)
        return filtered(moves)

    return guarded


def test_play_hands_sealed_moves_to_the_seats_that_have_yet_to_choose():
    match = position(make_fair(shown=False), phase="offer", turn=1)
    assert play(match, "offer egg").to_move == (2,)
    play(match, "offer", "2: bid fig 7", "bid egg 9", "bid egg 1")
    assert [step.seat for step in match.history] == [0, 2, 2, 0, 1]
    assert (match.state.goods[0], match.turn) == (("egg", "fig", "nut"), 2)


def test_a_position_does_not_offer_the_engines_own_field():
    with pytest.raises(SetupError, match=r"coins, goods or rounds\.$"):
        position(make_fair(shown=False), zzz=1)


def test_any_number_of_a_large_deck_passes_while_the_hand_is_small():
    deck = [f"the-card-numbered-{number}" for number in range(200)]
    game = GameDefinition("discards", Fair, players=1)

    @game.action(
        Several(OneOf("card", deck), 0, 200), choices=lambda s, seat: Subsets(deck[:5], 0, 5)
    )
    def discard(s, seat, cards):
        s.rounds += 1

    @game.end
    def twice(s):
        return s.rounds == 2

    assert check_game(game, skip=["hash-order"]).cut_off == 0
