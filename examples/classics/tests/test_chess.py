import pytest

import boardkit
from boardkit import IllegalMove, Match, SetupError

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
CROWDED = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ROOK_ENDING = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
PROMOTIONS = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"


def paths(game, state, length):
    moves = game.legal_moves(state, state.turn)
    if length == 1:
        return len(moves)
    return sum(paths(game, game.apply(state, state.turn, move), length - 1) for move in moves)


def played(moves, start=None):
    match = boardkit.load("chess").new_match(start=start)
    for move in filter(None, moves.split(", ")):
        match.play(match.turn, f"move {move}")
    return match


# The counts are those that the Chess Programming Wiki publishes as perft results.
@pytest.mark.parametrize(
    ("start", "counts"),
    [
        (START, [20, 400, 8902]),
        (CROWDED, [48, 2039]),
        (ROOK_ENDING, [14, 191, 2812]),
        (PROMOTIONS, [6, 264, 9467]),
        pytest.param(START, [20, 400, 8902, 197_281], marks=pytest.mark.slow),
        pytest.param(CROWDED, [48, 2039, 97_862], marks=pytest.mark.slow),
    ],
)
def test_the_numbers_of_paths_are_the_published_ones(start, counts):
    game = boardkit.load("chess", start=start)
    assert [paths(game, game.first_state, n + 1) for n in range(len(counts))] == counts
    assert game.position_text(game.first_state) == start


@pytest.mark.parametrize(
    ("start", "moves", "ended_by", "winners"),
    [
        (None, "f2 f3, e7 e5, g2 g4, d8 h4", "checkmate", (1,)),
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "g1 g6", "stalemate", (0, 1)),
        (None, "g1 f3, g8 f6, f3 g1, f6 g8, " * 2, "repetition", (0, 1)),
        ("7k/8/8/8/8/8/8/R3K3 w - - 99 80", "a1 a2", "fifty-moves", (0, 1)),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1 a8", "checkmate", (0,)),
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "a1 a2", "no-material", (0, 1)),
        ("5b1k/8/8/8/8/8/r7/K1B5 w - - 0 1", "a1 a2", "no-material", (0, 1)),
        ("4b2k/8/8/8/8/8/r7/K1B5 w - - 0 1", "a1 a2", None, ()),
    ],
)
def test_each_ending_says_why_and_who_won(start, moves, ended_by, winners):
    match = played(moves, start)
    assert (match.ended_by, match.winners) == (ended_by, winners)
    again = Match.from_json(match.to_json())
    assert (again.state, again.view(None).ended_by) == (match.state, ended_by)


def test_a_position_with_a_capture_in_passing_is_not_the_same_as_one_without():
    shuffle = "g1 f3, g8 f6, f3 g1, f6 g8, "
    assert not played("e2 e4, a7 a6, e4 e5, d7 d5, " + shuffle * 2).is_over
    assert played("e2 e4, e7 e5, " + shuffle * 2).ended_by == "repetition"


def test_castling_promotion_and_capture_in_passing_leave_the_right_position():
    match = played("e1 g1, c7 c5, d5 c6, e8 c8, a2 a3, h3 g2, a3 a4, g2 f1 knight", CROWDED)
    assert match.game.position_text(match.state) == (
        "2kr3r/p2pqpb1/bnP1pnp1/4N3/Pp2P3/2N2Q2/1PPBBP1P/R4nK1 w - - 0 5"
    )


def test_a_refusal_names_its_rule():
    match = played("", "4r2k/P7/8/8/8/8/4B3/4K3 w - - 0 1")
    assert match.why_not(0, "move e2 d3").rule == "king-is-safe"
    assert match.why_not(0, "move a7 a8").rule == "moves-of-pieces"
    with pytest.raises(IllegalMove, match=r"move SQUARE SQUARE \[PIECE\]"):
        match.play(0, "move a7")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Give the pieces"),
        ("8/8/8 w - - 0 1", "needs 8 rows, not 3"),
        (START.replace("pppppppp", "ppppppp"), "Row 2 from the top needs 8 squares, not 7"),
        (START.replace("q", "x", 1), "'x' is no piece"),
        (START.replace("K", "Q", 1), "Each side has one king"),
        ("4k3/8/8/8/8/8/8/4K3 w K - 0 1", "A rook that may castle"),
        (START.replace(" - ", " e4 "), "just behind a pawn"),
        (START.replace("0 1", "x y"), "is no position of chess"),
    ],
)
def test_a_bad_start_is_refused_with_its_cause_and_an_example(text, cause):
    with pytest.raises(SetupError, match=cause) as caught:
        boardkit.load("chess").new_match(start=text)
    assert START in str(caught.value)
