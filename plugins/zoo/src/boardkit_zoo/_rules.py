"""The rules, in the rulebook's order. "Ruling" marks what the rulebook leaves open."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations

from boardkit import (
    Bag,
    Grid,
    Layout,
    Mask,
    OneOf,
    Points,
    SetupError,
    Square,
    Tile,
    put,
    validators,
)
from boardkit_zoo._game import ENCLOSURE, ENTRANCE, PATH, Zoo, zoo

TILE = OneOf("tile", lambda game: [*game.components.tiles, game.components.entrance])
COLOUR = OneOf("colour", lambda game: game.components.visitors)
PATHS = PATH, ENTRANCE  # an entrance is a path in every respect, but never moves
INVITES = {"invite-1": 1, "invite-2": 2}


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
    """Everyone gets a board and an entrance. Seat 0 has the bus."""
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
        raise SetupError("components.tiles: No tile fits on any board. Draw smaller tiles.")


@zoo.placement(lambda game: [game.components.entrance], choices=tile_shape, phase="entrance")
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


@zoo.chance(TILE, choices=tile_in_bag)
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
    """A seat takes a tile, unless none on offer fits."""
    s.turn, s.phase = seat, "take"
    for tile in reversed(s.offer):  # the newest are the likeliest to fit
        if s.game.placements(s, seat, tile):
            return
    blocked(s, seat)
    end_turn(s)


@zoo.procedure
def blocked(s: Zoo, seat: int) -> None:
    """A seat that can fit no tile is out for good. Its zoo is still scored."""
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
    """The game is over when every seat is out."""
    return not s.order.seats


def on_offer(s: Zoo, seat: int) -> tuple[Tile, ...]:
    """That tile is not on offer."""
    return s.offer


@zoo.action(TILE, choices=on_offer, phase="take")
def take(s: Zoo, seat: int, tile: Tile) -> None:
    """Take a tile from the offer."""
    index = s.offer.index(tile)
    s.offer = s.offer[:index] + s.offer[index + 1 :]
    s.tile, s.phase = tile, "place"


@zoo.check("take")
def tile_fits(s: Zoo, seat: int, tile: Tile) -> bool:
    """You can take only a tile that fits somewhere on your board."""  # Ruling
    return bool(s.game.placements(s, seat, tile))


@zoo.placement(lambda game: game.components.tiles, choices=tile_shape, phase=["place", "move"])
def place(s: Zoo, seat: int, tile: Tile, squares: Mask) -> None:
    """Lay the tile that you hold."""
    s.zoos = put(s.zoos, seat, s.zoos[seat].place(tile, squares))
    if s.phase == "place":
        s.phase = "icon"
    else:  # a rebuilt tile's icon doesn't fire again
        end_turn(s)


def has_icon(icon: str) -> Callable[[Zoo], bool]:
    return lambda s: s.tile.icon == icon


# Invite


def standing(s: Zoo, seat: int) -> Mask:
    return sum([square for square, _ in s.visitors[seat]])


@zoo.procedure
def free_places(s: Zoo, seat: int) -> Mask:
    """The squares of a seat's paths and entrance where a visitor may be put."""
    taken = standing(s, seat)
    per_square = s.game.options.visitors_per == "square"
    free = 0
    for tile, squares in s.zoos[seat].placed:
        if tile.kind in PATHS and (per_square or not squares & taken):
            free |= squares
    return free & ~taken


@zoo.action(
    phase="icon",
    when=lambda s: s.tile.icon in INVITES and s.visitor_bag and free_places(s, s.turn),
)
def invite(s: Zoo, seat: int) -> None:
    """Draw as many visitors as the icon says, to stand on your paths."""
    s.draws = min(INVITES[s.tile.icon], len(s.visitor_bag))
    s.phase = "visitor"


def visitor_in_bag(s: Zoo) -> tuple[str, ...]:
    """There is no visitor of that colour in the bag."""
    return s.visitor_bag


@zoo.chance(COLOUR, choices=visitor_in_bag)
def visitor(s: Zoo, colour: str) -> None:
    """A visitor comes out of the bag."""
    s.visitor_bag = s.visitor_bag.without(colour)
    s.guests += (colour,)
    s.draws -= 1
    if not s.draws:
        s.phase = "put"


def guest_to_free_place(s: Zoo, seat: int) -> list[tuple[str, Mask]]:
    """Put a visitor that you hold on a free place of your paths or entrance."""
    free = s.zoos[seat].grid.split(free_places(s, seat))
    return [(colour, square) for colour in dict.fromkeys(s.guests) for square in free]


@zoo.action(COLOUR, Square(), choices=guest_to_free_place, phase="put")
def put_(s: Zoo, seat: int, colour: str, square: Mask) -> None:
    """Stand a visitor on a path. Any that find no free place go back to the bag."""
    s.visitors = put(s.visitors, seat, (*s.visitors[seat], (square, colour)))
    index = s.guests.index(colour)
    s.guests = s.guests[:index] + s.guests[index + 1 :]
    if s.guests and not free_places(s, seat):
        s.visitor_bag, s.guests = s.visitor_bag.add(*s.guests), ()
    if not s.guests:
        end_turn(s)


# Walk


def visitor_to_free_place(s: Zoo, seat: int) -> list[tuple[Mask, Mask]]:
    """Walk a visitor that hasn't walked this turn to a free place of your paths or entrance."""
    free = s.zoos[seat].grid.split(free_places(s, seat))  # Ruling: however far
    return [(start, end) for start, _ in s.visitors[seat] if start != s.walked for end in free]


@zoo.action(
    Square(), Square(), choices=visitor_to_free_place, phase=["icon", "walk"], when=has_icon("walk")
)
def walk(s: Zoo, seat: int, start: Mask, end: Mask) -> None:
    """Move one of your visitors. You may then move a second."""
    moved = tuple([(end if at == start else at, colour) for at, colour in s.visitors[seat]])
    s.visitors = put(s.visitors, seat, moved)
    if s.walked:
        end_turn(s)
    else:
        s.walked, s.phase = end, "walk"


# Rebuild


def own_tile(s: Zoo, seat: int) -> list[Tile]:
    """That tile is not on your board."""
    return [tile for tile, _ in s.zoos[seat].placed]


def two_own_tiles(s: Zoo, seat: int) -> list[tuple[Tile, Tile]]:
    """Swap two different tiles that are on your board."""
    return list(combinations(own_tile(s, seat), 2))


def traded(s: Zoo, seat: int, one: Tile, other: Tile) -> dict[Tile, Mask]:
    return {one: s.zoos[seat].where(other), other: s.zoos[seat].where(one)}


@zoo.action(TILE, choices=own_tile, phase="icon", when=has_icon("rebuild"))
def lift(s: Zoo, seat: int, tile: Tile) -> None:
    """Pick up one of your tiles to lay it elsewhere. Until then it scores where it was."""
    s.tile, s.phase = tile, "move"


@zoo.action(
    TILE,
    TILE,
    choices=two_own_tiles,
    unordered=True,
    lays=traded,
    phase="icon",
    when=has_icon("rebuild"),
)
def swap(s: Zoo, seat: int, one: Tile, other: Tile) -> None:
    """Two of your tiles trade squares."""
    layout = s.zoos[seat]
    for tile, squares in traded(s, seat, one, other).items():
        layout = layout.place(tile, squares)
    s.zoos = put(s.zoos, seat, layout)
    end_turn(s)


@zoo.check("lift", "swap")
def stays_put(s: Zoo, seat: int, *tiles: Tile) -> bool:
    """The entrance, and any path with a visitor on it, stay where they are."""  # Ruling
    for tile in tiles:
        if tile.kind == ENTRANCE:
            return False
        if tile.kind == PATH and s.zoos[seat].where(tile) & standing(s, seat):
            return False
    return True


@zoo.check("swap")
def same_shape(s: Zoo, seat: int, one: Tile, other: Tile) -> bool:
    """Two tiles can be swapped only if each can be turned to cover the other's squares."""
    return other.shape in one.shape.orientations(one.flip)


@zoo.check("lift")
def fits_elsewhere(s: Zoo, seat: int, tile: Tile) -> bool:
    """You can lift only a tile that fits somewhere else."""
    here = s.zoos[seat].where(tile)
    return any(squares != here for squares in s.game.placements(s, seat, tile))


@zoo.check("place")
def new_squares(s: Zoo, seat: int, tile: Tile, squares: Mask) -> bool:
    """A lifted tile must go on a different set of squares."""
    return s.phase == "place" or squares != s.zoos[seat].where(tile)


# Bus


@zoo.action(phase="icon", when=has_icon("bus"))
def bus(s: Zoo, seat: int) -> None:
    """Take the bus, to go first next round. Of several takers the last keeps it."""  # Ruling
    s.order, s.bus_taken = s.order.give_marker(seat), True
    end_turn(s)


# Skip


@zoo.action(phase=["icon", "walk"])
def skip(s: Zoo, seat: int) -> None:
    """End your turn."""
    end_turn(s)


# Scoring


@zoo.scoring
def visitors(s: Zoo, seat: int) -> Iterator[Points]:
    """Each visitor scores for the enclosures along its sides."""
    options, layout = s.game.options, s.zoos[seat]
    for square, colour in s.visitors[seat]:
        beside = layout.grid.neighbours(square)
        for tile, squares in reversed(layout.touched(beside)):
            if tile.kind == ENCLOSURE and (sides := squares & beside):
                beside ^= sides  # a side counts once, even if a variant lets tiles overlap
                points = sides.bit_count() if options.count == "sides" else 1
                double = options.expert and colour in s.game.components.terrains[tile.face]
                yield sight(layout.grid, colour, square, tile, sides, points, double)


@lru_cache(maxsize=4096)  # bots score much the same zoo thousands of times a turn
def sight(
    grid: Grid, colour: str, square: Mask, tile: Tile, sides: Mask, points: int, double: bool
) -> Points:
    reason = f"{colour} visitor on {grid.squares(square)} sees {tile.face} {tile}"
    reason += f" on {points} sides" * (points > 1) + ", a favourite" * double
    return Points(points * (2 if double else 1), reason, grid.squares(square | sides))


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
