"""What holds for every bundled bot."""

import random
import subprocess
import sys
from types import MappingProxyType

import attrs
import pytest

import boardkit
from boardkit import OneOf, RuleError, State, put
from boardkit.bots import decide, make_bot, play_with_bots
from boardkit.testing import position

THINKERS = ["greedy", "reflex", "mcts:iterations=200"]
QUICK = ["random", "greedy:steps=20", "reflex", "mcts:iterations=2:rollout=2"]
GAMES = ["farm", "tic-tac-toe", "connect-four", "reversi", "kuhn-poker", "pig", "corners"]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seats", [QUICK[:2], QUICK[2:]])
def test_bots_finish_every_game(load, name, seats):
    match = load(name, 2).new_match(seed=1)
    play_with_bots(match, seats)
    assert match.is_over


def test_four_different_bots_finish_zoo(load):
    match = load("zoo", 4, expert=True, side="hard").new_match(seed=1)
    play_with_bots(match, QUICK)
    assert match.is_over


@pytest.mark.slow
@pytest.mark.parametrize("name", ["zoo", "farm", "pig"])
def test_seeded_play_repeats_in_a_fresh_game_and_leaves_the_global_generator(load, registry, name):
    before = random.getstate()
    histories = []
    for game in load(name, 2), boardkit.load(name, players=2, registry=registry):
        match = game.new_match(seed=3)
        play_with_bots(match, ["mcts:iterations=4", "reflex"], max_moves=16)
        histories.append(match.history)
    assert histories[0] == histories[1]
    assert random.getstate() == before


@pytest.mark.parametrize("bot", ["random", *THINKERS])
def test_the_other_seats_card_changes_nothing(load, after, bot):
    views = [after(load("kuhn-poker"), f"deal Q,deal {card}").view(0) for card in "JK"]
    bot = make_bot(bot)
    for seed in range(8):
        assert len({decide(bot, view, random.Random(seed)) for view in views}) == 1


@pytest.mark.parametrize("bot", THINKERS)
def test_the_order_of_hidden_cards_changes_nothing(load, bot):
    game, bot = load("farm", 3), make_bot(bot)
    match, shuffler = game.new_match(seed=2), random.Random(0)
    for seed in range(20):
        match.play(match.turn, "flip")
        other = game.redeal(match.view(0), shuffler)
        assert other != match.state
        views = match.view(0), game.view(other, 0)
        assert len({decide(bot, view, random.Random(seed)) for view in views}) == 1


@pytest.mark.parametrize("bot", THINKERS)
def test_thinking_leaves_the_next_draw_alone(load, picks, bot):
    match = load("pig").new_match(seed=5)
    twin = match.copy()
    picks(bot, match, seeds=1)
    for each in match, twin:
        for _ in range(5):
            each.play(each.turn, "roll")
    assert match.history == twin.history


@pytest.mark.parametrize("bot", THINKERS)
def test_a_win_is_taken(load, after, picks, bot):
    match = after(load("connect-four"), "drop a,drop g,drop b,drop g,drop c,drop g")
    assert picks(bot, match) == {"drop d"}


@pytest.mark.parametrize("bot", THINKERS)
@pytest.mark.parametrize(("mine", "theirs", "move"), [("K", "J", "bet"), ("J", "K", "pass")])
def test_a_king_calls_and_a_jack_folds(load, after, picks, bot, mine, theirs, move):
    assert picks(bot, after(load("kuhn-poker"), f"deal {theirs},deal {mine},bet")) == {move}


@pytest.mark.parametrize("bot", ["random", *THINKERS])
def test_a_seat_with_no_move_waits(load, picks, bot):
    assert picks(bot, load("pig").new_match(), seat=1) == {None}


@pytest.mark.parametrize("bot", THINKERS)
@pytest.mark.parametrize("players", [1, 2, 5])
def test_any_number_of_seats_play_for_points(pick_a_number, picks, bot, players):
    game = boardkit.load(pick_a_number(players=players, turns=players))
    assert picks(bot, game.new_match()) == {"score 2"}


@pytest.mark.parametrize("bot", THINKERS)
def test_points_are_avoided_where_the_lowest_score_wins(pick_a_number, picks, bot):
    game = pick_a_number()

    @game.winners
    def lowest(s, scores):
        return [seat for seat in (0, 1) if scores[seat] == min(scores)]

    assert picks(bot, boardkit.load(game).new_match()) == {"score 0"}


@pytest.mark.parametrize("bot", THINKERS)
def test_taking_points_from_a_rival_counts(pick_a_number, finish, picks, bot):
    game = pick_a_number()

    @game.action()
    def rob(s, seat):
        finish(s, 1 - seat, -5)

    assert picks(bot, boardkit.load(game).new_match()) == {"rob"}


@pytest.mark.parametrize("bot", THINKERS)
def test_chance_counts_by_its_weights(pick_a_number, finish, picks, bot):
    def gambling(odds):
        game = pick_a_number(players=1, turns=1)

        @game.action()
        def gamble(s, seat):
            s.phase = "prize"

        @game.chance(OneOf("points", [0, 5]), choices=lambda s: odds)
        def prize(s, points):
            finish(s, 0, points)

        return boardkit.load(game).new_match()

    assert picks(bot, gambling({0: 1, 5: 19})) == {"gamble"}  # worth 4.75, against a sure 2
    assert picks(bot, gambling({0: 19, 5: 1})) == {"score 2"}


@pytest.mark.parametrize("bot", THINKERS)
def test_a_turn_that_could_go_on_for_ever_ends(pick_a_number, bot):
    game = pick_a_number()

    @game.action()
    def dither(s, seat):
        pass

    match = boardkit.load(game).new_match()
    play_with_bots(match, [bot.replace("200", "20"), "random"], seed=1, max_moves=100)
    assert match.is_over


@pytest.mark.parametrize("bot", THINKERS)
def test_a_state_need_not_be_hashable(pick_a_number, picks, bot):
    @attrs.define
    class Noted(State):
        points: tuple[int, ...] = ()
        turns: int = 0
        notes: object = attrs.Factory(lambda: MappingProxyType({}))

    assert picks(bot, boardkit.load(pick_a_number(state=Noted, turns=2)).new_match()) == {"score 2"}


def test_a_faulty_rule_is_blamed_only_once_it_is_within_sight(pick_a_number, picks):
    game = pick_a_number(turns=9)

    @game.action(when=lambda s: s.phase == "bonus" and 1 / 0)
    def faulty(s, seat):
        pass

    @game.action(when=lambda s: s.turns == 5)
    def bonus(s, seat):
        s.points, s.phase = put(s.points, seat, 9), "bonus"

    game = boardkit.load(game)
    assert picks("greedy", game.new_match()) == {"score 2"}
    with pytest.raises(RuleError, match="A rule failed while listing the moves: ZeroDivision"):
        decide(make_bot("greedy"), position(game, turns=5).view(0), random.Random(0))


def test_the_bots_import_nothing_heavy():
    code = (
        "import sys, boardkit; boardkit.load('zoo'); assert 'boardkit.bots._mcts' in sys.modules;"
        "assert not {'numpy', 'rich', 'statistics'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
