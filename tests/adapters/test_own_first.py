import pickle

import attrs
import numpy as np
import pyspiel
import pytest

import boardkit
from boardkit.adapters import gymnasium, openspiel, pettingzoo
from boardkit.scene import Counter


def after(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


def named(names, numbers):
    return {name: x for name, x in zip(names, numbers, strict=True) if x}


def test_all_three_adapters_show_the_seats_own_marks_as_seat_0():
    single = gymnasium.env("tic-tac-toe", seat=1, own_first=True)
    seen, _ = single.reset(seed=0)
    move = single.match.history[0].move
    marks = [name for name in named(single.feature_names, seen) if "unblocked" not in name]
    assert marks == [
        "seat 1",
        "turn 0",
        "phase phase=play",
        f"board:board token=seat-1 {move[-2:]}",
    ]
    several = pettingzoo.env("tic-tac-toe", own_first=True)
    several.reset()
    several.step(several.action_id("player_0", move))
    assert several.observe("player_1")["observation"].tolist() == seen.tolist()
    game = openspiel.game("tic-tac-toe", own_first=True)
    for same in game, pickle.loads(pickle.dumps(game)), pyspiel.load_game(str(game)):
        assert after(same, move).observation_tensor(1) == seen.tolist()


def test_seats_that_stand_alike_see_alike(load):
    game = openspiel.game(load("goofspiel:3"), own_first=True)
    bids = ["bid 9", "bid 2", "bid 5"]
    seen = []
    for seat in range(3):  # this seat bids 9, the next 2 and the last 5
        state = after(game, "prize 7", *(bids[(other - seat) % 3] for other in range(3)))
        numbers = named(game.feature_names, state.observation_tensor(seat))
        assert numbers.pop(f"seat {seat}") == 1
        seen.append({name: x for name, x in numbers.items() if "look=" not in name})  # suits differ
    assert seen[0] == seen[1] == seen[2]
    assert seen[0]["scores 0"] == 7
    assert ["row:hand-0 all id=9" in seen[0], "row:hand-1 all id=9" in seen[0]] == [False, True]


def test_boards_of_different_sizes_change_places(load):
    game = pettingzoo.env(load("small-boards"), own_first=True)
    game.reset(seed=0)
    for seat, agent in enumerate(game.agents):
        sections = game.sections(game.observe(agent)["observation"])
        own = next(part for part in game.match.view(seat).scene if part.id == f"zoo-{seat}")
        free = own.grid.all & ~own.grid.blocked
        assert sections["board:zoo-0"][0].sum() == free.bit_count()
        assert sections["board:zoo-0"].shape == sections["board:zoo-1"].shape


@pytest.mark.slow
@pytest.mark.parametrize("name", ["farm:3", "corners", "hearts", "yacht:2"])
def test_it_only_reorders(load, name):
    plain, own = (pettingzoo.env(load(name), own_first=each) for each in (False, True))
    for game in plain, own:
        game.reset(seed=0)
        game.step(game.last()[0]["action_mask"].argmax())
    first, second = ([g.observe(a)["observation"] for g in (plain, own)] for a in own.agents[:2])
    assert np.array_equal(*first)
    assert not np.array_equal(*second)
    assert np.array_equal(*map(np.sort, second))


def test_parts_without_a_seats_number_are_paired_in_order():
    @attrs.define
    class Empty(boardkit.State):
        pass

    chess = boardkit.GameDefinition("clocks", Empty, players=2)

    @chess.action()
    def think(s, seat):
        pass

    @chess.end
    def never(s):
        return False

    @chess.scene
    def table(s, viewer):
        return [Counter("white", 5, seat=0), Counter("black", 3, seat=1)]

    game = pettingzoo.env(boardkit.load(chess), own_first=True)
    game.reset()
    assert game.observe("player_1")["observation"][-2:].tolist() == [3, 5]
