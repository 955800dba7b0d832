import random

import attrs
import pytest
from rich.cells import cell_len

import boardkit
from boardkit import Grid, SetupError, Variant
from boardkit.hosting import text_picture
from boardkit.scene import Board, Piece


def views(game, every):
    match, choose = game.new_match(1), random.Random(1).choice
    for number in range(400):
        if match.is_over:
            break
        if number % every == 0:
            yield match.view(match.turn)
        match.play(match.turn, choose(match.legal_moves(match.turn)))
    yield match.view(None)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(boardkit.Registry().games()))
def test_every_game_fits_a_message_whole_at_its_most_players(name):
    game = boardkit.load(name, boardkit.load(name).player_counts[-1])
    names = [f"Přemysl Otakar {seat}" for seat in range(game.players)]
    for view in views(game, 25):
        picture = text_picture(view, names)
        assert max(map(cell_len, picture.splitlines())) <= 34
        assert len(picture) <= 1900
        assert picture == text_picture(view, names, max_chars=10**6)  # so nothing was left out


def test_a_small_game():
    match = boardkit.load("tic-tac-toe").new_match()
    match.play(0, "place b2")
    match.play(1, "place c1")
    assert text_picture(match.view(0), ["Ann", "Bo"]).splitlines()[1:] == [
        "  a b c",
        "1│· · O│",
        "2│· X ·│",
        "3│·_·_·│",
        "> X Ann: 0",
        "  O Bo: 0",
    ]


def lines_of(board):
    @attrs.define
    class Still(boardkit.State):
        pass

    game = boardkit.GameDefinition("still", Still, players=1)
    game.scene(lambda s, seat: [board])

    @game.action()
    def wait(s, seat):
        pass

    return text_picture(boardkit.load(game).new_match().view(0)).splitlines()


def test_a_wide_map_is_a_list_of_its_places():
    places = {"mill": (0, 0), "harbour": (1, 0), "market": (2, 0), "church": (3, 1)}
    roads = boardkit.Graph(["mill harbour market church"], places)
    lines = lines_of(Board("b", roads, [Piece(roads.mask("market"), "pawn", token=True)]))
    assert lines[1:5] == [
        "· mill: harbour",
        "· harbour: mill, market",
        "p market: harbour, church",
        "· church: market",
    ]


def test_a_wide_board_is_cut_into_strips_that_keep_their_labels():
    grid = Grid(30, 2)
    lines = lines_of(Board("b", grid, [Piece(grid.mask("a1 k2 l1 ad2"), "stone", token=True)]))
    found, columns = [], []
    for header, *rows in zip(lines[1:10:3], lines[2:10:3], lines[3:10:3], strict=True):
        columns += header.split()
        for row in rows:
            found += [header[x:].split()[0] + row[0] for x, c in enumerate(row) if c == "s"]
    assert (len(columns), columns[-1], sorted(found)) == (30, "ad", ["a1", "ad2", "k2", "l1"])
    assert lines[-1] == "s stone"


def test_a_short_limit_drops_the_other_boards_before_ones_own():
    view = [*views(boardkit.load("zoo", 4), 60)][1]
    assert text_picture(view).count("a b c d") == 4
    shorter = text_picture(view, max_chars=900)
    assert (shorter.count("a b c d"), "…" in shorter, shorter.count("Seat")) == (1, False, 4)
    assert len(cut := text_picture(view, max_chars=100)) <= 100
    assert cut.endswith("…")


def test_it_is_in_the_views_language():
    variant = Variant("words", game="nim")
    variant.translations({"xx": {"stone": "kámen", "Seat {seat}": "Hráč {seat}"}})
    picture = text_picture(boardkit.load("nim", variants=[variant]).new_match().view(0, lang="xx"))
    assert {"> Hráč 0: 0", "s kámen"} <= set(picture.splitlines())


def test_names_stay_harmless_text():
    view = boardkit.load("pig").new_match().view(0)
    picture = text_picture(view, ["```\x1b[2J", "a\nb"])
    assert not {"\x1b", "`"} & {*picture}
    assert r"a\nb" in picture
    for wrong in {"names": ["Ann"]}, {"width": 3}, {"max_chars": "many"}:
        with pytest.raises(SetupError):
            text_picture(view, **wrong)
