"""Files written by earlier releases still open. Never edit or regenerate the samples."""

import json
from pathlib import Path

import pytest

import boardkit

V1 = Path(__file__).parent / "v1"
# What the release that wrote each record made of it. The "take-any" ones lack the rule tile-fits.
RESULTS = {
    name: result
    for file in ("results.json", "results-take-any.json")
    for name, result in json.loads((V1 / file).read_text()).items()
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_version_1_record_opens_whole(name, registry):
    stored = json.loads((V1 / f"{name}.json").read_text("utf-8"))
    match = boardkit.Match.load(V1 / f"{name}.json", registry=registry)
    steps = [f"{'chance' if seat is None else seat}: {move}" for seat, move in match.history]
    assert (steps, str(match.seed)) == (stored["steps"], stored["seed"])
    options = json.loads(json.dumps(dict(match.game.options)))
    assert stored["options"].items() <= options.items()
    assert [list(match.scores), list(match.winners), match.is_over] == RESULTS[name]


def test_a_version_1_variant_file_loads(registry):
    game = boardkit.load("zoo", variants=[V1 / "zoo-custom.toml"], registry=registry)
    assert (game.options.expert, game.options.visitors_per) == (True, "square")
    assert "entrance-at-edge" not in game.rules
    assert [(board.width, board.height) for board in game.components.boards] == [(5, 4)] * 2
    assert [(tile.name, tile.face, len(tile.shape)) for tile in game.components.tiles] == [
        ("Göl", "lake", 3),
        ("Lane", "path", 2),
        ("Pond", "lake", 1),
        ("Road", "path", 2),
        ("Tarn", "lake", 2),
    ]


def test_a_version_1_deck_loads(registry):
    game = boardkit.load("farm", variants=[V1 / "farm-custom.toml"], registry=registry)
    cards = ["cat", "cat+dog", "cat+dog", "cat+dog", "dog", "guinea pig"]
    assert [card.name for card in game.components.deck] == cards


def test_a_record_with_fractional_weights_keeps_its_draws(coins):
    # Release 1.0.0 drew heads every time from weights of 0.5 and 0.5.
    registry = boardkit.Registry(coins, installed=False)
    match = boardkit.Match.load(V1 / "coins.json", registry=registry)
    assert [move for seat, move in match.history if seat is None] == ["toss heads"] * 12
