import random
import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit
from boardkit import IllegalMove, Number, OneOf, SetupError, Several, StaleMove, Subsets
from boardkit.hosting import MoveBuilder

GAMES = sorted(boardkit.Registry().games())


def reachable(builder, most=12, seen=None):
    """Every move that the options lead to. It fails at a dead end, or a step that is too long."""
    if builder.move:
        return {builder.move}
    seen = set() if seen is None else seen
    labels = [option.label for option in builder.options]
    assert 1 <= len(labels) <= most
    assert len(set(labels)) == len(labels)
    # The same things chosen in another order lead to the same step.
    if (key := (tuple(sorted(builder.chosen)), builder.prompt.split(".")[-2:][0], *labels)) in seen:
        return set()
    seen.add(key)
    return set().union(*(reachable(builder.choose(o), most, seen) for o in builder.options))


def view_after(game, seed, share):
    """The view of the seat to move, some share of the way through a random game."""
    match, choose, views = game.new_match(seed), random.Random(seed).choice, []
    while not match.is_over and len(views) < 120:
        views.append((match.state, match.turn))
        match.play(match.turn, choose(match.legal_moves(match.turn)))
    return game.view(*views[int(share * (len(views) - 1))])


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_exactly_the_legal_moves_are_reached_and_no_step_is_a_dead_end(name):
    game = boardkit.load(name)

    @settings(max_examples=5, derandomize=True, deadline=None, database=None)
    @given(st.integers(0, 999), st.floats(0, 1), st.sampled_from([4, 12, 24]))
    def check(seed, share, most):
        view = view_after(game, seed, share)
        if len(view.legal_moves) > 100_000:  # isle's offers, of which there are millions
            view.legal_moves = view.legal_moves.of_verbs(lambda verb: verb != "offer")
        assert reachable(MoveBuilder(view, max_options=most), most) == set(view.legal_moves)

    check()


def test_every_verb_of_zoo_is_reached():
    game, unseen = boardkit.load("zoo"), {"entrance", "take", "place", "put", "walk", "swap"}
    for seed in range(20):
        match, choose = game.new_match(seed), random.Random(seed).choice
        while unseen and not match.is_over:
            view = match.view(match.turn)
            if unseen & (verbs := {move.verb for move in view.legal_moves}):
                assert reachable(MoveBuilder(view)) == set(view.legal_moves)
                unseen -= verbs
            match.play(view.seat, choose(view.legal_moves))
    assert not unseen


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_tokens_alone_lead_to_a_legal_move_and_back(name):
    view, choose = view_after(boardkit.load(name), 3, 0.4), random.Random(3).choice
    steps = [MoveBuilder(view)]
    while not steps[-1].move:
        option = choose(steps[-1].options)
        assert re.fullmatch(r"[\w-]{1,64}", option.token, re.ASCII)
        steps.append(MoveBuilder(view, option.token))
        assert MoveBuilder(view, steps[-1].token).options == steps[-2].choose(option).options
        assert steps[-1].back().options == steps[-2].options
    assert steps[-1].move in view.legal_moves
    assert steps[0].back() is None


def solo(*words, choices=None, check=None, translations=None):
    @attrs.define
    class Still(boardkit.State):
        pass

    game = boardkit.GameDefinition("solo", Still, players=1)

    @game.action(*words, choices=choices and (lambda s, seat: choices))
    def bid(s, seat, *values):
        """Make a bid."""

    if check:

        @game.check("bid")
        def allowed(s, seat, *values):
            return check(*values)

    if translations:
        game.translations(translations)
    return boardkit.load(game).new_match()


def labels(builder):
    return [option.label for option in builder.options]


def test_a_million_numbers_take_six_steps():
    builder = MoveBuilder(solo(Number("bid", 0, 999_999)).view(0))
    assert labels(builder)[:2] == ["0 to 99999", "100000 to 199999"]
    for digit in (3, 1, 4, 1, 5, 9):
        builder = builder.choose(builder.options[digit])
    assert (builder.move, builder.chosen) == ("bid 314159", ("bid", "314159"))


@pytest.mark.parametrize("most", [4, 5, 12])
def test_numbers_that_a_check_refuses_are_pruned(most):
    def is_allowed(number, side):
        return number % 97 == 0 and (side == "red" or number < 0)

    stakes = {range(-300, 700): ["red", "black"], range(5000, 4000, -3): ["red"]}
    words = Number("bid", -300, 5000), OneOf("side", ["red", "black"])
    view = solo(*words, choices=stakes, check=is_allowed).view(0)
    expected = {f"bid {n} {s}" for r in stakes for n in r for s in stakes[r] if is_allowed(n, s)}
    assert reachable(MoveBuilder(view, max_options=most), most) == expected


@pytest.mark.slow
def test_several_of_very_many_are_chosen_one_at_a_time():
    word = Several(OneOf("card", [f"c{n:02}" for n in range(60)]), 20)  # 4e15 ways
    view = solo(word).view(0)
    builder = MoveBuilder(view)
    while not builder.move:
        builder = MoveBuilder(view, builder.options[0].token)
    assert builder.move.words == tuple(f"c{n:02}" for n in range(20))
    assert len(builder.token) <= 64


def test_only_things_that_are_part_of_a_listed_set_are_offered():
    word, melds = Several(OneOf("card", list("abcdefg")), 2, 3), [(*"ab",), (*"abc",), (*"de",)]
    builder = MoveBuilder(solo(word, choices=melds).view(0))
    assert labels(builder) == [*"abcde"]
    assert labels(builder.choose("a").choose("b")) == ["c", "no more"]
    assert reachable(builder) == {"bid a b", "bid a b c", "bid d e"}


def test_sets_that_a_check_refuses_are_pruned():
    word = Several(OneOf("die", range(1, 7)), 0, 3, repeats=True)
    dice = Subsets([1, 2, 2, 3, 6], 0, 3)
    view = solo(word, choices=dice, check=lambda kept: sum(kept) in (0, 5)).view(0)
    assert labels(MoveBuilder(view)) == ["1", "2", "3", "none"]
    assert reachable(MoveBuilder(view)) == {"bid", "bid 2 3", "bid 1 2 2"}


@pytest.mark.parametrize("verb", ["keep", "mine", "sell"])
def test_each_shape_of_unlisted_move(fair, verb):
    view = boardkit.load(fair).new_match().view(0)
    expected = set(view.legal_moves.of_verbs(verb.__eq__))
    assert reachable(MoveBuilder(view, max_options=4).choose(verb), 4) == expected


def test_typed_replies():
    bids = MoveBuilder(solo(Number("bid", 1, 10**9)).view(0))
    assert (bids.options[0].key, bids.choose(" 2 ").move) == ("#1", "bid 2")
    assert labels(bids.choose("#1"))[0] == "1 to 9999999"
    hexes = MoveBuilder(boardkit.load("hex").new_match().view(0))
    assert (hexes.options[2].key, labels(hexes.choose("3"))[0]) == ("3", "c1")
    assert hexes.choose("K11").move == hexes.choose("Place k11").move == "place k11"
    zoo = MoveBuilder(boardkit.load("zoo").new_match().view(0))
    assert zoo.choose("b2 a1 a2 b1").move == "entrance a1 b1 a2 b2"
    for builder, reply in (bids, "0"), (hexes, "z9"), (hexes, ""), (zoo, "d4"), (zoo, "9" * 9999):
        with pytest.raises(IllegalMove, match="not one of the options"):
            builder.choose(reply)


def test_a_token_is_good_only_for_its_position_and_seat():
    match = boardkit.load("farm").new_match(1)
    match.play(0, "flip")
    ring = MoveBuilder(match.view(0)).options[0].token
    assert MoveBuilder(match.view(0), ring).move == "ring"
    for token in ring, "junk", ring + "0", ring[:-1] + "Z":
        with pytest.raises(StaleMove):
            MoveBuilder(match.view(1 if token == ring else 0), token)
    match.play(1, "flip")
    with pytest.raises(StaleMove):
        MoveBuilder(match.view(0), ring)


def test_another_seats_sealed_choice_spoils_no_token():
    match = boardkit.load("goofspiel").new_match(1)
    token = MoveBuilder(match.view(1)).options[4].token
    match.play(0, "bid 1")
    builder = MoveBuilder(match.view(1), token)
    match.play(1, builder.move, at=builder.at)
    assert (1, "bid 5") in match.history


def test_labels_are_in_the_views_language_and_tokens_in_none():
    words = {"goat": "koza", "Make a bid.": "Přihoď.", "Choose: {what}.": "Vyber: {what}."}
    match = solo(OneOf("animal", ["goat", "cow"]), translations={"xx": words | {"animal": "zvíře"}})
    builder = MoveBuilder(match.view(0, lang="xx"))
    assert (builder.prompt, labels(builder)) == ("Přihoď. Vyber: zvíře.", ["koza", "cow"])
    assert builder.choose("KOZA").move == builder.choose("goat").move == "bid goat"
    assert MoveBuilder(match.view(0), builder.options[0].token).move == "bid goat"


def test_a_seat_that_cant_move_has_no_options():
    match = boardkit.load("zoo").new_match()
    for seat in (1, None):
        builder = MoveBuilder(match.view(seat))
        assert (builder.options, builder.move, builder.back()) == ((), None, None)
    with pytest.raises(SetupError, match="from 4 to 60"):
        MoveBuilder(match.view(0), max_options=2)
