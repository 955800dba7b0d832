"""The conformance kit raises no alarm on the bundled games and the classics."""

import pytest

from boardkit.testing import check_game
from boardkit.testing._checks import NAMES
from boardkit_classics import boardkit_games

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _briefly(monkeypatch):
    # One inspected game and a few more. `boardkit check GAME` plays with the whole budget.
    for name, value in {"_MOVES": 100, "_INSPECTED": 20, "_EVERY_MOVE": 20}.items():
        monkeypatch.setattr(f"boardkit.testing._search.{name}", value)
    monkeypatch.setattr("boardkit.testing._hash_order._PROCESSES", 1)


# Each classic is checked with two players, or with the number nearest to that.
LONG = "chess", "shires", "isle"  # random play takes hundreds of slow moves to end them
CLASSICS = [
    (game.name, min(game.players, key=lambda n: abs(n - 2)), [])
    for game in boardkit_games()
    if game.name not in LONG
]


@pytest.mark.parametrize(
    ("name", "players", "variants"),
    [("zoo", 3, ["expert", "obstacles"]), ("farm", 3, []), ("goofspiel", 3, []), *CLASSICS],
)
def test_a_game_passes_every_check_to_its_end(registry, name, players, variants):
    report = check_game(name, players, variants=variants, registry=registry)
    # In so short a check, a rare move may not come up, such as a tile that fits nowhere.
    notes = [note for note in report.notes if "was never played" not in note]
    assert (report.checks, notes) == (NAMES, [])
    assert report.cut_off < report.games


@pytest.mark.parametrize(("name", "players"), [("chess", 2), ("shires", 2), ("isle", 3)])
def test_a_long_game_passes_every_check_for_a_while(registry, name, players, monkeypatch):
    monkeypatch.setattr("boardkit.testing._search._MOVES", 1)  # so that it plays only one
    assert check_game(name, players, max_moves=30, registry=registry).checks == NAMES


def test_nim_passes_with_more_moves_than_can_be_listed(registry):
    report = check_game("nim", options={"heaps": [10**6, 10**6]}, registry=registry)
    assert (report.checks, report.cut_off) == (NAMES, 0)
    assert "has 2,000,000, which is more than the limit" in report.notes[0]
