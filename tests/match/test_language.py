"""Messages, catalogues and the lang argument."""

import copy
import pickle

import pytest

import boardkit
from boardkit import Match, Message, SetupError, Variant
from boardkit.testing import play

POLISH = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) "
"? 1 : 2);\\n"

msgid "{n} step"
msgid_plural "{n} steps"
msgstr[0] "{n} krok"
msgstr[1] "{n} kroki"
msgstr[2] "{n} kroków"

msgid "You must land on the goal exactly."
msgstr "Musisz trafić dokładnie."

msgid "takes {steps}"
msgstr "robi {steps}"

#, fuzzy
msgid "How far you have come."
msgstr "zgadywane"
"""


def steps(n):
    return Message.plural("{n} step", "{n} steps", n)


@pytest.fixture
def polish(race, tmp_path):
    def load(text=POLISH, encoding="utf-8"):
        (tmp_path / "pl.po").write_bytes(text.encode(encoding, "replace"))
        variant = Variant("polish", game="race")
        variant.translations(tmp_path)
        variant.amend("step", tell=lambda b, a, seat, n: Message("takes {steps}", steps=steps(n)))
        return boardkit.load(race, variants=[variant])

    return load


def test_a_message_is_its_english():
    message = Message("{who} takes {steps}.", who="{Ada}", steps=steps(1))
    assert message == "{Ada} takes 1 step."
    assert Message.listing(["a", "b", steps(2)], "or") == "a, b or 2 steps"
    assert Message.joined(["a", "", "b"], "; ") == "a; b"
    assert Message.capitalized("one two") == "One two"


def test_plurals_follow_the_catalogues_rule(polish):
    game = polish()
    said = [game.translate(steps(n), "pl") for n in (1, 2, 5, 12, 22)]
    assert said == ["1 krok", "2 kroki", "5 kroków", "12 kroków", "22 kroki"]


@pytest.mark.parametrize("moved", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_message_and_a_refusal_can_be_translated_after_a_journey(polish, moved):
    game = polish()
    refusal = play(game.new_match(), *["step 2"] * 4).why_not(0, "step 2")
    assert game.translate(moved(refusal), "pl") == "Musisz trafić dokładnie."
    assert str(refusal) == "You must land on the goal exactly."
    assert game.translate(moved(steps(5)), "pl") == "5 kroków"


def test_each_caller_has_its_own_language_and_the_record_has_none(polish):
    match, other = play(polish().new_match(1), "step 2"), play(polish().new_match(1), "step 2")
    (event,) = match.events(0, lang="pl")
    assert (event.text, event.move) == ("robi 2 kroki", "step 2")
    assert match.events(1)[0].text == "takes 2 steps"
    assert match.game.translate(event.text, None) == "takes 2 steps"
    assert match.to_json() == other.to_json()


def test_what_is_missing_or_doubtful_stays_english(polish):
    match = play(polish().new_match(1), "step 2")
    assert match.view(0, lang="pl").score_sheet()[0].reason == "How far you have come."


def test_a_persons_name_is_never_translated():
    variant = Variant("x", game="farm")
    variant.translations({"cs": {"Ring": "Zvoň", "{name} wins": "Vyhrává {name}"}})
    game = boardkit.load("farm", variants=[variant])
    assert game.translate(Message("{name} wins", name="Ring"), "cs") == "Vyhrává Ring"


def test_a_variant_file_brings_names_and_translations_into_its_record():
    variant = Variant.from_toml(
        'game = "farm"\nlooks.goat = "Billy"\n[translations.cs]\nBilly = "Bobeš"\nStack = "Hromada"'
    )
    match = Match.from_json(boardkit.load("farm", variants=[variant]).new_match(1).to_json())
    names = [match.game.translate(Message.name("goat"), lang) for lang in (None, "cs", "CS_cz")]
    assert names == ["Billy", "Bobeš", "Bobeš"]
    assert "Hromada" in [part.label for part in match.view(0, lang="cs").scene]
    assert "Hromada" in match.to_svg(lang="cs")
    assert "Hromada" not in match.to_svg()


def test_turkish_keeps_the_dot_on_a_capital():
    variant = Variant("x", game="farm")
    variant.translations({"tr": {"cow": "inek"}})
    game = boardkit.load("farm", variants=[variant])
    assert game.translate(Message.capitalized(Message.name("cow")), "tr") == "İnek"


@pytest.mark.parametrize("lang", ["xx", "../cs", "", 3, ["cs"]])
def test_an_unknown_language_lists_the_known(polish, lang):
    with pytest.raises(SetupError, match=r"There is no language .* en \(English\).* pl"):
        polish().new_match().view(0, lang=lang)


@pytest.mark.parametrize("wrong", ["{kroki}", "{steps.__class__}", "{steps:>99999}", "{", "{}"])
def test_a_translation_can_use_only_its_own_fields(polish, wrong):
    with pytest.raises(SetupError, match=r"pl\.po: The translation .* may use only \{steps\}"):
        polish(POLISH.replace("robi {steps}", wrong)).translate("x", "pl")
    with pytest.raises(SetupError, match=r"translations\.pl: The translation"):
        Variant.from_toml(f'game = "race"\ntranslations.pl."takes {{steps}}" = "{wrong}"')


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        (POLISH, "cp1250", "Save the file as UTF-8"),
        (POLISH + "oops", "utf-8", "line 2[0-9]"),
        (POLISH.replace("n==1", "open()"), "utf-8", "plural form"),
    ],
)
def test_a_damaged_catalogue_is_named(polish, text, encoding, message):
    with pytest.raises(SetupError, match=rf"pl\.po: .*{message}"):
        polish(text, encoding).translate("x", "pl")


def test_a_catalogue_may_have_a_byte_order_mark_and_windows_line_ends(polish):
    game = polish(POLISH.lstrip().replace("\n", "\r\n"), "utf-8-sig")
    assert game.translate(steps(2), "pl") == "2 kroki"


def test_three_forms_need_a_rule_for_choosing_among_them():
    variant = Variant("x", game="farm")
    variant.translations({"pl": {"{n} step": ["{n} krok", "{n} kroki", "{n} kroków"]}})
    with pytest.raises(SetupError, match=r"3 plural forms in pl.*\.po file"):
        boardkit.load("farm", variants=[variant]).translate(steps(5), "pl")


def test_a_name_is_translated_however_its_accents_were_saved():
    variant = Variant("x", game="farm")
    variant.set_look("goat", title="Li\u0301za")
    variant.translations({"tr": {"L\u00edza": "Liza"}})
    assert boardkit.load("farm", variants=[variant]).translate(Message.name("goat"), "tr") == "Liza"
