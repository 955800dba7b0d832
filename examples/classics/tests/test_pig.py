import pytest

import boardkit
from boardkit.testing import play


@pytest.fixture
def game(registry):
    return boardkit.load("pig", options={"target": 10}, registry=registry)


def test_paths(game, levels):
    assert [level.total() for level in levels(game, 8)] == [2, 8, 20, 68, 182, 542, 1463, 3893]


@pytest.mark.slow
def test_the_first_players_chance_under_best_play(game):
    states, numbers, steps = [game.first_state], {game.first_state: 0}, []
    for state in states:
        seat = game.turn(state)
        moves = game.legal_moves(state, seat) or dict(game.chance_outcomes(state))
        following = [game.apply(state, seat, move) for move in moves]
        for each in following:
            if numbers.setdefault(each, len(states)) == len(states):
                states.append(each)
        if following:
            steps.append((numbers[state], seat, [numbers[each] for each in following]))
    wins = [float(game.winners(state) == (0,)) for state in states]
    judge = {0: max, 1: min, None: lambda throws: sum(throws) / 6}
    for _ in range(40):  # value iteration
        for number, seat, following in reversed(steps):
            wins[number] = judge[seat]([wins[each] for each in following])
    assert wins[0] == pytest.approx(0.7094243, abs=1e-7)


def test_the_die_is_fair(game):
    match = play(game.new_match(chance="manual"), "roll")
    assert dict(match.chance_outcomes()) == {f"die {number}": 1 for number in range(1, 7)}


def test_a_1_loses_only_this_turns_points(game):
    match = play(game.new_match(chance="manual"), "roll", "die 4", "stop", "stop")
    play(match, "roll", "die 5", "roll", "die 1")
    assert (match.scores, match.turn) == ((4, 0), 1)


def test_at_the_target_only_stopping_is_legal(game):
    match = play(game.new_match(chance="manual"), "roll", "die 4", "roll", "die 6")
    assert match.legal_moves(0) == ("stop",)
    assert play(match, "stop").winners == (0,)


def test_the_table_shows_the_last_roll(game):
    def die(match):
        return next(part.items[0] for part in match.view(0).scene if part.id == "die")

    match = game.new_match(chance="manual")
    assert (die(match).is_die, die(match).looks) == (True, ())
    assert die(play(match, "roll", "die 4")).looks == ("4",)
    assert die(play(match, "roll", "die 1")).looks == ("1",)  # though the turn has passed
