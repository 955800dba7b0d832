"""A game's own sheet of cards, as people save it, and the files that replace it."""

import sys

import pytest

import boardkit
from boardkit import SetupError, read_sheet
from boardkit._cli import main

FORGE = {"Forge": {"cost": 4, "cards": 3}}


def read(tmp_path, text, **types):
    (tmp_path / "deck.csv").write_bytes(text.encode())
    return read_sheet(tmp_path / "deck.csv", **types)


@pytest.mark.parametrize(
    "text",
    [
        "name,cost,cards\nForge,4,3\n",
        "cards,cost,name\n3,4,Forge\n",
        "\ufeffMy deck;;\r\n;;\r\nName;Cost;Cards\r\nForge;4,0;3\r\n;;\r\n",
        "name,cost,cards\nForge,4E+00,\uff13\n",
    ],
)
def test_the_same_table_is_read_however_it_is_saved(tmp_path, text):
    assert read(tmp_path, text) == FORGE


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,cost\nForge,$4\nHamlet,$3\n", r"row 2.*'\$4' is a number with a unit.*cost=str"),
        ("name,cost\nForge,4\nHamlet,n/a\n", "row 3.*'n/a' is no number"),
        ("name,cost\n", "no rows under its headings"),
    ],
)
def test_a_doubtful_sheet_is_refused_with_the_cause(tmp_path, text, words):
    with pytest.raises(SetupError, match=words):
        read(tmp_path, text)


def test_a_column_can_be_declared_text_or_left_empty(tmp_path):
    table = read(tmp_path, "name,cost,text\nForge,$4,\n", cost=str)
    assert table == {"Forge": {"cost": "$4", "text": ""}}


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["boardkit", *words])
        with pytest.raises(SystemExit) as stopped:
            main()
        assert not stopped.value.code

    return run


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "toml"])
def test_an_edited_deck_survives_export(command, tmp_path, registry, suffix):
    command("games", "shires", "--export", "first.csv")
    first = tmp_path / "first.csv"
    first.write_bytes(first.read_bytes().replace(b"Forge,action,4", b"Forge,action,5"))
    command("games", "shires", "--variant", "first.csv", "--export", f"second.{suffix}")
    cards = boardkit.load(
        "shires", variants=[f"second.{suffix}"], registry=registry
    ).components.cards
    forge = cards.named("Forge")
    assert (len(cards), forge.cost, forge.cards, forge.text) == (17, 5, 3, "+3 [card]")


def test_a_stray_line_is_no_card(tmp_path, registry):
    (tmp_path / "cards.csv").write_text("name,kind\nPenny,money\nCroft,land\n```\n")
    with pytest.raises(SetupError, match="is no card"):
        boardkit.load("shires", variants=[tmp_path / "cards.csv"], registry=registry)


def test_the_texts_of_cards_are_collected_for_translators(command, tmp_path, monkeypatch):
    monkeypatch.setattr("boardkit._cli.translating.texts._GAMES", 0)
    command("translate", "shires", "--lang", "cs")
    catalogue = (tmp_path / "locale" / "cs.po").read_text("utf-8")
    for text in "Bonfire", "Scrap four cards that you hold or fewer.", "land":
        assert f'msgid "{text}"' in catalogue
