"""A study counts on the fast path. Here each game is counted again, on the checked one."""

import hashlib
from collections import Counter
from itertools import islice, pairwise
from random import Random

import attrs
import pytest
from scipy.stats import chi2_contingency

import boardkit
from boardkit import Bag, Match, OneOf
from boardkit.bots import make_bot, play_with_bots
from boardkit.bots._asking import quickest
from boardkit.bots._seating import chooser
from boardkit.simulation import SimulationError, simulate
from boardkit.simulation._plan import make_plan
from boardkit.simulation._play import match_of, play

pytestmark = pytest.mark.slow

GAMES = [
    *("breakthrough", "connect-four", "corners", "farm", "goofspiel", "hearts", "hex"),
    *("kuhn-poker", "nim", "nine-mens-morris", "pig", "realms", "reversi", "roads"),
    *("tic-tac-toe", "yacht", "zoo"),
]


def leader(match):
    sign = -1 if match.game.objective.lowest_wins else 1
    scores = match.scores
    totals = {t: sign * sum(scores[seat] for seat in t) for t in match.game.teams(match.state)}
    best = [team for team, total in totals.items() if total == max(totals.values())]
    return best[0] if len(best) == 1 else None


def check_draws(match):
    """As the page on formats says that a seed decides a draw."""
    game, state, count = match.game, match.game.first_state, 0
    for seat, move in match.history:
        if seat is None:
            laid_out = [each for each, weight in game.chance_outcomes(state) for _ in range(weight)]
            number = int(hashlib.sha256(f"{match.seed}:{count}".encode()).hexdigest(), 16)
            assert move == laid_out[number % len(laid_out)]
            count += 1
        state = game.apply(state, seat, move)


def check(plan, index):
    """Count a replay as the reference page defines each figure, in a new match of its seed."""
    game, (_, counted) = plan.games[0], play(plan, 0, index)
    replay = match_of(plan, index)
    moves = [step for step in replay.history if step.seat is not None]
    match = game.new_match(plan.match_seed(index))
    leaders, real_choices = [leader(match)], 0
    for number, (seat, move) in enumerate(moves, 1):
        turn = match.state.turn
        real_choices += seat != match.turn or len([*islice(match.legal_moves(seat), 2)]) > 1
        match.play(seat, move)
        if not turn == seat == match.state.turn or number == len(moves):
            leaders.append(leader(match))
    leaders = [each for each in leaders if each is not None]
    assert match.history == replay.history
    check_draws(match)
    assert (counted.moves, counted.cut_off) == (len(moves), not match.is_over)
    assert (counted.scores, counted.winners) == (match.scores, match.winners)
    assert counted.teams == game.teams(match.state)
    assert counted.real_choices == real_choices
    assert counted.lead_changes == sum(a != b for a, b in pairwise(leaders))
    for rule, points in counted.points.items():
        lines = [line for line in match.score_sheet() if line.rule == rule]
        assert points == [sum(x.points for x in lines if x.seat == s) for s in range(game.players)]
    for seat, chosen in enumerate(counted.chosen):
        own = [move for mover, move in moves if mover == seat]
        assert [name for name in chosen if " " not in name] == [move.verb for move in own]
        for verb, component in (name.split() for name in chosen if " " in name):
            if game.rules[verb].kind == "action":
                assert any(move.verb == verb and component in move.words for move in own)
    return match


@pytest.mark.parametrize("name", GAMES)
def test_every_figure_is_what_the_checked_path_gives(load, registry, name):
    game = load(name)
    plan = make_plan((game,), None, 1, False, 10_000, registry)
    for index in range(3):
        match = check(plan, index)
    again = game.new_match(match.seed)
    play_with_bots(again, ["random"] * game.players)
    assert again.history == match.history


@pytest.mark.parametrize(
    ("name", "seats", "max_moves", "toml"),
    [
        ("farm", ["random"] * 5, 10_000, ""),
        ("farm", ["reflex"] * 4, 10_000, ""),
        ("farm", ["reflex", "random", "random"], 60, ""),
        ("farm", ["random"] * 4, 10_000, "teams = [[0, 2], [1, 3]]"),
        ("pig", ["random"] * 2, 10_000, "lowest_wins = true"),
        ("goofspiel", ["random"] * 3, 10, ""),
        ("goofspiel", ["mcts:iterations=2", "random", "random"], 10_000, ""),
        ("zoo", ["random"] * 4, 101, ""),
        ("zoo", ["greedy", "random"], 30, ""),
    ],
)
def test_other_tables_and_games_cut_off(load, registry, tmp_path, name, seats, max_moves, toml):
    (tmp_path / "house.toml").write_text(f'game = "{name}"\n{toml}\n')
    game = load(name, len(seats), variants=[tmp_path / "house.toml"] * bool(toml))
    check(make_plan((game,), seats, 2, True, max_moves, registry), 1)


@attrs.define
class Tally(boardkit.State):
    drawn: tuple = ()


class Ranked(str):
    """Sorts by its first letter only, so that alike ones needn't end up together."""

    def __lt__(self, other):
        return self[0] < other[0]


@pytest.mark.parametrize(
    "outcomes",
    [
        ("ax", "ay", "ax", "b"),
        ["b", "ax"],
        {"ax": 1, "ay": 0, "b": 2.5},
        {"ax", "ay", "b"},
        Bag(["b", "ax", "ay", "ax"]),
        Bag(map(Ranked, ["ax", "ay", "ax", "b"])),
    ],
)
def test_chance_is_drawn_as_the_seeds_match_draws_it(load, registry, outcomes):
    game = boardkit.GameDefinition("draws", Tally, players=1)
    game.setup(lambda s: setattr(s, "phase", "draw"))

    @game.chance(OneOf("thing", [*map(Ranked, ["ax", "ay", "b"])]), choices=lambda s: outcomes)
    def draw(s, thing):
        s.drawn += (thing,)

    @game.end
    def enough(s):
        return len(s.drawn) == 12

    @game.scoring
    def the_whole_series(s, seat):
        return sum(3**n * ["ax", "ay", "b"].index(thing) for n, thing in enumerate(s.drawn))

    check(make_plan((load(game),), None, 1, False, 10, registry), 0)


def position(game, seed, is_wanted):
    match = game.new_match(seed)
    while not is_wanted(match):
        play_with_bots(match, [make_bot("random")] * game.players, match.revision, max_moves=1)
    return match


@pytest.mark.parametrize(
    ("name", "players", "is_wanted"),
    [
        ("farm", 2, lambda m: m.state.phase == "bell-open"),
        ("farm", 5, lambda m: m.state.phase == "bell-open" and len(m.state.order.seats) == 4),
        ("pig", 2, lambda m: True),
        ("goofspiel", 3, lambda m: m.turn == 1),
        ("zoo", 2, lambda m: 1 < len(m.legal_moves(m.turn)) < len(set(m.state.offer))),
        ("yacht", 1, lambda m: True),
    ],
)
def test_moves_are_as_likely_as_when_each_bot_is_asked(load, name, players, is_wanted):
    game, bots = load(name, players), [make_bot("random")] * players
    match, random = position(game, 1, is_wanted), Random(1)
    times = 4000 if game.is_race else 600
    asked = Counter(quickest(match, bots, random)[:2] for _ in range(times))
    choose, notation = chooser(game, bots, 1), game.search.notation
    picks = [choose(match.state, 0) for _ in range(times)]
    picked = Counter((seat, notation(seat, (verb, value))) for seat, verb, value, _ in picks)
    assert set(picked) == set(asked)
    assert chi2_contingency([(asked[key], picked[key]) for key in asked]).pvalue > 0.001


@pytest.mark.parametrize(
    ("rule", "fault", "message"),
    [
        ("place", lambda s, seat, square: setattr(s, "turn", -1), "a rule set `turn` to -1"),
        ("place", lambda s, seat, square: setattr(s, "empty", "all"), "A rule failed while"),
        ("three-in-a-line", lambda s, seat: 1 // (s.empty & 1), "A rule failed while scoring"),
    ],
)
def test_a_failure_is_worded_as_on_the_checked_path(load, rule, fault, message):
    variant = boardkit.Variant("broken", game="tic-tac-toe")
    variant.replace(rule)(fault)
    with pytest.raises(SimulationError, match=message) as caught:
        simulate(load("tic-tac-toe", variants=[variant]), games=20, seed=1)
    assert not Match.from_json(caught.value.record, variants=[variant]).is_over
