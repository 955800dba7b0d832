"""Placement, set-up, rounds and turns. "Ruling" marks what the rulebook leaves open."""

from boardkit import Bag, Data, Layout, Mask, OneOf, SetupError, Tile, put, validators
from boardkit_zoo import _words as words
from boardkit_zoo._game import ENTRANCE, PATH, Zoo, zoo

TILE = OneOf[Tile]("tile", lambda game: [*game.components.tiles, game.components.entrance])
PATHS = PATH, ENTRANCE  # an entrance is a path in every respect, but never moves


# Placement

zoo.add(
    validators.inside_board(),
    validators.no_overlap(),
    validators.no_obstacle(),
    validators.at_edge("entrance-at-edge", ENTRANCE, "The entrance must lie at the board's edge."),
    validators.connected(
        "paths-connect", PATHS, "Your paths and entrance must join by their sides."
    ),
)


@zoo.layout
def own_zoo(s: Zoo, seat: int) -> Layout:
    return s.zoos[seat]


def tile_shape(s: Zoo, seat: int) -> tuple[Tile]:
    """The squares must have the shape of the tile that you hold."""
    return (s.tile,)


# Set-up


@zoo.setup
def set_up(s: Zoo) -> None:
    """Everyone gets a board and an entrance. The youngest has the bus."""
    box = s.game.components
    s.zoos = tuple(Layout(board) for board in box.boards)
    s.visitors = ((),) * s.game.players
    s.tile_bag, s.visitor_bag, s.tile = box.tiles, Bag(box.visitors), box.entrance
    s.phase = "entrance"
    for seat in s.order.seats:
        if not s.game.placements(s, seat, box.entrance):
            raise SetupError(
                f"components.entrance fits nowhere on seat {seat}'s board. "
                "Make it smaller, or clear room for it at the board's edge."
            )
    ways = (way for tile in box.tiles for way in tile.shape.orientations(tile.flip))
    if not any(way.on(board) for way in ways for board in box.boards):
        Data(box.tiles, "components.tiles").fail("No tile fits on any board. Draw smaller tiles.")


@zoo.placement(
    lambda game: [game.components.entrance],
    choices=tile_shape,
    phase="entrance",
    tell=words.tell_entrance,
)
def entrance(s: Zoo, seat: int, tile: Tile, squares: Mask) -> None:
    """Lay your entrance at the edge of your board."""
    s.zoos = put(s.zoos, seat, s.zoos[seat].place(tile, squares))
    s.turn = s.order.after(seat)
    if s.turn <= seat:
        refill(s)


# Rounds and turns


@zoo.procedure
def refill(s: Zoo) -> None:
    """Players + 1 tiles join the offer. Ruling: a short bag gives what it has."""
    wanted = s.game.players + 1 - (len(s.offer) if s.game.options.refill == "top-up" else 0)
    s.draws = max(0, min(wanted, len(s.tile_bag)))
    s.phase = "draw"
    if not s.draws:
        start_round(s)


def tile_in_bag(s: Zoo) -> tuple[Tile, ...]:
    """That tile is not in the bag."""
    return s.tile_bag


@zoo.chance(TILE, choices=tile_in_bag, tell=words.tell_draw)
def draw(s: Zoo, tile: Tile) -> None:
    """A tile comes out of the bag into the offer."""
    s.tile_bag = s.tile_bag.without(tile)
    s.offer += (tile,)
    s.draws -= 1
    if not s.draws:
        start_round(s)


@zoo.procedure
def start_round(s: Zoo) -> None:
    """Whoever holds the bus goes first."""
    s.order = s.order.new_round()
    s.bus_taken = False
    start_turn(s, s.order.starter)


@zoo.procedure
def start_turn(s: Zoo, seat: int) -> None:
    """You are blocked unless some tile on offer fits, and the rules let you take it."""
    s.turn, s.phase = seat, "take"
    game, some_fit = s.game, False
    for tile in reversed(s.offer):  # the newest are the likeliest to fit
        if game.placements(s, seat, tile):  # asked here too, as a variant may remove tile-fits
            if not game.variants or game.allows(s, seat, "take", tile):  # only they can forbid it
                return
            some_fit = True
    # A variant that forbids taking a tile may offer something else instead, such as a pass.
    if some_fit and any(move.verb != "take" for move in game.legal_moves(s, seat)):
        return
    blocked(s, seat)
    end_turn(s)


@zoo.procedure
def blocked(s: Zoo, seat: int) -> None:
    """A player who can take no tile is out for good. Their zoo is still scored."""
    s.order = s.order.without(seat)


@zoo.procedure
def end_turn(s: Zoo) -> None:
    """Play passes clockwise until the round is done."""
    s.walked = 0
    seat = s.order.next_in_round(s.turn)
    if seat is not None:
        start_turn(s, seat)
    elif s.order.seats:
        end_round(s)


@zoo.procedure
def end_round(s: Zoo) -> None:
    """If nobody took the bus it passes clockwise. Ruling: it skips seats that are out."""
    if not s.bus_taken:
        s.order = s.order.give_marker(s.order.after(s.order.marker))
    refill(s)


@zoo.end
def everyone_is_out(s: Zoo) -> bool:
    """The game is over when everyone is out."""
    return not s.order.seats


def on_offer(s: Zoo, seat: int) -> tuple[Tile, ...]:
    """That tile is not on offer."""
    return s.offer


@zoo.action(TILE, choices=on_offer, phase="take", tell=words.tell_take)
def take(s: Zoo, seat: int, tile: Tile) -> None:
    """Take a tile from the offer."""
    index = s.offer.index(tile)
    s.offer = s.offer[:index] + s.offer[index + 1 :]
    s.tile, s.phase = tile, "place"


@zoo.check("take")
def tile_fits(s: Zoo, seat: int, tile: Tile) -> bool:
    """You can take only a tile that fits somewhere on your board."""  # Ruling
    return bool(s.game.placements(s, seat, tile))


@zoo.placement(
    lambda game: game.components.tiles,
    choices=tile_shape,
    phase=["place", "move"],
    tell=words.tell_place,
)
def place(s: Zoo, seat: int, tile: Tile, squares: Mask) -> None:
    """Lay the tile that you hold."""
    s.zoos = put(s.zoos, seat, s.zoos[seat].place(tile, squares))
    if s.phase == "place":
        s.phase = "icon"
    else:  # a rebuilt tile's icon doesn't fire again
        end_turn(s)


# What always holds


@zoo.procedure
def every_tile(s: Zoo) -> list[Tile]:
    """The tiles in the bag, on offer, in hand and on the boards."""
    laid = [tile for layout in s.zoos for tile, _ in layout.placed if tile.kind != ENTRANCE]
    return [*s.tile_bag, *s.offer, *[s.tile] * (s.phase == "place"), *laid]


@zoo.invariant
def nothing_is_lost(s: Zoo) -> bool:
    """Every visitor and every tile is in exactly one place."""
    box = s.game.components
    colours = [colour for own in s.visitors for _, colour in own]
    visitors = s.visitor_bag.add(*colours, *s.guests)
    return (visitors, Bag(every_tile(s))) == (Bag(box.visitors), box.tiles)
