from collections.abc import Iterator
from itertools import product, starmap

import attrs

import boardkit as bk
from boardkit import validators
from boardkit.scene import Board, Counter, Item, Look, Part, Piece, Row

EDGES = {"c": bk.Face("city"), "f": bk.Face("field"), "r": bk.Face("road", line=True)}
COLOURS = {"city": "#c0703c", "field": "#9cc96b", "road": "#f7f1df"}
POINTS = {"road": 1, "city": 2}
PATTERNS = ["".join(letters) for letters in product(EDGES, repeat=4)]
NAMES = [name for name in PATTERNS if all(name <= name[n:] + name[:n] for n in (1, 2, 3))]
TILES = [bk.PrintedTile(name, edges=[EDGES[e] for e in name], face="field") for name in NAMES]
TABLE = bk.GrowingGrid(limit=len(TILES) - 1)


@attrs.define
class Roads(bk.State):
    table: bk.Layout = attrs.field(default=bk.Layout(TABLE))
    bag: bk.Bag[bk.Tile] = attrs.field(default=bk.Bag(TILES))
    drawn: tuple[bk.Tile, ...] = ()
    points: tuple[int, ...] = ()


game = bk.GameDefinition("roads", Roads, players=(1, 4), help="Finish roads and cities.")
game.add(validators.inside_board(), validators.no_overlap())
game.add(validators.touching(), validators.matching_edges())
game.layout(lambda s, seat: s.table)


@game.setup
def no_points(s: Roads) -> None:
    s.points, s.phase = (0,) * s.game.players, "draw"


@game.chance(bk.OneOf[bk.Tile]("tile", TILES), choices=lambda s: s.bag)
def draw(s: Roads, tile: bk.Tile) -> None:
    """A tile comes out of the bag. The first starts the table."""
    s.bag = s.bag.without(tile)
    if s.table.placed:
        s.drawn, s.phase = (tile,), "play"
    else:
        s.table = s.table.place(tile, TABLE.middle)


@game.placement(TILES, choices=lambda s, seat: s.drawn, named=True)
def lay(s: Roads, seat: int, placement: bk.Placement) -> None:
    """Lay the tile beside another, and score each road and city that it finishes."""
    s.table = s.table.add(placement)
    regions = s.table.regions(*POINTS, at=placement.squares)
    won = sum(POINTS[each.face] * len(each.tiles) for each in regions if each.is_closed)
    s.points = bk.put(s.points, seat, s.points[seat] + won)
    s.drawn, s.turn, s.phase = (), s.order.after(seat), "draw"


@game.action(fallback=True)
def discard(s: Roads, seat: int) -> None:
    """Discard the tile, when it fits nowhere."""
    s.drawn, s.turn, s.phase = (), s.order.after(seat), "draw"


@game.end
def last_tile_played(s: Roads) -> bool:
    """The game is over when the last tile has been played."""
    return not (s.bag or s.drawn)


@game.scoring
def finished(s: Roads, seat: int) -> int:
    """A road that you finish scores 1 for each of its tiles, and a city 2."""
    return s.points[seat]


@game.looks
def colours(game: object) -> Iterator[Look]:
    yield from starmap(Look, COLOURS.items())
    yield from (Look(name, title="-".join(EDGES[e].name for e in name)) for name in NAMES)


@game.scene
def table(s: Roads, viewer: int | None) -> Iterator[Part]:
    yield Board("table", TABLE, starmap(Piece.of, s.table.placed))
    yield Row("drawn", map(Item.of, s.drawn), label="Drawn", seat=s.turn)
    yield Counter("bag", len(s.bag), label="In the bag")
