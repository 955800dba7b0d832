"""Patterns, against published move counts and a square-by-square reading of each rule."""

import pickle
from random import Random

import pytest

from boardkit import Graph, Grid, HexGrid, Pattern, SetupError

CHESS = Grid(8, 8, bottom_up=True)
ANY = "empty enemy"
ALQUERQUE = Graph(
    [" ".join(column + row for column in "abcde") for row in "12345"]
    + [" ".join(column + row for row in "12345") for column in "abcde"]
    + ["a1 b2 c3 d4 e5", "a5 b4 c3 d2 e1", "a3 b2 c1", "c1 d2 e3", "e3 d4 c5", "c5 b4 a3"],
    Grid(5, 5),
)
RING = Graph(["a1 b1 c1 c2 c3 b3 a3 a2 a1", "a1 b2 c3"], Grid(3, 3))


def written(grid, moves):
    return sorted(grid.name(start) + grid.name(end) for start, end in moves)


def test_chess_pieces_have_their_known_numbers_of_moves_on_an_empty_board():
    pieces = {
        Pattern.step("all"): 420,
        Pattern.leap(2, 1): 336,
        Pattern.slide("diagonal"): 560,
        Pattern.slide(): 896,
        Pattern.slide() | Pattern.slide("all"): 1456,
    }
    for pattern, count in pieces.items():
        assert sum(len(pattern.moves(CHESS, at)) for at in CHESS.split(CHESS.all)) == count


def test_hexagonal_chess_pieces_in_the_middle_of_glinskis_board():
    board = HexGrid.hexagon(6)
    pieces = Pattern.step("all"), Pattern.leap(2, 1), Pattern.slide("diagonal"), Pattern.slide()
    assert [len(each.moves(board, board.mask("f6"))) for each in pieces] == [12, 12, 12, 30]


def test_pawns_cannons_and_a_shogi_knight():
    at = CHESS.mask
    pawn = Pattern.slide("n", most=2) | Pattern.step("ne nw", onto="enemy")
    moves = pawn.moves(CHESS, at("a2 e2"), enemies=at("a3 b3 e4"))
    assert written(CHESS, moves) == ["a2b3", "e2e3"]
    assert (moves.sources, moves.targets) == (at("a2 e2"), at("b3 e3"))
    cannon = Pattern.jump(over="friend enemy", onto="enemy", far=True)
    moves = cannon.moves(CHESS, at("b3"), friends=at("b5"), enemies=at("b7 b8 d3"))
    assert written(CHESS, moves) == ["b3b7"]
    assert written(CHESS, Pattern.leap(2, 1, "n").moves(CHESS, at("d4"))) == ["d4c6", "d4e6"]


def test_amazons_has_2176_first_moves():
    board, queen = Grid(10, 10, bottom_up=True), Pattern.slide("all")
    white, black = board.mask("a4 d1 g1 j4"), board.mask("a7 d10 g10 j7")
    arrows = [
        queen.moves(board, end, friends=white ^ start, enemies=black)
        for start, end in queen.moves(board, white, enemies=black)
    ]
    assert sum(map(len, arrows)) == 2176


def test_draughts_has_its_published_paths():
    """No man is crowned this early."""
    forward = "ne nw", "se sw"
    steps, jumps = [*map(Pattern.step, forward)], [*map(Pattern.jump, forward)]

    def after_jumps(seat, movers, own, other):
        for start, end in jumps[seat].moves(CHESS, movers, friends=own, enemies=other):
            then = own ^ start ^ end, other ^ CHESS.between(start, end)
            yield from list(after_jumps(seat, end, *then)) or [then]

    def paths(seat, own, other, depth):
        after = list(after_jumps(seat, own, own, other)) or [
            (own ^ start ^ end, other)
            for start, end in steps[seat].moves(CHESS, own, enemies=other)
        ]
        return sum(paths(1 - seat, b, a, depth - 1) for a, b in after) if depth > 1 else len(after)

    dark = sum(CHESS.at(x, y) for x, y in CHESS.cells(CHESS.all) if (x + y) % 2)
    start = dark & sum(CHESS.rows[5:]), dark & sum(CHESS.rows[:3])
    assert [paths(0, *start, depth) for depth in range(1, 7)] == [7, 49, 302, 1469, 7361, 36768]


def test_chinese_checkers_has_14_first_moves():
    board = HexGrid(9, 9)
    marble = Pattern.step() | Pattern.jump(over="friend enemy", chain=True)
    assert len(marble.moves(board, board.reach(board.mask("a1"), steps=3))) == 14


def naive_ends(grid, start, kind, holds):
    """Where one piece can go. ``holds`` says what is on each square."""
    for ray in grid.rays(start, "all"):
        for index, end in enumerate(ray):
            passed = [holds[square] for square in ray[:index]]
            pieces = [each for each in passed if each != "empty"]
            is_free, can_take = holds[end] == "empty", holds[end] in ("empty", "enemy")
            if {
                "step": index == 0 and can_take,
                "slide": not pieces and 1 <= index <= 2 and can_take,
                "leap": index == 1 and is_free,
                "jump": passed == ["enemy"] and is_free,
                "far": pieces == ["enemy"] and is_free,
                "chain": passed in (["enemy"], ["friend"]) and is_free,
            }[kind]:
                yield end


PATTERNS = {
    "step": Pattern.step("all", onto=ANY),
    "slide": Pattern.slide("all", onto=ANY, least=2, most=3),
    "leap": Pattern.leap(2, 0, "all"),
    "jump": Pattern.jump("all"),
    "far": Pattern.jump("all", far=True),
    "chain": Pattern.jump("all", over="friend enemy", chain=True),
}


@pytest.mark.parametrize("kind", PATTERNS)
@pytest.mark.parametrize(
    "grid", [Grid(6, 5, "c3"), Grid(2, 7), HexGrid.hexagon(4, "d4"), ALQUERQUE, RING]
)
def test_patterns_agree_with_a_naive_search(grid, kind):
    squares, total = grid.split(grid.all), 0
    for dice in map(Random, range(15)):
        holds = {at: dice.choice(["empty", "empty", "friend", "enemy"]) for at in squares}
        holds |= dict.fromkeys(grid.split(grid.blocked), "blocked")
        friends, enemies = (sum(s for s in squares if holds[s] == x) for x in ("friend", "enemy"))
        pieces, expected = friends & dice.getrandbits(64), set()
        for start in grid.split(pieces):
            lifted = holds | {start: "empty"}
            ends = list(naive_ends(grid, start, kind, lifted))
            for end in ends if kind == "chain" else ():  # the list grows as it is read
                ends += set(naive_ends(grid, end, kind, lifted)) - set(ends)
            expected |= {(start, end) for end in ends if end != start}
        moves = PATTERNS[kind].moves(grid, pieces, friends=friends, enemies=enemies)
        assert sorted(moves) == sorted(expected)
        assert [moves[index] for index in range(len(moves))] == list(moves)
        assert {(a, b) for a in squares for b in squares if (a, b) in moves} == expected
        total += len(moves)
    assert total


def test_joined_moves_are_each_there_once():
    corner = CHESS.mask("a1")
    moves = Pattern.step("all").moves(CHESS, corner) | Pattern.slide(most=2).moves(CHESS, corner)
    assert written(CHESS, moves) == ["a1a2", "a1a3", "a1b1", "a1b2", "a1c1"]
    for thing in moves, PATTERNS["far"]:
        assert pickle.loads(pickle.dumps(thing)) == thing


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Pattern.step("up"), "no direction 'up'"),
        (lambda: Pattern.step(["n"]), "names no direction"),
        (lambda: Pattern.step(onto="enemies"), "Did you mean enemy"),
        (lambda: Pattern.slide(least=3, most=2), "no smaller"),
        (lambda: Pattern.leap(0, 1), "1 or more"),
        (lambda: Pattern.jump(over="empty"), "Use leap"),
        (lambda: Pattern.jump(onto="enemy", chain=True), "lands on empty"),
        (lambda: Pattern.step("n").moves(HexGrid(3, 3), 1), "no direction 'n'"),
        (lambda: Pattern.leap(2, 1).moves(RING, 1), "aside 0"),
        (lambda: Pattern.step().moves(1, CHESS), "start with the board"),
    ],
)
def test_mistakes_are_explained(make, message):
    with pytest.raises(SetupError, match=message):
        make()
