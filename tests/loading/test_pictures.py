"""A designer's own pictures, and the words on their cards."""

import base64
import io
import json
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

import boardkit
from boardkit import SetupError
from boardkit._support import limits
from boardkit.hosting import Host
from boardkit.testing import position

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
DOT = SVG.format('<circle r="4"/>')


def bitmap(kind, size=(4, 2), mode="RGB", **more):
    Image.new(mode, size).save(file := io.BytesIO(), kind, **more)
    return file.getvalue()


def table(picture):
    return f"tiles,face,shape,count,picture\nPuma,grass,L,1,\nLion,grass,L,2,{picture}\n"


def content(look):
    return base64.b64decode(look.image.partition(",")[2])


@pytest.fixture
def lion(load, folder):
    """The look of a tile with this picture."""

    def look(name, data):
        path = folder({"add-tiles.csv": table(name), name: data})
        return load("zoo", variants=[path]).looks["Lion-2"]

    return look


@pytest.mark.parametrize(
    ("name", "data"), [("a.png", bitmap("PNG")), ("art/Á.JPG", bitmap("JPEG")), ("a.svg", DOT)]
)
def test_a_picture_is_drawn_on_the_table_and_the_rules_sheet(name, data, load, folder):
    game = load("zoo", variants=[folder({"add-tiles.csv": table(name), name: data})])
    match = game.new_match(chance="manual")
    for seat in range(2):
        match.play(seat, "entrance a1 b1 a2 b2")
    image = game.looks["Lion-1"].image
    assert image.startswith("data:image/")
    assert image not in match.to_svg()
    match.play_chance("draw Lion-1")
    assert image in match.to_svg()
    assert image in game.rules_sheet().to_html()
    assert game.looks["Lion-1"].colour == game.looks["grass"].colour


def test_a_photograph_is_turned_upright_shrunk_and_loses_its_place(lion):
    camera = Image.Exif()
    camera[0x0112], camera[0x010E] = 6, "12 Secret Street"  # on its side, and a description
    data = content(lion("a.jpg", bitmap("JPEG", (3200, 1600), exif=camera)))
    assert Image.open(io.BytesIO(data)).size == (400, 800)
    assert b"Secret" not in data


@pytest.mark.parametrize(
    "inside",
    [
        "<script>evil()</script>",
        '<rect onload="evil()"/>',
        '<a href="javascript:evil()"><rect/></a>',
        '<image href="https://evil.invalid/a.png"/>',
        '<image xmlns:x="http://www.w3.org/1999/xlink" x:href="../evil.png"/>',
        '<image href="data:image/svg+xml,evil"/>',
        "<style>@import 'https://evil.invalid/a.css';</style>",
        '<rect style="fill: url(https://evil.invalid/a)"/>',
        '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">evil</p></foreignObject>',
        '<set attributeName="href" to="evil.png"/>',
    ],
)
def test_an_svg_keeps_its_drawing_and_loses_its_scripts_and_links(inside, lion):
    data = content(lion("a.svg", SVG.format(inside + '<circle fill="url(#own)"/>')))
    assert b"evil" not in data
    assert ElementTree.fromstring(data)[-1].attrib == {"fill": "url(#own)"}


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("loin.svg", None, "Did you mean lion.svg?"),
        ("../outside.svg", None, "outside the folder"),
        ("..\\outside.svg", None, "outside the folder"),
        ("/outside.svg", None, "outside the folder"),
        ("https://example.invalid/a.png", None, "outside the folder"),
        ("a.gif", bitmap("GIF"), "not the name of a PNG, JPEG or SVG"),
        ("a.png", bitmap("GIF"), "damaged"),
        ("a.png", bitmap("PNG", (99, 99))[:60], "damaged"),
        ("a.png", bitmap("PNG", (8000, 8000), "1"), "50,000,000 pixels"),
        ("a.svg", "<svg", "damaged"),
        ("a.svg", "<html/>", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_is_refused_with_its_row(name, data, message, load, folder):
    files = {"add-tiles.csv": table(name), "lion.svg": DOT, "../outside.svg": DOT}
    with pytest.raises(SetupError, match=f"row 3, column E.*{re.escape(message)}"):
        load("zoo", variants=[folder(files | ({name: data} if data else {}))])


@pytest.mark.parametrize("limit", ["PICTURE_BYTES", "ALL_PICTURES_BYTES"])
def test_too_many_bytes_are_refused(limit, lion, monkeypatch):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(SetupError, match=r"row 3.*limit of 50 bytes"):
        lion("a.svg", DOT)


def test_a_link_cannot_lead_out_of_the_folder(load, folder):
    path = folder({"add-tiles.csv": table("a.svg"), "../outside.svg": DOT})
    (path / "a.svg").symlink_to(path.parent / "outside.svg")
    with pytest.raises(SetupError, match="a link out of the folder"):
        load("zoo", variants=[path])


def test_text_that_came_from_no_file_can_name_no_picture(load, folder, monkeypatch):
    monkeypatch.chdir(folder({"a.svg": DOT}))
    variant = boardkit.Variant.from_toml('game = "zoo"\nlooks.red.picture = "a.svg"', "mine")
    with pytest.raises(SetupError, match="no folder in which to look"):
        load("zoo", variants=[variant])


def test_a_record_opens_with_its_pictures_or_without(load, folder, advance, monkeypatch):
    path = folder({"add-tiles.csv": table("a.svg"), "a.svg": DOT})
    match = advance(load("zoo", variants=[path]).new_match(1))
    assert "data:" not in match.to_json()
    assert boardkit.Match.from_json(match.to_json(), variants=[path]).game.looks["Lion-1"].image
    monkeypatch.chdir(path)  # a stranger's record must not read the files that lie about
    assert not boardkit.Match.from_json(match.to_json()).game.looks["Lion-1"].image
    (path / "a.svg").unlink()
    opened = boardkit.Match.from_json(match.to_json(), variants=[path])
    assert (opened.scores, "data:" in opened.to_svg()) == (match.scores, False)


def test_a_row_gives_a_card_its_picture_and_its_words(load, folder):
    rows = "name,kind,cost,count,text,picture\nMill,action,3,10,Grind <b>corn,a.svg\n"
    game = load("shires", variants=[folder({"add-cards.csv": rows, "a.svg": DOT})])
    svg = game.new_match(1).to_svg(0)
    assert game.first_state.supply.count("Mill") == 10
    assert game.looks["Mill"].image in svg
    assert "&lt;b&gt;corn" in svg


def test_a_look_gives_words_to_a_card_that_had_none(load, folder):
    rows = "other_cards,count,text\nwolf,2,Howl\n"
    game = load("farm", variants=[folder({"add-other_cards.csv": rows})])
    assert "wolf: Howl" in game.rules_sheet().to_text()


def test_a_card_of_several_animals_is_found_in_any_order(load, folder):
    rows = "cards,count,picture,text\ncow+goat,3,a.svg,Hello"
    game = load("farm", variants=[folder({"add-deck.csv": rows, "a.svg": DOT})])
    card = next(card for card in game.components.deck if card.name == "goat+cow")
    match = position(game, piles=(boardkit.Pile([card]), boardkit.Pile([])))
    svg = match.to_svg()
    assert game.looks["goat+cow"].image in svg
    assert "Hello" in svg


@pytest.mark.parametrize(
    ("game", "file", "text", "message"),
    [
        ("farm", "a.toml", 'looks.gaot.picture = "a.svg"', "Did you mean goat?"),
        ("farm", "add-other_cards.csv", "other_cards,count,text\nwolf,1,One, two", "row 2.*quotes"),
        ("shires", "add-cards.csv", "name,kind,cost\nGold,acton,1", "row 2.*money, land or action"),
    ],
)
def test_a_slip_that_would_lose_something_is_refused(game, file, text, message, load, folder):
    with pytest.raises(SetupError, match=message):
        load(game, variants=[folder({file: text, "a.svg": DOT})])


def test_a_new_card_may_have_a_name_like_an_old_one(load, folder):
    rows = "other_cards,count,picture\ncoat,1,a.svg"
    game = load("farm", variants=[folder({"add-other_cards.csv": rows, "a.svg": DOT})])
    assert (bool(game.looks["coat"].image), game.looks["goat"].image) == (True, "")


def test_a_table_is_sent_a_picture_once_however_many_copies_bear_it(load, folder):
    game = load("zoo", variants=[folder({"add-tiles.csv": table("a.svg"), "a.svg": DOT})])
    host, image = Host(game.new_match(1), now=0), game.looks["Lion-2"].image
    host.play(0, "entrance a1 b1 a2 b2", now=0)
    sent = [json.dumps(host.update(0, now=0, since=since)).count(image) for since in (0, 1)]
    assert sent == [1, 0]
