import pytest

import boardkit
from boardkit.testing import position

SHAPES = {"I": "####", "O": "##/##", "T": "###/.#.", "L": "#./#./##", "S": ".##/##."}
ENCLOSURES = {
    "I": "01 invite-1, 02 invite-2, 03 bus",
    "O": "04 invite-1, 05 walk, 06 rebuild",
    "T": "07 invite-1, 08 invite-2, 09 walk",
    "L": "10 invite-1, 11 bus, 12 rebuild",
    "S": "13 invite-1, 14 invite-2, 15 walk",
}
PATHS = {
    "I": "01 invite-1, 02 invite-2, 03 walk, 04 rebuild",
    "O": "05 invite-1, 06 invite-2, 07 invite-2, 08 bus",
    "T": "09 invite-1, 10 invite-2, 11 walk, 12 rebuild",
    "L": "13 invite-1, 14 invite-2, 15 walk, 16 bus",
    "S": "17 invite-1, 18 invite-1, 19 invite-2, 20 rebuild",
}
OBSTACLES = "c2 f3 b6 g7", "g2 d3 f6 c7", "e2 b3 g5 d6", "f2 c4 h5 e7"


def board(obstacles):
    rows = ["".join(".#"[x + y in obstacles] for x in "abcdefgh") for y in "12345678"]
    return "/".join(rows)


@pytest.fixture(scope="session")
def standard_box():
    """The components as the rules list them, written out again apart from the game's data."""
    tiles = {}
    for face in "grass", "vivarium", "water", "path":
        for shape, entries in (PATHS if face == "path" else ENCLOSURES).items():
            for number, icon in map(str.split, entries.split(",")):
                tile = {"face": face, "shape": SHAPES[shape], "icon": icon}
                tiles[face[0].upper() + number] = tile
    return {
        "boards": {"easy": [board("")] * 4, "hard": [board(each) for each in OBSTACLES]},
        "entrance": "##/##",
        "visitors": {"red": 10, "blue": 10, "yellow": 10, "green": 10},
        "tiles": tiles,
    }


@pytest.fixture
def zoo(registry):
    """``zoo(players, components, remove, **options)`` loads the game."""

    def load(players=2, components=None, remove=(), **options):
        house = boardkit.Variant("house", game="zoo")
        for name, data in (components or {}).items():
            house.set_component(name, data)
        house.remove(*remove)
        variants = [house] if components or remove else []
        return boardkit.load("zoo", players, variants=variants, options=options, registry=registry)

    return load


@pytest.fixture
def table(zoo):
    """Set up a position with manual chance. Every entrance is on a1 b1 a2 b2 unless moved.

    ``tiles`` and ``visitors`` are seat 0's, ``offer`` names the tiles on offer, and the seat with
    the turn is ``holding`` a tile or has just ``laid`` one. The ``full`` boards have no room.
    """

    def set_up(
        tiles=(), visitors=(), *, game=None, offer="", holding="", laid="", full=(), **fields
    ):
        game = game or zoo()
        box, seats = game.components, range(game.players)
        named = {tile.name: tile for tile in (*box.tiles, box.entrance)}
        zoos = []
        for seat in seats:
            grid = box.boards[seat]
            layout = boardkit.Layout(grid)
            entrance = {"entrance": grid.all if seat in full else "a1 b1 a2 b2"}
            for name, squares in (entrance | dict(() if seat else tiles)).items():
                layout = layout.place(named[name], grid.mask(squares))
            zoos.append(layout)
        standing = tuple((box.boards[0].mask(at), colour) for at, colour in dict(visitors).items())
        used = {*dict(tiles), *offer.split(), holding, laid}
        state = {
            "zoos": tuple(zoos),
            "visitors": tuple(() if seat else standing for seat in seats),
            "offer": tuple(named[name] for name in offer.split()),
            "tile_bag": boardkit.Bag(tile for tile in box.tiles if tile.name not in used),
            "tile": named[holding or laid or "entrance"],
            "phase": "place" if holding else "icon" if laid else "take",
        }
        return position(game, chance="manual", **state | fields)

    return set_up
