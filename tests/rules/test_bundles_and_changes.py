"""Bundles, optional words and players in moves, and what the log tells of zones and resources."""

from math import comb

import attrs
import pytest

import boardkit
from boardkit import (
    Bundle,
    GameDefinition,
    IllegalMove,
    OneOf,
    Player,
    Resources,
    RuleError,
    SetupError,
    State,
    Subsets,
    put,
    then,
)
from boardkit._display.story import narrate
from boardkit.cards import Zone, could_be, exchange, move
from boardkit.testing import play

KINDS = "wood", "ore", "gold bar"
NAMES = "Ann", "{Bob}", "Cy"


@attrs.define
class Trading(State):
    bank: Zone
    hands: tuple[Zone, ...]
    fame: tuple[Resources, ...] = (Resources(),) * 3


@pytest.fixture
def trading():
    game = GameDefinition("trading", Trading, players=3)
    game.zone("bank", Resources(dict.fromkeys(KINDS, 500)), ordered=False)
    game.zone("hands", each=lambda game, seat: Resources(wood=seat + 2, ore=1), seen_by="owner")

    def anything(s, seat):
        return {Subsets(s.hands[seat], 1, 9): Subsets(s.bank, 0, 400)}

    @game.action(Bundle("give", KINDS, 9), Bundle("get", KINDS, 400), choices=anything)
    def trade(s, seat, give, get):
        move(s, s.hands[seat], s.bank, give)
        move(s, s.bank, s.hands[seat], get)

    @game.action(Player(optional=True), choices=lambda s, seat: [None, 1])
    def give(s, seat, friend):
        if friend is not None:
            move(s, s.hands[seat], s.hands[friend], ["wood", "ore"])
            s.fame = put(s.fame, seat, s.fame[seat] + Resources(star=2))

    return game


def test_two_bundles_are_counted_and_read_without_being_listed(trading, reopened):
    match = boardkit.load(trading).new_match()
    assert [len(hand) for hand in match.state.hands] == [3, 4, 5]
    moves = match.legal_moves(0)
    assert len(moves) == (3 * 2 - 1) * comb(403, 3) + 2
    assert moves[len(moves) // 2] in moves
    give, get = match.view(0).to_dict()["move_ranges"]["forms"][0]["words"]
    assert (give["kind"], give["of"], get["most"]) == ("bundle", {"wood": 2, "ore": 1}, 400)
    assert match.play(0, "TRADE ore + 2 Wood 300 gold bar")[0].move == "trade 2wood+ore 300gold bar"
    assert match.play(0, "trade gold bar nothing")[0].move == "trade gold bar nothing"
    assert Resources(reopened(match).state.hands[0]) == Resources({"gold bar": 299})


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("trade 3wood ore", "anything", "anything"),
        ("trade wod ore", "notation", "Did you mean wood"),
        ("trade wood 401ore", "notation", "at most 400"),
        ("trade wood 999999999999ore", "notation", "Write the get like 2wood.2ore"),
        ("trade gold bar", "notation", "trade GIVE GET"),
        ("trade wood ore wood", "notation", "Write the get like"),
        ("trade wood", "notation", "trade GIVE GET"),
        ("give 1 2", "notation", "Choose from 0, 1 or 2"),
    ],
)
def test_a_wrong_move_is_refused_with_its_cause(trading, text, rule, words):
    with pytest.raises(IllegalMove, match=words) as caught:
        boardkit.load(trading).new_match().play(0, text)
    assert caught.value.rule == rule


def test_the_log_tells_each_seat_what_it_saw_by_players_names(trading):
    match = play(boardkit.load(trading).new_match(), "give", "give 1", "trade wood 2ore")
    told = "Ann: give {{Bob}} ({} from Ann to {{Bob}}; 2 star to Ann's fame)."
    for seat, things in (1, "ore + wood"), (2, "2 cards"), (None, "2 cards"):
        assert narrate(match.events(seat), NAMES, join_moves=False) == [
            "Ann: give.",
            told.format(things),
            "Ann: trade (give wood) (get 2 ore).",
        ]


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ((OneOf("a", "xy", optional=True), Player()), "Only the last word can be optional"),
        ((Bundle("cost", ["2nd"], 3),), "start with a letter"),
        ((Bundle("cost", "gem", 3),), "List their names"),
        ((Bundle("cost", KINDS, 0),), "Make most a whole number from 1"),
    ],
)
def test_a_bad_word_is_refused_with_its_moves_name(blank, words, problem):
    def go(s, seat, *values):
        pass

    def declare_and_load():
        blank.action(*words)(go)
        boardkit.load(blank)

    with pytest.raises(SetupError, match=f"move go: .*{problem}"):
        declare_and_load()


def test_a_partner_can_tell_what_a_seat_has_been_told():
    match = boardkit.load("fireworks").new_match(chance="manual")
    play(
        match,
        *(f"deal {card}" for card in ["W1", "R1", "W2", "R2", "W3", "G1", "W4", "G2", "W5", "B5"]),
        "clue 1 red",
    )
    for viewer in 0, 1, None:
        known = match.view(viewer).state
        colours = [
            {c.colour for c in cards} for cards in could_be(known, known.hands[1], public=True)
        ]
        assert colours == [{"red"}] * 2 + [{"yellow", "green", "white", "blue"}] * 3
    hearts = boardkit.load("hearts").new_match(1).view(0).state
    with pytest.raises(RuleError, match="ordered=True"):
        could_be(hearts, hearts.hands[1], public=True)


def test_a_turn_that_could_go_round_for_ever_is_named(blank):
    @blank.action()
    def wait(s, seat):
        pass

    @blank.use_up("wait")
    def patience(s, seat):
        return 1

    with pytest.raises(RuleError, match=r"patience .* circle"):
        boardkit.load(blank).new_match().legal_moves(0)


def test_the_last_move_is_marked_only_for_those_who_saw_it(blank):
    grid = boardkit.Grid(2, 2)

    @blank.action(
        boardkit.Square(grid, on=lambda s, seat: f"sea-{1 - seat}"), seen_by=lambda s: [1]
    )
    def fire(s, seat, square):
        pass

    match = play(boardkit.load(blank, 3).new_match(), "fire a1", "fire b2")
    assert match.view(0).picks("fire a1")[0].part == "sea-1"
    assert match.view(1).last_move == (("sea-1", 0, grid.mask("b2")),)
    assert match.view(2).last_move == ()
    match.undo()
    assert match.view(0).last_move == (("sea-1", 0, grid.mask("a1")),)


def test_the_log_does_not_give_away_a_hidden_word_by_where_cards_went(trading):
    @trading.action(Player(), seen_by=lambda s: ())
    def swap(s, seat, other):
        exchange(
            s, [(s.hands[seat], s.hands[other], ["ore"]), (s.hands[other], s.hands[seat], ["ore"])]
        )

    game = boardkit.load(trading)
    one, other = (play(game.new_match(), f"swap {seat}").events(None) for seat in (1, 2))
    assert one == other


def test_a_check_after_a_secret_move_sees_what_its_procedures_do(trading):
    @trading.procedure
    def receive(s, seat, kind):
        move(s, s.bank, s.hands[seat], kind)

    @trading.action(OneOf("kind", KINDS), seen_by=lambda s: ())
    def take(s, seat, kind):
        then(s, receive, seat, kind)

    @trading.check("take", after=True)
    def two_of_a_kind(s, seat, kind):
        return s.hands[seat].count(kind) <= 2

    match = boardkit.load(trading).new_match()
    assert [match.why_not(0, f"take {kind}") is None for kind in KINDS] == [False, True, True]


def test_of_two_rules_to_use_things_up_the_earlier_counts_first(blank):
    @blank.action(OneOf("pair", [(1, 0), (0, 2), (0, 1)]), when=lambda s: not s.seen)
    def leave(s, seat, pair):
        s.seen = pair

    @blank.use_up("leave")
    def men(s, seat):
        return s.seen[0]

    @blank.use_up("leave")
    def kings(s, seat):
        return s.seen[1]

    assert boardkit.load(blank).new_match().legal_moves(0) == ("leave (0, 1)",)


def test_a_word_for_some_places_takes_any_of_their_names_and_no_others():
    match = boardkit.load("isle").new_match(1)
    assert match.why_not(0, "settle c3 c3-e").message.startswith("There is no corner 'c3'")
    assert match.play(0, "settle d3.sw d3-w")[0].move == "settle c3.se c3-e"
