"""Why a game ended, who won that way, repetition, the last round, and starts."""

import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardkit
from boardkit import GameDefinition, OneOf, RuleError, SetupError, State, Variant, times_seen
from boardkit._rules.repetition import History
from boardkit.cards import Zone, deal
from boardkit.testing import play, position


@attrs.define
class Count(State):
    total: int = 0


@pytest.fixture
def counting():
    game = GameDefinition("counting", Count, players=(1, 3))

    @game.action(OneOf("number", [-1, 0, 1]), when=lambda s: s.total > -2)
    def add(s, seat, number):
        s.total += number
        s.turn = s.order.after(seat)

    return game


def test_an_ending_names_winners_whatever_the_scores_and_a_variant_can_wrap_that(counting):
    @counting.scoring
    def number(s, seat):
        return seat

    @counting.end(winners=lambda s: 0 if s.turn == 1 else None)
    def one(s):
        return s.total == 1

    game = boardkit.load(counting, 3)
    named, scored = play(game.new_match(), "add 1"), play(game.new_match(), "add 0", "add 1")
    assert (named.ended_by, named.winners, game.payoffs(named.state)) == (
        "one",
        (0,),
        (1, -0.5, -0.5),
    )
    assert (scored.winners, game.payoffs(scored.state)) == ((2,), (-0.5, -0.5, 1))
    misere = Variant("misere", game="counting")
    misere.wrap("winners")(lambda winners, s, scores: {0, 1, 2} - {*winners(s, scores)})
    assert play(boardkit.load(counting, 3, variants=[misere]).new_match(), "add 1").winners == (
        1,
        2,
    )
    named.undo()
    assert (named.ended_by, "ended_by" in named.view(0).to_dict()) == (None, False)


def test_a_resignation_is_no_rules_ending(counting):
    match = boardkit.load(counting, 2).new_match()
    match.resign(0)
    assert match.ended_by == match.view(None).to_dict()["ended_by"] == "resignation"


def test_having_no_move_ends_matches_and_playouts_alike(counting):
    @counting.end(no_move=True, winners=lambda s: s.turn)
    def stuck(s):
        return True

    game = boardkit.load(counting, 2)
    assert play(game.new_match(), "add -1", "add -1").winners == (0,)
    end = game.playout(1).state
    assert (end.total, game.ended_by(end)) == (-2, "stuck")


def test_an_ending_that_forgets_its_return_is_not_silently_false(counting):
    @counting.end(no_move=True)
    def stuck(s):
        """Nobody can move."""

    with pytest.raises(RuleError, match="Make it return True"):
        play(boardkit.load(counting, 2).new_match(), "add -1", "add -1")


@pytest.mark.parametrize(
    ("players", "before", "moves"), [(3, 0, 3), (3, 2, 3), (3, 3, 6), (1, 1, 2)]
)
def test_the_round_is_finished_even_if_the_cause_goes_away(counting, players, before, moves):
    @counting.end(finish_round=True)
    def one(s):
        return s.total == 1

    match = boardkit.load(counting, players).new_match()
    for move in [*["add 0"] * before, "add 1", "add -1", "add 0"][:moves]:
        assert not match.is_over
        is_last = match.revision > before
        assert match.view(0).scene[-1].text == "This is the last round." * is_last
        match.play(match.turn, move)
    assert match.ended_by == "one"


def test_a_game_that_starts_its_own_rounds_finishes_those():
    game = GameDefinition("passing", Count, players=3)

    @game.setup
    def start(s):
        s.order = s.order.give_marker(1).new_round()
        s.turn = 1

    @game.action()
    def go(s, seat):
        s.total += 1
        if (following := s.order.next_in_round(seat)) is None:
            s.order = s.order.give_marker(seat).new_round()
        s.turn = seat if following is None else following

    @game.end(finish_round=True)
    def four(s):
        return s.total >= 4

    assert boardkit.load(game).playout(0).moves == 6


@given(st.lists(st.integers(0, 400), max_size=700))
def test_a_history_counts_as_a_counter_does(positions):
    history = History()
    for each in positions:
        history = history.plus(each)
    assert {each: history.count(each) for each in positions} == Counter(positions)
    assert pickle.loads(pickle.dumps(history)) == history != history.plus(0)


def test_positions_are_counted_once_a_move_and_undo_forgets_them(counting):
    counting.position(lambda s: s.total)
    match = play(boardkit.load(counting, 2).new_match(), "add 1", "add -1", "add 0")
    assert times_seen(match.state) == 3
    match.undo()
    assert times_seen(match.state) == 2
    assert times_seen(position(match.game, turn=1).state) == 1


@attrs.define
class Cards(State):
    deck: Zone
    hands: tuple[Zone, ...]


@pytest.fixture
def dealt():
    game = GameDefinition("dealt", Cards, players=2)
    game.zone("deck", "abcd", seen_by="nobody")
    game.zone("hands", seen_by="owner")
    game.setup(lambda s: deal(s, s.deck, s.hands))

    @game.action()
    def wait(s, seat):
        pass

    return game


def test_a_position_that_holds_a_secret_is_refused(dealt):
    dealt.position(lambda s: s.hands)
    with pytest.raises(RuleError, match="gives something secret"):
        boardkit.load(dealt).new_match()


def test_a_start_can_deal_what_it_leaves_open_but_invents_no_card(dealt):
    @dealt.read_position
    def read(s, text):
        deal(s, s.deck, s.hands[1], 2)
        s.hands = tuple(text), ()

    state = boardkit.load(dealt).new_match(start="ab").state
    assert (state.deck, state.hands) == ((), (("a", "b"), ("c", "d")))
    with pytest.raises(SetupError, match="It has 2 of a, but the game has only 1"):
        boardkit.load(dealt, start="aa")


def test_a_start_can_fill_zones_in_place_of_the_deal(dealt, registry, reopened):
    dealt.read_position(lambda s, text: setattr(s, "hands", tuple(map(tuple, text.split()))))
    game = boardkit.load(dealt)
    match = play(game.new_match(start="ab c"), "wait")
    assert (match.state.deck, match.view(1).state.hands) == (("d",), ((None, None), ("c",)))
    assert pickle.loads(pickle.dumps(match)).state == reopened(match).state == match.state
    assert (game.start, match.game.start, match.game.new_match().state.hands[1]) == (
        None,
        "ab c",
        ("c",),
    )
    with pytest.raises(SetupError, match=r"'ab z' is no position of dealt. In hands.1.: .*'z'"):
        game.new_match(start="ab z")


def test_bad_declarations_are_refused_with_the_way_out(counting):
    with pytest.raises(SetupError, match=r"no @game.read_position"):
        boardkit.load(counting, start="3")
    with pytest.raises(RuleError, match=r"needs a @game.position"):
        times_seen(boardkit.load(counting).first_state)
    counting.position(lambda s: [s.total])
    with pytest.raises(
        SetupError, match=r"the rule position: It gives .0.. Make it return a tuple"
    ):
        boardkit.load(counting)


def test_fractions_tie_as_they_do_on_paper(counting, reopened):
    counting.option("tip", 0.3, minimum=0.1)

    @counting.scoring
    def first(s, seat):
        return s.game.options.tip if seat else 0.1

    @counting.scoring
    def second(s, seat):
        return 0 if seat else 0.2

    @counting.end
    def one(s):
        return s.total

    match = reopened(play(boardkit.load(counting, 2).new_match(), "add 1"))
    assert (match.scores, match.view(0).scores, match.winners) == ((0.3, 0.3), (0.3, 0.3), (0, 1))
    assert boardkit.load(counting, options={"tip": 2}).options.tip == 2.0
    for bad in 0.05, float("nan"), float("inf"), True, "1":
        with pytest.raises(SetupError, match="The option tip can't be"):
            boardkit.load(counting, options={"tip": bad})


def test_a_shared_score_counts_once_and_cannot_be_mixed(counting):
    @counting.scoring(shared=True)
    def total(s):
        return s.total

    @counting.end
    def two(s):
        return s.total == 2

    game = boardkit.load(counting, 3)
    match = play(game.new_match(), "add 1", "add 1")
    assert match.scores == game.payoffs(match.state) == (2, 2, 2)

    @counting.scoring
    def own(s, seat):
        return 1

    with pytest.raises(SetupError, match="total is shared, but own is not"):
        boardkit.load(counting)


@pytest.mark.parametrize("edit", ["wrap", "replace"])
def test_a_variants_winners_overrule_an_ending_which_overrules_the_games(counting, edit):
    counting.winners(lambda s, scores: [2])

    @counting.tie_break
    def number(s, seat):
        return seat

    @counting.end(winners=lambda s: (0, 1))
    def one(s):
        return s.total

    variant = Variant("other", game="counting")
    if edit == "wrap":
        variant.wrap("winners")(lambda winners, s, scores: winners(s, scores)[:1])
    else:
        variant.replace("winners")(lambda s, scores: [0])
    games = [boardkit.load(counting, 3, variants=each) for each in ([], [variant])]
    assert [play(game.new_match(), "add 1").winners for game in games] == [(0, 1), (0,)]


@pytest.mark.parametrize(
    "changes", [{"winners": 0}, {"winners": lambda s, scores: 0}, {"finish_round": True}]
)
def test_a_bad_ending_is_refused_at_load_even_from_a_variant(changes):
    variant = Variant("odd", game="chess")
    variant.amend("checkmate", **changes)
    with pytest.raises(SetupError, match="checkmate"):
        boardkit.load("chess", variants=[variant])


@pytest.mark.parametrize("is_sealed", [False, True])
def test_a_round_is_finished_anticlockwise_and_with_sealed_moves(is_sealed):
    game = GameDefinition("turning", Count, players=3)

    @game.sealed(OneOf("side", "ab"), phase="play") if is_sealed else game.action()
    def go(s, who):
        s.total += 1
        s.turn = s.turn if is_sealed else (who - 1) % 3

    @game.end(finish_round=True)
    def one(s):
        return s.total

    assert boardkit.load(game).playout(0).moves == 3
