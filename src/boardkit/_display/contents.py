"""What is shown of a scene, whether it is drawn in lines or in characters."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from boardkit._components.masks import union
from boardkit._components.resources import Resources, amounts_in_words
from boardkit._components.shape import HexShape, Shape
from boardkit._display.looks import ICON_IN_TEXT, Looks, display_name, display_words
from boardkit._display.shown import ShownView
from boardkit._support.message import Message
from boardkit._support.text import fold
from boardkit.scene import Board, Item, Part, Piece, Row, Stack, Tokens, has_art, seat_of_look


def seat_of(part: Part, view: ShownView) -> int | None:
    """The seat that a part is shown at. One for a seat that isn't there goes in the middle."""
    return part.seat if part.seat in range(view.game.players) else None


def drawn_parts(view: ShownView) -> list[Part]:
    return [part for part in view.scene if part.drawn]


def parts_at(view: ShownView, seat: int | None) -> list[Part]:
    return [part for part in drawn_parts(view) if seat_of(part, view) == seat]


def seats_out(view: ShownView) -> list[int]:
    """The seats that are shown as out. Many games end with all out, so at the end none is."""
    seats = () if view.is_over else range(view.game.players)
    return [seat for seat in seats if seat not in view.state.order.seats]


def items_in(part: Part) -> tuple[Item, ...]:
    if isinstance(part, Stack) and part.top:
        return (part.top,)
    return part.items if isinstance(part, Row) else ()


class ShownPiece(NamedTuple):
    piece: Piece
    places: tuple[str, ...]
    clear: tuple[str, ...]  # those of a tile's places that no token stands on
    sharers: int = 1  # how many tokens stand on each of a token's places, counting itself
    position: int = 0  # which of those it is
    is_over_label: bool = False  # whether a token must leave a tile's label in sight

    @property
    def caption(self) -> str:
        return "" if self.piece.id == self.piece.look or self.piece.printed else self.piece.id

    @property
    def label_place(self) -> str:
        """Where a tile bears its label and its count."""
        return self.places[len(self.places) // 2]

    @property
    def looks(self) -> list[str]:
        """Its look, or else its faces in order, each with its icons."""
        tile = self.piece.printed
        faces = (*tile.faces, *tile.edges) if tile else ()
        in_words = " ".join("+".join([face.name, *face.icons]) for face in faces)
        return [in_words or self.piece.look]


def pieces_on(board: Board) -> list[ShownPiece]:
    """A board's pieces from the bottom up: its tiles, and then its tokens."""
    grid, tokens, shared = board.grid, 0, 0
    for piece in board.pieces:
        if piece.token:
            shared |= tokens & piece.squares
            tokens |= piece.squares
    pieces = [
        ShownPiece(piece, tuple(grid.squares(squares)), tuple(grid.squares(squares & ~tokens)))
        for piece in sorted(board.pieces, key=lambda piece: piece.token)
        if (squares := piece.squares & grid.all)
    ]
    return _side_by_side(pieces) if shared else pieces


def _side_by_side(pieces: Sequence[ShownPiece]) -> list[ShownPiece]:
    """Give each token its own position in a place that it shares, so that none hides another."""
    sharers = Counter(place for shown in pieces if shown.piece.token for place in shown.places)
    placed: Counter[str] = Counter()
    result = []
    for shown in pieces:
        shared = [place for place in shown.places if shown.piece.token and sharers[place] > 1]
        if alone := tuple(place for place in shown.places if place not in shared):
            result.append(shown._replace(places=alone))
        for place in shared:
            result.append(ShownPiece(shown.piece, (place,), (), sharers[place], placed[place]))
            placed[place] += 1
    return result


def last_places(view: ShownView, board: Board) -> list[str]:
    """The places of a board that the latest move named."""
    boards = [part for part in view.scene if isinstance(part, Board)]
    masks = []
    for id, seat, squares in view.last_move:
        # As with pointing, a move that names no board means the mover's, or else the table's.
        nearest = min(boards, key=lambda each: (each.seat != seat, each.seat is not None))
        if board.id == (id or nearest.id):
            masks.append(squares)
    return list(board.grid.squares(union(masks) & board.grid.all))


def token_items(tokens: Tokens) -> list[Item]:
    """A pile for each kind, and one that lies face down for those that are hidden."""
    piles = [Item(str(kind), [str(kind)], token=True, count=n) for kind, n in tokens.counts]
    return [*piles, Item("?", token=True, count=tokens.hidden)] if tokens.hidden else piles


def in_groups(parts: Iterable[Part]) -> list[list[Part]]:
    """Each group's parts together, where the first of them is. Other parts are alone."""
    groups: dict[str | int, list[Part]] = {}
    for index, part in enumerate(parts):
        groups.setdefault(part.group or index, []).append(part)
    return list(groups.values())


def lying_flat(shape: Shape) -> Shape:
    """How a tile lies off the board, so that a row of tiles is low."""
    if isinstance(shape, HexShape):
        return min(shape.orientations(flip=False), key=lambda each: each.height)
    return shape.rotated() if shape.height > shape.width else shape


def looks_by_square(looks: Sequence[str], squares: int) -> list[Sequence[str]]:
    """A tile's looks dealt out to its squares. A square that is left over shows the first."""
    return [looks[index::squares] or looks[:1] or [""] for index in range(squares)]


def caption(item: Item, looks: Looks) -> str:
    """An item's name, unless its picture says as much."""
    if item.corner and item.looks:
        return ""
    # A card spells out its looks, but a token with no art has room only for a symbol.
    is_vague = item.token and not (item.looks and has_art(looks[item.looks[0]]))
    is_needed = item.shape or is_vague or not spells_id(item.looks, item.id)
    return looks.name(item.id) if is_needed else ""


def spells_id(words: Iterable[str], id: str) -> bool:
    """Whether these words, in any order, are an id such as ``goat+duck``."""
    return sorted(map(fold, words)) == sorted(filter(None, fold(id).strip("?").split("+")))


def describe(id: str, looks: Sequence[str], icon: str) -> Message:
    """An item or piece in words, for someone who can't see it or make it out."""
    if not looks:
        return Message("face down")
    words = [display_name(str(id)), *map(display_words, looks), display_name(icon)]
    return Message.joined(dict.fromkeys(words), ", ")


def describe_piece(shown: ShownPiece, owner: str) -> Message:
    """The same, with its owner's name, its label and its count."""
    piece = shown.piece
    is_only_its_owners = piece.seat is not None and seat_of_look(piece.look) == piece.seat
    what = describe(piece.id, [""] if is_only_its_owners else shown.looks, piece.icon)
    count = _how_many(piece.count) if piece.count != 1 else ""
    return Message.joined([owner, what, piece.label, count], ", ")


def describe_item(item: Item, looks: Looks) -> Message:
    """The same, with all that is printed on it or lies on it, and its count."""
    words: list[str] = [describe(item.id, item.looks, item.icon)]
    if not item.looks and item.id.strip("?"):
        words.insert(0, display_name(item.id))
    if item.face and item.looks:
        title, cost, text, points, kind = attrs.astuple(item.face, recurse=False)
        price = amounts_in_words(cost.items()) if isinstance(cost, Resources) else cost
        words += [title, kind, "" if cost is None else Message("cost: {cost}", cost=price)]
        words.append("" if points is None else Message("points: {points}", points=points))
        words.append(ICON_IN_TEXT.sub(lambda icon: looks.name(icon[1]), looks.tr(text)))
    if item.marks:
        marks = Message.joined(map(display_name, item.marks))
        words.append(Message("marked: {marks}", marks=marks))
    if item.count is not None:
        words.append(_how_many(item.count))
    return Message.joined(dict.fromkeys(words), ", ")


def _how_many(count: int) -> Message:
    # Translators: read out after the name of a pile or a stack.
    return Message("count: {n}", n=count)
