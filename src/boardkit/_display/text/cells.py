"""What is written on each place of a board, whatever the places' shape."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from boardkit._components.lattice import Cell
from boardkit._components.shape import Tile
from boardkit._display.contents import pieces_on
from boardkit._display.text.pen import (
    FOCUS,
    MARKED,
    QUIET_FOCUS,
    Pen,
    Pointer,
)
from boardkit._display.text.pieces import (
    piece_fill,
    piece_symbol,
    tile_words,
    token_words,
    tokens_by_place,
)
from boardkit.scene import Board

PLAIN = Style()
DIM = Style(dim=True)
_GHOSTS = {True: ("@", PLAIN), False: ("x", Style(color="red"))}


class Written(NamedTuple):
    owner: object  # a border runs between squares whose owners differ
    words: str = ""
    style: Style = PLAIN
    ground: Style = PLAIN  # shows in the gap between two squares of one tile
    focus: Style | None = None
    is_empty: bool = False  # whether it has no piece and no mark, so that the ground shows


_OUTSIDE = Written("outside")


class Cells(dict[tuple[int, int], Written]):
    def __missing__(self, place: tuple[int, int]) -> Written:
        return _OUTSIDE

    def has_left_border(self, x: int, y: int) -> bool:
        return self[x - 1, y].owner != self[x, y].owner

    def has_top_border(self, x: int, y: int) -> bool:
        return self[x, y - 1].owner != self[x, y].owner


def symbol_width(pen: Pen, board: Board) -> int:
    """The columns that a place needs for what is on it."""
    symbols = [pen.symbol(piece.look) for piece in board.pieces if not piece.printed]
    tiles = [pen.pointer.tile, *(piece.printed for piece in board.pieces)]
    symbols += [pen.face(face) for tile in tiles if tile for face in tile.faces]
    # A long symbol may be cut short, but never an owner, a count or a label.
    whole = [words for words in _words_by_place(pen, board).values() if words not in symbols]
    return max([1, *(min(3, cell_len(each)) for each in symbols), *map(cell_len, whole)])


def _labels(pen: Pen, board: Board) -> dict[str, str]:
    """The words on the first square of each tile that has a label or a count."""
    return {
        shown.places[0]: tile_words(pen, piece)
        for shown in pieces_on(board)
        if not ((piece := shown.piece).token or piece.printed) and (piece.label or piece.count > 1)
    }


def _words_by_place(pen: Pen, board: Board) -> dict[str, str]:
    """For each place with a tile that is not printed, or with tokens."""
    words = {
        place: piece_symbol(pen, piece)
        for piece in board.pieces
        if not (piece.token or piece.printed)
        for place in board.grid.squares(piece.squares & board.grid.all)
    }
    labels = _labels(pen, board)
    words |= labels
    for place, tokens in tokens_by_place(board).items():
        words[place] = " ".join(filter(None, [labels.get(place), token_words(pen, tokens)]))
    return words


def cells_of(pen: Pen, board: Board, layout: Mapping[str, Cell], width: int) -> Cells:
    cells = _fill_cells(pen, board, layout, width)
    _mark_latest(pen, [layout[place] for place in pen.latest.get(board.id, ())], cells, width)
    marked = [thing.places for thing in pen.pointer.marked if thing.part == board.id]
    for at in [layout[place] for places in marked for place in places]:
        cells[at] = cells[at]._replace(words="+", style=MARKED, is_empty=False)
    if pen.pointer.part == board.id:
        _mark_pointer(pen.pointer, layout, cells, width)
        if pen.pointer.tile:
            _show_held_faces(pen, pen.pointer.tile, layout, cells, width)
    return cells


def _printed_cells(pen: Pen, tile: Tile, owner: object) -> list[Written]:
    """The middle of each square of a tile with faces or edges."""
    if tile.faces:
        fills = [pen.fill(face.name) for face in tile.faces]
        ground = fills[0] if len(set(fills)) == 1 else PLAIN
        return [
            Written(owner, pen.face(f), fill, ground)
            for f, fill in zip(tile.faces, fills, strict=True)
        ]
    icons = [tile.icon, *(icon for edge in tile.edges for icon in edge.icons)]
    fill = pen.fill(tile.face) if tile.face else PLAIN
    words = ["".join(map(pen.symbol, filter(None, icons))), *[""] * (len(tile.shape) - 1)]
    return [Written(owner, each, fill, fill) for each in words]


def _show_held_faces(
    pen: Pen, tile: Tile, layout: Mapping[str, Cell], cells: Cells, width: int
) -> None:
    """A held tile shows its faces, beside the mark that says whether it fits."""
    mark, style = _GHOSTS[bool(pen.pointer.fits)]
    for place, cell in zip(pen.pointer.places, _printed_cells(pen, tile, "ghost"), strict=True):
        words = mark * (width - cell_len(cell.words)) + cell.words if tile.faces else mark
        if pen.pointer.fits and tile.faces:  # reversed, a face would seem to have another colour
            cells[layout[place]] = cell._replace(words=words, focus=QUIET_FOCUS)
        else:
            cells[layout[place]] = Written("ghost", words, style, style + FOCUS, FOCUS)


def _fill_cells(pen: Pen, board: Board, layout: Mapping[str, Cell], width: int) -> Cells:
    # Where no tiles are laid there are no borders to confuse with grid lines.
    lined = pen.scale.ruled and all(rule.kind != "placement" for rule in pen.game.rules.values())
    lined &= board.ground == "plain"
    dot = "" if lined else pen.glyphs("·", ".")
    cells = Cells(
        {at: Written(at if lined else None, dot, DIM, is_empty=True) for at in layout.values()}
    )
    for place in board.grid.squares(board.grid.blocked):
        cells[layout[place]] = Written("blocked", "#" * width, DIM)
    for number, shown in enumerate(pieces_on(board)):
        piece = shown.piece
        if piece.printed:
            squares = map(layout.__getitem__, shown.places)
            cells.update(zip(squares, _printed_cells(pen, piece.printed, number), strict=False))
            continue
        if piece.token:
            continue
        fill = piece_fill(pen, piece)
        tile = Written(number, piece_symbol(pen, piece), fill, fill)
        cells.update((layout[place], tile) for place in shown.places)
        if width > 2:
            icon = pen.symbol(piece.icon) if piece.icon and pen.scale.ruled else ""
            marks = pen.text(shown.caption).plain, icon
            short = [mark for mark in marks if 0 < cell_len(mark) <= width]
            # One square is left to show what the tile is.
            for place, mark in zip(shown.clear[:-1], short, strict=False):
                cells[layout[place]] = cells[layout[place]]._replace(words=mark)
    _add_labels_and_tokens(pen, board, layout, cells, width)
    return cells


def _add_labels_and_tokens(
    pen: Pen, board: Board, layout: Mapping[str, Cell], cells: Cells, width: int
) -> None:
    labels, by_place = _labels(pen, board), _words_by_place(pen, board)
    for place in labels:
        cells[layout[place]] = cells[layout[place]]._replace(words=by_place[place])
    for place, tokens in tokens_by_place(board).items():
        cell, words = cells[layout[place]], by_place[place]
        fills = {piece_fill(pen, token) for token in tokens}
        is_alone = len(fills) == 1 and place not in labels
        if is_alone and isinstance(cell.owner, int) and cell_len(words) + 2 <= width:
            words = f"({words})"  # it stands on a tile
        style = (fills.pop() if is_alone else cell.ground) + Style(bold=True)
        cells[layout[place]] = cell._replace(words=words, style=style, is_empty=False)


def _bracketed(words: str, brackets: str, after: str, width: int) -> str:
    """Words between brackets, or with less room before one mark, or else as they are."""
    room = width - cell_len(words or " ")
    if room >= 2:
        return brackets[0] + (words or " ") + brackets[1]
    return words + after * room


def _mark_latest(pen: Pen, latest: Sequence[Cell], cells: Cells, width: int) -> None:
    # A tile is marked on only one of its squares, so that its caption and its icon still show.
    once = {cells[at].owner if isinstance(cells[at].owner, int) else at: at for at in latest}
    for at in once.values():
        words = _bracketed(cells[at].words.strip("()"), "<>", "'", width)
        cells[at] = cells[at]._replace(words=words, is_empty=False)


def _mark_pointer(pointer: Pointer, layout: Mapping[str, Cell], cells: Cells, width: int) -> None:
    for at in map(layout.__getitem__, pointer.others):
        cell = cells[at]
        if cell.style in (DIM, cell.ground):
            words = cell.words.strip("<>'")
            keeps_label = cell.style != DIM and 1 < cell_len(words) < width
            words = f"{words}*" if keeps_label else "*"
            cells[at] = cell._replace(words=words, style=cell.ground, is_empty=False)
    for at in map(layout.__getitem__, pointer.places):
        cell = cells[at]
        if pointer.fits is not None:
            mark, style = _GHOSTS[pointer.fits]
            cells[at] = Written("ghost", mark * width, style, style + FOCUS, FOCUS)
            continue
        bare = cell.words.strip("()<>'")
        words = _bracketed(bare, "[]", "<", width)
        # Reversed, a token would seem to have another colour.
        is_quiet = cell.style not in (DIM, cell.ground) and words != bare
        focus = QUIET_FOCUS if is_quiet else FOCUS
        cells[at] = cell._replace(words=words, focus=focus, is_empty=False)
