"""Spreadsheets as people save them give the game that they mean, or an error that points."""

import datetime
import io
import pickle
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest

import boardkit
from boardkit import Match, Registry, SetupError, Shape

pytestmark = pytest.mark.filterwarnings("error")

TILES = """\
name,face,shape,icon,count
Lev,grass,L,invite-2,3
Lední medvěd,water,T,bus,1
Želva,vivarium,11/11,,2
"""
ROWS = [[int(c) if c.isdigit() else c or None for c in r.split(",")] for r in TILES.splitlines()]
L, T, SQUARE = map(Shape.from_text, ["#./#./##", "###/.#.", "##/##"])
MEANT = {
    **dict.fromkeys(["Lev-1", "Lev-2", "Lev-3"], ("grass", L, "invite-2")),
    "Lední-medvěd": ("water", T, "bus"),
    **dict.fromkeys(["Želva-1", "Želva-2"], ("vivarium", SQUARE, "")),
}


def tiles(game):
    return {tile.name: (tile.face, tile.shape, tile.icon) for tile in game.components.tiles}


def with_column(heading, cell):
    head, *rows = TILES.splitlines()
    return "\n".join([f"{head},{heading}", *(f"{row},{cell}" for row in rows)])


def with_cell(row, column, value):
    rows = [list(each) for each in ROWS]
    rows[row - 1]["ABCDE".index(column)] = value
    return {"Sheet1": rows}


SAVED = {
    "plain": TILES,
    "semicolons": TILES.replace(",", ";"),
    "tabs": TILES.replace(",", "\t"),
    "separator line": "sep=;\n" + TILES.replace(",", ";"),
    "mark": TILES.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": TILES.replace(",", "\t").encode("utf-16"),
    "title": "Tiles\nMy zoo, as of May\n\n" + TILES,
    "empty rows": TILES.replace("\n", "\n,,,,\n\n"),
    "margin": "".join(f",{row}\n" for row in TILES.splitlines()),
    "case": TILES.replace("name,face", "NAME,Face").replace("grass,L,invite", "Grass,l,INVITE"),
    "spaces": TILES.replace(",", " ,\u00a0"),
    "decimals": TILES.replace(",3", ",3.0").replace(",2\n", ',"2,00"\n'),
    "no count for one": TILES.replace("bus,1", "bus"),
    "notes": with_column("Notes", '"ask Ada, then\nprint"'),
    "quantity": TILES.replace("count", "Qty"),
    "header again": TILES.replace("Želva", "name,face,shape,icon,count\nŽelva"),
    "total": TILES + "Total,,,,6\n",
    "workbook": {"Sheet1": ROWS},
    "workbook with notes": {
        "Notes": [["tiles"], ["to do"]],
        "TILES": [["Box"], [], *ROWS],
        "x": [],
    },
    "workbook decimals": with_cell(2, "E", 0.1 * 3 * 10),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_each_way_to_save_gives_the_same_tiles(load, content):
    assert tiles(load(content)) == MEANT


def test_a_cell_merged_down_speaks_for_each_row(load, workbook):
    game = load(workbook({"tiles": ROWS}, merge="D3:D4"), name="box.xlsx")
    assert tiles(game)["Želva-1"][2] == "bus"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "words"),
    [
        (TILES.encode("cp1250"), 'Line 3 is not valid UTF-8.*"CSV UTF-8"'),
        (TILES.replace(",3", ",1.234"), r"row 2, column E \('count'\): .*Write 1234 or 1.2340"),
        (TILES.replace(",3", ",1.000"), "row 2, column E .*Write 1000 or 1"),
        (TILES.replace(",3", ",three"), "row 2, column E .*Expected a number"),
        (TILES.replace(",3", ",2.5"), "row 2, column E .*whole number"),
        (TILES.replace(",3", ",99999999999"), "row 2, column E .*whole number from 0 to 2,000"),
        (TILES.replace("Lev", "#REF!"), "row 2, column A .*formula has failed"),
        (TILES.replace("Lev", '"Lev'), "row 2: .*quotation mark"),
        (TILES.replace("Lev", ""), "row 2, column A .*empty"),
        (TILES.replace("Želva", "LEV"), "row 4, column A .*also in row 2"),
        (TILES.replace(",T,", ",,"), "row 3, column C .*empty"),
        (TILES.replace("water", "watr"), r"row 3, column B \('face'\): .*Did you mean water"),
        (TILES.replace("Lední ", "a+"), r"row 3, column A .*can't hold '\+'"),
        (TILES.replace("icon", "ikon"), r"row 1, column D \('ikon'\): .*Did you mean icon"),
        (TILES.replace("icon", "symbol"), "row 1, column D .*Did you mean icon"),
        (TILES.replace("count", "ks"), "row 1, column E .*Did you mean count"),
        (TILES.replace(",count", ""), "row 1, column E: .*Did you mean count"),
        (TILES.replace("name", "nmae"), "row 1, column A .*Did you mean name"),
        (with_column("Icon", "bus"), "row 1, column F .*same as column D"),
        ("name,face\nA,grass", "row 2: There is no column 'shape'"),
        ("name,face,shape", "There are no tiles"),
        (TILES + "Total,,,,7\n", "row 5, column E .*add up to 6"),
        (TILES.partition("\n")[2], "No row is a header.*tiles, face, shape"),
        ("Ox,grass,L,bus,1\n" + TILES, "row 1: This seems to be a piece.*in row 2"),
        ("", "No row is a header"),
        ("terrain,fans\ngrass,green,red", "row 1, column C: .*whole list in one cell"),
        ("terrain,fans\ngrass,green\ngrass,rd", "row 3, column B .*Did you mean red"),
        ("entrance\n##\n##", "row 3, column A .*one cell"),
        ("visitor,count\nred,1\nsky blue,2", "row 3, column A .*one word"),
        ("visitor,count\nred,1\n-1,-1", "row 3, column B .*whole number from 0"),
        ("terrain,fans\npath,red", "row 2, column A .*a kind of tile"),
        ("visitor,count\nred,-1", "row 2, column B .*whole number from 0"),
        ("visitor,count\nred,5\n,5", "row 3, column A .*empty"),
        ("visitor,count\nred,", "row 2, column B .*empty"),
        (b"PK\x03\x04", "It is a workbook, not CSV"),
        (with_cell(4, "C", datetime.date(2026, 11, 11)), "sheet 'Sheet1', row 4, column C .*date"),
        (with_cell(2, "E", "=1+2"), "sheet 'Sheet1', row 2, column E .*formula with no saved"),
        (with_cell(3, "D", "buss"), "sheet 'Sheet1', row 3, column D .*Did you mean bus"),
        ({"a": ROWS, "b": ROWS}, "sheet 'b': The sheet 'a' holds tiles too"),
        ({"more": ROWS, "tiles": ROWS}, "sheet 'more': The sheet 'tiles' holds tiles too"),
        ({"tiles": ROWS, "more": ROWS[1:]}, "sheet 'more': It seems to list pieces"),
        ({"tiles": ROWS, "Lidé": [["barva", "ks"], ["red", 1]]}, "sheet 'Lidé': It seems to list"),
        ({"tiles": ROWS, "visitors": [["red", 1]]}, "sheet 'visitors': There is no header"),
        (
            {"settings": [["setting", "value"], ["options.flp", 1]]},
            "sheet 'settings', row 2: .*flip",
        ),
        ({"settings": [["setting", "value"], ["game", "farm"]]}, "It is for the game 'farm'"),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_an_error_points_to_its_place(load, content, words):
    with pytest.raises(SetupError, match=rf"^In box\.(csv|xlsx): {words}"):
        load(content)


def test_what_is_left_out_is_warned_of(load):
    with pytest.warns(UserWarning, match=r"box\.csv: row 1, column F \('artist'\)"):
        assert tiles(load(with_column("artist", "Ada"))) == MEANT
    with pytest.warns(UserWarning, match="sheet 'costs': It holds no component"):
        assert tiles(load({"costs": [["glue", 3]], "tiles": ROWS})) == MEANT


def test_a_workbook_replaces_several_components(load):
    box = load(
        {
            "Visitors": [["Name", "Count"], ["child", 6], ["parent", 4]],
            "Sheet2": [["Terrain", "Liked by"], ["ice", "child; parent"], ["sand", None]],
            "Tiles": [["name", "face", "shape"], [7, "ice", 111]],
        }
    ).components
    assert box.visitors == {"child": 6, "parent": 4}
    assert box.terrains == {"ice": {"child", "parent"}, "sand": set()}
    assert [(tile.name, len(tile.shape)) for tile in box.tiles] == [("7", 3)]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("card;count\ngoat+lamb+cow;3\nDuck + Rooster;1", "box.csv"),
        ("name,count\ngoat+lamb+cow,3\nrooster+duck,1", "deck.csv"),
        ("Cards\n" + "goat+lamb+cow\n" * 3 + "rooster+duck", "box.csv"),
    ],
)
def test_a_deck_is_listed_card_by_card(load, content, name):
    deck = load(content, "farm", name).components.deck
    assert Counter(map(str, deck)) == {"goat+lamb+cow": 3, "rooster+duck": 1}


def test_a_title_may_be_the_only_heading_too(load):
    assert load("Animals\n\nanimal\nox\nhen", "farm").components.animals == ("ox", "hen")


def test_columns_that_fit_two_components_are_refused(load):
    with pytest.raises(SetupError, match="could be for other_cards or deck"):
        load("name,count\ngoat,3", "farm")


def test_any_games_plain_data_gives_the_columns(load, shop):
    game = shop(
        goods={"egg": {"price": 1.5, "rare": False, "tags": ["food"]}},
        events=[{"text": "Rain", "days": 2}],
        coins=[1, 2],
    )
    box = load(
        {
            "a": [["name", "price", "rare", "tags", "count"], ["fig", "2,5", "YES", "a, b", 2]],
            "b": [["Text", "Days", "Count"], [404, "-1", 2], ["Sun", "1 000", 0]],
            "c": [["coin", "count"], ["5.0", 3]],
        },
        game,
    ).components
    fig = {"price": 2.5, "rare": True, "tags": ["a", "b"]}
    assert box.goods == {"fig-1": fig, "fig-2": fig}
    assert (box.events, box.coins) == ([{"text": "404", "days": -1}] * 2, [5, 5, 5])
    with pytest.raises(SetupError, match=r"row 2, column B .*the limit is 2,000"):
        load("coins,count\n1,999999999999", game)


def test_a_sheet_stacks_with_python_on_either_side(load):
    variant = boardkit.Variant("more", game="zoo")
    variant.set_component("tiles", lambda old: old | {"K": {"kind": "kiosk", "shape": "#"}})

    @variant.component({"bus": 1})
    def fares(data, game):
        return data.value

    assert load("fares,count\nbus,4", before=[variant]).components.fares == {"bus": 4}
    assert tiles(load(TILES, after=[variant])).keys() == {*MEANT, "K"}
    with pytest.raises(SetupError, match=r"In box\.csv: row 3, column B"):
        load(TILES.replace("water", "watr"), after=[variant])


def test_a_record_needs_neither_the_file_nor_the_extra(load, registry, monkeypatch):
    match = load({"tiles": ROWS}).new_match(seed=1)
    saved = Path("box.xlsx").read_bytes()
    Path("box.xlsx").unlink()
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.delitem(sys.modules, "boardkit._loading.sheets.workbooks")
    assert tiles(Match.from_json(match.to_json(), registry=registry).game) == MEANT
    assert tiles(pickle.loads(pickle.dumps(match)).game) == MEANT
    with pytest.raises(SetupError, match=r"boardkit\[excel\]"):
        load(saved, name="box.xlsx")


def test_strangers_and_variant_files_cannot_name_a_spreadsheet(load):
    with pytest.raises(SetupError, match="not allowed here"):
        load(TILES, files=False)
    with pytest.raises(SetupError, match="Expected a table"):
        load('game = "zoo"\ncomponents.tiles = "box.csv"', name="outer.toml")


@pytest.mark.slow
def test_a_registry_offers_a_spreadsheet_for_the_game_that_it_fits():
    Path("mine.csv").write_text(TILES, "utf-8")
    registry = Registry(Path("mine.csv"))
    assert [game for game in registry.games() if "mine" in registry.variants(game)] == ["zoo"]
    record = boardkit.load("zoo", variants=["mine"], registry=registry).new_match().to_json()
    assert tiles(Match.from_json(record).game) == MEANT
    Path("slip.csv").write_text(TILES.replace("water", "watr"), "utf-8")
    with pytest.raises(SetupError, match=r"slip\.csv: row 3, column B"):
        registry.register(Path("slip.csv"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"<sheetData>", lambda: b" " * 21_000_000 + b"<sheetData>", "unpacks to more"),
        (b"<worksheet", lambda: b'<!DOCTYPE a [<!ENTITY a "a">]><worksheet', "entities"),
        (b'<row r="4"', lambda: b'<row r="99999999999"', "cells"),
        (
            b"</sheetData>",
            lambda: b'</sheetData><mergeCells><mergeCell ref="A2:A999999"/></mergeCells>',
            "cells",
        ),
        (b"</sheetData>", lambda: b"", "can't be read as a workbook"),
    ],
)
def test_a_workbook_that_would_grow_hugely_is_refused(load, workbook, monkeypatch, old, new, words):
    monkeypatch.setattr("boardkit._support.limits.CELLS", 1000)
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook({"tiles": ROWS}))) as sound,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in sound.namelist():
            changed.writestr(name, sound.read(name).replace(old, new()))
    with pytest.raises(SetupError, match=words):
        load(file.getvalue(), name="box.xlsx")
