"""The bundled catalogues are whole and well formed, and `boardkit translate` keeps others."""

import re
import runpy
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from typer.testing import CliRunner

import boardkit
from boardkit import SetupError
from boardkit._cli import app
from boardkit._cli.translating.texts import Text

ROOT = Path(__file__).parents[3]
ADVICE = "Run `python docs/update_catalogues.py`, and fill in what it adds."


def fields(text):
    return set(re.findall(r"\{[^{}]*\}|[{}]|`[^`]*`", text))


def faults(file, texts):
    with file.open("rb") as opened:
        catalogue = read_po(opened, abort_invalid=True)
    wanted = {(text.english, text.plural) if text.plural else text.english for text in texts}
    messages = {message.id: message for message in catalogue if message.id}
    yield from (f"missing: {id}" for id in wanted - messages.keys())
    yield from (f"stale: {id}" for id in (messages.keys() - wanted) | catalogue.obsolete.keys())
    for id, message in messages.items():
        forms = message.string if message.pluralizable else [message.string]
        english = id[1] if message.pluralizable else id
        if message.fuzzy or not all(forms):
            yield f"untranslated: {id}"
        elif any(fields(form) != fields(english) for form in forms):
            yield f"wrong fields or commands: {id}"


@pytest.fixture(scope="module")
def projects():
    return list(runpy.run_path(str(ROOT / "docs" / "update_catalogues.py"))["projects"]())


@pytest.mark.slow
def test_every_text_is_translated_and_well_formed(projects):
    for _, folder, texts in projects:
        for lang in "cs", "tr":
            file = folder / f"{lang}.po"
            assert list(faults(file, texts)) == [], f"{file}: {ADVICE}"
            assert "Model-translated" in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("", "missing"),
        ('msgid "{n} of {all}"\nmsgstr ""', "untranslated"),
        ('#, fuzzy\nmsgid "{n} of {all}"\nmsgstr "{n} z {all}"', "untranslated"),
        ('msgid "{n} of {all}"\nmsgstr "{n} z {vse}"', "wrong fields"),
        ('msgid "{n} of {all}"\nmsgstr "{n}"', "wrong fields"),
        ('msgid "{n} of {all}"\nmsgstr "{n} z {all}"\n\nmsgid "old"\nmsgstr "x"', "stale"),
    ],
)
def test_that_check_can_fail(tmp_path, entry, fault):
    (tmp_path / "cs.po").write_text(entry, "utf-8")
    (found,) = faults(tmp_path / "cs.po", [Text("{n} of {all}")])
    assert found.startswith(fault)


def test_czech_has_three_forms_and_turkish_one():
    game = boardkit.load("farm")
    cards = [boardkit.Message.plural("{n} card", "{n} cards", n) for n in (1, 3, 5)]
    assert [game.translate(each, "cs") for each in cards] == ["1 karta", "3 karty", "5 karet"]
    assert [game.translate(each, "tr") for each in cards] == ["1 kart", "3 kart", "5 kart"]


HOUSE = '''
import boardkit
variant = boardkit.Variant("tidy", game="farm", help="Keep it tidy.")
variant.field("brooms", 1)

@variant.scoring
def untidy(s, seat):
    """Piles cost points."""
    # Translators: a reason for losing points.
    yield boardkit.Points(-1, boardkit.Message.plural("{n} stray", "{n} strays", 2))
    yield boardkit.Points(-1, f"made up in play for seat {seat}")

variant.translations(__file__.replace("tidy.py", "locale"))
'''


@pytest.fixture
def translate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("locale").mkdir()
    Path("tidy.py").write_text(HOUSE, "utf-8")

    def run(lang="pl"):
        words = ["translate", "farm", "--variant", "tidy.py", "--lang", lang]
        return CliRunner().invoke(app, words, catch_exceptions=False).output

    return run


@pytest.mark.slow
def test_a_variants_catalogue_has_its_own_texts_and_keeps_what_is_done(translate):
    assert "Texts: 5. Still to translate: 5." in translate()
    file = Path("locale/pl.po")
    text = file.read_text("utf-8")
    found = set(re.findall(r'^msgid "(.+)"', text, re.MULTILINE))
    assert found == {"tidy", "Keep it tidy.", "Brooms", "Piles cost points.", "{n} stray"}
    assert "a reason for losing points" in text
    assert "msgstr[2]" in text
    file.write_text(text.replace('"Brooms"\nmsgstr ""', '"Brooms"\nmsgstr "Miotły"'), "utf-8")
    assert "Still to translate: 4." in translate()
    game = boardkit.load("farm", variants=[Path("tidy.py")])
    assert "Miotły" in game.new_match(1).to_svg(lang="pl")


@pytest.mark.slow
def test_a_variant_can_be_translated_before_it_can_be_played(translate):
    Path("locale/pl.po").write_text('msgid "Gone"\nmsgstr "{slip}"\n', "utf-8")
    assert "Texts: 5." in translate()
    Path("tidy.py").write_text(HOUSE.partition("variant.field")[0], "utf-8")
    assert "Texts: 2." in translate()


@pytest.mark.slow
def test_a_damaged_catalogue_is_left_alone(translate):
    Path("locale/pl.po").write_text('msgid "a"\noops\n', "utf-8")
    with pytest.raises(SetupError, match=r"left as it is.*line 2"):
        translate()
    assert Path("locale/pl.po").read_text("utf-8") == 'msgid "a"\noops\n'


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["polish", "zz", "../x"])
def test_a_wrong_code_is_refused(translate, lang):
    with pytest.raises(SetupError, match="is no language's code"):
        translate(lang)
