"""Draws what lies on a board: its obstacles, tiles and tokens, and the last move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from boardkit._components.edges import EdgedGrid
from boardkit._components.masks import union
from boardkit._display.contents import ShownPiece, pieces_on
from boardkit._display.edged import EdgedGeometry
from boardkit._display.geometry import (
    Geometry,
    Point,
)
from boardkit._display.looks import Looks, edge_of, ink_on, motif_on
from boardkit._display.marks import (
    Mark,
    Path,
    Photo,
    Stamp,
    badge,
    count_badge,
)
from boardkit._display.pictures import printed_marks, tile_marks
from boardkit._display.surfaces import area_name, surface_of
from boardkit._display.tokens import above_label, icon_marks, token_marks
from boardkit.scene import Board, Look, Piece, has_art, seat_look

_ROCK = Look("rock", "#74787d", art="M2 17 4 9l6-5 7 1 4 6 1 7-4 3H6zM7 10l4-3h4l-4 1.5z")


def board_picture(looks: Looks, board: Board) -> list[Mark]:
    """The picture of the look that has the board's id, or else of `board`, over all its floor."""
    own = [look for name in (board.id, "board") if (look := looks.declared.get(name))]
    look = next((look for look in own if look.image), None)
    if look is None:
        return []
    geometry = surface_of(board).geometry
    turn = f"rotate({board.rotation} {geometry.width / 2:g} {geometry.height / 2:g})"
    return [Photo(look, 0, 0, geometry.width, geometry.height, True, turn)]


def blocked_marks(board: Board) -> list[Mark]:
    geometry = surface_of(board).geometry
    by_size: dict[int, list[Point]] = {}
    for place in board.grid.squares(board.grid.blocked):
        by_size.setdefault(geometry.size_at(place), []).append(geometry.centres[place])
    return [Stamp(_ROCK, centres, size, _ROCK.colour) for size, centres in by_size.items()]


def drawn_pieces(board: Board) -> list[ShownPiece]:
    """A board's tiles, and then its tokens, split so that each looks alike on all its places."""
    surface = surface_of(board)
    geometry = surface.geometry
    if isinstance(board.grid, EdgedGrid):
        board = attrs.evolve(board, pieces=_with_no_tile_on_a_line(board.pieces, board.grid))
    pieces = pieces_on(board)
    tiles = [shown for shown in pieces if not shown.piece.token]
    labelled = {shown.label_place for shown in tiles if shown.piece.label}
    tokens = []
    for shown in pieces[len(tiles) :]:
        alike: dict[tuple[object, ...], list[str]] = {}
        for place in shown.places:
            lie = geometry.spans.get(place), geometry.lanes.get(place)
            key = place in labelled, geometry.size_at(place), lie
            alike.setdefault(key, []).append(place)
        for places in alike.values():
            tokens.append(shown._replace(places=tuple(places), is_over_label=places[0] in labelled))
    # Roads come first, since their ends lie under the pieces on corners.
    return tiles + sorted(tokens, key=lambda shown: shown.places[0] not in geometry.spans)


def _with_no_tile_on_a_line(pieces: Sequence[Piece], grid: EdgedGrid) -> Iterator[Piece]:
    """A tile can fill only an area, so on an edge or a corner it is drawn as a token."""
    for piece in pieces:
        if piece.token or not piece.squares & ~grid.areas:
            yield piece
        else:
            yield attrs.evolve(piece, squares=piece.squares & grid.areas)
            yield attrs.evolve(piece, squares=piece.squares & ~grid.areas, token=True)


def piece_marks(looks: Looks, geometry: Geometry, shown: ShownPiece) -> list[Mark]:
    """A tile where it lies. A token is drawn round the origin, to be put on each of its places."""
    piece, places = shown.piece, shown.places
    if piece.token:
        return token_marks(looks, geometry, shown)
    (name,) = looks.of_tile(piece.id, [piece.look])
    if piece.seat is not None:
        owned = attrs.evolve(looks[name], colour=looks[seat_look(piece.seat)].colour)
        looks = Looks({**looks.declared, name: owned}, looks.tr)
    if piece.printed:
        marks = printed_marks(looks, piece.printed, geometry, places)
    elif piece.label or isinstance(geometry, EdgedGeometry):
        marks = _terrain(looks, looks[name], geometry, shown)
    else:
        has_own_art = name == piece.id and has_art(looks[name])
        text = "" if has_own_art else shown.caption and looks.name(shown.caption)
        marks = tile_marks(looks, [name], geometry, places, shown.clear, piece.icon, text)
    (x, y), size = geometry.centres[shown.label_place], geometry.size_at(shown.label_place)
    if piece.label:
        marks += badge(piece.label, (x, y + size * 0.25), 6 + size * 0.28, size * 0.8)
    if piece.count != 1:
        marks += count_badge(piece.count, (x + size * 0.27, y - size * 0.27), 16)
    return marks


def _terrain(looks: Looks, look: Look, geometry: Geometry, shown: ShownPiece) -> list[Mark]:
    """A tile that is the ground for other things, so its motif is faint and makes way."""
    marks: list[Mark] = [Path(geometry.outline(shown.places), look.colour, edge_of(look.colour))]
    for place in shown.places:
        (x, y), room = geometry.centres[place], geometry.size_at(place)
        has_label = shown.piece.label and place == shown.label_place
        (_, rise), size = above_label(room) if has_label else ((0, 0), round(room * 0.45))
        if place in shown.clear:
            marks.append(Stamp(look, [(x, y + rise)], size * 0.9, motif_on(look.colour)))
        if isinstance(geometry, EdgedGeometry):
            marks.append(area_name(geometry, place, ink_on(look.colour)))
    x, y = geometry.centres[shown.places[0]]
    return marks + icon_marks(looks, shown.piece.icon, (x - room * 0.28, y), round(room * 0.3))


def last_move_outline(board: Board, places: Sequence[str]) -> str:
    """Path data round those places of a move that it is not enough to shade."""
    surface = surface_of(board)
    if surface.is_edged or surface.ground in ("lines", "none"):
        return "".join(map(surface.outline_at, places))
    tiles = union(piece.squares for piece in board.pieces if not piece.token)
    return surface.geometry.outline(place for place in places if board.grid.find(place) & tiles)
