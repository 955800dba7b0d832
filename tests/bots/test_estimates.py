from random import Random

import attrs
import pytest

import boardkit
from boardkit import OneOf, RuleError, SetupError, State, Variant, put
from boardkit.bots import make_bot, play_with_bots
from boardkit.bots._hints import expected_score


@attrs.define
class Garden(State):
    points: tuple[int, ...] = ()
    turns: int = 0
    seeds: tuple[int, ...] = (0, 0)


@pytest.fixture
def garden(toy, finish):
    """Picking scores 1 or 2 now. Sowing scores nothing, and is estimated at 3."""
    game = toy(state=Garden, turns=20)

    @game.action(OneOf("number", [1, 2]))
    def pick(s, seat, number):
        finish(s, seat, number)

    @game.action()
    def sow(s, seat):
        s.seeds = put(s.seeds, seat, s.seeds[seat] + 1)
        finish(s, seat, 0)

    @game.estimate("points")
    def with_the_harvest(s, seat):
        return s.points[seat] + 3 * s.seeds[seat]

    return game


@pytest.fixture
def house():
    return Variant("house", game="toy")


def opening(picks, game, *variants):
    return picks("greedy", boardkit.load(game, variants=variants).new_match())


def test_greedy_plays_for_the_points_to_come(garden, picks):
    assert opening(picks, garden) == {"sow"}


def test_an_estimate_is_no_rule_and_no_score(garden, house):
    @house.scoring
    def with_the_harvest(s, seat):  # the name is free
        return 0

    assert "harvest" not in str(boardkit.load(garden).rules_sheet()) + str(
        list(boardkit.load(garden).rules)
    )
    match = boardkit.load(garden, variants=[house]).new_match()
    match.play(0, "sow")
    assert match.scores == (0, 0)


def test_it_is_dropped_when_its_rule_is_wrapped(garden, house):
    house.wrap("points")(lambda points, s, seat: -points(s, seat))
    assert expected_score(boardkit.load(garden, variants=[house])) is None


def test_it_is_dropped_when_its_rule_scores_something_else(garden, house, picks):
    house.replace("points")(lambda s, seat: int(s.points[seat] % 5 == 1))
    assert opening(picks, garden, house) == {"pick 1"}


def test_it_goes_with_its_rule(garden, house, picks):
    house.remove("points")

    @house.scoring
    def thrift(s, seat):
        return -s.seeds[seat]

    assert opening(picks, garden, house) == {"pick 1", "pick 2"}


def test_a_variants_scoring_is_added_to_it(garden, house, picks):
    @house.scoring
    def price_of_seed(s, seat):
        return -2 * s.seeds[seat]

    assert opening(picks, garden, house) == {"pick 2"}


def test_a_variants_own_takes_its_place(garden, house, picks):
    house.estimate("points")(lambda s, seat: s.points[seat])
    assert opening(picks, garden, house) == {"pick 2"}


@pytest.mark.parametrize(("rule", "says"), [("sow", "can't be estimated"), ("pints", "points")])
def test_only_some_rules_can_be_estimated(garden, rule, says):
    garden.estimate(rule)(lambda s, seat: 0)
    with pytest.raises(SetupError, match=says):
        boardkit.load(garden)


def test_an_estimate_that_fails_is_named(garden):
    garden.estimate("points")(lambda s, seat: 1 / 0)
    with pytest.raises(RuleError, match="estimating a score"):
        play_with_bots(boardkit.load(garden).new_match(), ["greedy"] * 2)


def test_a_game_names_the_rules_that_its_variants_change(garden, house):
    house.wrap("points")(lambda points, s, seat: points(s, seat))
    house.remove("sow")
    house.amend("pick", phase="play")
    assert boardkit.load(garden).changed_rules == set()
    assert boardkit.load(garden, variants=[house]).changed_rules == {"points", "sow", "pick"}


@pytest.mark.parametrize("expert", [False, True])
@pytest.mark.parametrize("count", ["sides", "enclosures"])
def test_zoos_estimate_is_the_score_once_nothing_can_come(load, expert, count):
    game = load("zoo", 2, expert=expert, count=count)
    for seed in range(20):
        end = game.playout(seed)
        assert tuple(expected_score(game)(end.state, seat) for seat in (0, 1)) == end.scores


def test_a_move_does_not_depend_on_what_the_bot_was_asked_before(load):
    match, bot = load("zoo", 2).new_match(3), make_bot("greedy")
    for seed in range(30):
        view = match.view(match.turn)
        move = bot.choose(view, Random(seed))
        assert move == make_bot("greedy").choose(view, Random(seed))
        match.play(match.turn, move)
