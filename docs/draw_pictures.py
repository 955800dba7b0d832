"""Draws the manual's pictures of the games: ``python docs/draw_pictures.py``.

Each comes from listed moves, so that no change to a bot changes a picture. The classics must be
installed.
"""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import boardkit
from boardkit import PrintedTile
from boardkit._display.svg.boxes import Painter
from boardkit._display.svg.table import Panel, document, spread
from boardkit.scene import Board, Item, Look, Part, Piece, Row

IMAGES = Path(__file__).parent / "images"
TUTORIALS = Path(__file__).parent / "tutorials"
TEAMS = Path(__file__).parents[1] / "examples" / "variants" / "teams.py"

ZOO_GAME = """
    entrance d7 e7 d8 e8, entrance a4 b4 a5 b5, entrance d1 e1 d2 e2, entrance g5 h5 g6 h6,
    take G13, place c6 d6 b7 c7, invite, put blue d7, take P15, place a6 b6 c6 a7, skip, take P16,
    place b1 c1 c2 c3, bus, take P04, place e4 f4 g4 h4, skip, take V02, place d3 e3 f3 g3, invite,
    put yellow e2, put red c3, take P06, place g2 h2 g3 h3, invite, put red g2, put red e4,
    take V11, place a7 a8 b8 c8, bus, take W04, place c4 d4 c5 d5, invite, put yellow c6, take P10,
    place d5 e5 f5 e6, invite, put green d5, take V07, place d6 c7 d7 e7, invite, put green b4,
    take W10, place b2 b3 b4 c4, skip, take G04, place e2 f2 e3 f3, invite, put green g6, take P01,
    place a3 b3 c3 d3, invite, put red d3, take P02, place a1 a2 a3 a4, invite, put blue a4,
    take W05, place e5 f5 e6 f6, skip, take W12, place c4 d4 e4 c5, skip, take G10,
    place f1 g1 h1 f2, skip, take V03, place e1 f1 g1 h1, bus, take P11, place e3 f3 g3 f4, skip,
    take V10, place d2 e2 e3 e4, skip, take P03, place d2 d3 d4 d5, walk g6 d2, skip, take G14,
    place d2 e2 c3 d3, invite, put green e3, take G06, place a1 b1 a2 b2, skip, take W01,
    place a5 b5 c5 d5, skip, take P09, place f6 f7 g7 f8, invite, put red g7, take P14,
    place c1 d1 e1 c2, invite, put red c2, take W08, place d4 e4 f4 e5, skip, take G02,
    place a1 b1 c1 d1, invite, put blue g6, take P08, place f1 g1 f2 g2, bus, take W02,
    place a6 b6 c6 d6, skip, take G15, place c2 b3 c3 b4, skip, take V14, place g5 g6 h6 h7, skip,
    take P13
"""
ZOO_SCORING = """
    entrance a4 b4 a5 b5, entrance a1 b1 a2 b2, draw G04, draw W10, draw W01,
    take G04, place a2 b2 a3 b3, invite, visitor green, put green b4,
    take W10, place c1 c2 b3 c3, invite, visitor red, put red b2,
    draw P01, draw V07, draw G13,
    take P01, place a3 a4 a5 a6, skip, take W01, place c4 d4 e4 f4, skip,
    draw V04, draw P09, draw W15
"""
SAFARI = """
    entrance a4 b4 a5 b5, entrance a1 b1 a2 b2, draw Lion-1, draw Hippo-1, draw Snake-1,
    take Lion-1, place a3 b3 c3 c4, invite, visitor green, visitor red, put green b4,
    take Hippo-1, place c1 d1 c2 d2, skip, draw Lion-2, draw P01, draw Hippo-2,
    take P01, place a3 a4 a5 a6, skip, take Snake-1, place a6 b6 c6, skip,
    draw Snake-2, draw G04, draw P09
"""
REALMS = """
    draw w0w0, lay w0w0 e4 f4, draw f0f0, lay f0f0 d4 e4, draw w0w1, lay w0w1 d3 d4, draw w1f0,
    lay w1f0 f6 f5, draw w1w1, lay w1w1 e3 f3, draw s0s0, lay s0s0 d6 e6, draw w0w0, lay w0w0 e2 f2,
    draw f1s1, lay f1s1 c5 d5, draw f1f1, lay f1f1 f5 g5, draw s0s1, lay s0s1 e7 f7, draw f0s1
"""
ROADS = """
    draw crrf, draw crrr, lay crrr x23 180, draw crcr, lay crcr y24, draw cfcf, lay cfcf w24,
    draw ccff, lay ccff y25 270, draw cccr, lay cccr x25 90, draw frrr, lay frrr z24, draw ffff,
    lay ffff z23, draw cccc, lay cccc x26, draw rrrr, lay rrrr aa24, draw ccrf, lay ccrf w25,
    draw cfff, lay cfff v24, draw frfr
"""
CORNERS = """
    place e4 f4 g4 d5 e5, place j8 i9 j9 i10 j10, place c6 a7 b7 c7 b8, place k6 k7 l7 m7 m8,
    place f6 f7 f8 g8 h8, place n3 m4 n4 l5 m5, place h3 i3 j3 i4 j4, place j2 k2 k3 l3 k4,
    place a2 a3 a4 a5 b5, place f1 g1 h1 i1 f2, place a9 a10 a11 b11 a12, place g5 g6 g7 h7 i7,
    place c9 d9 e9 d10 d11, place f11 g11 h11 e12 f12
"""


def played(name: str, moves: str, seed: int | None = None, **settings: Any) -> boardkit.Match:
    """A match after these moves. Without a seed, they include chance's."""
    game = boardkit.load(name, **{"players": 2, **settings})
    match = game.new_match(seed or 0, chance="manual" if seed is None else "auto")
    for move in moves.split(","):
        if match.turn is None:
            match.play_chance(move.strip())
        else:
            match.play(match.turn, move.strip())
    return match


def each(verb: str, words: str) -> str:
    return ",".join(f"{verb} {word}" for word in words.split())


def display(game: boardkit.Game, parts: Iterable[Part], described: str, room: int = 700) -> str:
    """Components laid out with no table round them."""
    painter = Painter(game.looks)
    panel = Panel(spread(list(parts), painter, room))
    return document(panel.drawn(panel.width), painter, described)


def zoo_pictures() -> dict[str, str]:
    game = boardkit.load("zoo", players=4, variants=["obstacles"])
    box = game.components
    tiles = [
        Row(face, [Item.of(tile) for tile in box.tiles if tile.face == face], label=face)
        for face in [*box.terrains, "path"]
    ]
    key = [
        Row(name, [Item(name, name, token=True)], label=name)
        for name in [*dict.fromkeys(box.visitors), *box.icons]
    ]
    boards = [Board(str(n), grid, label=f"Seat {n}") for n, grid in enumerate(box.boards)]
    return {
        "zoo": played("zoo", ZOO_GAME, seed=3, players=4, variants=["expert"]).to_svg(),
        "zoo-teams": played("zoo", ZOO_GAME, seed=3, players=4, variants=[TEAMS]).to_svg(),
        "zoo-scoring": played("zoo", ZOO_SCORING).to_svg(),
        "zoo-tiles": display(game, tiles, "The 65 tiles."),
        "zoo-key": display(game, key, "The visitors and the icons."),
        "zoo-obstacles": display(game, boards, "The hard sides of the four boards.", 1200),
    }


def safari_pictures() -> dict[str, str]:
    """The expansion of the tutorial, whose table is read from that page."""
    page = (TUTORIALS / "expansion.md").read_text("utf-8")
    table = page.partition("safari/add-tiles.csv\n\n")[2].partition("```")[0]
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(TUTORIALS / "safari", Path(temporary, "safari"))
        (folder / "add-tiles.csv").write_text(table, "utf-8")
        return {"safari": played("zoo", SAFARI, variants=[folder]).to_svg()}


def farm_pictures() -> dict[str, str]:
    game = boardkit.load("farm", players=2)
    cards = [Row(name, [Item(name, name)], label=name) for name in game.components.animals]
    return {
        "farm": played("farm", ",".join(["flip"] * 6), seed=229, players=4).to_svg(),
        "farm-wrong": played("farm", "flip, flip, flip", seed=127, players=3).to_svg(),
        "farm-animals": display(game, cards, "The five animals."),
    }


def classic_pictures() -> dict[str, str]:
    games = {
        "tic-tac-toe": each("place", "b2 b1 a1 c3 a3"),
        "connect-four": each("drop", "d d e c c f e e d b c d f"),
        "reversi": each("place", "f5 d6 c3 d3 c4 f4 c5 b3 c2 e6 c6 b4"),
        "kuhn-poker": "deal K, deal Q, bet, bet",
        "pig": "roll, die 6, roll, die 5, stop, roll, die 4, roll, die 3",
        "corners": CORNERS,
        "hex": each("place", "f6 g4 e5 f3 d4 e7 g7 f9 h8 g10 i9 c5 e3 e2"),
        "breakthrough": "move d7 d6, move e2 e3, move d6 d5, move c2 c3, move f7 e6, move e3 e4,"
        "move d5 e4, move g2 f3",
        "nine-mens-morris": each("place", "d6 f4 b4 d2 b6 f6 b2") + ", remove f6, place c4",
        "realms": REALMS,
        "roads": ROADS,
        "nim": "take 4 3",
        "chess": "move e2 e4, move e7 e5, move g1 f3, move b8 c6, move f1 c4, move g8 f6,"
        "move e1 g1, move f8 c5",
        "go": each("place", "e5 c4 g4 e3 d6 c6 c7 b7 c5 b6 d4 b5 d3 c2 d8 f3"),
        "backgammon": "open 3 1, move 8 5, move 6 5, throw 6 4, move 24 18, move 13 9, throw 6 1",
        "goofspiel": "prize 9, bid 10, bid 3, prize 4, bid 1, bid 5, prize 12, bid 13",
    }
    return {f"classics-{name}": played(name, moves).to_svg() for name, moves in games.items()}


def board_pictures() -> dict[str, str]:
    game = boardkit.load("hex")  # any game will do: only the default looks are used
    towns = boardkit.Graph(
        ["inn mill ford", "mill keep", "ford keep tower ford"],
        {"inn": (0, 0), "mill": (2, 0), "ford": (4, 0), "keep": (2, 2), "tower": (4, 3)},
    )
    starts = {
        "Grid": (boardkit.Grid(5, 5, "d2", bottom_up=True), "b2"),
        "HexGrid": (boardkit.HexGrid.hexagon(3, "d3"), "b3"),
        "Graph": (towns, "inn"),
    }
    boards = []
    for label, (grid, name) in starts.items():
        ends = boardkit.Pattern.slide().moves(grid, grid.mask(name)).targets
        pieces = [Piece(square, "·") for square in grid.split(ends)]
        pieces.append(Piece(grid.mask(name), "seat-0", token=True))
        boards.append(Board(label, grid, pieces, label=label))
    grid = boardkit.Grid(4, 4)
    stones = Piece(grid.mask("a1 b1 b2 d3"), "seat-0", token=True)
    shaded = {
        "grid.all & ~stones": grid.all & ~stones.squares,
        "grid.neighbours(stones)": grid.neighbours(stones.squares),
        "grid.reach(a1, through=stones)": grid.reach(grid.mask("a1"), through=stones.squares),
    }
    masks = [Board(text, grid, [Piece(m, "·"), stones], label=text) for text, m in shaded.items()]
    return {
        "guide-boards": display(game, boards, "A piece that slides, on each kind of board.", 1000),
        "guide-masks": display(game, masks, "Four stones, and three sets of squares.", 1000),
    }


def tile_pictures() -> dict[str, str]:
    road, red, blue, gold = (boardkit.Face(n, line=True) for n in ("road", "red", "blue", "gold"))
    sea = boardkit.Face("sea", ["crown"] * 2)
    hexagon = boardkit.HexShape.from_text("#")
    tiles = [
        PrintedTile("d7", boardkit.Shape.from_text("##"), faces=["wheat", sea]),
        PrintedTile("bend", edges=["city", "field", road, road], face="field"),
        PrintedTile("towns", edges="city field city field", joins=[(1, 3)], face="field"),
        PrintedTile("town", edges="city field city field", face="field"),
        PrintedTile("loops", hexagon, edges=[red, red, blue, gold, blue, gold]),
        PrintedTile("coast", hexagon, edges="sea sea sea wheat wheat forest"),
    ]
    looks = {**boardkit.load("realms").looks, **boardkit.load("roads").looks}
    looks |= {
        n: Look(n, c) for n, c in [("red", "#d1495b"), ("blue", "#2e86ab"), ("gold", "#e9a820")]
    }
    painter = Painter(looks)
    panel = Panel(spread([Row("tiles", map(Item.of, tiles))], painter, 700))
    return {"guide-tiles": document(panel.drawn(panel.width), painter, "Six printed tiles.")}


def card_pictures() -> dict[str, str]:
    passes = "pass KD JS KS, pass QC KC AS, pass AC QS KH, pass QD AD AH, "
    hearts = played(
        "hearts", passes + each("play", "2C JC KC AC QS 8S KS AS QH KH"), seed=1, players=4
    )
    yacht = played("yacht", f"{each('die', '2 5 5 3 5')}, keep 5 5 5, die 2, die 2")
    fireworks = played("fireworks", "clue 1 1, clue 0 1", seed=1)
    shires = played("shires", "shop", seed=1)
    return {
        "classics-hearts": hearts.to_svg(0),
        "classics-yacht": yacht.to_svg(),
        "classics-fireworks": fireworks.to_svg(0),
        "classics-shires": shires.to_svg(1),
    }


def piece_pictures() -> dict[str, str]:
    mate = played("chess", "move f2 f3, move e7 e5, move g2 g4, move d8 h4")
    villages = "c3.n c3-ne, b4.n b4-ne, d2.n d2-ne, d3.s d3-se, b3.n b3-nw, c4.s c4-sw"
    turns = ",".join(f"settle {each}" for each in villages.split(","))
    isle = played("isle", turns + ", throw, done, throw, done, throw", seed=1, players=3)
    return {"guide-endings": mate.to_svg(), "classics-isle": isle.to_svg(0)}


def every_picture() -> dict[str, str]:
    """Each picture's text, by the name of its file."""
    drawn = zoo_pictures() | safari_pictures() | farm_pictures() | classic_pictures()
    drawn |= board_pictures() | tile_pictures() | card_pictures() | piece_pictures()
    return {f"{name}.svg": svg + "\n" for name, svg in drawn.items()}


def pictures() -> dict[str, str]:
    """Those of the games' own pages."""
    return {name: svg for name, svg in every_picture().items() if not name.startswith("guide")}


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for name, svg in every_picture().items():
        (IMAGES / name).write_text(svg, "utf-8", newline="\n")
        print(IMAGES / name)
