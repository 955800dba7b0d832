"""How the table looks."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from boardkit import Game, Layout, Mask, Message, Tile
from boardkit.scene import Board, Counter, Item, Look, Note, Part, Piece, Row
from boardkit_zoo._game import ENTRANCE, PATH, Zoo, zoo
from boardkit_zoo._icons import INVITES, free_places

PROMPTS = {
    "entrance": Message("Lay your entrance on your board."),
    "draw": Message("Draw a tile for the offer."),
    "take": Message("Take a tile from the offer."),
    "place": Message("Lay the tile on your board."),
    "move": Message("Lay the tile somewhere else."),
    "visitor": Message("Draw a visitor from the bag."),
    "put": Message("Stand a visitor on a free place of your paths or entrance."),
    "walk": Message("Walk another visitor, or skip."),
}
MOVES = {icon: ["invite"] for icon in INVITES}  # each icon's, which a variant may remove
MOVES |= {"walk": ["walk"], "rebuild": ["lift", "swap"], "bus": ["bus"]}


def prompt(s: Zoo) -> str:
    """What the player whose turn it is has to do."""
    if s.is_over:
        return ""
    if s.phase == "entrance" and "entrance-at-edge" in s.game.rules:
        return Message("Lay your entrance at the edge of your board.")
    return icon_prompt(s) if s.phase == "icon" else PROMPTS.get(s.phase, "")


def icon_prompt(s: Zoo) -> str:
    """What the icon on the tile just laid can do, or why it can do nothing."""
    icon = s.tile.icon
    if not icon:
        return Message("This tile has no icon. Skip to end your turn.")
    if icon in MOVES and not any(move in s.game.rules for move in MOVES[icon]):
        return Message("This icon is not used in this game. Skip to end your turn.")
    if icon in INVITES:
        if not s.visitor_bag:
            return Message("There are no visitors left to invite. Skip to end your turn.")
        if not free_places(s, s.turn):
            return Message("Your paths have no room for another visitor. Skip to end your turn.")
        count = min(INVITES[icon], len(s.visitor_bag))
        return Message.plural(
            "Invite {n} visitor, or skip.", "Invite {n} visitors, or skip.", count
        )
    if icon == "walk":
        if not s.visitors[s.turn]:
            return Message("You have no visitor to walk. Skip to end your turn.")
        if not free_places(s, s.turn):
            return Message("Your paths have no free place to walk to. Skip to end your turn.")
        return Message("Walk a visitor to a free place, or skip.")
    if icon == "rebuild":
        return Message("Move one of your tiles, swap two of the same shape, or skip.")
    if icon == "bus":
        return Message("Take the bus, or skip.")
    return Message("Use the tile's icon ({icon}), or skip.", icon=Message.name(icon))


@cache
def drawings() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("looks.toml").read_text("utf-8"))


@zoo.looks
def looks(game: Game) -> Iterator[Look]:
    """The colours and pictures of terrains, visitors and icons."""
    box = game.components
    names = [*box.terrains, PATH, ENTRANCE, *box.visitors, *box.icons, "bus"]
    names += [tile.face for tile in box.tiles]  # a variant may add a kind of tile
    for name in dict.fromkeys(names):
        yield Look(name, **drawings().get(name.lower(), {}))


# Most of the table stays the same from one move to the next, so these parts are kept.


@lru_cache(1024)
def board(seat: int, layout: Layout, visitors: tuple[tuple[Mask, str], ...]) -> Board:
    pieces = [Piece.of(tile, squares) for tile, squares in layout.placed]
    pieces += [Piece(square, colour, token=True) for square, colour in visitors]
    return Board(f"zoo-{seat}", layout.grid, pieces, seat=seat)


@lru_cache(512)
def offer(tiles: tuple[Tile, ...]) -> Row:
    return Row("offer", map(Item.of, tiles), label=Message("Offer"))


@cache
def bus(seat: int, is_here: bool) -> Row:
    return Row(f"bus-{seat}", [Item("bus", "bus", token=True)] if is_here else [], seat=seat)


@zoo.scene
def table(s: Zoo, viewer: int | None) -> Iterator[Part]:
    """The offer, the bags and each seat's zoo."""
    yield Note("prompt", prompt(s))
    yield Counter("round", s.order.round, label=Message("Round"))
    yield Counter("tile-bag", len(s.tile_bag), label=Message("Tiles left"))
    yield Counter("visitor-bag", len(s.visitor_bag), label=Message("Visitors left"))
    yield offer(tuple(s.offer))
    hand = [Item.of(s.tile)] if s.phase in ("entrance", "place", "move", "icon") else []
    hand += [Item(colour, colour, token=True) for colour in s.guests]
    label = Message("Just laid") if s.phase == "icon" else Message("In hand")
    yield Row("hand", hand, label=label)
    for seat, layout in enumerate(s.zoos):
        yield board(seat, layout, tuple(s.visitors[seat]))
        yield bus(seat, seat == s.order.marker)
