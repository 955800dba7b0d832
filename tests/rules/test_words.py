"""Every move that is listed can be played, saved and read back."""

import enum

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardkit
from boardkit import Grid, OneOf, RuleError, SetupError, Square


def saying(definition, *words, **more):
    @definition.action(*words, **more)
    def say(s, seat, *values):
        s.seen += (values,)

    return definition


@pytest.mark.parametrize(
    ("words", "move", "values"),
    [
        ([[(0, 0), (1, 11), (11, 1)]], "say (11, 1)", ((11, 1),)),
        ([[(0, 0), (1, -1)]] * 2, "say (1, -1) (0, 0)", ((1, -1), (0, 0))),
        ([["New York", "York"], ["by air"]], "say New York by air", ("New York", "by air")),
        ([["a,b", "ab", ","]], "say a,b", ("a,b",)),
        ([["", "x"]], "say", ("",)),
    ],
)
def test_names_may_hold_commas_and_spaces(blank, load, reopened, words, move, values):
    match = load(saying(blank, *(OneOf("thing", each) for each in words))).new_match()
    match.play(0, move.upper())  # before anything has been listed
    assert move in match.legal_moves(0)
    assert match.state.seen == reopened(match).state.seen == (values,)


def test_unordered_words_of_two_kinds_read_back(blank, load, reopened):
    grid = Grid(2, 1)
    choices = lambda s, seat: [("red", grid.mask("a1"))]  # noqa: E731
    saying(blank, OneOf("colour", ["red"]), Square(grid), choices=choices, unordered=True)
    match = load(blank).new_match()
    match.play(0, *match.legal_moves(0))
    assert reopened(match).state.seen == (("red", 1),)


@attrs.define
class Said(boardkit.State):
    seen: tuple = ()


NAMES = st.lists(st.text("aB1 ,+-_(", max_size=4), min_size=1, max_size=3, unique=True)


@given(st.lists(NAMES, min_size=1, max_size=3))
def test_whatever_the_names_a_listed_move_reads_back_as_itself(words):
    definition = boardkit.GameDefinition("said", Said, players=1)
    saying(definition, *(OneOf("thing", names) for names in words))
    registry = boardkit.Registry(installed=False)
    try:
        game = boardkit.load(definition, registry=registry)
        moves = game.legal_moves(game.first_state, 0)
    except (SetupError, RuleError) as error:
        assert "read the same" in str(error) or "read in two ways" in str(error)  # noqa: PT017
        return
    fresh = boardkit.load(definition, registry=registry)  # it has listed nothing
    for move in moves:
        assert fresh.apply(fresh.first_state, 0, move) == game.apply(game.first_state, 0, move)


def test_a_move_that_reads_in_two_ways_is_never_offered(blank, load):
    saying(blank, OneOf("first", ["a", "a b"]), OneOf("second", ["b c", "c"]))
    with pytest.raises(RuleError, match="'say a b c' can be read in two ways"):
        load(blank).new_match().legal_moves(0)


def test_a_move_too_long_to_play_is_never_offered(blank, load):
    with pytest.raises(RuleError, match="longer than the limit"):
        load(saying(blank, OneOf("thing", ["x" * 1000]))).new_match().legal_moves(0)


class Colour(enum.Enum):
    DARK_RED = 1
    BLUE = 2


@pytest.mark.parametrize(
    ("values", "moves"),
    [
        (Colour, ["say dark-red", "say blue"]),
        (enum.StrEnum("Suit", {"HEARTS": "H"}), ["say H"]),
        (list(Colour), ["say Colour.DARK_RED", "say Colour.BLUE"]),  # as records already have it
        ((n for n in (1, 2)), ["say 1", "say 2"]),
    ],
)
def test_a_word_may_come_from_an_enum_or_a_generator(blank, load, reopened, values, moves):
    saying(blank, OneOf("thing", values))
    match = load(blank, 2).new_match()
    assert list(match.legal_moves(0)) == list(match.game.all_moves(1)) == moves
    match.play(0, moves[0])
    assert reopened(match).state == match.state


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (["Red", "red"], "the move say: Two of the thing names read the same: 'Red' and 'red'"),
        ([1, "1"], "read the same"),
        ([[1], [2]], "values that can't change"),
        (7, "can't name 7"),
    ],
)
def test_words_that_cannot_work_are_refused_at_load(blank, load, values, cause):
    with pytest.raises(SetupError, match=cause):
        load(saying(blank, OneOf("thing", values)))
