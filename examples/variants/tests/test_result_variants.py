"""The zoo variants that change who wins."""

import pickle
from pathlib import Path

import pytest

from boardkit import Match, SetupError
from boardkit.bots import play_with_bots

EXAMPLES = Path(__file__).parent.parent
OTHERS = ["beside_a_path.py", "largest_area.py", "discard_icon.py", "skip_when_blocked.py"]
OTHERS += ["kiosks.py", "prices.py", "secret_objectives.py", "solo.py"]


def test_the_pair_with_more_points_wins(load):
    game, seen = load("teams.py", "pocket_zoo.toml", "largest_area.py", players=4), set()
    for seed in range(40):
        (a, b, c, d), _, _, state = game.playout(seed)
        expected = (0, 2) if a + c > b + d else (1, 3) if a + c < b + d else (0, 1, 2, 3)
        assert game.winners(state) == expected
        seen.add(expected)
    assert len(seen) == 3


@pytest.mark.parametrize("players", [2, 3])
def test_two_against_two_needs_four(load, players):
    with pytest.raises(SetupError, match="change the number of players"):
        load("teams.py", players=players)
    assert load("teams.py", players=None).players == 4


@pytest.mark.parametrize(
    "names",
    [["together.py"], ["teams.py", "together.py"], ["together.py", "teams.py"]],
    ids="+".join,
)
def test_everyone_wins_if_the_total_reaches_the_target(load, names):
    scores, _, _, state = load("largest_area.py", players=4).playout(1)
    reached = load(*names, "largest_area.py", players=4, target=sum(scores))
    missed = load(*names, "largest_area.py", players=4, target=sum(scores) + 1)
    assert (reached.winners(state), reached.payoffs(state)) == ((0, 1, 2, 3), (1, 1, 1, 1))
    assert (missed.winners(state), missed.payoffs(state)) == ((), (-1, -1, -1, -1))


@pytest.mark.slow
def test_teams_stack_with_the_rest_and_are_saved(load, registry):
    game = load("pocket_zoo.toml", "teams.py", *OTHERS, players=4)
    match = game.new_match(seed=1)
    play_with_bots(match, ["greedy", "random"] * 2)
    files = [EXAMPLES / name for name in ("teams.py", *OTHERS)]
    opened = Match.from_json(match.to_json(), variants=files, registry=registry)
    assert opened.winners == pickle.loads(pickle.dumps(match)).winners == (0, 2)
