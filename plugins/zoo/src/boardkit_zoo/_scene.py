"""How the table looks."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from boardkit import Game
from boardkit.scene import Board, Counter, Item, Look, Note, Part, Piece, Row
from boardkit_zoo._game import ENTRANCE, PATH, Zoo, zoo

PROMPTS = {
    "entrance": "Lay the entrance at the edge of the board.",
    "take": "Take a tile from the offer.",
    "place": "Lay {tile} on the board.",
    "move": "Lay {tile} somewhere else.",
    "icon": "Use the icon on {tile} ({icon}), or skip.",
    "walk": "Walk another visitor, or skip.",
    "put": "Stand a visitor on a free path.",
}


@zoo.looks
def looks(game: Game) -> Iterator[Look]:
    """The colours and pictures of terrains, visitors and icons."""
    drawn = tomllib.loads(files(__package__).joinpath("looks.toml").read_text("utf-8"))
    box = game.components
    for name in dict.fromkeys([*box.terrains, PATH, ENTRANCE, *box.visitors, *box.icons, "bus"]):
        yield Look(name, **drawn.get(name.lower(), {}))


@zoo.scene
def table(s: Zoo, viewer: int | None) -> Iterator[Part]:
    """The offer, the bags and each seat's zoo."""
    prompt = "" if s.is_over else PROMPTS.get(s.phase, "")
    yield Note("prompt", prompt.format(tile=s.tile, icon=s.tile.icon or "none"))
    yield Counter("round", s.order.round, label="Round")
    yield Counter("tile-bag", len(s.tile_bag), label="Tiles left")
    yield Counter("visitor-bag", len(s.visitor_bag), label="Visitors left")
    yield Row("offer", map(Item.of, s.offer), label="Offer")
    hand = [Item.of(s.tile)] if s.phase in ("entrance", "place", "move", "icon") else []
    hand += [Item(colour, colour, token=True) for colour in s.guests]
    yield Row("hand", hand, label="Just laid" if s.phase == "icon" else "In hand")
    for seat, layout in enumerate(s.zoos):
        pieces = [Piece.of(tile, squares) for tile, squares in layout.placed]
        pieces += [Piece(square, colour, token=True) for square, colour in s.visitors[seat]]
        yield Board(f"zoo-{seat}", layout.grid, pieces, seat=seat)
        bus = [Item("bus", "bus", token=True)] if seat == s.order.marker else []
        yield Row(f"bus-{seat}", bus, seat=seat)
