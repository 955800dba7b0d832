from collections import Counter

import attrs
import pytest
from scipy.stats import chisquare

from boardkit import Dice, GameDefinition, OneOf, RuleError, State, Variant
from boardkit.cards import show


def assert_in_proportion(counts, weights):
    assert set(counts) == set(weights)
    scale = counts.total() / sum(weights.values())
    assert chisquare([counts[k] for k in weights], [w * scale for w in weights.values()])[1] > 1e-3


def test_random_tic_tac_toe_has_the_published_odds(load):
    game = load("tic-tac-toe")
    results = Counter(game.playout(seed).scores for seed in range(12_600))
    assert_in_proportion(results, {(1, 0): 737, (0, 1): 363, (0, 0): 160})


@pytest.mark.parametrize(
    ("name", "players", "moves"),
    [
        ("zoo", 2, 0),
        ("farm", 4, 1),
        ("reversi", 2, 9),
        ("pig", 2, 0),
        ("hex", 2, 40),
        ("nine-mens-morris", 2, 17),
        ("breakthrough", 2, 20),
    ],
)
def test_a_playout_draws_evenly_among_the_legal_moves(load, advance, name, players, moves):
    game = load(name, players)
    state = advance(game.new_match(seed=3), moves).state
    if name == "pig":  # a roll is followed by the die, so count the faces too
        rolled = game.apply(state, 0, "roll")
        weights = Counter(
            game.apply(rolled, None, move) for move, _ in game.chance_outcomes(rolled)
        )
        weights[game.apply(state, 0, "stop")] += 6
    else:
        pairs = [
            (seat, move) for seat in game.to_move(state) for move in game.legal_moves(state, seat)
        ]
        weights = Counter(game.apply(state, *pair) for pair in pairs)
    reached = Counter(game.playout(seed, 1, state).state for seed in range(3000))
    assert_in_proportion(reached, weights)


@attrs.define
class Last(State):
    last: object = None


def test_drawing_before_checking_is_still_uniform(load):
    game = GameDefinition("picky", Last, players=3)

    @game.action(OneOf("number", range(10)))
    def say(s, seat, number):
        s.last = seat, number

    @game.action(anyone=True)
    def shout(s, seat):
        s.last = seat, "shout"

    @game.check("say")
    def small(s, seat, number):
        return number in (0, 1, 9)

    loaded = load(game)
    reached = Counter(loaded.playout(seed, max_moves=1).state.last for seed in range(6000))
    legal = [(0, 0), (0, 1), (0, 9), (0, "shout"), (1, "shout"), (2, "shout")]
    assert_in_proportion(reached, dict.fromkeys(legal, 1))


@pytest.mark.slow
def test_weighted_chance_is_drawn_by_weight_in_playouts_and_matches(load):
    game = GameDefinition("dice", Last, players=1)

    @game.chance(
        OneOf("total", range(2, 13)), choices=lambda s: Dice(6, 2).outcomes(), phase="play"
    )
    def throw(s, total):
        s.last = total

    @game.end
    def thrown(s):
        return s.last

    loaded = load(game)
    ways = {total: 6 - abs(7 - total) for total in range(2, 13)}
    assert_in_proportion(Counter(loaded.playout(n).state.last for n in range(3600)), ways)
    assert_in_proportion(Counter(loaded.new_match(n).state.last for n in range(3600)), ways)


def test_a_playout_repeats_from_its_seed_and_leaves_its_start_alone(load):
    game = load("zoo", 3)
    assert game.playout(0, state=game.first_state) == game.playout(0) != game.playout(1)
    start = game.apply(game.first_state, 0, "entrance a1 b1 a2 b2")
    before = repr(start)
    assert game.playout(0, state=start).state.is_over
    assert repr(start) == before
    assert game.playout().state != game.playout().state


def test_the_move_limit_cuts_a_playout_off(load):
    result = load("farm", 4).playout(seed=1, max_moves=10)
    assert (result.cut_off, result.moves) == (True, 10)
    game = load("tic-tac-toe")
    assert not any(game.playout(seed, max_moves=9).cut_off for seed in range(50))


def test_a_game_with_no_move_and_no_end_is_reported(load, race):
    variant = Variant("endless", game="race")
    variant.remove("at-goal")
    with pytest.raises(RuleError, match="stuck"):
        load(race, variants=[variant]).playout(seed=1)


def test_chance_that_never_moves_on_is_reported(load, monkeypatch):
    monkeypatch.setattr("boardkit._support.limits.STEPS", 100)
    game = GameDefinition("spin", Last, players=1)

    @game.chance(phase="play")
    def spin(s):
        pass

    for start in (load(game).playout, load(game).new_match):
        with pytest.raises(RuleError, match="Chance never stops"):
            start()


@pytest.mark.parametrize(
    ("scores", "payoffs"), [((5, 3), (1, -1)), ((5, 5), (0, 0)), ((4, 5), (-1, 1))]
)
def test_payoffs_reward_only_winning(load, race, scores, payoffs):
    variant = Variant("start", game="race")

    @variant.setup
    def start(s):
        s.positions = scores

    game = load(race, variants=[variant])
    assert game.payoffs(game.first_state) == payoffs


def test_an_effect_that_ends_the_game_ends_a_playout_too(blank, load):
    @blank.action()
    def stop(s, seat):
        s.is_over = True

    played = load(blank).playout(1)
    assert (played.moves, played.cut_off) == (1, False)


def test_a_card_that_is_shown_during_a_playout_or_after_it_can_be_seen(load):
    variant = Variant("open", game="hearts")

    @variant.wrap("play")
    def play_and_show(play, s, seat, card):
        play(s, seat, card)
        show(s, s.hands[seat])

    game = load("hearts", variants=[variant])
    passed = game.playout(1, 4).state  # nothing is shown yet, so nothing is remembered
    assert game.view(passed, None).state.hands[passed.turn] == (None,) * 13
    for state in game.playout(2, 2, passed).state, game.apply(passed, passed.turn, "play 2C"):
        assert game.view(state, None).state.hands[passed.turn] == state.hands[passed.turn]
        assert None in game.view(state, None).state.hands[state.turn]


@pytest.mark.parametrize("moves", [1, 2])
def test_a_playout_sees_a_mate_whether_or_not_it_may_move_again(load, moves):
    game = load("chess", start="1r5k/8/8/8/8/8/P1q5/K7 b - - 0 1")
    ends = [game.playout(seed, moves) for seed in range(200)]
    mates = [end for end in ends if game.ended_by(end.state) == "checkmate"]
    assert {end.moves for end in mates} == {1}
    assert not [end for end in ends if end.cut_off and not game.to_move(end.state)]
