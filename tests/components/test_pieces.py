import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardkit import EdgedGrid, Grid, HexGrid, Pattern, Pieces, RuleError, SetupError, Unit

GRID = Grid(2, 2)
squares = st.sampled_from(["a1", "b1", "a2", "b2"])
units = st.builds(Unit, st.sampled_from(["", "king"]), st.sampled_from([0, 1, None]))
edits = st.tuples(st.sampled_from(["put", "move", "pop", "clear"]), squares, squares, units)


@given(st.lists(edits, max_size=25))
def test_pieces_behave_as_a_list_on_each_square(edits):
    board, model = Pieces(GRID), {name: [] for name in GRID.squares(GRID.all)}
    for how, here, there, unit in edits:
        if how == "put":
            board = board.put(here, *unit)
            model[here].append(unit)
        elif how == "clear":
            board = board.remove(here)
            model[here].clear()
        elif model[here] and how == "move":
            board = board.move(here, there)
            model[there].append(model[here].pop())
        elif model[here]:
            board = board.remove(here, count=1)
            model[here].pop()
    rebuilt = Pieces(GRID)
    for name, stack in model.items():
        assert board.stack(name) == tuple(stack)
        for unit in stack:
            rebuilt = rebuilt.put(name, *unit)
    assert (board, hash(board)) == (rebuilt, hash(rebuilt))
    assert board == pickle.loads(pickle.dumps(board))
    letters = dict(
        zip("abcdef", (Unit(k, o) for k in ("", "king") for o in (0, 1, None)), strict=True)
    )
    assert Pieces.from_text(GRID, board.to_text(letters), letters) == board
    everything = [unit for stack in model.values() for unit in stack]
    assert board.count(owner=None) == sum(unit.owner is None for unit in everything)
    kings = [name for name, stack in model.items() if stack and stack[-1].kind == "king"]
    assert board.where("king") == GRID.mask(kings)
    assert board.empty == GRID.mask(name for name in model if not model[name])


def test_a_piece_attacks_where_it_could_capture_and_guards_its_friends():
    grid = Grid(4, 4, bottom_up=True)
    patterns = {
        "rook": Pattern.slide(onto="empty enemy"),
        "pawn": Pattern.step("n") | Pattern.step("nw ne", onto="enemy"),
    }
    board = Pieces(grid).put("a1", "rook", 0).put("c1", "pawn", 0).put("a3", "pawn", 1)
    assert board.attacks(patterns, 0) == grid.mask("a2 a3 b1 c1 b2 d2")
    assert board.moves(patterns, 0, on="c1").targets == grid.mask("c2")


def test_mistakes_with_pieces_are_named():
    with pytest.raises(RuleError, match="took 1 of the 0 pieces on a1"):
        Pieces(GRID).move("a1", "b1")
    with pytest.raises(RuleError, match="owner=0"):
        Pieces(GRID).put("a1", 0)
    with pytest.raises(RuleError, match="2 squares, where one"):
        Pieces(GRID).at("a1 b1")


@pytest.mark.parametrize(
    ("base", "edges", "corners"),
    [(HexGrid.hexagon(3), 72, 54), (HexGrid(2, 1), 11, 10), (Grid(3, 2), 17, 12)],
)
def test_edges_and_corners_are_shared_as_eulers_formula_says(base, edges, corners):
    board = EdgedGrid(base)
    assert (board.edges.bit_count(), board.corners.bit_count()) == (edges, corners)
    assert corners - edges + board.areas.bit_count() == 1
    for edge in board.split(board.edges):
        one, other = board.split(board.touching(edge) & board.corners)
        assert board.neighbours(one) & other
        assert board.neighbours(edge) == board.touching(one | other) & board.edges & ~edge
    for name in base.squares(base.all):
        assert set(board.squares(name).neighbours()) == set(base.squares(name).neighbours())
    assert pickle.loads(pickle.dumps(board)) == board


def test_a_place_can_be_named_after_any_area_that_it_touches():
    board = EdgedGrid(Grid(2, 2))
    assert {board.name(board.find(name)) for name in ("a1.se", "B2.NW", "b1.sw")} == {"a1.se"}
    assert board.find("a1-e") == board.find("b1-w")
    with pytest.raises(SetupError, match="made from a Grid or a HexGrid"):
        EdgedGrid(board)


def test_walls_stop_a_walk_and_roads_carry_one():
    board = EdgedGrid(Grid(2, 2))
    walls = board.mask("a1-e a2-e")
    assert board.connected(board.mask("a1"), board.edges & ~walls) == board.mask("a1 a2")
    assert board.connected(board.mask("a1.ne"), walls) == board.mask("a1.ne a1.se a2.se")
    assert Pattern.slide().moves(board, board.mask("a1")).targets == board.mask("b1 a2")


def test_rows_hold_only_areas_and_walls_are_written_after_them():
    board, letters = EdgedGrid(Grid(2, 2)), {"P": Unit("pawn", 0), "W": Unit("wall", 1)}
    assert (board.rows[0], board.columns[1]) == (board.mask("a1 b1"), board.mask("b1 b2"))
    pieces = Pieces.from_text(board, "1P/2; W b2-w", letters)
    assert pieces == Pieces(board).put("b1", "pawn", 0).put("a2-e", "wall", 1)
    assert pieces.to_text(letters) == "1P/2; W a2-e"
