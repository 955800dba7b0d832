"""What holds of every example: it loads in each way, stacks, and survives undo and saving."""

import ast
import pickle
import random
import runpy
from collections import Counter
from pathlib import Path

import pytest

import boardkit
from boardkit import Match
from boardkit.testing import check_game

EXAMPLES = Path(__file__).parent.parent
ZOO = ["beside_a_path.py", "largest_area.py", "discard_icon.py", "skip_when_blocked.py"]
ZOO += ["together.py", "kiosks.py", "prices.py", "secret_objectives.py", "solo.py"]
ZOO += ["gift_icon.py"]
FOR_FOUR = ["teams.py"]  # test_result_variants.py stacks it with the rest
FARM = ["last_chance.py", "three_of_a_kind.py", "wolf.py", "head_start.py"]
FARM += ["shuffled_winnings.py"]
FILES = ["open_plan.toml", "pocket_zoo.toml", "woodland.toml"]
STACKS = [
    [*ZOO, "open_plan.toml", "pocket_zoo.toml", "expert", "obstacles"],
    ["pocket_zoo.toml", *reversed(ZOO)],
    [*FARM, "woodland.toml", "short"],
    ["woodland.toml", *reversed(FARM)],
]
CHOICES = [[name] for name in ZOO + FARM + FILES] + STACKS


def random_moves(match):
    dice = random.Random(1)
    while not match.is_over:
        seat = dice.choice(match.to_move)
        yield seat, dice.choice(match.legal_moves(seat))


def played(game):
    match = game.new_match(seed=1)
    for move in random_moves(match):
        match.play(*move)
    return match


def test_every_example_is_tested():
    found = [file.name for file in EXAMPLES.iterdir() if file.suffix in (".py", ".toml")]
    assert sorted(found) == sorted(ZOO + FOR_FOUR + FARM + FILES)


@pytest.mark.parametrize("name", ZOO + FOR_FOUR + FARM)
def test_it_is_short_and_imports_nothing_private(name):
    source = (EXAMPLES / name).read_text("utf-8")
    assert len([line for line in source.splitlines() if line]) <= 30
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            assert [alias.name for alias in node.names] == ["boardkit"]
        if isinstance(node, ast.ImportFrom):
            assert "._" not in node.module
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")


@pytest.mark.slow
@pytest.mark.parametrize("name", ZOO + FARM)
def test_it_plays_the_same_as_a_file_an_object_and_a_registered_name(load, name):
    variant = runpy.run_path(str(EXAMPLES / name))["variant"]
    registry = boardkit.Registry()
    registry.register(variant)
    from_file = played(load(name, players=3))
    for given in variant, variant.name:
        match = played(boardkit.load(variant.game, 3, variants=[given], registry=registry))
        assert (match.history, match.scores) == (from_file.history, from_file.scores)
    assert Match.from_json(match.to_json(), registry=registry).state == match.state


@pytest.mark.slow
@pytest.mark.parametrize("names", CHOICES, ids="+".join)
def test_undo_copies_and_records_keep_the_whole_state(load, registry, names):
    match = load(*names, players=3).new_match(seed=1)
    for move in random_moves(match):
        before, twin = match.state, match.copy()
        match.play(*move)
        match.undo()
        assert match.state == twin.state == before
        match.play(*move)
        twin.play(*move)
        assert match.state == twin.state != before
    unpackaged = [EXAMPLES / name for name in names if name.endswith(".py")]
    opened = Match.from_json(match.to_json(), variants=unpackaged, registry=registry)
    assert opened.state == pickle.loads(pickle.dumps(match)).state == match.state


@pytest.mark.slow
@pytest.mark.parametrize("names", CHOICES, ids="+".join)
def test_random_games_end_for_every_player_count(load, names):
    for players in load(*names).player_counts:
        game = load(*names, players=players)
        assert not any(game.playout(seed).cut_off for seed in range(5))


@pytest.mark.slow
@pytest.mark.parametrize(
    "names", [["pocket_zoo.toml", *ZOO], ["woodland.toml", *FARM]], ids="+".join
)
def test_together_they_pass_the_conformance_kit(load, names):
    assert check_game(load(*names, players=3 if "woodland.toml" in names else 2)).cut_off == 0


def test_a_record_names_the_python_variant_that_it_needs(load, registry):
    record = load("largest_area.py").new_match().to_json()
    with pytest.raises(boardkit.RecordError, match="largest-area"):
        Match.from_json(record, registry=registry)


def test_a_file_can_set_the_option_that_a_python_variant_adds(load):
    file = boardkit.Variant.from_toml('game = "zoo"\noptions.area-bonus = 9')
    assert load("largest_area.py", file).options.area_bonus == 9


def test_open_plan(load):
    game = load("open_plan.toml")
    assert (game.options.visitors_per, game.options.refill) == ("square", "top-up")
    assert "paths-connect" not in game.rules


def test_pocket_zoo(load):
    match = load("pocket_zoo.toml").new_match()
    # A domino lies on 6 by 5 in 49 ways, and 17 of them are inside the rim.
    assert (len(match.legal_moves(0)), len(match.state.visitor_bag)) == (49 - 17, 20)


def test_woodlands_deer_keeps_the_goats_picture(load, registry):
    looks, goat = (
        load("woodland.toml").looks,
        boardkit.load("farm", registry=registry).looks["goat"],
    )
    assert (looks["deer"].art, looks["deer"].colour) == (goat.art, goat.colour)
    assert len({looks[animal].art for animal in ("fox", "owl", "hare", "deer")} - {""}) == 4


@pytest.mark.parametrize("name", ZOO + FOR_FOUR + FARM)
def test_its_rules_sheet_teaches_it_beside_the_rules_that_it_changes(load, name):
    sections = load(name, players=None).rules_sheet().sections
    assert any(line.change for part in sections if part.id != "changes" for line in part.lines)


def test_woodland(load):
    deck = load("woodland.toml").components.deck
    assert Counter(len(card.animals) for card in deck) == {1: 8, 2: 12, 3: 4}
