"""Draws tokens as marks: discs, stacks of them, figures such as chessmen, and roads."""

from __future__ import annotations

import math
from collections.abc import Sequence

from attrs import evolve

from boardkit._display.contents import ShownPiece
from boardkit._display.geometry import PLACE, Geometry, Point, bar, move_to
from boardkit._display.looks import WHITE, Looks, edge_of, ink_on, on_paper, outline_for
from boardkit._display.marks import Disc, Mark, Path, Stamp, badge, count_badge, words
from boardkit.scene import Look, Piece, has_art, seat_look

_LAYERS = 5  # of a stack, at most
_LAYER_HEIGHT = 0.07  # in widths of a disc


def disc_marks(look: Look, centre: Point, size: float) -> list[Mark]:
    """A disc on its shadow. The last mark is its art or symbol."""
    x, y = centre
    return [
        Disc(x, y + 1.5, size / 2, edge_of(look.colour)),
        Disc(x, y, size / 2, look.colour, edge_of(look.colour)),
        Stamp(look, [centre], round(size * 0.7), ink_on(look.colour)),
    ]


def icon_marks(looks: Looks, name: str, centre: Point, size: int) -> list[Mark]:
    if not name:
        return []
    stamp = Stamp(looks[name], [centre], round(size * 0.74), on_paper(looks[name].colour))
    return [Disc(*centre, size / 2, WHITE), stamp]


def icon_on_token(looks: Looks, name: str, centre: Point, size: float) -> list[Mark]:
    (x, y), scale = centre, min(1, size / 32)  # it shrinks with a small token
    return icon_marks(looks, name, (x + 11 * scale, y - 10 * scale), round(18 * scale))


def above_label(room: float) -> tuple[Point, int]:
    """The centre and size of what shares a place with a tile's label."""
    return (0, -8), round(14 + room * 0.2)


def token_marks(looks: Looks, geometry: Geometry, shown: ShownPiece) -> list[Mark]:
    """A token round the origin. Its places are all of one size, and lie the same way."""
    piece, place = shown.piece, shown.places[0]
    look = looks[piece.look]
    colour = look.colour if piece.seat is None else looks[seat_look(piece.seat)].colour
    centre, size = _spot(shown, geometry.size_at(place))
    if span := geometry.spans.get(place):
        marks = _road(shown, span, colour)
    elif _is_a_figure(look, piece.seat):
        marks = [Stamp(look, [centre], round(size * 1.14), colour, outline_for(colour))]
    else:
        lane = geometry.lanes.get(place) if shown.sharers == 1 else None
        size = PLACE - 2 if lane else size  # stacks that are laid out stand close
        return _stack(looks, piece, colour, _layers(piece.count, centre, size, lane), size)
    return marks + _borne(looks, piece, centre, size)


def _is_a_figure(look: Look, owner: int | None) -> bool:
    """Art can take its owner's colour. A picture can't, so it goes on a disc of that colour."""
    is_owned = owner is not None and look.name != seat_look(owner)
    return is_owned and bool(look.art) and not look.image


def _spot(shown: ShownPiece, room: float) -> tuple[Point, int]:
    """A token's centre and size. Those that share a place are smaller, and stand in a ring."""
    (x, y), size = (0.0, 0.0), round(min(room * 0.8, 40))
    if shown.is_over_label:
        (x, y), size = above_label(room)
        room = size * 1.25
    if shown.sharers == 1:
        return (x, y), size
    # The largest discs that touch their neighbours and stay within the place.
    room, sine = min(room, 56), math.sin(math.pi / shown.sharers)
    size = max(8, math.floor(room * sine / (1 + sine)))
    radius, angle = (room - size) / 2, 2 * math.pi * shown.position / shown.sharers
    return (round(x - radius * math.cos(angle), 1), round(y - radius * math.sin(angle), 1)), size


def _road(shown: ShownPiece, span: Point, colour: str) -> list[Mark]:
    """A bar along an edge. Those that share one lie side by side."""
    width = 10 if shown.sharers == 1 else 14 / shown.sharers
    aside = (shown.position - (shown.sharers - 1) / 2) * width / math.hypot(*span)
    centre = -span[1] * aside, span[0] * aside
    return [Path(move_to(centre) + bar(span, 0.76, width), colour, outline_for(colour), 1.5)]


def _layers(count: int, centre: Point, size: int, lane: Point | None) -> list[Point]:
    """The centres of a stack's discs, from the bottom up: along its lane, or else in a pile."""
    (x, y), layers = centre, min(max(count, 1), _LAYERS)
    if lane:
        share = min(size / math.hypot(*lane), 1 / (_LAYERS - 1))
        return [(round(lane[0] * share * n), round(lane[1] * share * n)) for n in range(layers)]
    rise = size * _LAYER_HEIGHT
    return [(x, round(y + rise * ((layers - 1) / 2 - n), 1)) for n in range(layers)]


def _stack(looks: Looks, piece: Piece, colour: str, layers: list[Point], size: int) -> list[Mark]:
    """One disc or several. A number is written on the top one, if that hides only whose it is."""
    look, (x, y), top = looks[piece.look], layers[0], layers[-1]
    rim = outline_for(colour) if len(layers) > 1 else edge_of(colour)
    marks: list[Mark] = [Disc(x, y + 1.5, size / 2, edge_of(colour))]
    marks += [Disc(*centre, size / 2, colour, rim) for centre in layers]
    is_plain = piece.look in ("piece", seat_look(piece.seat or 0))
    if piece.label and not has_art(look):
        written, piece = piece.label, evolve(piece, label="")
    elif piece.count != 1 and is_plain:
        written, piece = str(piece.count), evolve(piece, count=1)
    else:
        written = ""
    if written:
        marks.append(words(written, top, size * 0.62, ink_on(colour), size * 0.85))
    else:
        marks.append(Stamp(look, [top], round(size * 0.7), ink_on(colour)))
    return marks + _borne(looks, piece, top, size)


def _borne(looks: Looks, piece: Piece, centre: Point, size: int) -> list[Mark]:
    """A token's icon, count and label, round its rim."""
    (x, y), reach, height = centre, size * 0.34, max(11, size / 2)
    marks = icon_on_token(looks, piece.icon, centre, size)
    if piece.label:
        marks += badge(piece.label, (x - reach * (piece.count != 1), y + reach), height, size)
    if piece.count != 1:
        marks += count_badge(piece.count, (x + reach, y + reach), height)
    return marks


def chip_marks(look: Look, centre: Point, size: float) -> Sequence[Mark]:
    """A look among words on paper: its art, or else its symbol on a disc of its colour."""
    if has_art(look):
        return [Stamp(look, [centre], size, on_paper(look.colour))]
    return disc_marks(look, centre, size)[1:]
