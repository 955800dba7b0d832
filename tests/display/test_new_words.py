"""Bundles, optional words and players, as the tree, the keys and the menus offer them."""

import itertools
import random

import pytest

import boardkit
from boardkit import (
    Bundle,
    Grid,
    IllegalMove,
    Number,
    OneOf,
    Player,
    Resources,
    Several,
    Square,
    Subsets,
)
from boardkit._cli.terminal.picker import Picker
from boardkit._display.moves import MoveTree
from boardkit._display.stages import BundleStage
from boardkit._display.walk import Walk
from boardkit.hosting import MoveBuilder
from boardkit.scene import Board, Item, Row

KINDS = "wood", "ore", "gold"
GIVE, GET = Bundle("give", KINDS, 50), Bundle("get", KINDS, 50)
HELD = Resources(wood=2, ore=1, gold=1)


def first_view(definition, players=3):
    return boardkit.load(definition, players).new_match(seed=1).view(0)


def after(verb, view):
    return next(o.then for o in MoveTree(view, view.legal_moves).root.options if o.word == verb)


def by_stages(walk):
    """Every move that can be made, trying each count of each kind up to 3."""
    if not isinstance(walk, Walk):
        return {walk} - {None}
    if not isinstance(walk.stage, BundleStage):
        return set().union(*(by_stages(walk.pick(option)) for option in walk.stage.options))
    counts = itertools.product(range(4), repeat=len(KINDS))
    bundles = [Resources(dict(zip(KINDS, each, strict=True))) for each in counts]
    return set().union(*(by_stages(walk.give_bundle(bundle)) for bundle in bundles))


def by_menus(builder, most):
    if builder.move:
        return {builder.move}
    labels = [option.label for option in builder.options]
    assert 1 <= len(set(labels)) == len(labels) <= most
    return set().union(*(by_menus(builder.choose(option), most) for option in builder.options))


def answer(builder, *replies):
    for reply in replies:
        builder = builder.choose(reply)
    return builder


CHOICES = {
    "any for any": {Subsets(HELD, 1, 3): Subsets(Resources(ore=2, gold=1), 0, 2)},
    "as many as are given": {Subsets(HELD, n): Subsets(Resources(ore=3), n) for n in (1, 2, 3)},
    "a long list": {Resources(some): Subsets(some, 0, 1) for some in Subsets(HELD, 0, 4)},
    "a list beside subsets": {
        Subsets(HELD, 1, 2): [Resources(ore=1)],
        Resources(wood=2): [Resources(gold=3)],
    },
}


@pytest.mark.parametrize("name", CHOICES)
def test_two_bundles_lead_to_exactly_the_legal_moves(blank, name):
    @blank.action(GIVE, GET, choices=lambda s, seat: CHOICES[name])
    def offer(s, seat, give, get):
        pass

    view = first_view(blank)
    assert isinstance(after("offer", view), BundleStage)
    assert by_stages(Walk.start(view, view.legal_moves)) == set(view.legal_moves)
    assert by_menus(MoveBuilder(view, max_options=4), 4) == set(view.legal_moves)


def test_menus_leave_out_the_bundles_that_a_check_refuses(blank):
    @blank.action(GIVE, choices=lambda s, seat: Subsets(Resources(wood=9, ore=7, gold=1), 0, 12))
    def pay(s, seat, give):
        pass

    @blank.check("pay")
    def odd_wood_and_more_ore(s, seat, give):
        return give["wood"] % 2 == 1 and give["ore"] > give["wood"]

    view = first_view(blank)
    assert by_menus(MoveBuilder(view, max_options=4), 4) == set(view.legal_moves)


def test_a_bundle_is_set_with_the_arrows_within_its_limits(blank):
    @blank.action(GIVE, choices=lambda s, seat: Subsets(HELD, 3))
    def pay(s, seat, give):
        pass

    view = first_view(blank)
    picker, up, right = Picker(view, view.legal_moves), (0, -1), (1, 0)
    for key in up, up, up:
        picker.slide(*key)
    with pytest.raises(IllegalMove, match="Choose 3 in all"):
        picker.confirm()
    for key in right, up, right, up:
        picker.slide(*key)
    assert picker.confirm() == "pay 2wood+ore"


def test_a_few_ways_to_pay_are_buttons(blank):
    ways = Resources(wood=2, ore=1).ways_to_pay(HELD, wild="gold")

    @blank.action(GIVE, choices=lambda s, seat: ways)
    def pay(s, seat, give):
        pass

    labels = {option.label for option in MoveBuilder(first_view(blank)).options}
    assert labels == {"2 wood + ore", "wood + ore + gold", "2 wood + gold"}


def test_an_offer_among_billions_is_made_in_a_few_answers():
    match, choose = boardkit.load("isle").new_match(seed=2), random.Random(1).choice
    while match.state.phase != "trade" or not match.state.hands[match.turn]:
        is_trading = match.state.phase == "trade" and not match.view(None).question
        match.play(match.turn, "done" if is_trading else choose(match.legal_moves(match.turn)))
    builder = MoveBuilder(match.view(match.turn)).choose("offer")
    for _ in range(10):
        builder = builder if builder.move else builder.choose(builder.options[0])
    assert builder.move in match.legal_moves(match.turn)


def test_an_optional_word_is_asked_for_only_where_there_is_a_choice(blank):
    grid = Grid(3, 1)
    a, b, c = grid.split(grid.all)
    choices = [(a, None), (b, 1), (c, 1), (c, 2), (c, None)]

    @blank.action(Square(grid), Player(optional=True), choices=lambda s, seat: choices)
    def rob(s, seat, square, victim):
        pass

    blank.scene(lambda s, seat: [Board("board", grid), Row("hand", [Item("1"), Item("2")])])
    view = first_view(blank)
    start = MoveBuilder(view, names=["Ada", "Bo", "Cem"])
    assert (start.choose("a1").move, start.choose("b1").move) == ("rob a1", "rob b1 1")
    assert [option.label for option in start.choose("c1").options] == ["Bo", "Cem", "nobody"]
    assert answer(start, "c1", "nobody").move == "rob c1"
    assert answer(start, "c1", "cem").move == "rob c1 2"
    assert [option.part for option in after("rob", view).options[2].then.options] == [None] * 3


def test_an_optional_word_can_follow_a_number(blank):
    choices = {range(1, 3): [None], range(3, 5): [None, "double"]}
    words = Number("bid", 1, 9), OneOf("extra", ["double"], optional=True)

    @blank.action(*words, choices=lambda s, seat: choices)
    def bid(s, seat, number, extra):
        pass

    start = MoveBuilder(view := first_view(blank))
    assert start.choose("2").move == "bid 2"
    assert by_menus(start, 12) == set(view.legal_moves)


def test_players_with_one_name_are_told_apart_and_a_prompt_names_them(blank):
    @blank.question(Player(), choices=lambda s, seat: [1, 2], prompt="{who} asks: who?")
    def name(s, seat, other, who):
        pass

    blank.setup(lambda s: boardkit.ask(s, 0, name, who=boardkit.Message.player(0)))
    builder = MoveBuilder(first_view(blank), names=["Ada", "Bo", "Bo"])
    assert builder.prompt.startswith("Ada asks: who?")
    assert [option.label for option in builder.options] == ["Bo, seat 1", "Bo, seat 2"]


def test_a_clue_of_a_number_does_not_point_at_the_card_in_that_position():
    view = boardkit.load("fireworks").new_match(seed=1).view(0)
    (partner,) = after("clue", view).options
    assert {option.part for option in partner.then.options} == {None}
    assert {option.part for option in after("play", view).options} == {"hands-0"}
    assert {view.picks(move)[1].part for move in view.legal_moves if move.verb == "clue"} == {None}


def test_a_ruined_show_has_no_winners_in_its_picture():
    match = boardkit.load("fireworks").new_match(seed=1)
    while not match.is_over:
        match.play(match.turn, "play 1")
    assert match.ended_by == "no-lives"
    assert "winner" not in match.view(0).to_svg()


def test_a_card_is_bought_from_the_market_though_the_hand_has_one():
    match = boardkit.load("shires").new_match(seed=1)
    match.play(0, "shop")
    assert "Croft" in match.state.hands[0]
    parts = {option.word: option.part for option in after("buy", match.view(0)).options}
    assert parts["Croft"] == match.view(0).picks("buy Croft")[0].part == "supply"


def test_each_card_of_a_pile_can_be_marked(blank):
    @blank.action(
        Several(OneOf("card", "AB"), 0, 3, repeats=True),
        choices=lambda s, seat: Subsets("AAAAAB", 0, 3),
    )
    def take(s, seat, cards):
        pass

    piles = [Item("A", "A", count=5), Item("B", "B", count=1)]
    blank.scene(lambda s, seat: [Row("market", piles)])
    things = after("take", first_view(blank)).things
    assert [(thing.word, thing.part) for thing in things] == [(w, "market") for w in "AAAB"]


def test_a_shot_points_at_the_other_seats_board(blank):
    grid = Grid(2, 2)

    @blank.action(Square(grid, on=lambda s, seat: f"sea-{1 - seat}"))
    def fire(s, seat, square):
        pass

    blank.scene(lambda s, seat: [Board(f"sea-{n}", grid, seat=n) for n in (0, 1)])
    assert {option.part for option in after("fire", first_view(blank, 2)).options} == {"sea-1"}
