import pickle
from random import Random

import attrs
import pytest

import boardkit
from boardkit import IllegalMove, Match, StaleMove
from boardkit.testing import play


def start(definition, *resigning, variants=()):
    match = boardkit.load(definition, variants=variants).new_match(1)
    for seat in resigning:
        match.resign(seat)
    return match


def result(match):
    """The winners and payoffs, once the game's one move has been played if it still can be."""
    if not match.is_over:
        match.play(0, "stop")
    assert match.view(None).winners == match.winners
    return match.winners, pytest.approx(match.game.payoffs(match.state))


def test_of_two_the_other_wins_at_once_whatever_the_score(ending):
    match = start(ending(0, 9), 1)
    assert (match.is_over, match.resigned, match.scores) == (True, (1,), (0, 9))
    assert result(match) == ((0,), (1, -1))


def test_of_three_the_rest_play_on_and_the_best_of_them_wins(ending):
    game = boardkit.load(ending(1, 9, 2))
    assert game.payoffs(game.apply(game.first_state, 0, "stop")) == (-0.5, 1, -0.5)
    match = game.new_match(1)
    match.resign(1)
    assert (match.is_over, match.winners) == (False, ())
    assert result(match) == ((2,), (-0.5, -0.5, 1))
    assert result(start(ending(1, 9, 2), 2, 1)) == ((0,), (1, -0.5, -0.5))


def test_the_lowest_of_those_left_wins_where_the_lowest_wins(ending):
    game = ending(5, 1, 7)
    game.lowest_wins()
    assert result(start(game, 1))[0] == (0,)


@pytest.mark.parametrize(
    ("named", "winners", "payoffs"),
    [
        ([1], (2,), (-0.5, -0.5, 1)),  # the score decides among the rest
        ([0, 1], (0,), (1, -0.5, -0.5)),
        ([], (), (0.25, -0.5, 0.25)),  # a draw, but not for the one who left
    ],
)
def test_a_games_own_winners_rule_cannot_name_a_seat_that_resigned(ending, named, winners, payoffs):
    game = ending(1, 9, 2)
    game.winners(lambda s, scores: named)
    assert result(start(game, 1)) == (winners, payoffs)


def test_a_tie_break_is_among_those_left(ending):
    game = ending(3, 3, 3)

    @game.tie_break
    def highest_seat(s, seat):
        return seat

    assert result(start(game, 2))[0] == (1,)


def test_a_team_plays_on_until_all_of_it_has_resigned(ending):
    game = ending(1, 3, 9, 3)
    game.teams([0, 2], [1, 3])
    assert not start(game, 2).is_over
    assert not start(game, 2, 1).is_over
    winners, payoffs = result(start(game, 2))  # its points still count for its partner
    assert (winners, payoffs) == ((0,), (1, -0.25, -0.5, -0.25))
    conceded = start(game, 0, 2)
    assert conceded.is_over
    assert result(conceded) == ((1, 3), (-1, 1, -1, 1))
    assert not conceded.view(0).is_tie


def test_resigning_tells_nothing_of_secret_teams(ending):
    game = ending(0, 0, 0)
    game.teams(secret=True)(lambda s: [[0], [1, 2]])
    assert not start(game, 0).is_over
    assert result(start(game, 0, 1))[0] == (2,)


def test_partners_in_a_co_operative_game_can_still_win(ending):
    game = ending(1, 1)

    @game.goal
    def reached(s, scores):
        return True

    assert result(start(game, 1)) == ((0,), (1, -1))
    assert result(start(game, 1, 0)) == ((), (-1, -1))


def test_alone_there_is_no_winner_and_the_score_stands(ending):
    assert result(start(ending(7), 0)) == ((), (7,))


def test_with_stakes_a_seat_that_resigns_loses_them_all(ending):
    assert result(start(ending(-1, 1, stakes=5), 1)) == ((0,), (5, -5))
    # Seat 1 gives up the 3 that it would have won and 5 more, and the others split those 8.
    assert result(start(ending(-2, 3, -1, stakes=5), 1)) == ((2,), (2, -5, 3))


def test_a_games_scoring_and_scene_never_see_an_ending_that_it_does_not_know(ending):
    game = ending(0, 0)

    @game.scoring
    def bonus(s, seat):
        assert s.done or not s.is_over
        return 0

    @game.scene
    def table(s, seat):
        assert s.done or not s.is_over
        return []

    match = start(game, 0)
    assert (match.scores, match.score_sheet()) == ((0, 0), ())
    assert match.view(0).to_dict()["is_over"]


def test_views_events_and_history_show_it(ending):
    match = start(ending(0, 0, 0))
    assert "resigned" not in match.view(0).to_dict()
    assert "resigned" not in repr(match.state)
    (event,) = match.resign(2)
    assert event == (1, "resign", 2, "(resigns)", "resigns", (), False)
    assert match.events(None) == [event]
    assert (match.view(0).resigned, match.view(None).to_dict()["resigned"]) == ((2,), [2])
    assert match.history == ((2, "(resigns)"),)


@pytest.mark.parametrize(
    ("before", "seat", "rule"),
    [
        ([], None, "not-your-turn"),
        ([], 3, "not-your-turn"),
        ([1], 1, "not-now"),
        ([1, 2], 0, "game-over"),
    ],
)
def test_a_refused_resignation_changes_nothing(ending, before, seat, rule):
    match = start(ending(0, 0, 0), *before)
    with pytest.raises(IllegalMove) as refused:
        match.resign(seat)
    assert (refused.value.rule, match.revision) == (rule, len(before))


def test_a_history_replays_but_typed_text_never_resigns(ending):
    match = start(ending(0, 0), 1)
    (step,) = pickle.loads(pickle.dumps(match.history))
    again = match.game.new_match(1)
    with pytest.raises(IllegalMove):
        again.play(0, "(resigns)")
    again.play(*step)
    assert again.state == match.state == match.game.apply(match.game.first_state, *step)


def test_it_is_never_fair_to_undo_but_a_match_can(ending):
    match = start(ending(0, 0), 1)
    assert not match.can_undo(1)
    match.undo()
    assert (match.state, match.history) == (match.game.first_state, ())
    assert [event.kind for event in match.events(0)] == ["resign", "undo"]


def test_it_survives_records_and_pickles(registry):
    match = boardkit.load("goofspiel", 3, registry=registry).new_match(4)
    match.resign(0)
    match.undo()
    match.play(1, match.legal_moves(1)[0])
    match.resign(2)
    text = match.to_json()
    for twin in (Match.from_json(text, registry=registry), pickle.loads(pickle.dumps(match))):
        assert (twin.state, twin.history, twin.resigned) == (match.state, match.history, (2,))
    assert pickle.loads(pickle.dumps(match.view(0))).resigned == (2,)


def test_it_makes_no_other_seats_move_stale(ending):
    match = start(ending(0, 0, 0), 1)
    match.play(0, "stop", at=0)
    with pytest.raises(StaleMove):
        start(ending(0, 0), 1).play(0, "stop", at=0)


def test_a_games_own_resign_and_resigned_keep_working(ending, house):
    rules = house()
    rules.field("resigned", False)

    @rules.action()
    def resign(s, seat):
        s.resigned = True

    game = ending(0, 0, 0)
    registry = boardkit.Registry(game, rules, installed=False)
    match = boardkit.load("ending", variants=["house"], registry=registry).new_match(1)
    assert match.play(0, "resign")[0].kind == "move"
    match.resign(1)
    opened = Match.from_json(match.to_json(), registry=registry)
    assert (opened.state.resigned, opened.resigned) == (True, (1,))


@attrs.define
class Ring(boardkit.State):
    pushes: int = 0


def ring(players, ends=lambda s: len(s.order.seats) == 1, winners=lambda s, _: s.order.seats):
    """Each move puts a seat out."""
    game = boardkit.GameDefinition("ring", Ring, players=players)

    @game.action(boardkit.OneOf("whom", range(players)), anyone=True)
    def push(s, seat, whom):
        s.order, s.pushes = s.order.without(whom), s.pushes + 1
        s.turn = s.order.after(seat)

    @game.end
    def done(s):
        return ends(s)

    if winners:
        game.winners(winners)
    return game


@pytest.mark.parametrize(
    "game",
    [ring(3), ring(3, winners=None), ring(3, ends=lambda s: s.pushes == 2)],
    ids=["last-standing", "no-winners-rule", "ends-by-its-own-count"],
)
def test_the_last_seat_in_play_wins_whether_the_other_goes_out_before_or_after(game):
    before, after = start(game), start(game, 2)
    before.play(0, "push 1")
    before.resign(2)
    after.play(0, "push 1")
    for match in before, after:
        assert (match.is_over, match.winners) == (True, (0,))
        assert match.game.payoffs(match.state) == (1, -0.5, -0.5)


def test_the_last_team_in_play_wins_with_its_partner_who_is_out():
    game = ring(6, ends=lambda s: len({seat % 3 for seat in s.order.seats}) == 1)
    game.teams([0, 3], [1, 4], [2, 5])
    match = start(game, 2, 5)
    for seat in 3, 1:
        match.play(0, f"push {seat}")
    assert not match.is_over
    match.play(0, "push 4")
    assert match.winners == (0, 3)


def test_where_the_first_to_go_out_wins_a_resignation_does_not_rob_them():
    match = start(ring(3, winners=lambda s, _: [1]))
    match.play(0, "push 1")
    match.resign(2)
    assert (match.is_over, match.winners) == (True, (1,))


def until_a_seat_is_out(name, registry):
    for seed in range(100):
        match, random = boardkit.load(name, 3, registry=registry).new_match(seed), Random(seed)
        while len(match.state.order.seats) == 3:
            match.play(match.turn, random.choice(match.legal_moves(match.turn)))
        if len(match.state.order.seats) == 2 and not match.is_over:
            return match
    raise AssertionError


def test_at_the_farm_a_seat_that_is_out_is_no_rival(registry):
    match = until_a_seat_is_out("farm", registry)
    leaver, last = match.state.order.seats
    match.resign(leaver)
    assert (match.is_over, match.winners) == (True, (last,))


def test_at_the_zoo_a_blocked_seat_still_competes_with_its_score(registry):
    match = until_a_seat_is_out("zoo", registry)
    match.resign(match.state.order.seats[0])
    assert not match.is_over


def test_resigning_shows_nobody_a_card(registry):
    kuhn = boardkit.load("kuhn-poker", registry=registry)
    match = play(kuhn.new_match(chance="manual"), "deal J", "deal K")
    match.resign(0)
    seen = [match.view(seat).state.cards for seat in (0, 1, None)]
    assert seen == [("J", None), (None, "K"), (None, None)]
    assert match.view(None).state.is_over


def test_resigning_shows_neither_secret_points_nor_secret_teams(ending):
    game = ending(0, 0, 0)
    game.teams(secret=True)(lambda s: [[0], [1, 2]])

    @game.scoring(secret=True)
    def objective(s, seat):
        return 5 + seat

    match = start(game, 0, 1)
    view = match.view(None)
    assert (view.is_over, view.scores, view.score_sheet(), view.teams) == (True, (0, 0, 0), (), ())
    assert match.scores == (5, 6, 7)
