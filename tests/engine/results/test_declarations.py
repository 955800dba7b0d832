"""Who wins and what it pays, worked out by hand from the declared rules."""

import pickle

import pytest

import boardkit
from boardkit import RuleError, SetupError


def result(match):
    return match.winners, pytest.approx(match.game.payoffs(match.state))


def counting(name, *counts):
    def count(s, seat):
        return counts[seat]

    count.__name__ = name
    return count


def test_the_lowest_score_wins(ending, finish):
    game = ending(5, 2, 9)
    game.lowest_wins()
    assert result(finish(game)) == ((1,), (-0.5, 1, -0.5))


def test_a_variant_can_repeat_or_remove_lowest_wins(ending, finish, house):
    game, again, removed = ending(5, 2), house("again"), house("removed")
    game.lowest_wins()
    again.lowest_wins()
    removed.remove("lowest-wins")
    assert finish(game, again).winners == (1,)
    assert finish(game, again, removed).winners == (0,)


def test_a_team_wins_on_its_total_though_a_rival_has_the_best_score(ending, finish):
    game = ending(5, 8, 5, 1)
    game.teams((0, 2), (1, 3))
    assert result(finish(game)) == ((0, 2), (1, -1, 1, -1))


def test_level_teams_tie(ending, finish):
    game = ending(5, 8, 4, 1)
    game.teams((0, 2), (1, 3))
    assert result(finish(game)) == ((0, 1, 2, 3), (0, 0, 0, 0))


@pytest.mark.parametrize(("alone", "sign"), [(9, 1), (2, -1)])
def test_one_against_three_still_adds_up_to_nothing(ending, finish, alone, sign):
    game = ending(alone, 1, 1, 1)
    game.teams([0], range(1, 4))
    assert result(finish(game))[1] == (sign, -sign / 3, -sign / 3, -sign / 3)


def test_a_named_winner_wins_for_its_team(ending, finish, house):
    game, teams = ending(9, 0, 9, 0), house()
    game.winners(lambda s, scores: [3])
    teams.teams((0, 2), (1, 3))
    assert finish(game, teams).winners == (1, 3)


def test_teams_can_change_in_play(ending, finish):
    game = ending(1, 3, 3)

    @game.teams
    def sides(s):
        return [(2, 0), (1,)] if s.done else [(), (0, 1, 2)]

    match = finish(game)
    assert match.game.teams(match.game.first_state) == ((0, 1, 2),)
    assert match.game.teams(match.state) == ((0, 2), (1,))
    assert match.winners == (0, 2)


def test_later_teams_replace_earlier_ones(ending, finish, house):
    game, neighbours = ending(1, 2, 3, 4), house()
    game.teams((0, 2), (1, 3))
    neighbours.teams((0, 1), (2, 3))
    assert finish(game, neighbours).winners == (2, 3)


def test_teams_lowest_wins_and_two_tie_breaks_stack(ending, finish, house):
    game = ending(1, 2, 9, 4, 3, 9)  # the teams total 5, 5 and 18
    teams, low, level, coins, cards = map(house, ("teams", "low", "level", "coins", "cards"))
    teams.teams((0, 3), (1, 4), (2, 5))
    low.lowest_wins()
    level.tie_break(counting("level", 1, 2, 50, 2, 1, 50))
    coins.tie_break(counting("most_coins", 0, 3, 50, 4, 0, 50))
    cards.tie_break(lowest=True)(counting("fewest_cards", 1, 0, 0, 1, 1, 0))
    assert finish(game, teams, low, level).winners == (0, 1, 3, 4)
    assert finish(game, level, coins, teams, cards, low).winners == (0, 3)
    match = finish(game, teams, low, level, cards, coins)
    assert result(match) == ((1, 4), (-0.5, 1, -0.5, -0.5, 1, -0.5))
    assert pickle.loads(pickle.dumps(match)).winners == (1, 4)


def test_a_tie_break_parts_the_named_winners(ending, finish):
    game = ending(0, 0, 0)
    game.winners(lambda s, scores: (0, 1))
    game.tie_break(counting("coins", 1, 2, 3))
    assert finish(game).winners == (1,)


def test_partners_split_their_stakes(ending, finish, house):
    game, teams, low = ending(5, -1, -1, -3, stakes=5), house("teams"), house("low")
    teams.teams((0, 2), (1, 3))
    low.lowest_wins()
    assert result(finish(game, teams)) == ((0, 2), (2, -2, 2, -2))
    assert result(finish(game, low)) == ((3,), (-5, 1, 1, 3))
    assert result(finish(game, teams, low)) == ((1, 3), (-2, 2, -2, 2))


def test_one_player_is_paid_more_for_a_lower_score(ending, finish):
    game = ending(7)
    game.lowest_wins()
    assert result(finish(game)) == ((0,), (-7,))


@pytest.mark.parametrize("scores", [(7,), (3, 4), (1, 2, 4)])
@pytest.mark.parametrize(("target", "payoff"), [(7, 1), (8, -1)])
def test_a_goal_is_won_or_lost_together(ending, finish, scores, target, payoff):
    game = ending(*scores)
    game.winners(lambda s, scores: [0])

    @game.goal
    def enough(s, scores):
        return sum(scores) >= target

    seats = tuple(range(len(scores)))
    assert result(finish(game)) == (seats if payoff > 0 else (), (payoff,) * len(seats))


def test_every_goal_must_be_reached(ending, finish):
    game = ending(1, 1)

    @game.goal
    def easy(s, scores):
        return True

    @game.goal
    def hard(s, scores):
        return False

    assert finish(game).winners == ()


def test_without_a_goal_everyone_plays_for_the_total(ending, finish, house):
    game, low = ending(3, 4, 0, 1), house()
    game.cooperative()
    low.teams((0, 2), (1, 3))
    low.lowest_wins()
    assert result(finish(game)) == ((0, 1, 2, 3), (8,) * 4)
    assert result(finish(game, low)) == ((0, 1, 2, 3), (-8,) * 4)


@pytest.mark.parametrize("players", [1, 2])
def test_a_shared_win_pays_more_than_a_shared_loss(bomb, players):
    bomb.cooperative()
    game = boardkit.load(bomb, players)
    won = game.first_state
    assert game.payoffs(won) == (0,) * players
    for _ in range(6):
        won = game.apply(won, won.turn, "cut safe")
    assert game.payoffs(won) == (1,) * players
    assert game.payoffs(game.apply(game.first_state, 0, "cut live")) == (-1,) * players


@pytest.mark.parametrize("own_comes_first", [True, False])
def test_only_a_move_may_share_a_name_with_a_declaration(ending, finish, house, own_comes_first):
    move, scoring, declared = house("move"), house("scoring"), house("declared")
    move.action()(counting("teams", 0, 0, 0))
    scoring.scoring(counting("teams", 0, 9, 0))
    declared.teams((0,), (1, 2))
    order = 1 if own_comes_first else -1
    match = finish(ending(5, 3, 3), *[move, declared][::order])
    assert (match.game.rules["teams"].kind, match.winners) == ("action", (1, 2))
    with pytest.raises(SetupError, match="The rule teams already exists"):
        finish(ending(5, 3, 3), *[scoring, declared][::order])


@pytest.mark.parametrize(
    ("teams", "words"),
    [
        ([(0, 1), (2,)], "Put each seat on exactly one team"),
        ([(0, 1), (1, 2, 3)], "Put each seat on exactly one team"),
        ([(0, 1), (2, 3, 4)], "the seats are 0 to 3"),
        ([0, 1, 0, 1], r"Write game.teams\(\(0, 2\), \(1, 3\)\)"),
        ([[(0, 2), (1, 3)]], r"Write game.teams\(\(0, 2\), \(1, 3\)\)"),
        (["red", "blue"], "not groups of seats"),
        ([range(4)], r"use game.cooperative\(\)"),
    ],
)
def test_bad_teams_are_refused(ending, teams, words):
    game = ending(1, 2, 3, 4)
    with pytest.raises(SetupError, match=words):  # noqa: PT012 - some at once, and some at load
        game.teams(*teams)
        boardkit.load(game)


def test_stakes_leave_nothing_to_cooperate_for(ending):
    game = ending(1, -1, stakes=1)
    game.cooperative()
    with pytest.raises(SetupError, match=r"Declare a @game\.goal"):
        boardkit.load(game)


def test_rules_that_go_wrong_in_play_are_named(ending, finish, house):
    teams, coins = house("teams"), house("coins")
    teams.teams(lambda s: [(0,)] if s.done else [(0,), (1,)])
    coins.tie_break(counting("coins", "few", "many"))
    with pytest.raises(RuleError, match=r"the rule teams.*exactly one team"):
        _ = finish(ending(1, 1), teams).winners
    with pytest.raises(RuleError, match=r"breaking a tie.*the rule coins"):
        _ = finish(ending(1, 1), coins).winners
