"""Numbers, several of a set, and words that depend on earlier ones."""

import pickle
from collections import Counter
from random import Random

import pytest
from scipy.stats import chisquare

from boardkit import Grid, Number, OneOf, RuleError, SetupError, Several, Square, Subsets

CARD, SUIT = OneOf("card", "ABCDE"), OneOf("suit", ["hearts", "spades"])


@pytest.fixture
def saying(blank, load):
    def make(*words, check=None, **more):
        @blank.action(*words, **more)
        def say(s, seat, *values):
            s.seen += values

        if check:
            blank.check("say")(check)
        return load(blank)

    return make


def is_even(s, seat, number):
    """Even numbers only."""
    return number % 2 == 0


CASES = {
    "number": ([Number("n", -1, 2)], None, None, ["-1", "0", "1", "2"]),
    "range": ([Number("n", 0, 99)], range(10, 31, 10), None, ["10", "20", "30"]),
    "list": ([Number("n", 0, 99)], [7, 3], None, ["7", "3"]),
    "checked": ([Number("n", 1, 5)], None, is_even, ["2", "4"]),
    "subsets": ([Several(CARD, 2)], Subsets("DBA", 2), None, ["A B", "A D", "B D"]),
    "melds": ([Several(CARD, 1, 3)], [("C", "A"), ("E",)], None, ["A C", "E"]),
    "repeats": ([Several(CARD, 0, 2, repeats=True)], Subsets("BB", 0, 2), None, ["", "B", "B B"]),
    "squares": ([Several(Square(Grid(3, 1)), 2)], None, None, ["a1 b1", "a1 c1", "b1 c1"]),
    "dependent": (
        [SUIT, Number("n", 1, 9)],
        {"hearts": range(8, 10), "spades": range(0)},
        None,
        ["hearts 8", "hearts 9"],
    ),
    "number first": (
        [Number("n", 1, 9), SUIT],
        {1: ["spades"], range(2, 3): ["hearts", "spades"]},
        None,
        ["1 spades", "2 hearts", "2 spades"],
    ),
    "three deep": (
        [SUIT, Number("n", 1, 9), Several(CARD, 1, 2)],
        {"spades": {4: Subsets("BA", 1)}},
        None,
        ["spades 4 A", "spades 4 B"],
    ),
    "listed words": ([SUIT, CARD], {"hearts": "B", "spades": "C"}, None, ["hearts B", "spades C"]),
    "dict of moves": ([SUIT, CARD], {("hearts", "B"): "a note"}, None, ["hearts B"]),
}  # fmt: skip


@pytest.mark.parametrize(("words", "choices", "check", "texts"), CASES.values(), ids=CASES)
def test_listing_checking_and_drawing_agree(saying, reopened, words, choices, check, texts):
    game = saying(*words, check=check, choices=choices and (lambda s, seat: choices))
    match, expected = game.new_match(), [f"say {text}".strip() for text in texts]
    moves = pickle.loads(pickle.dumps(match.view(0))).legal_moves
    assert list(moves) == [moves[n] for n in range(len(moves))] == expected
    assert moves == tuple(expected) == match.legal_moves(0)
    assert match.view(0).to_dict()["legal_moves"] == expected
    for move in game.all_moves(0):
        assert (move in moves) == (match.why_not(0, move) is None) == (move in expected)
    found = game.search.moves(match.state, 0, Random(1))
    assert sorted(game.search.notation(0, move) for move in found) == sorted(expected)
    drawn = Counter(game.playout(seed, max_moves=1).state for seed in range(300))
    assert drawn.keys() == {game.apply(match.state, 0, move) for move in expected}
    assert len(drawn) == 1 or chisquare(list(drawn.values()))[1] > 1e-3
    match.play(0, expected[-1])
    assert reopened(match).state == match.state


def test_several_are_typed_in_any_order_and_reach_the_rule_in_the_words_own(saying):
    match = saying(Several(CARD, 3)).new_match()
    assert match.play(0, "say e, a c")[0].move == "say A C E"
    assert match.state.seen == (("A", "C", "E"),)
    assert [pick.item for pick in match.view(0).picks("say B A D")] == ["A", "B", "D"]


@pytest.mark.parametrize(
    ("word", "choices", "move", "cause"),
    [
        (Number("bid", 1, 200), None, "say 0", "The bid is a whole number from 1 to 200, not '0'"),
        (Number("bid", 1, 200), None, "say 1.5", "whole number from 1 to 200"),
        (Number("bid", 1, 200), range(50, 91, 10), "say 55", "from 50 to 90 in steps of 10."),
        (Several(CARD, 2), None, "say A", "Name 2 here, not 1"),
        (Several(CARD, 2), None, "say A a", "The card A is named twice"),
        (Several(CARD, 2), None, "say A Z", "There is no card 'Z'"),
        (Several(CARD, 1, 4), Subsets("ABC", 1, 2), "say A B C", "Choose 1 to 2."),
    ],
)
def test_a_refusal_names_the_range(saying, word, choices, move, cause):
    match = saying(word, choices=choices and (lambda s, seat: choices)).new_match()
    assert cause in str(match.why_not(0, move))


def test_a_views_json_describes_what_it_does_not_list(blank, saying):
    blank.action()(_rest)
    choices = {"hearts": {range(5, 10**9): Subsets("BA", 1, 2)}}
    game = saying(SUIT, Number("n", 1, 10**9), Several(CARD, 1, 2), choices=lambda s, _: choices)
    view = game.new_match().view(0).to_dict()
    words = [
        {"what": "suit", "kind": "one", "of": ["hearts"]},
        {"what": "n", "kind": "number", "least": 5, "most": 10**9 - 1, "step": 1},
        {"what": "card", "kind": "several", "of": ["A", "B"], "least": 1, "most": 2},
    ]
    assert view["legal_moves"] == ["rest"]
    assert view["move_ranges"] == {
        "complete": False,
        "forms": [{"verb": "say", "words": words, "checked": False}],
    }
    with pytest.raises(SetupError, match=r"say SUIT N CARD \.\.\.` has .* limit of 200,000"):
        game.all_moves(0)


def _rest(s, seat):
    pass


def test_a_check_is_asked_only_about_the_numbers_that_are_tried(saying):
    asked = []

    def counted(s, seat, number):
        asked.append(number)
        return is_even(s, seat, number)

    game = saying(Number("n", 1, 10**9), check=counted)
    match = game.new_match()
    assert match.to_move == (0,)
    assert "say 8" in match.view(0).legal_moves
    assert match.view(0).to_dict()["move_ranges"]["forms"][0]["checked"]
    assert game.playout(1, max_moves=5).moves == 5
    assert len(asked) < 100


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([Number("n", 5, 1)], "can't run from 5 to 1"),
        ([Number("n", 0, 1.5)], "two whole numbers"),
        ([Several(CARD, 6)], "can't be 6 of 5 card names"),
        ([Several(CARD, 3, 1)], "the least first"),
        ([Several(CARD, 1), SUIT], "make it the last word"),
        ([Several("ABC", 1)], "takes a OneOf or a Square"),
    ],
)
def test_a_bad_declaration_is_refused_with_the_moves_name(saying, words, cause):
    with pytest.raises(SetupError, match=f"the move say: .*{cause}"):
        saying(*words)


@pytest.mark.parametrize("given", [[2, 9], (2, 9), "2,9", "[2, 9]"])
def test_an_option_may_be_a_list_of_numbers(load, reopened, given):
    from boardkit._rules.options import Typed

    game = load("nim", options={"heaps": Typed(given) if isinstance(given, str) else given})
    assert reopened(game.new_match()).game.options.heaps == (2, 9)


@pytest.mark.parametrize(
    ("given", "cause"), [([], "Give 1 to 32"), ([3, 0], "each a whole number")]
)
def test_a_bad_list_is_refused(load, given, cause):
    with pytest.raises(SetupError, match=cause):
        load("nim", options={"heaps": given})


def test_more_moves_than_can_be_counted_can_be_played_and_the_way_out_is_named(saying):
    game = saying(Several(OneOf("card", range(80)), 0, 80))
    match = game.new_match()
    assert "say 3 79" in match.legal_moves(0)
    assert match.view(0).to_dict()["move_ranges"]["complete"] is False
    for count in game.playout, lambda: len(match.legal_moves(0)):
        with pytest.raises(RuleError, match=f"offers {2**80:,} moves at once.*Narrow its choices"):
            count()
    assert Subsets(range(80), 0, 80)[2**80 - 1] == tuple(range(80))


def test_comparing_a_few_moves_with_very_many_lists_neither(saying):
    def up_to(s, seat):
        return range(10**12 if s.seen else 3)

    match = saying(Number("n", 0, 10**12), choices=up_to, check=only_the_first_few).new_match()
    few = match.legal_moves(0)
    match.play(0, "say 1")
    assert few != match.legal_moves(match.turn)


def only_the_first_few(s, seat, number):
    assert number < 10, "the moves are being listed"
    return True


def test_several_names_may_hold_spaces_and_commas(saying):
    towns = OneOf("town", ["York", "New York", "Washington, D.C.", "New"])
    match = saying(Several(towns, 3)).new_match()
    for typed in "say washington, d.c. new york york", "say York, New York, Washington, D.C.":
        assert match.copy().play(0, typed)[0].move == "say York New York Washington, D.C."
    assert "no town 'Old'" in str(match.why_not(0, "say New York Old York"))
