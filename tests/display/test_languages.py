"""Every word of the log and of a picture can be said in another language."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

import boardkit
from boardkit import Variant
from boardkit._display import status
from boardkit._display.contents import describe
from boardkit._display.lettering import text_width
from boardkit._display.looks import Looks
from boardkit._display.moves import MoveTree
from boardkit._display.pictures import item_picture
from boardkit._display.story import narrate
from boardkit._match.language import translator
from boardkit._support.message import say
from boardkit.scene import Item

NAMES = ["1", "2", "3", "4"]
DEALING = r"""
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\n"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} karta"
msgstr[1] "{n} karty"
msgstr[2] "{n} karet"

msgid "{things} each to {players}"
msgstr "{players} po {things}"

msgid "{others} and {last}"
msgstr "{others} a {last}"
"""


class Blanking:
    """A language with no words, so that any letter left over was never translated."""

    def template(self, english):
        return " ".join(re.findall(r"\{\w+\}", english))

    def plural_template(self, one, many, n):
        return self.template(many)

    def name(self, id):
        return ""

    def upper(self, letter):
        return letter


def untranslated(texts):
    return {word for text in texts for word in re.findall(r"[^\W\d]\w*", say(text, Blanking()))}


def in_czech(registry, name, catalogue, players=None):
    variant = Variant("czech", game=name)
    variant.translations({"cs": catalogue} if isinstance(catalogue, dict) else catalogue)
    return boardkit.load(name, players, variants=[variant], registry=registry)


@pytest.mark.parametrize("name", ["hearts", "yacht", "goofspiel", "pig", "farm"])
def test_no_word_of_a_whole_game_is_left_untranslated(registry, name):
    game = boardkit.load(name, registry=registry)
    match, random, texts = game.new_match(seed=1), Random(1), []
    while not match.is_over:
        seat = random.choice(match.to_move)
        match.play(seat, random.choice(match.legal_moves(seat)))
        view = match.view(seat)
        texts += [status.awaited(view, NAMES), status.own_choice(view), status.progress(view, 0)]
    events = match.events(0)
    texts += [*narrate(events, NAMES), status.verdict(view, NAMES), *status.standings(view)]
    assert untranslated(texts) == set()


def test_a_deal_has_the_languages_own_plural_and_word_order(registry, tmp_path):
    (tmp_path / "cs.po").write_text(DEALING, "utf-8")
    game = in_czech(registry, "hearts", tmp_path)
    (line,) = narrate(game.new_match(seed=1).events(None), ["Ada", "Bo", "Cy", "Di"])
    assert "Ada, Bo, Cy a Di po 13 karet" in translator(game, "cs")(line)


def test_the_log_translates_a_moves_words_but_never_a_name_or_the_move_itself(registry):
    catalogue = {"Ada": "X", "place": "polož", "{name}: {move}.": "{move} ({name})"}
    game = in_czech(registry, "tic-tac-toe", catalogue)
    match = game.new_match()
    match.play(0, "place a1")
    assert translator(game, "cs")(narrate(match.events(0), ["Ada", "Bo"])[0]) == "polož a1 (Ada)"
    assert match.events(0, lang="cs")[0].move == "place a1"


def test_a_button_shows_a_display_name_and_plays_notation(registry):
    game = in_czech(registry, "pig", {"roll": "hodit"})
    view = game.new_match(seed=1).view(0)
    roll = next(
        each for each in MoveTree(view, view.legal_moves).root.options if each.word == "roll"
    )
    assert (translator(game, "cs")(roll.label), roll.then) == ("hodit", "roll")


def test_a_card_is_described_by_the_names_of_what_it_shows(registry):
    game = in_czech(registry, "farm", {"goat": "koza", "cow": "kráva"})
    said = translator(game, "cs")(describe("goat+cow", ["goat", "cow"], ""))
    assert said == "koza+kráva, koza, kráva"


def test_a_picture_speaks_its_views_language_and_makes_room_for_it(registry):
    catalogue = {
        "Seat {seat}": "Místo {seat}",
        "{name} (you)": "{name} (ty)",
        "to move": "právě teď je na tahu",
        "{name} to move": "Hraje {name}",
    }
    match = in_czech(registry, "tic-tac-toe", catalogue).new_match()
    match.play(0, "place c1")
    match.play(1, "place c2")
    picture = ElementTree.fromstring(match.view(0, lang="cs").to_svg())
    texts = [each.text for each in picture.iter("{http://www.w3.org/2000/svg}text")]
    assert {"Místo 0 (ty)", "Místo 1", "právě teď je na tahu"} <= {*texts}
    assert "Hraje Místo 0" in picture.get("aria-label")
    assert "Místo" not in match.view(0).to_svg()
    match.play(0, "place a1")
    later = ElementTree.fromstring(match.view(0, lang="cs").to_svg())
    assert later.get("width") == picture.get("width")
    english = ElementTree.fromstring(match.view(0).to_svg())
    assert float(later.get("width")) > float(english.get("width"))


def test_an_accent_takes_no_room():
    assert text_width("příliš Şığ", 10, False) == text_width("prilis Sig", 10, False)


def test_a_long_name_on_a_card_takes_two_lines_rather_than_shrinking():
    name = "veverka obecná"
    _, *lines = item_picture(Looks({}), Item(name, name)).marks
    _, squeezed = item_picture(Looks({}), Item("x", name.replace(" ", "-"))).marks
    assert [line.text for line in lines] == name.split()
    assert lines[0].size > 1.5 * squeezed.size
