"""An export, read back, gives the same game."""

import csv
import tomllib
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import boardkit
from boardkit import SetupError
from boardkit._cli.commands.export import export
from boardkit._rules.variant_file import FILE_FORMAT

openpyxl = pytest.importorskip("openpyxl")
pytestmark = pytest.mark.filterwarnings("error")


def facts(game):
    return dict(game.options), dict(game.components), list(game.rules), game.playout(3)[:3]


def read_back(game, file, registry):
    Path(file).unlink(missing_ok=True)
    export(game, file)
    return boardkit.load(game.definition, game.players, variants=[file], registry=registry)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["zoo", "farm"])
def test_every_component_has_a_sheet_and_a_csv_form(registry, name):
    game = boardkit.load(name, registry=registry)
    for file in ("box.xlsx", "box.tsv", *(f"{each}.csv" for each in game.components)):
        assert facts(read_back(game, file, registry)) == facts(game)
    assert set(openpyxl.load_workbook("box.xlsx").sheetnames) == {*game.components, "settings"}


@pytest.mark.parametrize("file", ["out.xlsx", "out.toml"])
def test_all_that_a_variant_file_says_is_kept(load, registry, file):
    text = """
        game = "zoo"
        players = [1, 3]
        options = { expert = true, side = ["easy", "hard"] }
        rules.remove = ["paths-connect"]
        looks.water = "Voda"
        components.tiles."Big cat" = { face = "grass", shape = ["##", "#."], count = 9 }
    """
    game = load(text, name="in.toml", players=2)
    again = read_back(game, file, registry)
    assert facts(again) == facts(game)
    assert (again.player_counts, again.looks["water"].title) == (range(1, 4), "Voda")


def test_toml_is_in_the_current_format(registry):
    export(boardkit.load("zoo", registry=registry), "out.toml")
    assert tomllib.loads(Path("out.toml").read_text("utf-8"))["format"] == FILE_FORMAT


@pytest.mark.parametrize("character", ["\ufffe", "\uffff", "\ud800"])
def test_a_character_that_xml_cannot_hold_is_refused(registry, shop, character):
    with pytest.raises(SetupError, match="can't hold the character"):
        export(boardkit.load(shop(signs=[f"a{character}"]), registry=registry), "box.xlsx")
    assert not Path("box.xlsx").exists()


def test_a_csv_export_says_what_it_leaves_out(registry, shop):
    said = export(boardkit.load("zoo", variants=["expert"], registry=registry), "box.csv")
    assert "It holds tiles" in said
    assert "other changes are not in it" in said
    with pytest.raises(SetupError, match="no components"):
        export(boardkit.load(shop(), registry=registry), "none.csv")


def test_control_characters_and_what_looks_like_their_escapes_are_kept(registry, shop):
    game = boardkit.load(shop(signs=["_x000D_", "_x005F_"], bells=["a\x07\r"]), registry=registry)
    assert dict(read_back(game, "box.xlsx", registry).components) == dict(game.components)


def test_text_stays_text(registry, shop):
    texts = ["=1+1", "+A1", "-2", "@SUM(A1)", "'=x", "'tis", "007", "11/10"]
    game = boardkit.load(shop(signs=texts), registry=registry)
    for file in ("signs.csv", "signs.xlsx"):
        assert read_back(game, file, registry).components.signs == texts
    with open("signs.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[0][0] for row in csv.reader(file)][1:] == ["'"] * len(texts)
    cells = openpyxl.load_workbook("signs.xlsx")["signs"]["A"][1:]
    assert [(cell.data_type, cell.value) for cell in cells] == [("s", text) for text in texts]


WORDS = st.sampled_from(["name", "count", "total", "true", "1.000", "# a", "a, b", " a", "#N/A"])
TEXT = WORDS | st.text("aé=';\"\n\t\r\x01\u200b1[ ", max_size=4)
PLAIN = st.recursive(
    TEXT | st.integers(-9, 9) | st.integers() | st.booleans() | st.sampled_from([0.5, 1.234]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.slow
@settings(max_examples=40, phases=[Phase.generate])
@given(PLAIN)
def test_any_plain_data_reads_back(registry, shop, data):
    game = boardkit.load(shop(things=data), registry=registry)
    for file in ("box.xlsx", "things.csv"):
        try:
            assert read_back(game, file, registry).components.things == data
        except SetupError:
            assert (file, Path(file).exists()) == ("things.csv", False)  # it has no rows
