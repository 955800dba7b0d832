from collections.abc import Iterator
from typing import Any

import attrs

from boardkit import (
    GameDefinition,
    Grid,
    Mask,
    OneOf,
    Pattern,
    Pieces,
    SetupError,
    Square,
    State,
    Unit,
    times_seen,
)
from boardkit.scene import Board, Look

BOARD = Grid(8, 8, bottom_up=True)
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KINDS = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
LETTERS = {letter: Unit(kind, 0) for letter, kind in KINDS.items()}
LETTERS |= {letter.lower(): Unit(kind, 1) for letter, kind in KINDS.items()}
CASTLES = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}
PROMOTIONS = "queen", "rook", "bishop", "knight"
BACKWARDS = "s", "n"
BACK_RANKS = BOARD.rows[0] | BOARD.rows[7]
PAWN_RANKS = BOARD.rows[6], BOARD.rows[1]

OFFICERS = {
    "king": Pattern.step("all", onto="empty enemy"),
    "queen": Pattern.slide("all", onto="empty enemy"),
    "rook": Pattern.slide("straight", onto="empty enemy"),
    "bishop": Pattern.slide("diagonal", onto="empty enemy"),
    "knight": Pattern.leap(2, 1, onto="empty enemy"),
}
MOVES = (
    OFFICERS | {"pawn": Pattern.step("n") | Pattern.step("nw ne", onto="enemy")},
    OFFICERS | {"pawn": Pattern.step("s") | Pattern.step("sw se", onto="enemy")},
)
DOUBLE_STEPS = [{"pawn": Pattern.slide(ahead, least=2, most=2)} for ahead in "ns"]


@attrs.define
class Chess(State):
    board: Pieces
    castles: Mask  # the rooks that may still castle
    passed: Mask  # the square that a pawn has just stepped over
    quiet_moves: int  # by either side, since a capture or a pawn's move
    move_number: int


game = GameDefinition("chess", Chess, players=2, help="Checkmate the other king.")


@game.setup
def line_up(s: Chess) -> None:
    """The armies face each other. White is seat 0, and moves first."""
    read_fen(s, START)


def moves_of_pieces(s: Chess, seat: int) -> Iterator[tuple[Any, ...]]:
    """No piece of yours moves that way. A pawn that reaches the far rank names its promotion."""
    pawns = s.board.where("pawn", seat)
    double_steps = s.board.moves(DOUBLE_STEPS[seat], seat, on=PAWN_RANKS[seat])
    for start, end in s.board.moves(MOVES[seat], seat) | double_steps:
        if start & pawns and end & BACK_RANKS:
            yield from ((start, end, kind) for kind in PROMOTIONS)
        else:
            yield start, end
    yield from ((pawn, s.passed) for pawn in pawns_to_take_in_passing(s))
    yield from castlings(s, seat)


def pawns_to_take_in_passing(s: Chess) -> tuple[Mask, ...]:
    behind = MOVES[1 - s.turn]["pawn"].attacks(BOARD, s.passed)
    return BOARD.split(behind & s.board.where("pawn", s.turn))


def castlings(s: Chess, seat: int) -> Iterator[tuple[Mask, Mask]]:
    king = s.board.where("king", seat)
    for rook in BOARD.split(s.castles & s.board.where("rook", seat)):
        crossed, end = BOARD.rays(king, "e" if rook > king else "w")[0][:2]
        is_clear = not BOARD.between(king, rook) & s.board.occupied
        if is_clear and not (king | crossed) & s.board.attacks(MOVES[1 - seat], 1 - seat):
            yield king, end


@game.action(Square(), Square(), OneOf("piece", PROMOTIONS, optional=True), choices=moves_of_pieces)
def move(s: Chess, seat: int, start: Mask, end: Mask, promotion: str | None) -> None:
    """Move a piece, and capture any enemy where it lands. To castle, move the king two squares."""
    is_pawn, is_king = start & s.board.where("pawn"), start & s.board.where("king")
    crossed = BOARD.between(start, end)
    s.quiet_moves = 0 if is_pawn or end & s.board.occupied else s.quiet_moves + 1
    s.board = s.board.remove(end).move(start, end)
    if promotion:
        s.board = s.board.remove(end).put(end, promotion, seat)
    if is_pawn and end == s.passed:
        s.board = s.board.remove(BOARD.rays(end, BACKWARDS[seat])[0][0])
    if is_king and crossed:
        s.board = s.board.move(BOARD.rays(end, "e" if end > start else "w")[0][-1], crossed)
    s.castles &= ~(start | end | (BOARD.rows[0 if seat else 7] if is_king else 0))
    s.passed = crossed if is_pawn else 0
    s.move_number += seat
    s.turn = 1 - seat


@game.teach("turn")
def how_pieces_move(game: object) -> Iterator[str]:
    yield "A king steps one square. A rook slides straight, a bishop diagonally, and a queen both."
    yield "A knight leaps two squares one way and one to the side, over anything."
    yield "A pawn steps forward, or twice from its first rank, and captures diagonally forward."
    yield "A pawn that has just stepped twice can be captured on the square that it passed."
    yield "A pawn that reaches the far rank becomes a queen, a rook, a bishop or a knight."
    yield "Castle with an unmoved king and rook that have a clear way, not from or across a check."


def is_in_check(s: Chess, seat: int) -> bool:
    return bool(s.board.where("king", seat) & s.board.attacks(MOVES[1 - seat], 1 - seat))


@game.check("move", after=True)
def king_is_safe(s: Chess, seat: int, *words: Any) -> bool:
    """You can't leave your king in check."""
    return not is_in_check(s, seat)


@game.end(no_move=True, winners=lambda s: 1 - s.turn)
def checkmate(s: Chess) -> bool:
    """Checkmate: a player who is in check and has no move loses."""
    return is_in_check(s, s.turn)


@game.end(no_move=True)
def stalemate(s: Chess) -> bool:
    """Stalemate: it is a draw if a player who is not in check has no move."""
    return not is_in_check(s, s.turn)


def square_to_take_in_passing(s: Chess) -> Mask:
    pawns = pawns_to_take_in_passing(s) if s.passed else ()
    return s.passed if any(s.game.allows(s, s.turn, "move", p, s.passed) for p in pawns) else 0


@game.position
def position(s: Chess) -> object:
    """Two positions are the same if they have the same pieces, mover and possible moves."""
    return s.board, s.turn, s.castles, square_to_take_in_passing(s)


@game.end
def repetition(s: Chess) -> bool:
    """It is a draw when a position comes up for the third time."""
    return times_seen(s) >= 3


@game.end
def fifty_moves(s: Chess) -> bool:
    """It is a draw after fifty moves each with no capture and no pawn's move."""
    return s.quiet_moves >= 100


@game.end
def no_material(s: Chess) -> bool:
    """It is a draw if the kings have only one knight left, or only bishops on one colour."""
    others = s.board.occupied & ~s.board.where("king")
    if others == s.board.where("bishop"):
        return len({(x + y) % 2 for x, y in BOARD.cells(others)}) <= 1
    return others == s.board.where("knight") and others.bit_count() == 1


@game.read_position
def read_fen(s: Chess, text: str) -> None:
    """A position is written in FEN. The two counts at its end may be left out."""
    fields = text.split()
    if len(fields) not in (4, 6) or fields[1] not in ("w", "b"):
        raise SetupError("Give the pieces, w or b, the castlings, a square or -, and two counts.")
    pieces, mover, castles, passed, quiet_moves, move_number = [*fields, "0", "1"][:6]
    s.board, s.turn = Pieces.from_text(BOARD, pieces, LETTERS), "wb".index(mover)
    s.castles = BOARD.mask(CASTLES[letter] for letter in castles.strip("-"))
    s.passed = BOARD.mask(passed.strip("-"))
    if not (quiet_moves.isdecimal() and move_number.isdecimal()):
        raise SetupError("The two counts are whole numbers from 0.")
    s.quiet_moves, s.move_number = int(quiet_moves), int(move_number)


@game.write_position
def write_fen(s: Chess) -> str:
    castles = "".join(letter for letter, rook in CASTLES.items() if s.castles & BOARD.find(rook))
    passed = BOARD.squares(square_to_take_in_passing(s))
    counts = f"{s.quiet_moves} {s.move_number}"
    return f"{s.board.to_text(LETTERS)} {'wb'[s.turn]} {castles or '-'} {passed or '-'} {counts}"


@game.invariant
def kings_and_pawns_are_legal(s: Chess) -> bool:
    """Each side has one king, only the mover's may be in check, and no pawn is on a back rank."""
    has_kings = s.board.count("king", 0) == s.board.count("king", 1) == 1
    return has_kings and not (is_in_check(s, 1 - s.turn) or s.board.where("pawn") & BACK_RANKS)


@game.invariant
def castlers_are_at_home(s: Chess) -> bool:
    """A rook that may castle stands on its own square, and so does its king."""
    for seat, rank in enumerate("18"):
        rooks = s.castles & BOARD.mask(f"a{rank} h{rank}")
        has_king = s.board.at(f"e{rank}") == Unit("king", seat)
        if rooks and not (has_king and rooks & s.board.where("rook", seat) == rooks):
            return False
    return True


@game.invariant
def a_pawn_has_passed(s: Chess) -> bool:
    """A square for capturing in passing lies just behind a pawn that has made a double step."""
    if not s.passed:
        return True
    pawn = BOARD.rays(s.passed, BACKWARDS[s.turn])[0][0]
    is_on_its_rank = s.passed & BOARD.rows[5 if s.turn else 2] & s.board.empty
    return bool(is_on_its_rank and pawn & s.board.where("pawn", 1 - s.turn))


@game.looks
def chessmen(game: object) -> Iterator[Look]:
    foot = "M5 20h14v2.5H5z"
    art = {
        "king": "M11 1h2v2h2v2h-2v3q7-3 8 2q0 4-4 9H7q-4-5-4-9q1-5 8-2V5H9V3h2z",
        "queen": "M2 6l5 6l.5-9l3 8l1.5-10l1.5 10l3-8l.5 9l5-6l-4 13H6z",
        "rook": "M5 3h3v2.5h2.5V3h3v2.5H16V3h3v5l-2.5 2v7l1.5 2H6l1.5-2v-7L5 8z",
        "bishop": "M12 1l2.5 4.5l-3 4l1 1l3-4q3 5-.5 9l2 3.5H7l2-3.5q-5-6 3-14.5z",
        "knight": "M10 1.5l2 2.5q8 2 7 15H7q0-4 5-8q-2 0-5 2.5l-3-2l4.5-6.5z",
        "pawn": "M12 4a3.5 3.5 0 0 1 2 6.4l2 1.6h-2q0 4 3 7H7q3-3 3-7H8l2-1.6A3.5 3.5 0 0 1 12 4z",
    }
    yield Look("seat-0", "#f7f3e8", "W", title="White")
    yield Look("seat-1", "#2b2b33", "B", title="Black")
    for letter, kind in KINDS.items():
        yield Look(kind, symbol=letter, art=art[kind] + foot)


@game.scene
def table(s: Chess, viewer: int | None) -> Iterator[Board]:
    yield Board.of(s.board, ground="chequered", rotation=180 if viewer == 1 else 0)
