"""A language's code means the same in a file's name, a variant file and a request."""

import pytest

import boardkit
from boardkit import Message, SetupError, Variant

HAY = Message("Hay")


def entry(translation, english="Hay"):
    return f'msgid "{english}"\nmsgstr "{translation}"\n'


@pytest.fixture
def load(tmp_path):
    def load(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        variant = Variant("hay", game="farm")
        variant.translations(tmp_path)
        return boardkit.load("farm", variants=[variant])

    return load


@pytest.mark.parametrize(
    ("written", "asked"),
    [
        ("pt_BR", "PT-br"),
        ("pt-br", "pt_BR.UTF-8"),
        ("pt", "pt-BR"),
        ("pt_BR", "pt"),
        ("cs_CZ", "cs"),
        ("de", "de_DE@euro"),
        ("sr@latin", "sr-Latn"),
        ("sr_Latn", "sr_RS.UTF-8@latin"),
        ("sr_Cyrl_RS", "sr-RS"),
        ("ca@valencia", "ca-ES-valencia"),
        ("zh_Hans_CN", "zh-CN"),
        ("zh_CN", "zh-Hans"),
        ("zh_Hant", "zh-TW"),
    ],
)
def test_each_spelling_finds_the_language(load, written, asked):
    assert load({f"{written}.po": entry("found")}).translate(HAY, asked) == "found"
    toml = Variant.from_toml(f'game = "farm"\ntranslations."{written}".Hay = "found"')
    assert boardkit.load("farm", variants=[toml]).translate(HAY, asked) == "found"


def test_scripts_and_regions_are_kept_apart(load):
    codes = ["sr", "sr@latin", "zh_CN", "zh_TW", "pt_BR", "en_GB"]
    game = load({f"{code}.po": entry(code) for code in codes})
    asked = ["sr-RS", "sr-Latn-RS", "zh-Hans", "zh-Hant-TW", "en", "en-gb"]
    assert [game.translate(HAY, each) for each in asked] == [*codes[:4], "Hay", "en_GB"]
    for lang in "zh", "pt-PT":
        with pytest.raises(SetupError, match="There is no language"):
            game.translate(HAY, lang)


def test_two_files_for_one_language_are_both_read_unless_they_differ(load):
    game = load({"pt-BR.po": entry("Feno"), "pt_BR.po": entry("")})
    assert game.translate(HAY, "pt-BR") == "Feno"
    with pytest.raises(SetupError, match=r"pt-BR\.po.*pt_br\.po .*differ on 'Hay'"):
        load({"pt_br.po": entry("Palha")})


def test_a_file_that_is_named_after_no_language_is_refused(load):
    with pytest.raises(SetupError, match=r"czech\.po is named after no language"):
        load({"czech.po": entry("Seno")})


def test_turkish_has_its_capital_in_every_region(load):
    game = load({"tr_TR.po": entry("inek", "cow")})
    assert game.translate(Message.capitalized(Message.name("cow")), "tr_TR") == "İnek"
