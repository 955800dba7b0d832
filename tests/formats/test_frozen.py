"""Files written by earlier releases still open. Never edit or regenerate the samples."""

import json
import pickle
from pathlib import Path

import cloudpickle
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


V3 = Path(__file__).parent / "v3"


def reopenings(match, registry):
    """The match, and the same after each way of storing it again."""
    yield match
    yield boardkit.Match.from_json(match.to_json(), registry=registry)
    yield Restorer(registry).restore(Host(match.copy(), now=0).to_json()).match
    yield pickle.loads(cloudpickle.dumps(match))


@pytest.mark.parametrize("folder", [V2, V3])
def test_a_farm_record_goes_on_after_a_resignation_that_would_now_end_it(folder, registry):
    # Seat 1 was out when seat 0 resigned. Seat 2 then lost all its cards, and tied with seat 1.
    for match in reopenings(boardkit.Match.load(folder / "farm-played-on.json"), registry):
        assert (match.history[12], len(match.history)) == ((0, "(resigns)"), 24)
        assert (match.scores, match.winners) == ((7, 0, 0), (1, 2))


def test_a_stored_host_goes_on_after_such_a_resignation(registry):
    host = Restorer(registry).restore((HOSTS / "farm-played-on.json").read_bytes())
    host.play(2, "ring", now=0)
    for match in reopenings(host.match, registry):
        assert (match.resigned, match.is_over, match.revision) == ((0,), False, 14)


def test_a_record_opens_although_its_rules_would_now_be_refused():
    registry = boardkit.Registry(V2 / "slips.py", installed=False)
    with pytest.raises(boardkit.RuleError):
        boardkit.load("slips", registry=registry)
    for match in reopenings(boardkit.Match.load(V2 / "slips.json", registry=registry), registry):
        # Three cards on the pile, and the squares a1 and b1.
        assert (match.is_over, match.scores, match.view(0).scores) == (True, (32,), (32,))
        assert len(match.events(0)) == 8
        match = match.copy()
        match.undo()
        with pytest.raises(boardkit.RuleError, match="after asking chance"):
            match.play(0, "churn")


def test_a_record_keeps_the_order_in_which_its_deals_and_procedures_ran():
    registry = boardkit.Registry(V2 / "late.py", installed=False)
    for match in reopenings(boardkit.Match.load(V2 / "late.json", registry=registry), registry):
        s, dealt = match.state, [step.move.words[0] for step in match.history[-3:]]
        assert ([*s.first, *s.second, *s.third], s.seen_on_top) == (dealt, 5)
    match = boardkit.load("late", registry=registry).new_match(seed=0)
    match.play(0, "go")
    s, dealt = match.state, [step.move.words[0] for step in match.history[-3:]]
    assert [*s.first, *s.third, *s.second] == dealt
    assert s.seen_on_top == s.pile[-1] != 5


def test_a_record_opens_with_a_variant_that_changes_nothing(registry):
    for match in reopenings(boardkit.Match.load(V2 / "pig-empty-variant.json"), registry):
        assert ([variant.name for variant in match.game.variants], match.revision) == (["empty"], 2)


def test_new_draws_in_an_old_record_are_fair_and_checked(coins):
    registry = boardkit.Registry(coins, installed=False)
    match = boardkit.Match.load(V1 / "coins.json", registry=registry)
    while not match.is_over:
        match.play(0, "throw")
    record = json.loads(match.to_json())
    assert 4 <= record["steps"].count("chance: toss tails") <= 24  # of 28 new tosses
    assert boardkit.Match.from_json(json.dumps(record), registry=registry).scores == match.scores
    record["steps"][record["steps"].index("chance: toss tails")] = "chance: toss heads"
    with pytest.raises(boardkit.RecordError, match="not what the record's seed draws"):
        boardkit.Match.from_json(json.dumps(record), registry=registry)


def test_a_version_3_record_opens_whole(registry):
    # Seat 0 took the 3, and seat 1 the 1 and the 2.
    match = boardkit.Match.load(V3 / "goofspiel.json", registry=registry)
    assert (match.scores, match.winners, len(match.history)) == ((3, 3), (0, 1), 9)


def test_a_version_2_host_goes_on_where_it_was(registry):
    host = Restorer(registry).restore((HOSTS.with_name("host-v2") / "goofspiel.json").read_bytes())
    assert (host.match.revision, host.match.scores) == (12, (0, 0, 0, 8))
    assert (host.awaited, host.deadline(0), host.missed_turns) == ((0,), 1120, (0, 1, 0, 0))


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


def test_a_record_with_a_start_opens(registry):
    match = boardkit.Match.load(Path(__file__).parent / "v3/chess-start.json", registry=registry)
    assert match.game.position_text(match.state) == "R6k/8/6K1/8/8/8/8/8 b - - 0 1"
    assert (match.ended_by, match.winners) == ("checkmate", (0,))


def test_a_version_3_variant_file_loads(registry):
    game = boardkit.load("zoo", variants=[V3 / "safari.toml"], registry=registry)
    assert (len(game.components.tiles), game.components.visitors["red"]) == (65 + 2, 10 + 2)
    assert game.looks["Lion-2"].image.startswith("data:image/svg+xml")


def test_a_version_4_record_opens_with_only_its_folders_python(registry):
    folder = Path(__file__).parent / "v4"
    match = boardkit.Match.load(
        folder / "safari.json", variants=[folder / "safari"], registry=registry
    )
    # Seat 0 has laid one lion, and nobody has a visitor.
    assert (match.scores, len(match.history), len(match.game.components.tiles)) == ((3, 0), 7, 67)
