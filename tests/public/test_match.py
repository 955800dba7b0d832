import copy
import hashlib
import json
import pickle

import attrs
import numpy as np
import pytest

import boardkit
from boardkit import IllegalMove, RuleError, SetupError, StaleMove, Variant

ENTRANCE = "entrance a1 b1 a2 b2"


@pytest.fixture
def zoo(load):
    return load("zoo").new_match(seed=7)


@pytest.fixture
def farm(load):
    return load("farm", 3).new_match(seed=7)


@pytest.mark.parametrize(
    "typed", ["ENTRANCE B2 a1 A2 b1", "  entrance\ta1  b1\na2 b2 ", "Entrance a1, b1, a2, b2"]
)
def test_notation_is_read_in_any_case_spacing_and_order(zoo, typed):
    [event] = zoo.play(0, typed)
    assert event.move == str(zoo.history[0].move) == ENTRANCE


def test_a_card_is_read_in_any_order_and_spacing(load):
    match = load("farm").new_match(chance="manual")
    match.play_chance("DEAL duck + Goat")
    assert match.history == ((None, "deal goat+duck"),)


@pytest.mark.parametrize(
    ("seat", "move", "rule"),
    [
        (0, "", "notation"),
        (0, "dance", "notation"),
        (0, "entrance", "notation"),
        (0, "entrance a1 a1 a2 b2", "notation"),
        (0, "entrance a1 b1 a2 2b", "notation"),
        (0, "skip now", "notation"),
        (0, 7, "notation"),
        (0, None, "notation"),
        (0, ["skip"], "notation"),
        (0, "x" * 5000, "notation"),
        (1, ENTRANCE, "not-your-turn"),
        (None, ENTRANCE, "not-your-turn"),
        (2, ENTRANCE, "not-your-turn"),
        (-1, ENTRANCE, "not-your-turn"),
        ("0", ENTRANCE, "not-your-turn"),
        (False, ENTRANCE, "not-your-turn"),
        (0.0, ENTRANCE, "not-your-turn"),
        (0, "take G01", "not-now"),
        (0, "draw G01", "not-now"),
        (0, "place i1 j1 i2 j2", "not-now"),
        (0, "entrance h1 i1 h2 i2", "inside-board"),
        (0, "entrance a0 b0 a1 b1", "inside-board"),
        (0, "entrance a1 b1 c1 d1", "tile-shape"),
        (0, "entrance c3 d3 c4 d4", "entrance-at-edge"),
    ],
)
def test_a_refusal_names_its_rule_and_changes_nothing(zoo, seat, move, rule):
    before = zoo.to_json()
    with pytest.raises(IllegalMove) as raised:
        zoo.play(seat, move)
    assert raised.value.rule == zoo.why_not(seat, move).rule == rule
    assert str(raised.value) == str(zoo.why_not(seat, move))
    assert (zoo.to_json(), zoo.revision) == (before, 0)


def test_a_mistyped_word_gets_the_nearest_name(zoo):
    assert "Did you mean entrance?" in str(zoo.why_not(0, "entrence a1"))


def test_other_seats_and_spectators_have_no_moves(zoo):
    assert (zoo.turn, zoo.to_move) == (0, (0,))
    assert [zoo.legal_moves(seat) for seat in (1, None, 9, -1, "0", False)] == [()] * 6


def test_numpy_integers_are_seats_and_seeds(load):
    match = load("zoo", np.int64(2)).new_match(np.int64(7))
    match.play(np.int8(0), match.legal_moves(np.int64(0))[0], at=np.int64(0))
    assert json.loads(json.dumps(match.events(np.int64(0))[0].to_dict()))["seat"] == 0


def test_a_finished_match_refuses_moves(zoo, advance):
    advance(zoo)
    assert (zoo.turn, zoo.to_move, zoo.chance_outcomes()) == (None, (), ())
    assert zoo.why_not(0, "skip").rule == "game-over"
    assert zoo.winners == tuple(s for s in (0, 1) if zoo.scores[s] == max(zoo.scores))


def test_a_stale_move_is_refused_before_it_is_judged(farm):
    farm.play(0, "flip")
    seen = farm.revision
    farm.play(1, "flip", at=seen)
    with pytest.raises(StaleMove) as raised:
        farm.play(2, "ring", at=seen)
    assert raised.value.rule == "stale"
    assert farm.scores == (19, 19, 20)
    twin = pickle.loads(pickle.dumps(raised.value))
    assert (type(twin), twin.rule, str(twin)) == (StaleMove, "stale", str(raised.value))


def test_the_nth_draw_is_the_documented_function_of_the_seed(load):
    game = load("farm")
    manual = game.new_match(chance="manual")
    for number, step in enumerate(game.new_match(seed=12).history):
        tickets = [move for move, weight in manual.chance_outcomes() for _ in range(weight)]
        digest = hashlib.sha256(f"12:{number}".encode()).hexdigest()
        assert step == (None, tickets[int(digest, 16) % len(tickets)])
        manual.play_chance(step.move)
    assert len(manual.history) == 60


def test_manual_chance_waits_for_the_caller(load):
    match = load("zoo").new_match(chance="manual")
    match.play(0, ENTRANCE)
    with pytest.raises(IllegalMove, match="not due"):
        match.play_chance("draw G01")
    match.play(1, ENTRANCE)
    assert (match.turn, match.to_move, len(match.chance_outcomes())) == (None, (), 65)
    assert match.why_not(0, "take G01").rule == "not-now"
    match.play_chance("draw G01")
    for move, rule in (("draw G01", "tile-in-bag"), ("visitor red", "not-now"), ("?", "notation")):
        with pytest.raises(IllegalMove) as raised:
            match.play_chance(move)
        assert raised.value.rule == rule


def test_undo_takes_back_the_chance_too_and_never_rolls_again(zoo):
    zoo.play(0, ENTRANCE)
    before = zoo.to_json()
    assert [zoo.can_undo(seat) for seat in (0, 1, None)] == [True, False, False]
    events = zoo.play(1, ENTRANCE)
    assert [event.kind for event in events] == ["move", "chance", "chance", "chance"]
    assert not zoo.can_undo(1)
    zoo.undo()
    assert (zoo.to_json(), zoo.revision, zoo.view(0).revision) == (before, 6, 6)
    [undo] = zoo.events(None, since=5)
    assert (undo.revision, undo.kind, undo.seat, undo.move) == (6, "undo", 1, ENTRANCE)
    again = zoo.play(1, "entrance g7 h7 g8 h8")
    assert [event.move for event in again[1:]] == [event.move for event in events[1:]]


def test_the_deal_cannot_be_undone(farm):
    with pytest.raises(boardkit.BoardkitError, match="no move to take back"):
        farm.undo()
    assert farm.revision == 60


def test_events_hide_what_the_seat_may_not_know(load):
    match = load("kuhn-poker").new_match(chance="manual")
    match.play_chance("deal K")
    match.play_chance("deal J")
    heard = {seat: [event.move for event in match.events(seat)] for seat in (0, 1, None)}
    assert heard == {0: ["deal K", "deal"], 1: ["deal", "deal J"], None: ["deal", "deal"]}


def test_a_move_that_shows_a_secret_cannot_fairly_be_undone(load):
    match = load("kuhn-poker").new_match(seed=1)
    match.play(0, "bet")
    assert match.can_undo(0)
    match.play(1, "bet")
    assert not match.can_undo(1)


@pytest.mark.parametrize(
    "clone",
    [boardkit.Match.copy, copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))],
)
def test_a_copy_is_independent_and_has_the_same_past_and_future(zoo, advance, clone):
    advance(zoo, 20).undo()
    twin = clone(zoo)
    assert (twin.view(0), twin.events(1), twin.state) == (zoo.view(0), zoo.events(1), zoo.state)
    before = zoo.to_json()
    advance(twin)
    assert zoo.to_json() == before
    assert advance(zoo).to_json() == twin.to_json()


def test_states_and_games_cannot_be_changed(zoo):
    with pytest.raises(RuleError):
        zoo.state.turn = 1
    with pytest.raises(RuleError):
        zoo.game.options.expert = True


def test_a_view_keeps_no_secret_anywhere_inside_it(load, registry):
    game = load("farm")
    one, other = (pickle.dumps(game.new_match(seed).view(0).state) for seed in (1, 2))
    assert one == other


@pytest.mark.parametrize("rule", ["step", "pass-turn", "at-goal", "stride", "no-overshoot"])
def test_a_rule_that_raises_is_reported_and_changes_nothing(load, race, rule):
    variant = Variant("faulty", game="race")
    armed = []

    @variant.wrap(rule)
    def fail(inner, *arguments):
        result = inner(*arguments)
        return 1 / 0 if armed else result

    match = load(race, variants=[variant]).new_match()
    armed.append(True)
    with pytest.raises(RuleError, match=r"ZeroDivisionError.*test_match\.py, line") as raised:
        match.play(0, "step 1")
    assert isinstance(raised.value.__cause__, ZeroDivisionError)
    assert (match.revision, match.state.positions) == (0, (0, 0))


@pytest.mark.parametrize(
    "call",
    [
        lambda m: m.view(5),
        lambda m: m.events("x"),
        lambda m: m.events(0, since=-1),
        lambda m: m.game.new_match(seed="7"),
        lambda m: m.game.new_match(seed=1.5),
        lambda m: m.game.new_match(seed=10**5000),
        lambda m: m.game.new_match(chance="dice"),
        lambda m: m.game.playout(seed="x"),
        lambda m: m.game.playout(max_moves=-1),
    ],
)
def test_a_bad_argument_is_a_setup_error(zoo, call):
    with pytest.raises(SetupError):
        call(zoo)


def test_picks_say_where_to_point(load, zoo):
    [pick] = zoo.view(0).picks(ENTRANCE)
    assert pick[:3] == ("zoo-0", "entrance", ("a1", "b1", "a2", "b2"))
    zoo.play(0, ENTRANCE)
    zoo.play(1, ENTRANCE)
    take = zoo.legal_moves(0)[0]
    assert zoo.view(0).picks(take) == (boardkit.scene.Pick("offer", take.words[0]),)
    [column] = load("connect-four").new_match().view(0).picks("drop b")
    assert column.squares == ("b1", "b2", "b3", "b4", "b5", "b6")


def test_a_game_with_no_scene_shows_its_own_fields_in_a_fixed_order(load):
    @attrs.define
    class Words(boardkit.State):
        first: int = 1
        phase: str = "talk"
        said: tuple = (frozenset("dcbafe"), boardkit.Pile("xy"))

    view = load(boardkit.GameDefinition("words", Words, players=1)).new_match().view(0)
    assert [note.text for note in view.scene] == ["first: 1", "said: ({a, b, c, d, e, f}, (x, y))"]
