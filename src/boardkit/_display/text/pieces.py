"""Pieces in a few characters, which say their kind, owner and count even without colour."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import attrs
from rich.cells import cell_len
from rich.style import Style

from boardkit._components.edges import EdgedGrid
from boardkit._display.text.pen import Pen
from boardkit.scene import Board, Piece, seat_look, seat_of_look


def has_kind_and_owner(piece: Piece) -> bool:
    return piece.seat is not None and piece.look != seat_look(piece.seat)


def is_told_by_case(pen: Pen, look: str) -> bool:
    """Whether two seats' pieces of this look can be a capital and a small letter, as in chess."""
    symbol = pen.symbol(look)
    other_case = symbol.swapcase()
    if pen.game.players != 2 or other_case == symbol or len(other_case) != len(symbol):
        return False
    kinds = [name for name in pen.game.looks if seat_of_look(name) is None]
    return other_case not in map(pen.symbol, kinds)


def owned_symbol(pen: Pen, look: str, seat: int) -> str:
    symbol = pen.symbol(look)
    if is_told_by_case(pen, look):
        return symbol.lower() if seat else symbol.upper()
    return symbol + pen.symbol(seat_look(seat))


def piece_symbol(pen: Pen, piece: Piece) -> str:
    if piece.seat is not None and has_kind_and_owner(piece):
        return owned_symbol(pen, piece.look, piece.seat)
    return pen.symbol(piece.look)


def piece_fill(pen: Pen, piece: Piece) -> Style:
    if piece.seat is not None:
        return pen.fill(seat_look(piece.seat))
    (look,) = [piece.look] if piece.token else pen.looks.of_tile(piece.id, [piece.look])
    return pen.fill(look)


def tile_words(pen: Pen, piece: Piece) -> str:
    """For one square of a tile, such as ``W10`` for a wood with the label 10."""
    return _counted(pen, piece_symbol(pen, piece) + pen.text(piece.label).plain, piece.count)


def token_words(pen: Pen, tokens: Sequence[Piece]) -> str:
    """For the tokens on one place, from the bottom up: ``X5`` is five, and ``XO`` one of each."""
    counts: Counter[str] = Counter()
    for token in tokens:
        counts[_labelled(pen, token)] += token.count
    words = "".join(_counted(pen, symbol, count) for symbol, count in counts.items())
    if len(counts) == 1 or cell_len(words) <= (5 if pen.scale.ruled else 3):
        return words
    return f"{_labelled(pen, tokens[-1])}+{counts.total() - 1}"  # the top one, and the rest


def _labelled(pen: Pen, token: Piece) -> str:
    return ":".join(filter(None, [piece_symbol(pen, token), pen.text(token.label).plain]))


def _counted(pen: Pen, symbol: str, count: int) -> str:
    if count == 1:
        return symbol
    return symbol + pen.times * symbol[-1].isdigit() + str(count)


def tokens_by_place(board: Board) -> dict[str, list[Piece]]:
    found: dict[str, list[Piece]] = {}
    for piece in board.pieces:
        if piece.token and not piece.printed and piece.count > 0:
            for place in board.grid.squares(piece.squares & board.grid.all):
                found.setdefault(place, []).append(piece)
    return found


def with_plain_edges(board: Board) -> Board:
    """An edge has room for one character. If all on them are of a kind, that shows the owner."""
    if not isinstance(grid := board.grid, EdgedGrid):
        return board
    on_edges = [piece for piece in board.pieces if piece.squares & grid.edges]
    if len({piece.look for piece in on_edges}) > 1:
        return board
    pieces = [
        attrs.evolve(piece, look=seat_look(piece.seat))
        if piece.seat is not None and not piece.squares & ~grid.edges
        else piece
        for piece in board.pieces
    ]
    return attrs.evolve(board, pieces=pieces)
