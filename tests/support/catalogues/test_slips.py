"""Each catalogue keeps to itself, and a slip in one shows at the start."""

import logging
from pathlib import Path

import pytest

import boardkit
from boardkit import Match, Message, Registry, SetupError, Variant
from boardkit.hosting._table.wording import translator_for, wording
from boardkit.web import create_app

# Czech, with its forms in an order of its own.
HOUSE = """\
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n==1 ? 1 : (n>1 && n<5) ? 2 : 0;\\n"

msgid "{n} bale"
msgid_plural "{n} bales"
msgstr[0] "{n} balíků"
msgstr[1] "{n} balík"
msgstr[2] "{n} balíky"
"""
SAID = {"card": ["1 karta", "2 karty", "5 karet"], "bale": ["1 balík", "2 balíky", "5 balíků"]}
SOURCE = 'import boardkit\nhay = boardkit.Variant("hay", game="farm")\nhay.translations(".")\n'


@pytest.fixture
def hay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cs.po").write_text(HOUSE, "utf-8")
    Path("hay.py").write_text(SOURCE + 'hay.set_look("goat", title="Billy")', "utf-8")
    variant = Variant("hay", game="farm")
    variant.translations(tmp_path)
    return variant


@pytest.mark.parametrize("thing", SAID)
def test_each_catalogue_keeps_its_own_rule_for_plurals(hay, thing):
    game, one = boardkit.load("farm", variants=[hay]), f"{{n}} {thing}"
    phrases = [Message.plural(one, f"{one}s", n) for n in (1, 2, 5)]
    assert [game.translate(each, "cs") for each in phrases] == SAID[thing]
    sent = wording(game, translator_for(game, "cs"))
    messages, form_of = sent["messages"], sent["plurals"]
    assert [messages[one][form_of[n]].format(n=n) for n in (1, 2, 5)] == SAID[thing]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{n} balíky", "{m} balíky", "wrong field"),
        ('balíky"', "balíky", "line 8"),
        ('msgstr[2] "{n} balíky"', "", r"msgstr\[0\] to msgstr\[2\]"),
        ("? 2 :", "? 3 :", "Plural-Forms"),
        ("n==1", "1/n", "Plural-Forms"),
        ('balíky"', 'balíky"\nmsgid "{n} bale"\nmsgstr "x"', "translated twice"),
    ],
)
def test_a_slip_is_refused_at_the_start(hay, old, new, words):
    Path("cs.po").write_text(HOUSE.replace(old, new), "utf-8")
    for start in (
        lambda: boardkit.load("farm", variants=[hay]),
        lambda: Registry(Path("hay.py")),
        lambda: create_app("tables.db", variants=["hay.py"]),
        lambda: create_app("tables.db", registry=Registry(hay)),
    ):
        with pytest.raises(SetupError, match=rf"cs\.po: .*{words}"):
            start()


def test_a_slip_made_while_a_server_runs_is_logged_once(hay, caplog):
    game = boardkit.load("farm", variants=[hay])
    Path("pl.po").write_text("oops", "utf-8")
    with caplog.at_level(logging.ERROR):
        assert [translator_for(game, lang).lang for lang in ("pl", "pl", "qq")] == ["en"] * 3
    (logged,) = caplog.messages
    assert "pl.po" in logged


def test_a_record_opens_with_translations_that_a_new_game_refuses():
    sound = 'game = "farm"\ntranslations.pl.bale = ["a", "b"]'
    slip = sound.replace('"b"', '"b", "c"')
    with pytest.raises(SetupError, match="3 plural forms in pl"):
        boardkit.load("farm", variants=[Variant.from_toml(slip)])
    record = boardkit.load("farm", variants=[Variant.from_toml(sound)]).new_match(1).to_json()
    stored = record.replace(r"\"b\"", r"\"b\", \"c\"")
    assert stored != record
    assert Match.from_json(stored).legal_moves(0)
