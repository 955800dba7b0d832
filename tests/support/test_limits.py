"""Past each limit, input is refused. One child process tries them all, under caps."""

import json
import subprocess
import sys

import pytest

import boardkit

ZOO = 'game = "zoo"\n'
FARM = 'game = "farm"\n'


def record(**changes):
    return json.dumps({**json.loads(boardkit.load("zoo").new_match().to_json()), **changes})


def board(columns, rows):
    return f"{ZOO}[components.boards]\nhard = '..'\neasy = '{('.' * columns + '/') * rows}'"


CASES = {
    "large.toml": (lambda: "#" * 1_000_001, "limit of 1,000,000 bytes"),
    "lists.toml": (lambda: f"a = {'[' * 400_000}", "limit of 32 levels"),
    "tables.toml": (lambda: f"a = {'{a=' * 40}1{'}' * 40}", "limit of 32 levels"),
    "dotted.toml": (lambda: f"{'a.' * 400_000}a = 1", "limit of 32 levels"),
    "quoted.toml": (lambda: "[" + "'a' . " * 100_000 + "a]", "limit of 32 levels"),
    "inline.toml": (lambda: f"a = {{{'a.' * 400_000}a = 1}}", "limit of 32 levels"),
    "commas.toml": (lambda: ", '" * 300_000, "not valid TOML"),
    "digits.toml": (lambda: f"a = {'9' * 900_000}", "not valid TOML"),
    "hex.toml": (lambda: f"{FARM}options.final_collections = 0x{'f' * 900_000}", "from 0 to"),
    "name.toml": (lambda: f"{ZOO}name = '{'n' * 900_000}'", "1 to 64 characters"),
    "key.toml": (lambda: f"{ZOO}options.{'n' * 900_000} = 1", "no option"),
    "wide.toml": (lambda: board(27, 8), "limits are 26 and 99"),
    "tall.toml": (lambda: board(8, 100_000), "limits are 26 and 99"),
    "shape.toml": (lambda: f"{ZOO}components.entrance = '{'#########/' * 9}'", "limit is 64"),
    "count.toml": (lambda: f"{ZOO}components.visitors.red = 9_000_000_000", "from 0 to 2,000"),
    "total.toml": (lambda: f"{ZOO}components.visitors = {{a = 2000, b = 1}}", "limit is 2,000"),
    "tiles.toml": (
        lambda: f"{ZOO}[components.tiles]\n" + "".join(f"t{n} = 1\n" for n in range(50_000)),
        "limit of 2,000",
    ),
    "animals.toml": (
        lambda: f"{FARM}components.animals = {[f'a{n}' for n in range(99)]}",
        "1 to 12 animals",
    ),
    "deck.toml": (
        lambda: f"{FARM}components.deck = {{every_set_of = [1, 2], copies = 2000}}",
        "limit is 2,000",
    ),
    "large.json": (lambda: " " * 32_000_001, "limit of 32,000,000 bytes"),
    "lists.json": (lambda: "[" * 1_000_000, "limit of 32 levels"),
    "nested.json": (lambda: "[" * 40 + "]" * 40, "limit of 32 levels"),
    "digits.json": (lambda: "9" * 1_000_000, "unreadable number"),
    "players.json": (lambda: record(players=10**9), "from 1 to 32"),
    "steps.json": (lambda: record(steps=["0: skip"] * 250_001), "limit of 250,000"),
    "move.json": (lambda: record(steps=[f"0: place {'a1 ' * 1_000_000}"]), "at step 1"),
    "seed.json": (lambda: record(seed="9" * 1_000_000), "seed: Expected"),
    "variants.json": (
        lambda: record(variants=[{"name": "expert", "source": "registered"}] * 33),
        "limit of 32",
    ),
    "embedded.json": (
        lambda: record(variants=[{"name": "a", "source": "toml", "lines": ["#" * 600_000]}] * 2),
        "limit of 1,000,000 bytes",
    ),
}

CHILD = """
import json, os, resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))
import boardkit
said = {}
for name in os.listdir():
    try:
        if name.endswith(".json"):
            boardkit.Match.load(name)
        else:
            game = "farm" if open(name).read(13) == 'game = "farm"' else "zoo"
            boardkit.load(game, variants=[name])
    except boardkit.BoardkitError as error:
        said[name] = str(error)
print(json.dumps(said))
"""


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    pytest.importorskip("resource", reason="the caps on time and memory need Unix")
    folder = tmp_path_factory.mktemp("oversized")
    for name, (content, _) in CASES.items():
        (folder / name).write_text(content())
    return json.loads(subprocess.check_output([sys.executable, "-c", CHILD], cwd=folder))


@pytest.mark.slow
def test_input_past_a_limit_is_refused_briefly(refusals):
    for name, (_, message) in CASES.items():
        assert message in refusals[name], name
        assert len(refusals[name]) < 500, name


def test_the_largest_board_is_playable(load):
    game = load("zoo", variants=[boardkit.Variant.from_toml(board(26, 99))])
    assert len(game.new_match().legal_moves(0)) == 2 * (25 + 98) - 4
    assert not game.playout(seed=1).cut_off
