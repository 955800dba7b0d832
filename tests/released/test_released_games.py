"""Release 1.0.0 wrote games-1.0.0.json. Never edit or regenerate it."""

import json
from pathlib import Path

import pytest

STORED = json.loads(Path(__file__).with_name("games-1.0.0.json").read_text("utf-8"))
each_game = pytest.mark.parametrize(
    "stored", STORED, ids=lambda s: "+".join([s["game"], str(s["players"]), *s["variants"]])
)


@each_game
def test_variants_still_find_every_rule_option_component_and_field(stored, released):
    now = released(stored).names()
    assert [name for name in stored["names"] if name not in now] == []


@each_game
def test_action_ids_are_unchanged(stored, released):
    assert released(stored).action_ids() == stored["action_ids"]


@each_game
def test_agents_observe_the_same_in_seeded_matches(stored, released):
    pytest.importorskip("pettingzoo")
    game = released(stored)
    assert {seed: game.episode(int(seed)) for seed in stored["episodes"]} == stored["episodes"]
