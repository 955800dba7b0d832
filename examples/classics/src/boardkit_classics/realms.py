from collections.abc import Iterator
from itertools import combinations_with_replacement, starmap

import attrs

import boardkit as bk
from boardkit import validators
from boardkit.scene import Board, Counter, Item, Look, Part, Piece, Row

TERRAINS = {"wheat": "#e8c547", "forest": "#3f8f4f", "sea": "#4a90c9"}
HALVES = {f"{name[0]}{n}": bk.Face(name, ["crown"] * n) for name in TERRAINS for n in (0, 1)}
PAIRS = [*combinations_with_replacement(HALVES, 2), ("w0", "w0"), ("f0", "f0"), ("s0", "s0")]
DOMINO = bk.Shape.from_text("##")
DOMINOES = [bk.PrintedTile(a + b, DOMINO, faces=[HALVES[a], HALVES[b]]) for a, b in PAIRS]
TABLE = bk.GrowingGrid(limit=4, margin=2)
START = bk.Layout(TABLE).place(bk.PrintedTile("castle", faces="castle"), TABLE.middle)
CROWN = Look("crown", "#b07a12", "+", "M3 19V6l5 5 4-7 4 7 5-5v13z")
CASTLE = Look("castle", "#8b8f98", "C", "M3 21V4h4v3h3V4h4v3h3V4h4v17h-6v-7H9v7z")


@attrs.define
class Realms(bk.State):
    realms: tuple[bk.Layout, ...] = ()
    bag: bk.Bag[bk.Tile] = attrs.field(default=bk.Bag(DOMINOES))
    drawn: tuple[bk.Tile, ...] = ()


game = bk.GameDefinition("realms", Realms, players=(1, 4), help="Build a realm out of dominoes.")
game.add(validators.inside_board(), validators.no_overlap())
game.add(validators.fits_within(5, 5), validators.touching_like(wild="castle"))
game.layout(lambda s, seat: s.realms[seat])


@game.setup
def castles(s: Realms) -> None:
    """Everyone starts a realm with a castle."""
    s.realms, s.phase = (START,) * s.game.players, "draw"


@game.chance(bk.OneOf[bk.Tile]("domino", DOMINOES), choices=lambda s: s.bag)
def draw(s: Realms, domino: bk.Tile) -> None:
    """A domino comes out of the bag."""
    s.bag, s.drawn, s.phase = s.bag.without(domino), (domino,), "play"


@game.placement(DOMINOES, choices=lambda s, seat: s.drawn, named=True)
def lay(s: Realms, seat: int, placement: bk.Placement) -> None:
    """Lay the domino so that a half touches your castle or its own terrain."""
    s.realms = bk.put(s.realms, seat, s.realms[seat].add(placement))
    s.drawn, s.turn, s.phase = (), s.order.after(seat), "draw"


@game.action(fallback=True)
def discard(s: Realms, seat: int) -> None:
    """Discard the domino, when it fits nowhere."""
    s.drawn, s.turn, s.phase = (), s.order.after(seat), "draw"


@game.end
def last_domino_played(s: Realms) -> bool:
    """The game is over when the last domino has been played."""
    return not (s.bag or s.drawn)


@game.scoring
def areas(s: Realms, seat: int) -> int:
    """Each area of one terrain scores its squares times its crowns."""
    return sum(area.squares.bit_count() * len(area.icons) for area in s.realms[seat].regions())


@game.looks
def colours(game: object) -> list[Look]:
    halves = {code: half.name + " with a crown" * len(half.icons) for code, half in HALVES.items()}
    names = [Look(a + b, title=f"{halves[a]} / {halves[b]}") for a, b in PAIRS]
    return [*starmap(Look, TERRAINS.items()), CROWN, CASTLE, *dict.fromkeys(names)]


@game.scene
def table(s: Realms, viewer: int | None) -> Iterator[Part]:
    yield Row("drawn", map(Item.of, s.drawn), label="Drawn")
    yield Counter("bag", len(s.bag), label="In the bag")
    for seat, realm in enumerate(s.realms):
        yield Board(f"realm-{seat}", TABLE, starmap(Piece.of, realm.placed), seat=seat)
