"""games-1.0.0.json holds the names and moves of release 1.0.0. Never regenerate it."""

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


@pytest.mark.slow
@each_game
def test_every_move_keeps_its_notation_and_id(stored, released):
    assert released(stored).action_ids() == stored["action_ids"]
