import copy
import pickle
from collections import Counter
from functools import partial
from random import Random

import attrs
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import boardkit
from boardkit.adapters.gymnasium import env
from boardkit.bots import Bot


def finish(game, seed=0, steps=10**6):
    """Plays as MaskablePPO does: NumPy ints, chosen by the mask that the method gives."""
    chooser, told = Random(seed), []
    for _ in range(steps):
        mask = game.get_wrapper_attr("action_masks")()
        assert (mask.dtype, mask.shape) == (np.bool_, (game.action_space.n,))
        seen, reward, terminated, truncated, info = game.step(chooser.choice(np.flatnonzero(mask)))
        assert seen in game.observation_space
        assert "refused" not in info
        told.append((seen.tobytes(), reward, terminated, truncated))
        if terminated or truncated:
            break
    return told


class First(Bot):
    name = "first"

    def choose(self, view, random):
        return view.legal_moves[0] if view.seat == view.turn else None


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["tic-tac-toe", "zoo:2", "farm:3", "goofspiel:3", "solo-nim"])
def test_gymnasiums_own_check_passes_without_a_warning(load, name):
    check_env(env(load(name), own_first=True))


@pytest.mark.parametrize("name", ["kuhn-poker", "short-farm", "goofspiel:3", "hearts", "solo-nim"])
def test_a_masked_episode_pays_the_seats_payoff_at_its_end(load, name):
    game = env(load(name), strict=True)
    assert isinstance(game.observation_space, gymnasium.spaces.Box)  # for MlpPolicy
    _, info = game.reset(seed=3)
    assert info["action_mask"].tolist() == game.action_masks().tolist()
    *before, (_, reward, terminated, truncated) = finish(game)
    assert {step[1:] for step in before} <= {(0, False, False)}
    assert (terminated, truncated) == (True, False)
    assert reward == game.game.payoffs(game.match.state)[info["seat"]]
    with pytest.raises(boardkit.IllegalMove, match="Call reset"):
        game.step(0)


@pytest.mark.slow
def test_random_play_scores_as_the_rules_say():
    # Kuhn poker is worth 1/8 to the first player, and a hand's deviation is 1.45.
    game = env("kuhn-poker", seat=1)
    game.reset(seed=0)
    rewards = []
    for number in range(2000):
        game.reset()
        rewards.append(finish(game, number)[-1][1])
    assert np.mean(rewards) == pytest.approx(-1 / 8, abs=3 * 1.45 / 2000**0.5)


def test_a_seed_decides_every_episode_after_it(load):
    def episodes(game, seed):
        told = [game.reset(seed=seed)[1]["seat"], finish(game, steps=8)]
        return [*told, game.reset()[1]["seat"], finish(game, steps=8)]

    one, other = (env(load("short-farm"), ["reflex", "random"]) for _ in range(2))
    first = episodes(one, 0)
    assert first == episodes(one, 0) == episodes(other, 0) != episodes(other, 1)
    assert first[1] != first[3]
    one.reset(seed=5)
    assert one.match.history[:60] == one.game.new_match(5).history[:60]


def test_the_seat_is_drawn_evenly_or_fixed(load):
    game = env(load("goofspiel:3"))
    seats = Counter(game.reset(seed=seed)[1]["seat"] for seed in range(150))
    assert all(30 < seats[seat] < 70 for seat in range(3))
    game = env(load("goofspiel:3"), seat=2)
    assert [game.reset(options=o)[1]["seat"] for o in (None, {"seat": 0}, {})] == [2, 0, 2]


def test_opponents_sit_in_order_after_the_agent_and_see_only_their_own_views(load):
    seen = []

    class Spy(First):
        def choose(self, view, random):
            seen.append(view)
            return super().choose(view, random)

    game = env(load("goofspiel:3"), [Spy(), "random"], seat=1)
    for bid in 5, 9:
        game.reset(seed=0)
        game.step(game.action_id(f"bid {bid}"))
    assert [view.seat for view in seen] == [2, 2]
    assert seen[0].state == seen[1].state


def test_an_action_that_the_mask_forbids(caplog):
    def taken(**settings):
        game = env("tic-tac-toe", First(), seat=1, **settings)
        game.reset(seed=0)
        return game, game.action_id("place a1")

    game, action = taken()
    for _ in range(2):
        game.reset(seed=0)
        _, *ending, info = game.step(action)
        assert (ending, info["refused"]) == ([-1, True, False], "empty-square")
        assert (game.match.revision, info["action_mask"].any()) == (1, False)
        with pytest.raises(boardkit.IllegalMove, match="Call reset"):
            game.step(1)
    assert caplog.text.count("action_masks()") == 1
    game, action = taken(strict=True)
    with pytest.raises(boardkit.IllegalMove, match="taken"):
        game.step(action)
    assert game.match.revision == 1
    assert finish(game)
    for nonsense in 9, -1, None, 1.0, "place b2":
        with pytest.raises(boardkit.IllegalMove, match="no action"):
            taken()[0].step(nonsense)


@pytest.mark.parametrize(("name", "worst"), [("zoo:3", -1), ("yacht:1", -(10**9))])
def test_an_illegal_action_never_pays_better_than_playing_on(load, name, worst):
    game = env(load(name))
    game.reset(seed=0)
    assert game.step(game.action_masks().argmin())[1:4] == (worst, True, False)


def test_an_illegal_action_loses_the_whole_stakes():
    folding = boardkit.Variant("folding", game="kuhn-poker")

    @folding.check("bet")
    def no_betting(s, seat):
        return False

    game = env(boardkit.load("kuhn-poker", variants=[folding]), seat=0)
    game.reset(seed=0)
    assert game.step(game.action_id("bet"))[1] == -2  # the ante and a bet


@attrs.define
class Taken(boardkit.State):
    bids: tuple[int, ...] = ()


def test_a_game_lost_before_the_agents_turn_still_counts():
    grab = boardkit.GameDefinition("grab", Taken, players=2)

    @grab.action()
    def take(s, seat):
        s.bids = (1, 0)

    @grab.end
    def is_taken(s):
        return bool(s.bids)

    @grab.scoring
    def prize(s, seat):
        return s.bids[seat] if s.bids else 0

    game = env(boardkit.load(grab), seat=1, strict=True)
    game.reset()
    assert [step[1:] for step in finish(game)] == [(-1, True, False)]


def test_a_game_with_both_races_and_sealed_moves(load):
    variant = boardkit.Variant("shout", game="goofspiel")

    @variant.action(anyone=True, phase="never")
    def shout(s, seat):
        pass

    game = env(boardkit.load("goofspiel", 3, variants=[variant], options={"cards": 3}), seat=1)
    game.reset(seed=0)
    assert [step[2] for step in finish(game)] == [False, False, True]


def test_the_move_limit_truncates():
    game = env("pig", seat=0, max_moves=4)
    game.reset(seed=0)
    assert finish(game)[-1][1:] == (0, False, True)


def test_a_failed_bot_ends_the_episode():
    class Broken(Bot):
        name = "broken"

    game = env("tic-tac-toe", Broken(), seat=0)
    game.reset()
    with pytest.raises(boardkit.RuleError, match="broken in seat 1"):
        game.step(0)
    with pytest.raises(boardkit.IllegalMove, match="Call reset"):
        game.step(1)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
@pytest.mark.parametrize("name", ["short-farm", "house-rule"])
def test_a_copy_has_the_same_future(load, name, duplicate):
    game = env(load(name), own_first=True)
    game.reset(seed=1)
    finish(game, steps=1)
    twin = duplicate(game)
    assert finish(twin, steps=9) == finish(game, steps=9)
    assert twin.reset()[0].tolist() == game.reset()[0].tolist()


@pytest.mark.slow
def test_vector_environments_agree_in_and_out_of_process():
    def run(games):
        _, info = games.reset(seed=0)
        told = []
        for _ in range(12):
            assert np.array_equal(games.call("action_masks"), info["action_mask"])
            seen, rewards, ended, _, info = games.step(info["action_mask"].argmax(axis=1))
            told.append((seen.tobytes(), rewards.tolist(), ended.sum()))
        games.close()
        return told

    here = run(gymnasium.make_vec("boardkit-v0", 2, "sync", game="tic-tac-toe", strict=True))
    makers = [partial(env, "tic-tac-toe", strict=True)] * 2
    assert run(gymnasium.vector.AsyncVectorEnv(makers, context="spawn")) == here
    assert sum(ended for *_, ended in here) >= 4


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: env("pig", "gredy"), "Did you mean greedy"),
        (lambda: env("pig", ["random"] * 2), "one for each"),
        (lambda: env("pig", First), "is no bot"),
        (lambda: env("pig", seat=2), "seat must be a whole number from 0 to 1"),
        (lambda: env("pig").reset(options={"set": 1}), "seat"),
        (lambda: env("pig").reset(seed=-1), "from 0"),
        (lambda: env("pig").step(0), "Call reset"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(boardkit.SetupError, match=words):
        call()
