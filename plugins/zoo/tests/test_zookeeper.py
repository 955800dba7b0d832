import subprocess
import sys
from random import Random

import pytest

import boardkit
from boardkit import SetupError, Variant, validators
from boardkit.bots import make_bot, play_with_bots
from boardkit.hosting import Host, Seat
from boardkit_zoo import _bot


def house(edit):
    variant = Variant("house", game="zoo")
    edit(variant)
    return boardkit.load("zoo", players=2, variants=[variant])


def with_tile(**entry):
    def edit(variant):
        variant.set_component("icons", lambda icons: [*icons, "juggle"])
        variant.set_component("tiles", lambda tiles: tiles | {"X": {"shape": "O", **entry}})

    return edit


def charity(s, seat):
    return -len(s.visitors[seat])


STRANGE = {
    "added": lambda v: v.scoring(charity),
    "wrapped": lambda v: v.wrap("visitors")(lambda rule, s, seat: charity(s, seat)),
    "replaced": lambda v: v.replace("free-places")(lambda s, seat: 0),
    "removed": lambda v: v.remove("invite"),
    "amended": lambda v: v.amend("bus", when=lambda s: True),
    "overlap": lambda v: v.remove("no-overlap"),
    "kind": with_tile(kind="kiosk"),
    "icon": with_tile(face="path", icon="juggle"),
    "lowest": lambda v: v.lowest_wins(),
}
FAMILIAR = {
    "validator": lambda v: v.add(validators.touching()),
    "no validator": lambda v: v.remove("paths-connect"),
    "tile": with_tile(face="path", icon="walk"),
    "board": lambda v: v.set_component("boards", {"easy": "......\n..#...\n......\n......"}),
    "option": lambda v: v.option("rain", True),
    "reworded": lambda v: v.amend("bus", help="Hop on."),
}


@pytest.fixture
def unaided(monkeypatch):
    monkeypatch.setattr(_bot, "greedy", lambda: pytest.fail("It fell back on greedy."))


@pytest.mark.slow
@pytest.mark.parametrize("edit", STRANGE.values(), ids=STRANGE)
def test_it_plays_as_greedy_where_it_does_not_know_the_rules(edit):
    game = house(edit)
    keepers, greedy = game.new_match(1), game.new_match(1)
    play_with_bots(keepers, ["zookeeper"] * 2, max_moves=16)
    play_with_bots(greedy, ["greedy"] * 2, max_moves=16)
    assert keepers.history == greedy.history


@pytest.mark.parametrize("edit", FAMILIAR.values(), ids=FAMILIAR)
def test_it_follows_new_components_and_placement_rules(edit, unaided):
    match = house(edit).new_match(1)
    play_with_bots(match, ["zookeeper"] * 2)
    assert match.is_over


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"expert": True, "side": "hard"},
        {"visitors_per": "square", "flip": False},
        {"count": "enclosures", "refill": "top-up"},
    ],
    ids=str,
)
def test_it_far_outscores_random_with_any_options(options, unaided):
    game, totals = boardkit.load("zoo", players=3, options=options), [0, 0, 0]
    for seed in range(5):
        match = game.new_match(seed)
        play_with_bots(match, ["random", "zookeeper", "random"])
        totals = [total + score for total, score in zip(totals, match.scores, strict=True)]
    assert totals[1] > totals[0] + totals[2]


@pytest.mark.slow
def test_it_outscores_greedy():
    game, lead = boardkit.load("zoo", players=2), 0
    for seed in range(16):
        match, seat = game.new_match(seed), seed % 2
        play_with_bots(match, ["greedy", "zookeeper"] if seat else ["zookeeper", "greedy"])
        lead += match.scores[seat] - match.scores[1 - seat]
    assert lead > 0


def test_it_refuses_another_game():
    match = boardkit.load("farm").new_match(0)
    with pytest.raises(SetupError, match="plays only zoo, not farm"):
        play_with_bots(match, ["reflex", "zookeeper"])
    with pytest.raises(SetupError, match="plays only zoo, not farm"):
        make_bot("zookeeper").choose(match.view(0), Random(0))


@pytest.mark.slow
def test_its_planning_is_imported_only_when_it_plays():
    code = (
        "import sys, boardkit_zoo; assert 'boardkit.bots' not in sys.modules; "
        "import boardkit; boardkit.load('zoo'); assert 'boardkit_zoo._planning' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_host_refuses_it_at_another_game():
    seats = [Seat("Ann"), Seat("Robo", bot="zookeeper")]
    with pytest.raises(SetupError, match="plays only zoo"):
        Host(boardkit.load("farm").new_match(0), seats, now=0)
