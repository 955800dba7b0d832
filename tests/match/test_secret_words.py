"""An event doesn't name what a step puts into a secret field."""

import attrs
import pytest

import boardkit
from boardkit import Grid, Layout, Number, OneOf, Shape, Tile, put, validators
from boardkit.testing import play, position

GRID, SHIP = Grid(3, 3), Tile("ship", Shape.from_text("##"))
DIGIT = OneOf("digit", range(1, 10))


@attrs.define
class Safe(boardkit.State):
    codes: tuple = (0, 0)  # each is seen only by its owner
    hand: tuple = (3, 4)  # seat 0's
    seas: tuple = (Layout(GRID),) * 2
    shown: int = 0


@pytest.fixture
def game():
    game = boardkit.GameDefinition("safe", Safe, players=2)

    @game.secret("codes")
    def own_code(s, seat):
        return tuple(code if n == seat else None for n, code in enumerate(s.codes))

    @game.secret("hand")
    def own_hand(s, seat):
        return s.hand if seat == 0 else (None,) * len(s.hand)

    @game.secret("seas")
    def own_sea(s, seat):
        return tuple(sea if n == seat else Layout(GRID) for n, sea in enumerate(s.seas))

    @game.redeal
    def guess(s, seat, shuffled):
        digits = shuffled(range(1, 10))
        s.hand = tuple(card or next(digits) for card in s.hand)

    return game


def heard(match):
    """The last move, as seat 0, seat 1 and a spectator are told it."""
    return [match.events(seat)[-1].move for seat in (0, 1, None)]


def test_a_draw_is_told_only_to_the_seat_whose_view_shows_it(game):
    @game.chance(DIGIT, tell=lambda before, after, digit: f"deals {digit}")
    def deal(s, digit):
        s.codes, s.phase = (digit * 10, 0), "play"

    match = play(position(boardkit.load(game), phase="deal", chance="manual"), "deal 7")
    assert heard(match) == ["deal 7", "deal", "deal"]
    assert [match.events(seat)[0].text for seat in (0, 1)] == ["deals 7", "deals something"]


@pytest.mark.parametrize("word", [DIGIT, Number("code", 1, 10**9)])
def test_a_choice_and_its_undo_are_told_only_to_the_mover(game, word):
    @game.action(word)
    def lock(s, seat, code):
        s.codes = put(s.codes, seat, code)

    match = play(boardkit.load(game).new_match(), "lock 7")
    assert heard(match) == ["lock 7", "lock", "lock"]
    assert heard(play(match, "lock 7")) == ["lock 7", "lock", "lock"]  # though nothing changes
    match.undo()
    assert heard(match) == ["lock 7", "lock", "lock"]


def test_a_forced_choice_is_hidden_too(game):
    @game.action(DIGIT, choices=lambda s, seat: s.hand)
    def bury(s, seat, card):
        s.hand, s.codes = (), put(s.codes, seat, card)

    match = play(position(boardkit.load(game), hand=(7,)), "bury 7")
    assert heard(match) == ["bury 7", "bury", "bury"]


def test_what_is_played_openly_or_names_only_places_is_still_told(game):
    @game.action(DIGIT, DIGIT, choices=lambda s, seat: {card: range(1, 10) for card in s.hand})
    def lead(s, seat, card, guess):
        s.hand, s.shown = tuple(each for each in s.hand if each != card), card

    @game.action(OneOf("place", range(2)))
    def drop(s, seat, place):
        s.hand = (*s.hand[:place], *s.hand[place + 1 :])

    for move in "lead 3 9", "drop 1":
        assert heard(play(boardkit.load(game).new_match(), move)) == [move] * 3


def test_seen_by_overrules_it_and_may_name_spectators(game):
    @game.action(DIGIT, seen_by=lambda s: [1, None])
    def lock(s, seat, code):
        s.codes = put(s.codes, seat, code)

    assert heard(play(boardkit.load(game).new_match(), "lock 7")) == ["lock 7"] * 3


def with_ships(game, **settings):
    game.add(validators.inside_board())
    game.layout(lambda s, seat: s.seas[seat])

    @game.placement([SHIP], choices=lambda s, seat: [SHIP], **settings)
    def place(s, seat, ship, squares):
        s.seas = put(s.seas, seat, s.seas[seat].place(ship, squares))

    return boardkit.load(game).new_match()


def test_a_placement_on_a_secret_layout_is_told_only_to_the_mover(game):
    assert heard(play(with_ships(game), "place a1 b1")) == ["place a1 b1", "place", "place"]


def test_a_placement_takes_the_settings_of_an_action(game):
    match = with_ships(game, seen_by=lambda s: [0], reveals=False, anyone=True, anonymous=True)
    match.play(1, "place a1 b1")
    assert heard(match) == ["place a1 b1", "place a1 b1", "place"]
    assert (match.events(0)[0].seat, match.can_undo(1)) == (None, True)


def test_a_placement_can_be_a_fallback(game):
    @game.action(when=lambda s: not s.shown)
    def wait(s, seat):
        s.shown = 1

    match = with_ships(game, fallback=True)
    assert match.legal_moves(0) == ("wait",)
    assert len(play(match, "wait").legal_moves(0)) == 12  # 6 ways across a 3 by 3 grid, and 6 down


def test_a_secret_that_equals_what_the_view_shows_in_its_place_is_hidden(game):
    house = boardkit.Variant("zeros", game="safe")
    house.replace("own-code")(lambda s, seat: s.codes if seat == 0 else (0, 0))

    @game.action(Number("code", 0, 1))
    def lock(s, seat, code):
        s.codes = put(s.codes, seat, code)

    match = play(boardkit.load(game, variants=[house]).new_match(), "lock 0")
    assert heard(match) == ["lock 0", "lock", "lock"]


def test_a_secret_word_beside_a_public_one_is_hidden(game):
    @game.action(Number("bid", 1, 1000), DIGIT)
    def lock(s, seat, bid, code):
        s.shown, s.codes = bid, put(s.codes, seat, code)

    for bid in range(1, 1000, 100):
        assert heard(play(boardkit.load(game).new_match(), f"lock {bid} 7"))[1] == "lock"
