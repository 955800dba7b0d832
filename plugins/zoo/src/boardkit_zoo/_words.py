"""Plain words for tiles and visitors, and for what the players do with them.

Each thing in the box has its own phrase for each role in a sentence, so that a translator can give
it the right case. Anything that a variant adds or renames goes by its display name instead.
"""

from typing import Any
from weakref import WeakKeyDictionary

from boardkit import Mask, Message, Shape, Tile
from boardkit_zoo._game import ENCLOSURE, PATH, Zoo

Renamed = frozenset[str]

_TILES = {
    # Translators: a tile, as the object of "takes", "lifts", "swaps" or "sees".
    "grass": Message("grass enclosure"),
    # Translators: a tile, as the object of "takes", "lifts", "swaps" or "sees".
    "vivarium": Message("vivarium enclosure"),
    # Translators: a tile, as the object of "takes", "lifts", "swaps" or "sees".
    "water": Message("water enclosure"),
    # Translators: a tile, as the object of "takes", "lifts" or "swaps".
    PATH: Message("path tile"),
}

_VISITORS_AS_SUBJECT = {
    # Translators: the subject of "arrives" or "sees".
    "red": Message("a red visitor"),
    # Translators: the subject of "arrives" or "sees".
    "blue": Message("a blue visitor"),
    # Translators: the subject of "arrives" or "sees".
    "yellow": Message("a yellow visitor"),
    # Translators: the subject of "arrives" or "sees".
    "green": Message("a green visitor"),
}

_VISITORS_AS_OBJECT = {
    # Translators: the object of "puts" or "walks".
    "red": Message("the red visitor"),
    # Translators: the object of "puts" or "walks".
    "blue": Message("the blue visitor"),
    # Translators: the object of "puts" or "walks".
    "yellow": Message("the yellow visitor"),
    # Translators: the object of "puts" or "walks".
    "green": Message("the green visitor"),
}

# A shape is known by its squares, whatever a variant calls it.
_STRAIGHT, _SQUARE, _T, _L, _S = (
    Shape.from_text(drawing).orientations()
    for drawing in ("####", "##/##", "###/.#.", "#./#./##", ".##/##.")
)

_renamed: WeakKeyDictionary[Any, Renamed] = WeakKeyDictionary()


def renamed_in(game: Any) -> Renamed:
    """The things to which a variant has given a display name. Scoring asks this often."""
    if (found := _renamed.get(game)) is None:
        found = _renamed[game] = frozenset(name for name, look in game.looks.items() if look.title)
    return found


# Things


def sort_of_tile(kind: str, face: str, renamed: Renamed) -> Message:
    """Such as "grass enclosure", with no article."""
    if face in _TILES and face not in renamed:
        return _TILES[face]
    if kind == ENCLOSURE:
        # Translators: the object of a verb. {terrain} is a name, which can't change its form.
        return Message("{terrain} enclosure", terrain=Message.name(face))
    # Translators: the object of a verb. {kind} is a name, which can't change its form.
    return Message("{kind} tile", kind=Message.name(face or kind))


def a_tile(s: Zoo, tile: Tile) -> Message:
    """Such as "an L-shaped grass enclosure". A tile's name is added, unless it is only a code."""
    renamed = renamed_in(s.game)
    described = _shaped(tile.shape, sort_of_tile(tile.kind, tile.face, renamed))
    is_code = tile.name not in renamed and tile.name[-1].isdigit()
    if is_code or tile.name.rstrip("-0123456789") == tile.face:  # as G07, or kiosk-2
        return described
    return Message("{tile} ({name})", tile=described, name=Message.name(tile.name))


def _shaped(shape: Shape, tile: Message) -> Message:
    if shape in _STRAIGHT:
        return Message("a straight {tile}", tile=tile)
    if shape in _SQUARE:
        return Message("a square {tile}", tile=tile)
    if shape in _T:
        return Message("a T-shaped {tile}", tile=tile)
    if shape in _L:
        return Message("an L-shaped {tile}", tile=tile)
    if shape in _S:
        return Message("an S-shaped {tile}", tile=tile)
    size = len(shape)
    if size in (11, 18) or str(size).startswith("8"):
        return Message.plural("an {n}-square {tile}", "an {n}-square {tile}", size, tile=tile)
    return Message.plural("a {n}-square {tile}", "a {n}-square {tile}", size, tile=tile)


def a_visitor(colour: str, renamed: Renamed) -> Message:
    """A visitor as the subject of a sentence."""
    if colour in _VISITORS_AS_SUBJECT and colour not in renamed:
        return _VISITORS_AS_SUBJECT[colour]
    # Translators: the subject of a verb. {colour} is a name, which can't change its form.
    return Message("one {colour} visitor", colour=Message.name(colour))


def the_visitor(colour: str, renamed: Renamed) -> Message:
    """A visitor as the object of a sentence."""
    if colour in _VISITORS_AS_OBJECT and colour not in renamed:
        return _VISITORS_AS_OBJECT[colour]
    # Translators: the object of a verb. {colour} is a name, which can't change its form.
    return Message("the {colour} visitor", colour=Message.name(colour))


def _named(s: Zoo, seat: int, squares: Mask) -> str:
    return str(s.zoos[seat].grid.squares(squares))


# Events. A move's words follow the name of its player.


def tell_entrance(before: Zoo, after: Zoo, seat: int, tile: Tile, squares: Mask) -> str:
    return Message("lays the entrance on {squares}", squares=_named(after, seat, squares))


def tell_draw(before: Zoo, after: Zoo, tile: Tile) -> str:
    return Message("a tile joins the offer")


def tell_take(before: Zoo, after: Zoo, seat: int, tile: Tile) -> str:
    return Message("takes {tile}", tile=a_tile(after, tile))


def tell_place(before: Zoo, after: Zoo, seat: int, tile: Tile, squares: Mask) -> str:
    return Message("lays the tile on {squares}", squares=_named(after, seat, squares))


def tell_invite(before: Zoo, after: Zoo, seat: int) -> str:
    if not after.draws:  # a variant has its own way to bring them
        return Message("invites visitors")
    return Message.plural("invites {n} visitor", "invites {n} visitors", after.draws)


def tell_visitor(before: Zoo, after: Zoo, colour: str) -> str:
    return Message("{visitor} arrives", visitor=a_visitor(colour, renamed_in(after.game)))


def tell_put(before: Zoo, after: Zoo, seat: int, colour: str, square: Mask) -> str:
    visitor = the_visitor(colour, renamed_in(after.game))
    return Message(
        "puts {visitor} on {square}", visitor=visitor, square=_named(after, seat, square)
    )


def tell_walk(before: Zoo, after: Zoo, seat: int, start: Mask, end: Mask) -> str:
    colour = dict(before.visitors[seat]).get(start)
    if colour is None:  # a variant lets something else walk
        return Message("walks a visitor")
    return Message(
        "walks {visitor} from {start} to {end}",
        visitor=the_visitor(colour, renamed_in(after.game)),
        start=_named(after, seat, start),
        end=_named(after, seat, end),
    )


def tell_lift(before: Zoo, after: Zoo, seat: int, tile: Tile) -> str:
    return Message("lifts {tile}", tile=a_tile(after, tile))


def tell_swap(before: Zoo, after: Zoo, seat: int, one: Tile, other: Tile) -> str:
    one, other = sorted([one, other], key=str)  # as the move is written
    return Message("swaps {one} and {other}", one=a_tile(after, one), other=a_tile(after, other))


def tell_bus(before: Zoo, after: Zoo, seat: int) -> str:
    return Message("takes the bus")


def tell_skip(before: Zoo, after: Zoo, seat: int) -> str:
    return Message("ends the turn")
