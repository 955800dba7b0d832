"""The actions on the tiles' icons. "Ruling" marks what the rulebook leaves open."""

from collections.abc import Callable, Sequence

from boardkit import Mask, OneOf, Square, Tile, put
from boardkit_zoo import _words as words
from boardkit_zoo._game import ENTRANCE, PATH, Zoo, zoo
from boardkit_zoo._pairs import pairs_between, pairs_within
from boardkit_zoo._rules import PATHS, TILE, end_turn

COLOUR = OneOf[str]("colour", lambda game: game.components.visitors)
INVITES = {"invite-1": 1, "invite-2": 2}


def has_icon(icon: str) -> Callable[[Zoo], bool]:
    return lambda s: s.tile.icon == icon


# Invite


def standing(s: Zoo, seat: int) -> Mask:
    squares = 0
    for square, _ in s.visitors[seat]:
        squares |= square
    return squares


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
    tell=words.tell_invite,
)
def invite(s: Zoo, seat: int) -> None:
    """Draw as many visitors as the icon says, to stand on your paths."""
    s.draws = min(INVITES[s.tile.icon], len(s.visitor_bag))
    s.phase = "visitor"


def visitor_in_bag(s: Zoo) -> tuple[str, ...]:
    """There is no visitor of that colour in the bag."""
    return s.visitor_bag


@zoo.chance(COLOUR, choices=visitor_in_bag, tell=words.tell_visitor)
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


@zoo.action(COLOUR, Square(), choices=guest_to_free_place, phase="put", tell=words.tell_put)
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


def visitor_to_free_place(s: Zoo, seat: int) -> Sequence[tuple[Mask, Mask]]:
    """Walk a visitor that hasn't walked this turn to a free place of your paths or entrance."""
    free = s.zoos[seat].grid.split(free_places(s, seat))  # Ruling: however far
    return pairs_between([start for start, _ in s.visitors[seat] if start != s.walked], free)


@zoo.action(
    Square(),
    Square(),
    choices=visitor_to_free_place,
    phase=["icon", "walk"],
    when=has_icon("walk"),
    tell=words.tell_walk,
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


def two_own_tiles(s: Zoo, seat: int) -> Sequence[tuple[Tile, Tile]]:
    """Swap two different tiles that are on your board."""
    return pairs_within(own_tile(s, seat))


def traded(s: Zoo, seat: int, one: Tile, other: Tile) -> dict[Tile, Mask]:
    return {one: s.zoos[seat].where(other), other: s.zoos[seat].where(one)}


@zoo.action(TILE, choices=own_tile, phase="icon", when=has_icon("rebuild"), tell=words.tell_lift)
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
    tell=words.tell_swap,
)
def swap(s: Zoo, seat: int, one: Tile, other: Tile) -> None:
    """Two of your tiles trade squares."""
    layout = s.zoos[seat].without(one).without(other)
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


@zoo.action(phase="icon", when=has_icon("bus"), tell=words.tell_bus)
def bus(s: Zoo, seat: int) -> None:
    """Take the bus, to go first next round. Of several takers the last keeps it."""  # Ruling
    s.order, s.bus_taken = s.order.give_marker(seat), True
    end_turn(s)


# Skip


@zoo.action(phase=["icon", "walk"], tell=words.tell_skip)
def skip(s: Zoo, seat: int) -> None:
    """End your turn."""
    end_turn(s)
