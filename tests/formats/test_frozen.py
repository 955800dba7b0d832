"""Files written by earlier releases still open. Never edit or regenerate the samples."""

import json
from pathlib import Path

import pytest

import boardkit

V1 = Path(__file__).parent / "v1"


@pytest.mark.parametrize("name", ["zoo", "zoo-custom", "farm", "farm-manual"])
def test_a_version_1_record_opens_whole(name, registry):
    stored = json.loads((V1 / f"{name}.json").read_text("utf-8"))
    match = boardkit.Match.load(V1 / f"{name}.json", registry=registry)
    steps = [f"{'chance' if seat is None else seat}: {move}" for seat, move in match.history]
    assert (steps, str(match.seed)) == (stored["steps"], stored["seed"])
    options = json.loads(json.dumps(dict(match.game.options)))
    assert stored["options"].items() <= options.items()
    # What the release that wrote the record made of it.
    released = json.loads((V1 / "results.json").read_text())[name]
    assert [list(match.scores), list(match.winners), match.is_over] == released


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
