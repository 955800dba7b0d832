"""Draws the things in a box at their true size. Lengths here are in millimetres."""

from __future__ import annotations

from collections import Counter
from typing import Literal, NamedTuple

import attrs

from boardkit import Game, HexShape, Shape
from boardkit._display.contents import lying_flat
from boardkit._display.faces import CARD_HEIGHT, CARD_WIDTH
from boardkit._display.geometry import PLACE, geometry_of_shape
from boardkit._display.marks import Path
from boardkit._display.paths import points_on
from boardkit._display.pictures import item_picture, picture_caption, tile_marks
from boardkit._display.pieces import drawn_pieces, piece_marks
from boardkit._display.surfaces import Bounds, surface_of
from boardkit._display.svg.boxes import FAINT_INK, Box, Painter, legend, tag
from boardkit._display.svg.table import draw_part
from boardkit._engine.engine import engine_of
from boardkit._match.looks import tiles_by_name
from boardkit._printing.box import BoardPiece, Contents
from boardkit.scene import Board, Item

Kind = Literal["board", "tile", "card", "token"]
_BORDER = 0.045  # of a card's width, which is left round its picture for a cut that strays


class Sizes(NamedTuple):
    square: float
    card: tuple[float, float]
    paper: tuple[float, float]


class Cutout(NamedTuple):
    kind: Kind
    name: str
    front: Box
    back: Box | None = None
    is_exact: bool = True  # whether the number of its copies is known


def cutouts_of(game: Game, contents: Contents, painter: Painter, sizes: Sizes) -> list[Cutout]:
    """One for each copy."""
    scale, tiles = sizes.square / PLACE, tiles_by_name(engine_of(game))
    found = [_board(board, painter, scale) for board in contents.boards]
    for thing, count, is_exact in contents.things:
        if isinstance(thing, BoardPiece):
            cutout = _board_piece(thing.board, painter, scale)
        elif thing.shape:
            cutout = _tile(thing, painter, scale, thing.id in tiles and tiles[thing.id].flip)
        elif thing.token or thing.is_die:
            front = painter.picture(item_picture(painter.looks, thing))
            size = sizes.square * (0.7 if thing.is_die else 0.9)
            cutout = Cutout("token", thing.id, front.scaled(size / front.width))
        else:
            back = _card(Item("?"), painter, sizes.card)
            cutout = Cutout("card", thing.id, _card(thing, painter, sizes.card), back)
        found += [cutout._replace(is_exact=is_exact)] * count
    return found


def without(cutouts: list[Cutout], usual: list[Cutout]) -> list[Cutout]:
    """Those that someone who has the usual ones lacks."""
    owned = Counter((each.front, each.back) for each in usual)
    lacking = []
    for each in cutouts:
        if not owned[each.front, each.back]:
            lacking.append(each)
        elif each.is_exact:  # otherwise any difference in number is only luck
            owned[each.front, each.back] -= 1
    return lacking


def _board(board: Board, painter: Painter, scale: float) -> Cutout:
    drawn = draw_part(attrs.evolve(board, label="", id=_picture_id(board, painter)), painter, 0)
    return Cutout(
        "board", board.id, drawn.scaled(scale * surface_of(board).bounds.width / drawn.width)
    )


def _picture_id(board: Board, painter: Painter) -> str:
    """Alike boards must be drawn alike, so one keeps its id only if that gives it a picture."""
    return board.id if painter.looks[board.id].image else ""


def _board_piece(board: Board, painter: Painter, scale: float) -> Cutout:
    geometry, (shown, *_) = surface_of(board).geometry, drawn_pieces(board)[::-1]
    marks, place = piece_marks(painter.looks, geometry, shown), shown.places[0]
    if not shown.piece.token:
        # It can go anywhere, so it must not bear the name of the place where it was seen.
        marks = [mark for mark in marks if getattr(mark, "text", None) != place]
    if shown.piece.token and place not in geometry.spans:
        size = geometry.size_at(place) + 4
        ring = tag("circle", r=size / 2, fill="none", stroke=FAINT_INK, stroke_width=0.4)
        drawn = Box(size, size, Box(0, 0, ring + painter.paint(marks)).at(size / 2, size / 2))
    else:
        assert isinstance(marks[0], Path)  # its outline
        left, top, width, height = Bounds.around(points_on(marks[0].data))
        drawn = Box(width, height, Box(0, 0, painter.paint(marks)).at(-left, -top))
    return Cutout("token" if shown.piece.token else "tile", shown.piece.look, drawn.scaled(scale))


def _tile(item: Item, painter: Painter, scale: float, can_flip: bool) -> Cutout:
    """A tile that may be turned over is printed on both sides."""
    assert item.shape
    if item.printed:
        return Cutout(
            "tile", item.id, painter.picture(item_picture(painter.looks, item)).scaled(scale)
        )
    shape = lying_flat(item.shape)
    front = _side(item, shape, painter).scaled(scale)
    if not can_flip:
        return Cutout("tile", item.id, front)
    if isinstance(shape, HexShape) or len(item.looks) > 1:
        mirrored = tag("g", front.svg, transform=f"translate({front.width:g} 0) scale(-1 1)")
        return Cutout("tile", item.id, front, front._replace(svg=mirrored))
    return Cutout("tile", item.id, front, _side(item, shape.flipped(), painter).scaled(scale))


def _side(item: Item, shape: Shape, painter: Painter) -> Box:
    geometry, places = geometry_of_shape(shape)
    names = painter.looks.of_tile(item.id, item.looks)
    caption = "" if item.id in item.looks or len(places) == 1 else painter.looks.name(item.id)
    marks = tile_marks(painter.looks, names, geometry, places, places, item.icon, caption)
    return Box(geometry.width, geometry.height, painter.paint(marks))


def _card(item: Item, painter: Painter, size: tuple[float, float]) -> Box:
    """The screen's card, in the middle of one of this size, which is the colour of its edge."""
    width, height = size
    outline, *marks = item_picture(painter.looks, item).marks
    assert isinstance(outline, Path)
    scale = min((width - 2 * _BORDER * width) / CARD_WIDTH, (height - 6) / CARD_HEIGHT)
    inside = Box(CARD_WIDTH, CARD_HEIGHT, painter.paint([outline, *marks] if item.looks else marks))
    svg = tag("rect", width=width, height=height, fill=outline.fill)
    svg += inside.scaled(scale).around(width / 2, height / 2)
    caption = legend(picture_caption(item, painter.looks), 7, FAINT_INK, CARD_WIDTH).scaled(scale)
    margin = (height - CARD_HEIGHT * scale) / 2
    return Box(width, height, svg + caption.around(width / 2, height - margin + caption.height / 3))
