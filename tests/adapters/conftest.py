import subprocess
import sys
from functools import cache
from os import environ

import attrs
import pytest

import boardkit

CLASSICS = "tic-tac-toe", "connect-four", "reversi", "kuhn-poker", "pig", "corners"

SMALL_BOARDS = """
game = "zoo"
name = "small (odd) = boards"
[components.boards]
easy = ["..../..../..../....", "...../..#../....."]
hard = "..../.#../..../...."
"""

HOUSE_RULE = """
import boardkit

variant = boardkit.Variant("nudge", game="tic-tac-toe")

@variant.action(anyone=True)
def wait(s, seat):
    s.turn = seat
"""


@attrs.define
class Nim(boardkit.State):
    heap: int = 9


def solo_nim():
    """One player, no scene, and a score below zero."""
    nim = boardkit.GameDefinition("2048", Nim, players=1)

    @nim.action(boardkit.OneOf("count", [1, 2, 3]))
    def take(s, seat, count):
        s.heap -= count

    @nim.end
    def is_empty(s):
        return s.heap <= 0

    @nim.scoring
    def overshoot(s, seat):
        return s.heap - 1

    return nim


@pytest.fixture(scope="session")
def load(registry, tmp_path_factory):
    """Loads each game once, from names such as `zoo:3`."""

    @cache
    def load(name):
        if name == "small-boards":
            return boardkit.load("zoo", variants=[boardkit.Variant.from_toml(SMALL_BOARDS)])
        if name == "house-rule":
            path = tmp_path_factory.mktemp("variant") / "nudge.py"
            path.write_text(HOUSE_RULE)
            game = boardkit.load("tic-tac-toe", variants=[path])
            path.unlink()
            return game
        if name == "solo-nim":
            return boardkit.load(solo_nim())
        if name == "short-farm":
            return boardkit.load("farm", 3, variants=["short"], options={"final_collections": 3})
        name, _, players = name.partition(":")
        return boardkit.load(name, int(players) if players else None, registry=registry)

    return load


@pytest.fixture(
    params=[
        *CLASSICS,
        *(f"zoo:{players}" for players in range(2, 5)),
        *(f"farm:{players}" for players in range(2, 7)),
        *("small-boards", "short-farm", "house-rule", "solo-nim"),
    ]
)
def any_game(request, load):
    return load(request.param)


@pytest.fixture
def python(tmp_path):
    """Runs Python in another process, with other string hashes, and gives what it prints."""

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=tmp_path,
            env={**environ, "PYTHONHASHSEED": "12345", "OPENBLAS_NUM_THREADS": "1"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


class NeedsPeers(pytest.Module):
    def collect(self):
        alone = {"test_pettingzoo.py": ["pettingzoo"], "test_gymnasium.py": ["gymnasium"]}
        for peer in alone.get(self.path.name, ["pettingzoo", "pyspiel"]):
            pytest.importorskip(peer, reason=f"{peer} has no release for this Python")
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return NeedsPeers.from_parent(parent, path=module_path)
