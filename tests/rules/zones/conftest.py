import attrs
import pytest

import boardkit
from boardkit import GameDefinition, State


@pytest.fixture(scope="session")
def declare():
    """``declare(deck={...}, hands={...})`` is a game with those zones, and as yet no move."""

    def declare(players=3, **zones):
        state = attrs.make_class("Table", list(zones), bases=(State,), slots=True)
        rules = GameDefinition("zones", state, players=players)
        for field, settings in zones.items():
            rules.zone(field, **settings)
        return rules

    return declare


@pytest.fixture(scope="session")
def sandbox(declare):
    """Gives a match with those zones, and a function that runs any effect as its next move."""

    def sandbox(seed=0, players=3, **zones):
        rules, effects = declare(players, **zones), []

        @rules.action(boardkit.OneOf("effect", map(str, range(100))))
        def do(s, seat, number):
            effects[int(number)](s)

        match = boardkit.load(rules).new_match(seed)

        def run(effect):
            effects.append(effect)
            return match.play(0, f"do {len(effects) - 1}")

        return match, run

    return sandbox


@pytest.fixture(autouse=True)
def _brief_kit(monkeypatch):
    # `boardkit check GAME` plays with the whole budget.
    for name, value in {"_MOVES": 100, "_INSPECTED": 30, "_EVERY_MOVE": 20}.items():
        monkeypatch.setattr(f"boardkit.testing._search.{name}", value)
    monkeypatch.setattr("boardkit.testing._hash_order._PROCESSES", 1)
