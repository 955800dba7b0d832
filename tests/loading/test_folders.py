"""A folder as one variant, and tables that add to a component."""

import io
import json
import re
from collections import Counter

import openpyxl
import pytest

import boardkit
from boardkit import RecordError, SetupError

LIONS = "tiles,face,shape,count\nLion,grass,L,3\n"
BONUS = """import boardkit
variant = boardkit.Variant("safari", game="zoo")
variant.option("bonus", 1)

@variant.scoring
def welcome(s, seat):
    '''A welcome.'''
    return s.game.options.bonus
"""
CZECH = (
    'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "Lion"\nmsgstr "Lev"\n'
)


def names(game):
    return [tile.name for tile in game.components.tiles]


def workbook(title):
    book = openpyxl.Workbook()
    book.active.title = title
    book.active.append(["tiles", "face", "shape", "count"])
    book.active.append(["Lion", "grass", "L", 3])
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_every_kind_of_file_in_a_folder_makes_one_variant(load, folder):
    files = {"rules.py": BONUS, "add-tiles.csv": LIONS, "locale/cs.po": CZECH}
    game = load("zoo", variants=[folder(files | {"more.toml": "options.bonus = 4"})])
    assert [variant.name for variant in game.variants] == ["safari"]
    assert (len(names(game)), game.new_match().scores) == (65 + 3, (4, 4))
    assert game.translate(boardkit.Message.name("Lion-2"), "cs") == "Lev"


@pytest.mark.parametrize(
    "files",
    [
        {"add-tiles.csv": LIONS},
        {"Add Tiles.CSV": LIONS.replace(",", ";").encode("utf-16")},
        {"Safari - add-tiles.csv": LIONS},
        {"book.xlsx": workbook("add-tiles")},
        {"add-tiles.xlsx": workbook("Sheet1")},
        {"a.toml": '[add.tiles]\nLion = { face = "grass", shape = "L", count = 3 }'},
    ],
    ids=lambda files: next(iter(files)),
)
def test_each_way_to_add_keeps_the_games_own(files, load, folder):
    game = load("zoo", variants=[folder(files)])
    assert set(names(game)) == {*names(load("zoo")), "Lion-1", "Lion-2", "Lion-3"}


def test_what_other_programs_leave_in_a_folder_is_passed_over(load, folder):
    litter = ["._add-tiles.csv", "~$book.xlsx", "test_it.py", "notes.csv", "pyproject.toml", "a.md"]
    path = folder({"add-tiles.csv": LIONS} | dict.fromkeys(litter, b"\0\xff("))
    assert len(names(load("zoo", variants=[path]))) == 68


def test_counts_are_summed_and_lists_grow(load, folder):
    zoo = load("zoo", variants=[folder({"add-visitors.csv": "visitors,count\nred,2\npink,5"})])
    assert (zoo.components.visitors["red"], zoo.components.visitors["pink"]) == (10 + 2, 5)
    pigs = boardkit.Variant("pigs", game="farm")
    pigs.add_to("animals", ["pig"])
    # Two of each set of one to four of the six animals.
    assert len(load("farm", variants=[pigs]).components.deck) == 2 * (6 + 15 + 20 + 15)


def test_cards_join_a_deck_that_is_made_from_a_recipe(load, folder):
    game = load("farm", variants=[folder({"add-deck.csv": "cards,count\ngoat,3"})])
    cards = Counter(card.name for card in game.components.deck)
    assert (cards["goat"], cards["cow"], cards.total()) == (2 + 3, 2, 63)


def test_two_expansions_add_to_the_same_component(load, folder):
    path = folder({"a/add-tiles.csv": LIONS, "b/add-tiles.csv": LIONS.replace("Lion", "Puma")})
    assert len(names(load("zoo", variants=[path / "a", path / "b"]))) == 65 + 3 + 3


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"add-tiles.csv": LIONS.replace("Lion", "G01")}, "add-tiles.csv: row 2"),
        ({"add-tiles.csv": LIONS.replace("grass", "gras")}, "add-tiles.csv: row 2, column B"),
        ({"a.toml": "options.expert = true", "b.toml": "options.expert = false"}, "Both 'a.toml'"),
        ({"a.toml": 'game = "farm"\nplayers = 2'}, "It is for the game 'farm', not zoo"),
        ({"rules.py": BONUS + "oops("}, "rules.py"),
        ({"rules.py": BONUS, "a.toml": 'name = "other"\nplayers = 2'}, "Give it one name"),
        ({"add-tiles.ods": b"PK"}, "Save it as .xlsx"),
        ({"lion.png": b""}, "It changes nothing"),
        ({f"{n}.toml": "" for n in range(101)}, "more than 100"),
    ],
)
def test_a_mistake_names_its_file(files, message, load, folder):
    with pytest.raises(SetupError, match=re.escape(message)):
        load("zoo", variants=[folder(files)])


def test_a_string_never_runs_a_folder(load, folder):
    path = folder({"rules.py": "raise SystemExit"})
    with pytest.raises(SetupError, match=r"pass a pathlib\.Path"):
        load("zoo", variants=[f"{path}/"])
    with pytest.raises(SetupError):
        load("zoo", variants=[path], files=False)


def test_a_record_of_a_folder_without_rules_opens_alone(load, folder, advance):
    match = advance(load("zoo", variants=[folder({"add-tiles.csv": LIONS})]).new_match(1))
    assert boardkit.Match.from_json(match.to_json()).history == match.history


def test_a_record_needs_only_the_folders_python(load, folder, advance):
    path = folder({"rules.py": BONUS, "add-tiles.csv": LIONS})
    match = advance(load("zoo", variants=[path]).new_match(1))
    with pytest.raises(RecordError, match="Hand it in again"):
        boardkit.Match.from_json(match.to_json())
    (path / "add-tiles.csv").write_text(LIONS.replace("3", "9"))
    for handed in (path, path / "rules.py"):
        opened = boardkit.Match.from_json(match.to_json(), variants=[handed])
        assert (opened.scores, len(names(opened.game))) == (match.scores, 68)
        assert json.loads(opened.to_json()) == json.loads(match.to_json())
