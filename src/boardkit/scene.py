"""The generic parts from which a game describes its table. Every front end draws from these."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from boardkit._components.boards import GrowingGrid, HexGrid, Window, whole, window_on
from boardkit._components.graph import Graph, links
from boardkit._components.grid import Grid, Mask
from boardkit._components.masks import union
from boardkit._components.shape import Shape, Tile
from boardkit._components.tiles import has_picture
from boardkit._components.zones import OWNED, Place, Zone, place_of
from boardkit._support.errors import SetupError
from boardkit._support.text import names, quote

__all__ = ["Board", "Counter", "Item", "Look", "Note", "Part", "Pick", "Piece", "Row", "Stack"]

_COLOURS = ("#d1495b", "#2e86ab", "#e9a820", "#3f9b54", "#8d5bb5", "#e2733a", "#1f9e9a", "#8a6d4b")
_SEAT_SYMBOLS = "XOASVZ"


def _as_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(items)


@lru_cache(4096)  # a server writes the same tiles out after every move
def _rows_of(shape: Shape) -> tuple[str, ...]:
    return tuple(str(shape).splitlines())


def _print_on(tile: Tile | None) -> dict[str, Any]:
    """The JSON that a piece or an item needs if its tile has faces or edges."""
    if tile is None:
        return {}
    faces, edges = (
        [{"name": face.name, "icons": list(face.icons), "line": face.line} for face in some]
        for some in (tile.faces, tile.edges)
    )
    return {"faces": faces, "edges": edges, "joins": [list(group) for group in tile.joins]}


def _id_of(place: Place) -> str:
    return place.field if place.position is None else f"{place.field}-{place.position}"


def seat_look(seat: int) -> str:
    return f"seat-{seat}"


def seat_of_look(name: str) -> int | None:
    found = re.fullmatch(r"seat-([0-9]{1,2})", name)
    return int(found[1]) if found else None


@attrs.frozen
class Look:
    """How one sort of thing is drawn. ``seat-0``, ``seat-1`` and so on come ready-made."""

    name: str
    """What pieces and items call it."""
    colour: str = attrs.field()
    """Its colour, as ``#rrggbb``. By default, one chosen from its name."""
    symbol: str = attrs.field()
    """A character or two that stand for it without colour. By default, its first letter."""
    art: str = attrs.field(default="")
    """SVG path data for a silhouette in a 24 by 24 box, filled by the even-odd rule."""
    title: str = attrs.field(kw_only=True, default="")
    """What players call the thing, if not its name. :meth:`Message.name` gives it."""

    @colour.default
    def _default_colour(self) -> str:
        seat = seat_of_look(self.name)
        number = zlib.crc32(self.name.encode(errors="replace")) if seat is None else seat
        return _COLOURS[number % len(_COLOURS)]

    @symbol.default
    def _default_symbol(self) -> str:
        seat = seat_of_look(self.name)
        if seat is None:
            return self.name[:1]
        return _SEAT_SYMBOLS[seat] if seat < len(_SEAT_SYMBOLS) else str(seat)

    def __attrs_post_init__(self) -> None:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.colour):
            raise SetupError(f"The colour {quote(self.colour)} must be written as #rrggbb.")
        if not re.fullmatch(r"[MmLlHhVvCcSsQqTtAaZz0-9eE\s,.+-]*", self.art):
            raise SetupError(f"The art of {quote(self.name)} must be SVG path data alone.")

    def to_dict(self) -> dict[str, Any]:
        """The same fields, ready for JSON. ``title`` is there only if it is set."""
        return attrs.asdict(self, filter=lambda field, value: field.name != "title" or bool(value))


@attrs.frozen
class Piece:
    """Something on a board: a tile that fills its squares, or a token on each of them."""

    squares: Mask
    """Where it is."""
    look: str
    """The name of its :class:`Look`."""
    id: str = ""
    """The word that moves call it by, if any."""
    icon: str = ""
    """The name of the look of a mark that it bears."""
    token: bool = False
    """Whether it is a token standing on each square, over any tile."""
    printed: Tile | None = attrs.field(kw_only=True, default=None)
    """The tile as it lies, if it has faces or edges to draw. :meth:`of` sets it."""

    @classmethod
    def of(cls, tile: Tile, squares: Mask) -> Piece:
        """A tile that lies on these squares. Its look is its face, or else its kind."""
        printed = tile if has_picture(tile) else None
        return cls(squares, tile.face or tile.kind, tile.name, tile.icon, printed=printed)


@attrs.frozen
class Item:
    """Something off the board: a card, a token, or a tile if it has a shape."""

    id: str
    """The word that moves call it by, and its caption."""
    looks: tuple[str, ...] = attrs.field(converter=names, default=())
    """The name of its look, or of each thing pictured on it. None draws it face down."""
    shape: Shape | None = None
    """A tile's shape."""
    icon: str = ""
    """The name of the look of a mark that it bears."""
    token: bool = False
    """Whether it is a token rather than a card."""
    printed: Tile | None = attrs.field(kw_only=True, default=None)
    """The tile, if it has faces or edges to draw. :meth:`of` sets it."""
    corner: str = attrs.field(kw_only=True, default="")
    """A character or two for a card's corner, such as its rank."""
    is_die: bool = attrs.field(kw_only=True, default=False)
    """Whether it is a die. The looks ``1`` to ``6`` are then drawn as pips."""

    @classmethod
    def card(cls, card: object, id: str | None = None) -> Item:
        """A card of a zone, or the back of one if it is ``None``.

        :param id: what moves call it, if that is not its name but, say, its position.
        """
        if card is None:
            return cls(id or "?")
        if isinstance(card, Tile):
            return attrs.evolve(cls.of(card), id=id or card.name)
        look, corner = getattr(card, "look", card), getattr(card, "corner", "")
        return cls(id or str(card), str(look), corner=str(corner))

    @classmethod
    def die(cls, face: object, id: str | None = None) -> Item:
        """A die that shows this face, or a hidden one if it is ``None``."""
        return attrs.evolve(cls.card(face, id), is_die=True)

    @classmethod
    def of(cls, tile: Tile) -> Item:
        """A tile that is waiting to be laid."""
        if has_picture(tile):
            looks = [face.name for face in (*tile.faces, *tile.edges)]
            return cls(tile.name, looks, tile.shape, tile.icon, printed=tile)
        return cls(tile.name, tile.face or tile.kind, tile.shape, tile.icon)

    def to_dict(self) -> dict[str, Any]:
        """The same fields, ready for JSON. The shape is a list of its rows, drawn as text.

        ``corner`` and ``is_die`` are there only if they are set.
        """
        optional = {"corner": self.corner, "is_die": self.is_die}
        return {
            "id": self.id,
            "looks": list(self.looks),
            "shape": self.shape and list(_rows_of(self.shape)),
            "icon": self.icon,
            "token": self.token,
            **_print_on(self.printed),
            **{key: value for key, value in optional.items() if value},
        }


@attrs.frozen
class Part:
    """The base of the parts of a scene."""

    id: str
    """Its name, unique in the scene."""
    label: str = attrs.field(kw_only=True, default="")
    """Its caption."""
    seat: int | None = attrs.field(kw_only=True, default=None)
    """The seat that it lies in front of, or ``None`` for the middle of the table."""
    drawn: bool = attrs.field(kw_only=True, default=True)
    """Whether front ends draw it just now. One that isn't drawn is no secret."""

    def to_dict(self) -> dict[str, Any]:
        """Its fields, ready for JSON, and ``type``: its class's name in lower case.

        ``drawn`` is there only if it is false.
        """
        kind = type(self).__name__.lower()
        return {
            "type": kind,
            "id": self.id,
            "label": str(self.label),
            "seat": self.seat,
            **self._own_fields(),
            **({} if self.drawn else {"drawn": False}),
        }

    def _own_fields(self) -> dict[str, Any]:
        return {}


@attrs.frozen(cache_hash=True)
class Board(Part):
    """Any grid with pieces on it. In JSON it has ``width``, ``height`` and ``blocked``."""

    grid: Grid
    """Its squares. Of a growing table, it keeps only the part that is in use."""
    pieces: tuple[Piece, ...] = attrs.field(converter=_as_tuple, default=())
    """What is on it, from the bottom up."""

    def __attrs_post_init__(self) -> None:
        if isinstance(table := whole(self.grid), GrowingGrid):
            covered = union(piece.squares for piece in self.pieces)
            object.__setattr__(self, "grid", window_on(table, covered))

    def _own_fields(self) -> dict[str, Any]:
        grid = self.grid
        return {
            "width": grid.width,
            "height": grid.height,
            "blocked": list(grid.squares(grid.blocked)),
            "pieces": [
                {
                    "squares": list(grid.squares(piece.squares)),
                    "look": piece.look,
                    "id": piece.id,
                    "icon": piece.icon,
                    "token": piece.token,
                    **_print_on(piece.printed),
                }
                for piece in self.pieces
            ],
            **_how_places_lie(grid),
        }


def _how_places_lie(grid: Grid) -> dict[str, Any]:
    """The JSON that a board needs, unless it is all of a plain grid with ``a1`` at the top."""
    if isinstance(grid, Graph):
        places = {name: list(point) for name, point in grid.positions.items()}
        return {"kind": "graph", "places": places, "links": [list(pair) for pair in links(grid)]}
    if not (isinstance(grid, HexGrid | Window) or grid.bottom_up):
        return {}
    places = dict(zip(grid.squares(grid.all), map(list, grid.cells(grid.all)), strict=True))
    return {"kind": "hexagons" if isinstance(grid, HexGrid) else "squares", "places": places}


@attrs.frozen(cache_hash=True)
class Row(Part):
    """Items laid side by side, such as an offer or a hand."""

    items: tuple[Item, ...] = attrs.field(converter=_as_tuple, default=())
    """What is in it."""
    fan: bool = attrs.field(kw_only=True, default=False)
    """Whether its cards overlap as in a hand. They do only if each that shows has a corner."""

    @classmethod
    def of(cls, zone: Zone[Any], label: str = "") -> Row:
        """A zone's cards or dice, in front of its owner. A hand is a fan.

        Its id is the zone's field, as in ``trick``, or ``hands-2`` for one of several.
        """
        place = place_of(zone)
        items = map(Item.die if place.faces else Item.card, zone)
        is_hand = place.seen_by in OWNED and not place.faces
        return cls(_id_of(place), items, label=label, seat=place.owner, fan=is_hand)

    def _own_fields(self) -> dict[str, Any]:
        fan = {"fan": True} if self.fan else {}
        return {"items": [item.to_dict() for item in self.items], **fan}


@attrs.frozen
class Stack(Part):
    """A pile of cards, of which at most the top one shows."""

    count: int
    """How many cards it has."""
    top: Item | None = None
    """The top card, if it lies face up."""

    @classmethod
    def of(cls, zone: Zone[Any], label: str = "") -> Stack:
        """A zone as a pile, with its top card if the viewer sees it. Its id is as for a row."""
        place = place_of(zone)
        top = None if not zone or zone[-1] is None else Row.of(zone).items[-1]
        return cls(_id_of(place), len(zone), top, label=label, seat=place.owner)

    def _own_fields(self) -> dict[str, Any]:
        return {"count": self.count, "top": self.top and self.top.to_dict()}


@attrs.frozen
class Counter(Part):
    """A number with a caption."""

    value: int
    """The number."""
    look: str = ""
    """The name of the look of what it counts, if any."""

    def _own_fields(self) -> dict[str, Any]:
        return {"value": self.value, "look": self.look}


@attrs.frozen
class Note(Part):
    """A line of text for people. It adds nothing that the other parts and the phase don't say."""

    text: str
    """The text. An empty note is not drawn."""

    def _own_fields(self) -> dict[str, Any]:
        return {"text": str(self.text)}


class Pick(NamedTuple):
    """One thing that a player points at to make a move."""

    part: str | None
    """The id of the part that it is in, or ``None`` if the scene doesn't show it."""
    item: str | None
    """The id of the item or piece, or the name of the tile to be laid."""
    squares: tuple[str, ...] = ()
    """The names of the squares: one, a column, or those that a tile would cover."""
    tile: Tile | None = None
    """The tile that a placement lays. One with faces or edges is turned as it will lie."""
