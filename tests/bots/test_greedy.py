import pytest

import boardkit
from boardkit import OneOf
from boardkit.bots import play_with_bots
from boardkit.testing import position


@pytest.mark.parametrize("at_risk", [0, 2, 12, 19, 21, 30, 60])
@pytest.mark.parametrize("bot", ["greedy", "greedy:steps=3000"])
def test_it_holds_at_twenty_in_pig(load, picks, bot, at_risk):
    # A roll gains 4 on average five times in six, and loses all once: even at 20.
    match = position(load("pig"), at_risk=at_risk)
    assert picks(bot, match, seeds=2) == {"roll" if at_risk < 20 else "stop"}


def test_it_turns_over_the_most_discs_in_reversi(load, picks):
    game = load("reversi")
    match = game.new_match()
    while not match.is_over:
        seat, state = match.turn, match.state
        discs = {m: game.scores(game.apply(state, seat, m))[seat] for m in match.legal_moves(seat)}
        (move,) = picks("greedy", match, seeds=1)
        match.play(seat, move)
        assert discs[move] == max(discs.values()) or match.is_over


@pytest.mark.slow
def test_it_opens_corners_with_five_squares(load, picks):
    assert {len(move.words) for move in picks("greedy", load("corners").new_match(), 0, 2)} == {5}


def test_it_varies_among_equal_moves(load, picks):
    assert len(picks("greedy", load("tic-tac-toe").new_match(), seeds=100)) == 9


def test_it_finds_the_one_best_among_more_moves_than_its_budget(toy, finish, picks):
    game = toy()

    @game.action(OneOf("number", range(500)))
    def guess(s, seat, number):
        finish(s, seat, number == 123)

    assert picks("greedy", boardkit.load(game).new_match()) == {"guess 123"}


def test_it_sees_through_chance_to_the_last_move_of_its_turn(pick_a_number, finish, picks):
    game = pick_a_number()

    @game.action()
    def dig(s, seat):
        s.phase = "depth"

    @game.chance(OneOf("metres", range(50)))
    def depth(s, metres):
        s.phase = "hole"

    @game.action(phase="hole")
    def treasure(s, seat):
        finish(s, seat, 3)

    assert picks("greedy", boardkit.load(game).new_match()) == {"dig"}


def test_it_looks_no_further_when_it_also_starts_the_next_round(pick_a_number, picks):
    game = pick_a_number(players=1, turns=9)

    @game.action(phase="play")
    def invest(s, seat):
        s.order, s.phase = s.order.new_round(), "harvest"

    @game.action(phase="harvest")
    def reap(s, seat):
        s.points, s.turns = (100,), 9

    @game.check("score")
    def once(s, seat, number):
        return s.turns == 0

    @game.end
    def scored(s):
        return s.turns > 0

    assert picks("greedy", boardkit.load(game).new_match()) == {"score 2"}


def test_it_puts_a_zoo_visitor_beside_the_enclosure(load, after, picks):
    match = after(
        load("zoo", 2),
        "entrance a1 b1 a2 b2,entrance a1 b1 a2 b2,draw G04,draw G05,draw G06,"
        "take G04,place c2 d2 c3 d3",
    )
    assert picks("greedy", match) == {"invite"}
    match.play(0, "invite")
    match.play_chance("visitor red")
    assert picks("greedy", match) == {"put red b2"}


def test_it_takes_the_only_zoo_tile_that_can_score_this_turn(after, picks):
    no_hopes = boardkit.Variant("no-hopes", game="zoo")
    no_hopes.estimate("visitors")(lambda s, seat: s.game.scores(s)[seat])
    game = boardkit.load("zoo", players=2, variants=[no_hopes])
    steps = "entrance a1 b1 a2 b2,entrance a1 b1 a2 b2,draw G03,draw G02,draw P03"
    assert picks("greedy:steps=1500", after(game, steps), seeds=3) == {"take G02"}


def test_it_outscores_random_at_zoo(load):
    totals = [0, 0]
    for seed in range(4):
        match, seat = load("zoo", 2).new_match(seed), seed % 2
        play_with_bots(match, ["random", "greedy"] if seat else ["greedy", "random"])
        totals = [totals[0] + match.scores[seat], totals[1] + match.scores[1 - seat]]
    assert totals[0] > 2 * totals[1]


def test_a_move_that_ends_the_turn_wins_no_ties(pick_a_number, picks):
    game = pick_a_number()

    @game.action(phase="play")
    def ponder(s, seat):
        s.phase = "pondered"

    assert picks("greedy", boardkit.load(game).new_match(), seeds=20) == {"score 2", "ponder"}


def test_alone_at_yacht_it_usually_throws_again(load, picks):
    game = load("yacht", 1)
    match = game.new_match(seed=0)
    first_moves = []
    while len(match.state.sheets[0]) < 6:
        (move,) = picks("greedy", match, seeds=1)
        first_moves += [move.verb] * (match.state.rerolls == 2)
        match.play(0, move)
    assert first_moves.count("keep") > first_moves.count("score")
