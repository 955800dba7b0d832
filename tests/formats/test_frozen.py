"""Files written by earlier releases still open. Never edit or regenerate the samples."""

import json
from pathlib import Path

import pytest

import boardkit
from boardkit.hosting import Clock, Host, Restorer, Seat
from boardkit.scene import Look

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


V2 = Path(__file__).parent / "v2"
HOSTS = Path(__file__).parent / "host-v1"


@pytest.mark.parametrize(
    ("name", "resigned", "winners"),
    [
        ("zoo-conceded", (1,), (0,)),
        # Seats 0 and 2 have 31 + 4 against 19 + 20, and the lowest wins, but seat 2 has left.
        ("goofspiel-pairs", (2,), (0,)),
    ],
)
def test_a_version_2_record_opens_whole(name, resigned, winners, registry):
    stored = json.loads((V2 / f"{name}.json").read_text("utf-8"))
    match = boardkit.Match.load(V2 / f"{name}.json", registry=registry)
    steps = [f"{'chance' if seat is None else seat}: {move}" for seat, move in match.history]
    assert (steps, match.resigned, match.winners) == (stored["steps"], resigned, winners)


def test_a_version_2_variant_file_loads(registry):
    game = boardkit.load("goofspiel", variants=[V2 / "pairs.toml"], registry=registry)
    assert (game.player_counts, game.teams(game.first_state)) == (range(4, 5), ((0, 2), (1, 3)))
    assert (game.objective.lowest_wins, game.objective.is_cooperative) == (True, False)
    north = Look("seat-0", "#123456", "N", "M2 2H22V22Z", title="North")
    assert (game.looks["seat-0"], game.looks["seat-1"].title) == (north, "East")
    assert game.translate(boardkit.Message.name("seat-0"), "de") == "Norden"
    assert game.translate(boardkit.Message.plural("{n} card", "{n} cards", 2), "de") == "2 Karten"


def whole_host(registry):
    return Restorer(registry).restore((HOSTS / "goofspiel.json").read_bytes())


def host_from_parts(registry):
    parts = json.loads((HOSTS / "goofspiel-parts.json").read_bytes())
    opening = boardkit.Match.from_json(parts["opening"], registry=registry)
    return Host.from_parts(opening, parts["steps"], parts["state"], registry=registry)


@pytest.mark.parametrize("opened", [whole_host, host_from_parts])
def test_a_version_1_host_goes_on_where_it_was(opened, registry):
    host = opened(registry)
    people = Seat("Zoë"), Seat("Ann", stand_in="greedy"), Seat("Bob")
    assert host.seats == (*people, Seat("Robo", bot="random"))
    assert host.clock == Clock(60, moves=["bid 1"], bot="random")
    assert host.steps(1)[:4] == [(0, "bid 4"), (0, "(undo)"), (0, "bid 5"), (2, "(resigns)")]
    assert (host.match.revision, host.match.resigned, host.missed_turns) == (9, (2,), (0, 1, 0, 0))
    assert (host.deadline(0), host.wake_at, host.jobs(1061)) == (1120, 1065, [])
    for now in (1065, 1070, 1075):
        host.wake(now)
    assert {(1, "bid 12"), (3, "bid 9")} < set(host.steps(9))
