"""Updating a catalogue follows GNU msgmerge, and loses nothing."""

import pytest

from boardkit import SetupError
from boardkit._cli.translating.catalogues import update_catalogue
from boardkit._cli.translating.texts import Text

HEADER = """\
# Written by Ada.
msgid ""
msgstr ""
"X-Own-Field: kept\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 1 : n<5 ? 2 : 0;\\n"
"""
HAY = """\
#ask Ada
#: hay.py:3
#, fuzzy, no-wrap
#| msgid "Some hay."
msgid "More hay."
msgstr ""
"Víc \\a"
"sena."
"""
HAY_GONE = """\
#ask Ada
#: hay.py:3
#, fuzzy, no-wrap
#~| msgid "Some hay."
#~ msgid "More hay."
#~ msgstr ""
#~ "Víc \\a"
#~ "sena."
"""
BALES = 'msgid "bale"\nmsgid_plural "bales"\nmsgstr[0] "a"\nmsgstr[1] "b"\nmsgstr[2] "c"\n'


@pytest.fixture
def update(tmp_path):
    def update(entries, *texts, header=HEADER):
        file = tmp_path / "cs.po"
        file.write_text(f"{header}\n{entries}", "utf-8")
        update_catalogue(tmp_path, "cs", texts, "hay")
        return file.read_text("utf-8").removeprefix(f"{HEADER}\n")

    return update


def test_a_text_goes_and_returns_with_all_that_it_had(update):
    assert update(HAY) == HAY_GONE
    assert update(HAY_GONE) == HAY_GONE
    assert update(HAY_GONE, Text("More hay.")) == HAY


def test_a_context_and_the_last_comments_are_kept(update):
    assert update('msgctxt "verb"\nmsgid "ring"\nmsgstr "zvoň"\n\n# The end.\n', Text("ring")) == (
        'msgid "ring"\nmsgstr ""\n\n'
        '#~ msgctxt "verb"\n#~ msgid "ring"\n#~ msgstr "zvoň"\n\n# The end.\n'
    )


def test_a_text_that_is_there_twice_gets_its_translation_back(update):
    twice = f'msgid "More hay."\nmsgstr ""\n\n{HAY_GONE}'
    assert update(twice, Text("More hay.")) == HAY


def test_the_sources_comments_follow_the_source(update):
    old = '# mine\n#. Old.\nmsgid "a"\nmsgstr "b"\n'
    assert update(old, Text("a", "", ("New.",))) == old.replace("Old", "New")


def test_a_text_that_gains_or_loses_a_plural_is_marked_for_checking(update):
    assert update('msgid "bale"\nmsgstr "a"\n', Text("bale", "bales")) == (
        '#, fuzzy\n#| msgid "bale"\n' + BALES.replace('"b"', '"a"').replace('"c"', '"a"')
    )
    assert update(BALES, Text("bale")) == (
        '# b\n# c\n#, fuzzy\n#| msgid "bale"\n#| msgid_plural "bales"\nmsgid "bale"\nmsgstr "a"\n'
    )


def test_a_header_gets_what_it_lacks(update):
    header = (
        '# Ada\nmsgid ""\nmsgstr "X-Own: kept\\nContent-Type: text/plain; charset=CHARSET\\n"\n'
    )
    text = update("", Text("bale", "bales"), header=header)
    for part in "# Ada", "X-Own: kept", "charset=UTF-8", "nplurals=3", "msgstr[2]":
        assert part in text


@pytest.mark.parametrize("entries", ['msgid "a"\nmsgstr "b\n', 'msgid "a"\n', 'msgstr "b"\n'])
def test_a_slip_is_refused(update, tmp_path, entries):
    with pytest.raises(SetupError, match="left as it is"):
        update(entries)
    assert (tmp_path / "cs.po").read_text("utf-8") == f"{HEADER}\n{entries}"


@pytest.mark.parametrize(
    ("lang", "name", "again"),
    [("zh-CN", "zh_CN.po", "zh_Hans_CN"), ("sr@latin", "sr_Latn.po", "SR-latn")],
)
def test_a_language_has_one_file(tmp_path, lang, name, again):
    file, _ = update_catalogue(tmp_path, lang, [Text("a")], "hay")
    assert file.name == name
    renamed = file.rename(tmp_path / f"{lang}.po")
    assert update_catalogue(tmp_path, again, [Text("a")], "hay") == (renamed, 1)
