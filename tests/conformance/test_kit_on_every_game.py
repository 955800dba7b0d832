"""The conformance kit raises no alarm on the bundled games and the classics."""

import pytest

from boardkit.testing import check_game
from boardkit.testing._checks import NAMES


@pytest.fixture(autouse=True)
def _briefly(monkeypatch):
    # One inspected game and a few more. `boardkit check GAME` plays with the whole budget.
    for name, value in {"_MOVES": 100, "_INSPECTED": 20, "_EVERY_MOVE": 20}.items():
        monkeypatch.setattr(f"boardkit.testing._search.{name}", value)
    monkeypatch.setattr("boardkit.testing._hash_order._PROCESSES", 1)


@pytest.mark.parametrize(
    ("name", "players", "variants"),
    [
        ("zoo", 3, ["expert", "obstacles"]),
        ("farm", 3, []),
        ("tic-tac-toe", 2, []),
        ("connect-four", 2, []),
        ("reversi", 2, []),
        ("kuhn-poker", 2, []),
        ("pig", 2, []),
        ("corners", 2, []),
        ("realms", 2, []),
        ("roads", 2, []),
        ("hearts", 4, []),
        ("yacht", 2, []),
        ("hex", 2, []),
        ("breakthrough", 2, []),
        ("nine-mens-morris", 2, []),
    ],
)
def test_a_game_passes_every_check_to_its_end(registry, name, players, variants):
    report = check_game(name, players, variants=variants, registry=registry)
    assert (report.checks, report.notes) == (NAMES, ())
    assert report.cut_off < report.games
