"""Bots, studies, adapters, pictures and the kit follow what is declared."""

import json

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, State, Variant
from boardkit._cli.terminal.pages import print_outcome
from boardkit._display.status import ranking, standings, tie_break_note, verdict
from boardkit.bots import Bot, play_with_bots
from boardkit.simulation import compare, simulate
from boardkit.testing import CheckFailed, check_game, play
from boardkit.testing._checks import NAMES as CHECKS

NAMES = ["Ann", "Bo", "Cy", "Di"]


def with_bots(game, bots, seed=1):
    match = game.new_match(seed)
    play_with_bots(match, bots)
    return match


def better_pair(s, scores):
    lead = scores[0] + scores[2] - scores[1] - scores[3]
    return (0, 2) if lead > 0 else (1, 3) if lead < 0 else range(4)


def lowest(s, scores):
    return [seat for seat, score in enumerate(scores) if score == min(scores)]


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["greedy", "mcts"])
@pytest.mark.parametrize("players", [1, 2])
def test_bots_win_a_cooperative_game_every_time(bomb, bot, players):
    bomb.cooperative()
    game = boardkit.load(bomb, players)
    assert all(with_bots(game, [bot] * players, seed).winners for seed in range(40))


def test_search_gives_up_points_for_the_goal(golf):
    @golf.goal
    def exactly_one_each(s, scores):
        return sum(scores) == 4

    game = boardkit.load(golf, 2, options={"length": 4})
    assert with_bots(game, ["mcts"] * 2).winners == (0, 1)


@pytest.mark.parametrize("bot", ["greedy", "mcts:iterations=100"])
def test_bots_give_a_partner_three_rather_than_take_one(pairs, bot):
    pairs.teams((0, 2), (1, 3))
    game = boardkit.load(pairs, options={"length": 8})
    assert {move for _, move in with_bots(game, [bot] * 4).history} == {"give"}


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2])
def test_a_declared_objective_holds_in_a_game_too_long_to_survey(golf, players):
    golf.winners(lowest)
    golf.lowest_wins()
    game = boardkit.load(golf, players, options={"length": 700})
    strokes_a_move = sum(with_bots(game, ["greedy"] * players).scores) / 700
    assert strokes_a_move < 1.25  # the best is 1, random play takes 2, and the worst is 3


@pytest.mark.parametrize("has_teams", [False, True])
def test_bots_still_infer_what_only_the_winners_rule_says(golf, has_teams):
    golf.winners(lowest)
    if has_teams:
        golf.teams((0, 2), (1, 3))
    assert with_bots(boardkit.load(golf, 4), ["greedy"] * 4).scores == (3, 3, 3, 3)


@pytest.mark.parametrize("bot", ["greedy", "mcts"])
def test_bots_play_for_a_tie_break(golf, bot):
    house = Variant("house", game="golf")
    house.remove("points")

    @house.tie_break
    def nearest_two(s, seat):
        return -abs(s.points[seat] - 2)

    game = boardkit.load(golf, 2, variants=[house], options={"length": 2})
    for seed in range(5):
        match = play(game.new_match(seed), "hit 3")
        play_with_bots(match, [bot] * 2)
        assert match.winners == (1,)


def test_a_study_counts_a_teams_win_as_no_tie(pairs):
    pairs.teams((0, 2), (1, 3))
    study = simulate(boardkit.load(pairs, options={"length": 4}), ["random"] * 4, 1000, seed=1)
    # Each pair makes 2, 4 or 6 points, by odds of 1:2:1, so they are level 6 times in 16.
    assert study.tie_rate.low < 6 / 16 < study.tie_rate.high
    even, odd = study.to_dict()["teams"]
    assert (even["name"], odd["name"]) == ("seats 0 and 2", "seats 1 and 3")
    assert even["sole_win_rate_interval"][0] < 5 / 16 < even["sole_win_rate_interval"][1]
    assert even["mean_score_interval"][0] < 4 < even["mean_score_interval"][1]
    assert even["win_rate"] == pytest.approx(2 * study.seats[0].win_rate.value)
    assert study.notes[0].startswith("The teams are even")
    assert "By team" in str(study)


def test_a_study_says_how_often_everyone_wins(golf):
    golf.option("target", 5)

    @golf.goal
    def enough(s, scores):
        return sum(scores) >= s.game.options.target

    hard, easy = (boardkit.load(golf, 2, options={"length": 2, "target": t}) for t in (5, 2))
    both = compare(hard, easy, ["random"] * 2, 600, seed=1)
    (team,) = both.base.teams
    assert team.win_rate.low < 3 / 9 < team.win_rate.high  # 2 + 3, 3 + 2 and 3 + 3
    assert (both.base.tie_rate.value, both.base.notes) == (0, ())
    change = next(each for each in both.differences if each.name == "win rate of seat 0's team")
    assert (change.base, change.variant, change.real) == (team.win_rate.value, 1, True)


def test_the_lead_is_with_the_lowest_score(golf):
    class BySeat(Bot):
        name = "by-seat"

        def choose(self, view, random):
            return view.legal_moves[view.seat]

    golf.lowest_wins()
    study = simulate(boardkit.load(golf, 3, options={"length": 3}), [BySeat()] * 3, 2, seed=1)
    # After 1 0 0 nobody leads alone, after 1 2 0 seat 2 does, and after 1 2 3 seat 0.
    assert study.lead_changes.value == 1


@pytest.mark.parametrize(
    ("declare", "stakes", "utility", "bounds", "returns"),
    [
        (lambda g: g.teams((0, 2), (1, 3)), None, "ZERO_SUM", (-1, 1), [1, -1, 1, -1]),
        (lambda g: g.teams((0, 2), (1, 3)), 3, "ZERO_SUM", (-3, 3), [2, -2, 2, -2]),
        (lambda g: g.lowest_wins(), 3, "ZERO_SUM", (-3, 3), [-3, 1, -1, 3]),
        (lambda g: g.goal(lowest), 3, "IDENTICAL", (-1, 1), [1, 1, 1, 1]),
        (lambda g: g.cooperative(), None, "IDENTICAL", (-1e9, 1e9), [0, 0, 0, 0]),
    ],
)
def test_both_adapters_pay_what_is_declared(ending, declare, stakes, utility, bounds, returns):
    pyspiel = pytest.importorskip("pyspiel")
    from boardkit.adapters import openspiel, pettingzoo

    definition = ending(3, -1, 1, -3, stakes=stakes)
    declare(definition)
    game = boardkit.load(definition)
    spiel, env = openspiel.game(game), pettingzoo.env(game)
    assert spiel.get_type().utility == getattr(pyspiel.GameType.Utility, utility)
    assert (spiel.min_utility(), spiel.max_utility()) == bounds
    pyspiel.random_sim_test(spiel, num_sims=1, serialize=False, verbose=False)
    state = spiel.new_initial_state()
    state.apply_action(0)
    env.reset(0)
    env.step(0)
    assert state.returns() == list(env.rewards.values()) == returns


def test_a_teams_win_is_worded_drawn_and_printed_as_one(ending, finish, capsys):
    game = ending(4, 1, 2, 5)
    game.teams((0, 2), (1, 3))
    game.lowest_wins()
    assert verdict(finish(game).view(0), NAMES) == "A tie between Team A and Team B."

    @game.tie_break
    def latest_seat(s, seat):
        """The <latest> seats."""
        return seat

    match = finish(game)
    view = match.view(None)
    assert verdict(view, NAMES) == "Team B wins: Bo and Di."
    assert tie_break_note(view) == "Tie-break: The <latest> seats."
    assert standings(view)[1:] == ["Team B (seats 1 and 3): 6", "Lowest score wins"]
    assert ranking(view) == [1, 3, 2, 0]
    assert "Team B wins: seat 1 and seat 3" in view.to_svg()
    assert "<latest>" not in view.to_svg()
    print_outcome(match, None)
    keys = {"teams": [[0, 2], [1, 3]], "is_tie": False, "tie_break": "latest-seat"}
    assert keys.items() <= json.loads(capsys.readouterr().out).items()
    assert keys.items() <= view.to_dict().items()


def test_a_shared_result_is_worded_as_one(bomb, ending, finish):
    bomb.cooperative()
    for players, moves, words in [
        (2, ["cut safe"] * 6, "Everyone wins."),
        (2, ["cut live"], "Everyone loses."),
        (1, ["cut live"], "Ann loses."),
    ]:
        view = play(boardkit.load(bomb, players).new_match(), *moves).view(0)
        assert verdict(view, NAMES[:players]) == words
    total = ending(3, 4)
    total.cooperative()
    assert verdict(finish(total).view(0), NAMES[:2]) == "The final score is 7."


@attrs.define
class Plot(State):
    phase: str = "choose"
    traitor: int | None = None
    accused: int | None = None


def plot(secret):
    """One of seats 1 and 2 is a traitor, who wins unless seat 0 accuses it."""
    game, suspect = GameDefinition("plot", Plot, players=3), OneOf("suspect", [1, 2])

    @game.chance(suspect, seen_by=lambda s: ())
    def choose(s, seat):
        s.traitor, s.phase = seat, "play"

    @game.action(suspect)
    def accuse(s, seat, accused):
        s.accused = accused

    @game.secret("traitor")
    def only_the_traitor_knows(s, seat):
        return s.traitor if seat == s.traitor else None

    @game.redeal
    def guess(s, seat, shuffled):
        if s.traitor is None and s.phase == "play":
            s.traitor = next(shuffled(other for other in (1, 2) if other != seat))

    @game.teams(secret=secret)
    def sides(s):
        return [seat for seat in range(3) if seat != s.traitor], [s.traitor] if s.traitor else []

    @game.end
    def done(s):
        return s.accused is not None

    game.winners(lambda s, scores: [0] if s.accused == s.traitor else [s.traitor])
    return boardkit.load(game)


def test_secret_teams_are_shown_only_at_the_end():
    match = plot(secret=True).new_match(chance="manual")
    match.play_chance("choose 2")
    assert [match.view(seat).to_dict()["teams"] for seat in (0, 1, 2, None)] == [[]] * 4
    match.play(0, "accuse 2")
    assert (match.view(0).teams, match.winners) == (((0, 1), (2,)), (0, 1))
    study = simulate(match.game, ["mcts:iterations=20"] * 3, 20, seed=1)
    assert (len(study.teams), study.tie_rate.value) == (4, 0)


@pytest.mark.slow
def test_the_kit_objects_to_teams_that_should_be_secret():
    with pytest.raises(CheckFailed, match=r"secret=True"):
        check_game(plot(secret=False), skip="hash-order")


@pytest.mark.slow
def test_the_kit_names_the_missing_declaration(bomb, pairs, golf):
    def notes(game, players):
        others = [name for name in CHECKS if name not in ("rules-run", "objective")]
        return " ".join(check_game(game, players, skip=others).notes)

    pairs.winners(better_pair)
    golf.winners(lowest)
    with pytest.raises(CheckFailed, match=r"Declare game\.cooperative\(\)"):
        notes(bomb, 2)
    assert "game.teams((0, 2), (1, 3))" in notes(pairs, 4)
    assert "game.lowest_wins()" in notes(golf, 2)
    bomb.cooperative()
    pairs.teams((0, 2), (1, 3))
    golf.lowest_wins()
    assert "eclare" not in notes(bomb, 2) + notes(pairs, 4) + notes(golf, 2)
