"""`boardkit print`, measured on the pages as a PDF reader draws them."""

import contextlib
import json
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops

import boardkit
from boardkit._printing.cutouts import Sizes
from boardkit._printing.kit import Kit

pytestmark = pytest.mark.slow

DOTS = 10  # in a millimetre
SIZES = Sizes(20, (63.5, 88.9), (210, 297))
LIONS = "tiles,face,shape,count\nLion,grass,L,3\n"


@pytest.fixture
def pages():
    """Gives the pages of kit.pdf, or only those with a caption."""
    with contextlib.ExitStack() as open_files:

        def pages(caption=""):
            document = pypdfium2.PdfDocument(Path("kit.pdf").read_bytes())
            open_files.callback(document.close)
            return [page for page in document if text_of(page).endswith(caption)]

        yield pages


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def drawn(page):
    return page.render(scale=DOTS * 25.4 / 72).to_pil().convert("L")


def strokes(page, y, darker_than=200):
    """The middle of each stroke that a line across the page meets, in millimetres."""
    image = drawn(page)
    dark = [x for x in range(image.width) if image.getpixel((x, round(y * DOTS))) < darker_than]
    starts = [x for x in dark if x - 1 not in dark]
    ends = [x + 1 for x in dark if x + 1 not in dark]
    return [(start + end) / 2 / DOTS for start, end in zip(starts, ends, strict=True)]


def gaps(places):
    return [right - left for left, right in pairwise(places)]


def counted(name, **settings):
    kit = Kit(boardkit.load(name, **settings), SIZES, None, only_changed=False)
    return Counter(each.kind for each in kit.cutouts)


@pytest.mark.parametrize(
    ("name", "players", "box"),
    [
        # 65 tiles and an entrance each; 40 visitors and the bus.
        ("zoo", 4, {"board": 4, "tile": 69, "token": 41}),
        ("farm", 2, {"card": 60, "token": 1}),
        ("hearts", 4, {"card": 52}),
        ("fireworks", 2, {"card": 50}),
        ("corners", 2, {"board": 1, "tile": 2 * 21}),
        ("goofspiel", 3, {"card": 4 * 13}),
        ("reversi", 2, {"token": 2 * 64}),  # either side may come to fill the board
        ("yacht", 2, {"token": 0}),
        ("isle", 3, {"tile": 19}),
        ("backgammon", 2, {"board": 1, "token": 30}),
    ],
)
def test_a_kit_holds_what_the_rules_say(name, players, box):
    found = counted(name, players=players)
    assert {kind: found[kind] for kind in box} == box


@pytest.mark.parametrize("name", boardkit.Registry().games())
def test_every_game_can_be_printed(name, run, pages):
    assert run(f"print {name} --out kit.pdf").code == 0
    assert "This kit" in text_of(pages()[0])


@pytest.mark.parametrize("square", [20, 15])
def test_squares_and_the_ruler_are_true_to_size(square, run, pages):
    run(f"print zoo --players 2 --square {square} --out kit.pdf")
    page = pages("Boards")[0]
    lines = strokes(page, y=11 + square * 1.4, darker_than=225)
    assert gaps(lines[-9:]) == pytest.approx([square] * 8, abs=0.35)
    ticks = strokes(page, y=287.4)[:11]
    assert ticks[-1] - ticks[0] == pytest.approx(100, abs=0.15)


@pytest.mark.parametrize(
    ("flags", "paper", "width"),
    [("", (210, 297), 63.5), ("--paper letter --card 50x70", (215.9, 279.4), 50)],
)
def test_cards_are_true_to_size_with_their_backs_behind_them(flags, paper, width, run, pages):
    run(f"print farm --out kit.pdf {flags}")
    every = pages()
    assert [side * 25.4 / 72 for side in every[0].get_size()] == pytest.approx(paper, abs=0.1)
    fronts = [number for number, page in enumerate(every) if text_of(page).endswith("Cards")]
    assert {number % 2 for number in fronts} == {0}
    for number in (fronts[0], fronts[-1]):  # the last may not be full
        cuts = strokes(every[number], y=7.5)
        assert gaps(cuts) == pytest.approx([width] * len(gaps(cuts)), abs=0.15)
        turned = drawn(every[number + 1])
        turned = turned.transpose(Image.Transpose.FLIP_LEFT_RIGHT).crop((0, 0, turned.width, 500))
        left, top, right, _ = (side / DOTS for side in ImageChops.invert(turned).getbbox())
        # The backs reach 1.5 mm beyond the cuts.
        assert (left, right) == pytest.approx((cuts[0] - 1.5, cuts[-1] + 1.5), abs=0.3)
        assert top < 11


def test_a_large_board_is_split(run, pages):
    run("print tic-tac-toe --square 100 --out kit.pdf")
    assert len([page for page in pages() if "of 2, column" in text_of(page)]) == 4


def test_only_what_a_variant_adds_or_alters(run, pages):
    Path("add-tiles.csv").write_text(LIONS)
    Path("pink.toml").write_text('game = "zoo"\nlooks.red.colour = "#ff88cc"')
    run("print zoo --variant add-tiles.csv --variant pink.toml --only-changed --out kit.pdf")
    assert "to cut out: 3 tiles and 10 tokens." in text_of(pages()[0])
    assert "Give --variant" in run("print zoo --only-changed --out kit.pdf").words


@pytest.mark.parametrize(("lang", "word"), [("cs", "Návštěvník"), ("tr", "Giriş")])
def test_a_kit_in_another_language(lang, word, run, pages):
    run(f"print zoo --lang {lang} --out kit.pdf")
    text = " ".join(map(text_of, pages()))
    assert word.lower()[1:] in text
    assert "Print at" not in text


def test_a_designers_text_stays_text(run, pages):
    said = '#read("x") *b* $y$ <i> @z'
    Path("odd.toml").write_text(f"game = 'farm'\nhelp = '{said}'\nlooks.goat.text = '{said}'")
    assert run("print farm --variant odd.toml --only-changed --out kit.pdf").code == 0
    assert said in text_of(pages()[0])
    assert "<i>" in text_of(pages("Cards")[0])


def test_a_designers_pictures_are_printed(run, pages):
    Image.new("RGB", (9, 9), "#ff00ff").save("a.png")
    Path("b.svg").write_text(
        '<svg width="9" height="9"><path d="M0 0H9V9H0" fill="#00ffff"/></svg>'
    )
    looks = 'game = "farm"\nlooks.goat.picture = "a.png"\nlooks.back.picture = "b.svg"'
    Path("looks.toml").write_text(looks)
    run("print farm --variant looks.toml --out kit.pdf --images cards")
    colours = set()
    for page in pages("Cards") + pages("Backs"):
        colours |= {
            colour for _, colour in page.render(0.5).to_pil().convert("RGB").getcolors(10**6)
        }
    assert {(255, 0, 255), (0, 255, 255)} <= colours
    assert Image.open("cards/back.png").convert("RGB").getpixel((375, 500)) == (0, 255, 255)


def test_cards_for_a_virtual_tabletop(run):
    assert "10 across, 7 down, 60 cards" in run("print farm --images cards").out
    deck = json.loads(Path("cards/deck.json").read_text())
    assert [card["count"] for card in deck["cards"]] == [2] * 30
    assert Image.open(Path("cards", deck["cards"][0]["file"])).size == (750, 1050)  # 2.5 by 3.5 in
    assert max(Image.open("cards/deck.png").size) <= 4096


def test_only_an_earlier_kit_is_replaced(run):
    assert [run("print farm --out kit.pdf").code for _ in range(2)] == [0, 0]
    Path("thesis.pdf").write_bytes(b"%PDF-1.7 mine")
    assert run("print farm --out thesis.pdf").code == 2
    assert run("print farm --images .").code == 2
    assert Path("thesis.pdf").read_bytes() == b"%PDF-1.7 mine"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "Say where to write"),
        ("--out kit.png", "must end in .pdf"),
        ("--out kit.pdf --square nan", "--square is from 5 to 100"),
        ("--out kit.pdf --square 90", "Give a smaller --square"),
        ("--out kit.pdf --card huge", "poker, bridge, mini or tarot"),
        ("--out kit.pdf --paper a3", "a4"),
        ("--images cards", "no cards"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(flags, message, run):
    result = run(f"print zoo {flags}")
    assert (result.code, list(Path().iterdir())) == (2, [])
    assert message in result.words
