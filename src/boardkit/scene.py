"""The generic parts from which a game describes its table. Every front end draws from these."""

from __future__ import annotations

import math
import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import attrs

from boardkit._components.boards import GrowingGrid, HexGrid, Window, whole, window_on
from boardkit._components.cards import Card
from boardkit._components.edges import EdgedGrid
from boardkit._components.graph import Graph, links
from boardkit._components.grid import Grid, Mask
from boardkit._components.masks import union
from boardkit._components.pieces import Pieces, Unit
from boardkit._components.resources import Resources
from boardkit._components.shape import Shape, Tile
from boardkit._components.tiles import has_picture
from boardkit._components.zones import OWNED, Place, Zone, place_of
from boardkit._support.errors import SetupError
from boardkit._support.message import Message
from boardkit._support.text import Names, names, quote, unknown

__all__ = [
    "Art",
    "Board",
    "CardFace",
    "Counter",
    "Item",
    "Look",
    "Note",
    "Part",
    "Pick",
    "Piece",
    "Row",
    "Stack",
    "Tokens",
    "group",
]

_COLOURS = ("#d1495b", "#2e86ab", "#e9a820", "#3f9b54", "#8d5bb5", "#e2733a", "#1f9e9a", "#8a6d4b")
NAMED_COLOURS = dict(
    zip(
        ("red", "blue", "yellow", "green", "purple", "orange", "teal", "brown"),
        _COLOURS,
        strict=True,
    ),
    black="#2b2b33",
    white="#f7f3e8",
    grey="#8d8d8d",
    gray="#8d8d8d",
    pink="#e98bb5",
)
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


def _check_colour(colour: str) -> None:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise SetupError(f"The colour {quote(colour)} must be written as #rrggbb.")


def _check_path(path: str, what: str) -> None:
    if not re.fullmatch(r"[MmLlHhVvCcSsQqTtAaZz0-9eE\s,.+-]*", path):
        raise SetupError(f"{what} must be SVG path data alone.")


def _if_set(**fields: Any) -> dict[str, Any]:
    """The JSON keys that are there only if they have a value."""
    return {key: value for key, value in fields.items() if value not in (None, "", [])}


@attrs.frozen
class Look:
    """How one sort of thing is drawn. ``seat-0``, ``seat-1`` and so on come ready-made."""

    name: str
    """What pieces and items call it."""
    colour: str = attrs.field()
    """Its colour, as ``#rrggbb``. By default it follows from the name: ``red`` is red."""
    symbol: str = attrs.field()
    """A character or two that stand for it without colour. By default, its first letter."""
    art: str = attrs.field(default="")
    """SVG path data for a silhouette in a 24 by 24 box, filled by the even-odd rule."""
    title: str = attrs.field(kw_only=True, default="")
    """What players call the thing, if not its name. :meth:`Message.name` gives it."""
    picture: str = attrs.field(kw_only=True, default="")
    """The name of a PNG, JPEG or SVG file in the game's or variant's folder, drawn for its art."""
    image: str = attrs.field(kw_only=True, default="", repr=False)
    """That picture as a ``data:`` URL, for front ends. Loading a game fills it in."""

    @colour.default
    def _default_colour(self) -> str:
        seat = seat_of_look(self.name)
        number = zlib.crc32(self.name.encode(errors="replace")) if seat is None else seat
        return NAMED_COLOURS.get(self.name.lower(), _COLOURS[number % len(_COLOURS)])

    @symbol.default
    def _default_symbol(self) -> str:
        seat = seat_of_look(self.name)
        if seat is None:
            return self.name[:1]
        return _SEAT_SYMBOLS[seat] if seat < len(_SEAT_SYMBOLS) else str(seat)

    def __attrs_post_init__(self) -> None:
        _check_colour(self.colour)
        _check_path(self.art, f"The art of {quote(self.name)}")

    def to_dict(self) -> dict[str, Any]:
        """The same fields, ready for JSON. Those after ``art`` are there only if they are set."""
        always = {"name": self.name, "colour": self.colour, "symbol": self.symbol, "art": self.art}
        return always | _if_set(title=self.title, picture=self.picture, image=self.image)


def has_art(look: Look) -> bool:
    return bool(look.art or look.image)


@attrs.frozen
class Art:
    """One shape of a board's own picture, which lies under its pieces.

    Its coordinates are a graph's positions. On other boards, ``0, 0`` is the centre of the place
    in the first column and row, neighbours are 1 apart, and ``y`` runs down.
    """

    path: str
    """SVG path data, such as ``"M0 0 L1 0 L0.5 4 Z"``."""
    fill: str = ""
    """Its colour, as ``#rrggbb``. By default it has none."""
    stroke: str = ""
    """The colour of its outline. By default it has none."""
    width: float = 0.04
    """The width of its outline."""

    def __attrs_post_init__(self) -> None:
        _check_path(self.path, "A board's art")
        if not (self.fill or self.stroke):
            raise SetupError("Art would be invisible with no colour. Give it a fill or a stroke.")
        for colour in filter(None, (self.fill, self.stroke)):
            _check_colour(colour)
        if not (isinstance(self.width, int | float) and 0 < self.width < math.inf):
            raise SetupError(f"Art can't have the width {quote(self.width)}. Give more than 0.")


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
    seat: int | None = attrs.field(kw_only=True, default=None)
    """Its owner. It then has that seat's colour, with the art or symbol of its own look."""
    count: int = attrs.field(kw_only=True, default=1)
    """How many are stacked on each of its squares."""
    label: str = attrs.field(kw_only=True, default="", converter=str)
    """A few characters to write on it, such as a number."""

    @classmethod
    def of(cls, tile: Tile, squares: Mask) -> Piece:
        """A tile that lies on these squares. Its look is its face, or else its kind."""
        printed = tile if has_picture(tile) else None
        return cls(squares, tile.face or tile.kind, tile.name, tile.icon, printed=printed)


@attrs.frozen
class CardFace:
    """What is printed on a card, around the picture of its look."""

    title: str
    """What it is called."""
    cost: int | float | str | Resources | None = None
    """What it costs, if anything is printed there."""
    text: str = ""
    """What it does. The name of a look in square brackets, as in ``+2 [coin]``, is an icon."""
    points: int | float | str | None = None
    """What it is worth, if anything is printed there."""
    kind: str = ""
    """What sort of card it is, for its foot."""

    def to_dict(self) -> dict[str, Any]:
        """The same fields, ready for JSON. Resources map each kind to its count."""
        cost = dict(self.cost.items()) if isinstance(self.cost, Resources) else self.cost
        texts = {"title": str(self.title), "text": str(self.text), "kind": str(self.kind)}
        return {**texts, "cost": cost, "points": self.points}


def face_of(card: Card) -> CardFace | None:
    """From the card's attributes of the same names. Its title is by default its own name."""
    has = vars(card)
    if has.get("corner") or has.keys().isdisjoint(["cost", "text", "points"]):
        return None
    title, text = has.get("title") or card, has.get("text", "")
    return CardFace(
        Message.name(title),
        has.get("cost"),
        Message(text if isinstance(text, str) else str(text)),
        has.get("points") or None,
        Message.name(has.get("kind", "")),
    )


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
    face: CardFace | None = attrs.field(kw_only=True, default=None)
    """What is printed on a card. :meth:`card` sets it."""
    marks: tuple[str, ...] = attrs.field(kw_only=True, default=(), converter=names)
    """What lies on it, even face down: each the name of a look, or else a few characters."""
    count: int | None = attrs.field(kw_only=True, default=None)
    """How many there are, if it stands for a pile of alike ones."""

    @classmethod
    def card(cls, card: object, id: str | None = None, *, marks: Names = ()) -> Item:
        """A card of a zone, or the back of one if it is ``None``.

        :param id: what moves call it, if that is not its name but, say, its position.
        """
        if card is None:
            return cls(id or "?", marks=marks)
        if isinstance(card, Tile):
            return attrs.evolve(cls.of(card), id=id or card.name, marks=marks)
        if isinstance(card, Card):  # asking one for an attribute that it lacks is slow
            look, corner = vars(card).get("look", card), vars(card).get("corner", "")
        else:
            look, corner = getattr(card, "look", card), getattr(card, "corner", "")
        face = face_of(card) if isinstance(card, Card) else None
        return cls(id or str(card), str(look), corner=str(corner), face=face, marks=marks)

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

        ``corner``, ``is_die``, ``face``, ``marks`` and ``count`` are there only if they are set.
        """
        return {
            "id": self.id,
            "looks": list(self.looks),
            "shape": self.shape and list(_rows_of(self.shape)),
            "icon": self.icon,
            "token": self.token,
            **_print_on(self.printed),
            **_if_set(corner=self.corner, is_die=self.is_die or None, count=self.count),
            **_if_set(face=self.face and self.face.to_dict(), marks=[*map(str, self.marks)]),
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
    group: str = attrs.field(kw_only=True, default="")
    """Parts at one seat, or in the middle, lie side by side if they name the same group."""

    def to_dict(self) -> dict[str, Any]:
        """Its fields, ready for JSON, and ``type``: its class's name in lower case.

        ``drawn`` is there only if it is false, and ``group`` only if it is set.
        """
        kind = type(self).__name__.lower()
        return {
            "type": kind,
            "id": self.id,
            "label": str(self.label),
            "seat": self.seat,
            **self._own_fields(),
            **({} if self.drawn else {"drawn": False}),
            **_if_set(group=self.group),
        }

    def _own_fields(self) -> dict[str, Any]:
        return {}


def group(*parts: Part) -> list[Part]:
    """The same parts, to lie side by side, as a deck does beside its market."""
    if not all(isinstance(part, Part) for part in parts):
        raise SetupError("group takes the parts themselves, as in group(deck, market).")
    return [attrs.evolve(part, group=parts[0].id) for part in parts]


Ground: TypeAlias = Literal["plain", "chequered", "lines", "none"]


@attrs.frozen(cache_hash=True)
class Board(Part):
    """Any grid with pieces on it. In JSON it has ``width``, ``height`` and ``blocked``."""

    grid: Grid
    """Its squares. Of a growing table, it keeps only the part that is in use."""
    pieces: tuple[Piece, ...] = attrs.field(converter=_as_tuple, default=())
    """What is on it, from the bottom up."""
    ground: Ground = attrs.field(kw_only=True, default="plain")
    """How its places are drawn: ``"plain"``, ``"chequered"``, as crossings of ``"lines"``, or
    ``"none"``, where its art says it all."""
    art: tuple[Art, ...] = attrs.field(kw_only=True, default=(), converter=_as_tuple)
    """Its own picture, from the bottom up."""
    rotation: int = attrs.field(kw_only=True, default=0)
    """How far it is turned clockwise, to face the viewer: 0, 90, 180 or 270. Pieces stay level."""

    @classmethod
    def of(
        cls,
        pieces: Pieces,
        id: str = "board",
        *,
        under: Iterable[Piece] = (),
        grid: Grid | None = None,
        **more: Any,
    ) -> Board:
        """A board with all its :class:`~boardkit.Pieces`, each in its owner's colour.

        :param under: what lies beneath them, such as terrain.
        :param grid: the same board under other names, if each seat has its own.
        :param more: any of the board's other fields, such as ``ground``.
        """
        return cls(id, grid or pieces.grid, [*under, *_as_tokens(pieces)], **more)

    def __attrs_post_init__(self) -> None:
        if self.ground not in get_args(Ground):
            raise SetupError(unknown("ground", self.ground, get_args(Ground)))
        if self.rotation not in (0, 90, 180, 270):
            raise SetupError(
                f"A board's rotation is 0, 90, 180 or 270, not {quote(self.rotation)}."
            )
        if not all(isinstance(each, Art) for each in self.art):
            raise SetupError(
                'Give a board a list of art, as in art=[Art("M0 0 H8", stroke=BLACK)].'
            )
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
                    **_if_set(seat=piece.seat, label=piece.label),
                    **({} if piece.count == 1 else {"count": piece.count}),
                }
                for piece in self.pieces
            ],
            **_how_places_lie(grid),
            **({} if self.ground == "plain" else {"ground": self.ground}),
            **_if_set(art=[*map(attrs.asdict, self.art)], rotation=self.rotation or None),
        }


def _as_tokens(pieces: Pieces) -> list[Piece]:
    """A piece for each run of alike ones in a stack, from the bottom up, on all such squares."""
    squares: dict[tuple[int, Unit, int], Mask] = {}
    for square, stack in pieces.stacks():
        for level, (unit, run) in enumerate(groupby(stack)):
            key = level, unit, len(list(run))
            squares[key] = squares.get(key, 0) | square
    tokens = []
    for (_, (kind, owner), count), mask in sorted(squares.items(), key=lambda each: each[0][0]):
        look = kind or ("piece" if owner is None else seat_look(owner))
        tokens.append(Piece(mask, look, token=True, seat=owner, count=count))
    return tokens


def _how_places_lie(grid: Grid) -> dict[str, Any]:
    """The JSON that a board needs, unless it is all of a plain grid with ``a1`` at the top."""
    if isinstance(grid, Graph):
        places = {name: list(point) for name, point in grid.positions.items()}
        graph = {"kind": "graph", "places": places, "links": [list(pair) for pair in links(grid)]}
        if isinstance(grid, EdgedGrid):
            sorts = {"areas": grid.areas, "edges": grid.edges, "corners": grid.corners}
            graph |= {sort: list(grid.squares(mask)) for sort, mask in sorts.items()}
        return graph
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

    @classmethod
    def piles(cls, zone: Zone[Any], label: str = "", kinds: Iterable[Any] = ()) -> Row:
        """A zone whose alike cards lie in one pile each, as in a market.

        :param kinds: the cards whose piles keep their places, even when they are empty.
        """
        place, cards = place_of(zone), dict.fromkeys([*kinds, *zone])
        items = [attrs.evolve(Item.card(card), count=zone.count(card)) for card in cards]
        return cls(_id_of(place), items, label=label, seat=place.owner)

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


def _as_counts(given: Resources | Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    return tuple(given.items() if isinstance(given, Resources) else given)


@attrs.frozen
class Tokens(Part):
    """Resources: a token for each kind, with its count."""

    counts: tuple[tuple[str, int], ...] = attrs.field(converter=_as_counts, default=())
    """Each kind, which names its look, and its count. Give such pairs, or ``Resources``."""
    hidden: int = 0
    """How many more there are, of kinds that the viewer can't see."""

    @classmethod
    def of(cls, zone: Zone[Any], label: str = "", kinds: Iterable[str] = ()) -> Tokens:
        """A zone of resources, in front of its owner. Its id is as for a row.

        :param kinds: those that keep their places when there is none, if the zone is all in sight.
        """
        place, hidden = place_of(zone), zone.count(None)
        listed = dict.fromkeys([*(() if hidden else kinds), *zone])
        counts = [(str(kind), zone.count(kind)) for kind in listed if kind is not None]
        return cls(_id_of(place), counts, hidden, label=label, seat=place.owner)

    def _own_fields(self) -> dict[str, Any]:
        return {"counts": {str(kind): count for kind, count in self.counts}, "hidden": self.hidden}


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
