"""Grids and sets of squares, checked against plain coordinates."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardkit import Grid, SetupError

SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


@st.composite
def marked_grids(draw):
    """A grid, some of its squares as coordinates, and the same squares as a mask."""
    grid = Grid(draw(st.integers(1, 7)), draw(st.integers(1, 7)))
    cells = {cell for cell in every_cell(grid) if draw(st.booleans())}
    return grid, cells, sum(grid.at(*cell) for cell in cells)


def every_cell(grid):
    return [(x, y) for y in range(grid.height) for x in range(grid.width)]


def moved(cells, steps):
    return {(x + right, y + down) for x, y in cells for right, down in steps}


class TestGrid:
    def test_squares_are_named_from_a1_at_the_top_left(self):
        grid = Grid(3, 2)
        assert list(grid.squares(grid.all)) == ["a1", "b1", "c1", "a2", "b2", "c2"]
        assert grid.at(2, 0) == grid.mask("C1") == grid.rows[0] & grid.columns[2]

    def test_columns_go_on_past_z_as_in_a_spreadsheet(self):
        grid = Grid(703, 1)
        for column, name in (25, "z1"), (26, "aa1"), (701, "zz1"), (702, "aaa1"):
            assert str(grid.squares(grid.at(column, 0))) == name
            assert grid.cells(grid.mask(name)) == [(column, 0)]

    @pytest.mark.parametrize("cell", [(-1, 0), (3, 0), (0, -1), (0, 2)])
    def test_a_place_off_the_grid_is_the_empty_mask(self, cell):
        assert Grid(3, 2).at(*cell) == 0

    @pytest.mark.parametrize("name", ["d1", "a3", "a0", "1a", "a", "a-1"])
    def test_a_name_off_the_grid_is_refused(self, name):
        with pytest.raises(SetupError, match="a1 to c2"):
            Grid(3, 2).mask(name)

    @pytest.mark.parametrize("mask", [-1, 1 << 100])
    def test_so_is_a_mask(self, mask):
        with pytest.raises(SetupError, match="not on this grid"):
            Grid(3, 2).squares(mask)

    @pytest.mark.parametrize("size", [(0, 1), (1, -1), (2.5, 2), ("3", 3)])
    def test_a_size_is_a_whole_number_from_1(self, size):
        with pytest.raises(SetupError, match="1 or more"):
            Grid(*size)

    @pytest.mark.parametrize("drawing", ["..#/#..", "\n  . . #\r\n  # . .\n", "..x\nX.."])
    def test_a_drawing_marks_the_blocked_squares(self, drawing):
        assert Grid.from_text(drawing) == Grid(3, 2, blocked=["c1", "a2"]) != Grid(3, 2)

    @pytest.mark.parametrize(
        ("drawing", "reason"), [(" \n", "empty"), (".../..", "Row 2 is 2 wide"), (".?.", r"'\?'")]
    )
    def test_a_bad_drawing_is_refused(self, drawing, reason):
        with pytest.raises(SetupError, match=reason):
            Grid.from_text(drawing)

    def test_it_is_a_value(self):
        grid = Grid(3, 2, "b2")
        assert len({grid, copy.deepcopy(grid), pickle.loads(pickle.dumps(grid))}) == 1
        assert repr(grid) == "Grid(3, 2, blocked='b2')"
        with pytest.raises(AttributeError):
            grid.width = 4


class TestMasks:
    @given(marked_grids())
    def test_names_cells_and_single_squares_come_in_reading_order(self, marked):
        grid, cells, mask = marked
        ordered = [cell for cell in every_cell(grid) if cell in cells]
        assert grid.cells(mask) == ordered
        assert grid.split(mask) == tuple(grid.at(*cell) for cell in ordered)
        assert list(grid.squares(mask)) == [f"{'abcdefg'[x]}{y + 1}" for x, y in ordered]

    @given(marked_grids())
    def test_neighbours_and_diagonals_never_wrap_across_rows(self, marked):
        grid, cells, mask = marked
        others = set(every_cell(grid)) - cells
        beside = moved(cells, SIDES) & others
        assert set(grid.cells(grid.neighbours(mask))) == beside
        assert set(grid.cells(grid.diagonals(mask))) == moved(cells, CORNERS) & others - beside

    @given(marked_grids())
    def test_the_rim_is_the_squares_with_a_side_off_the_grid(self, marked):
        grid, cells, mask = marked
        rim = {cell for cell in cells if moved([cell], SIDES) - set(every_cell(grid))}
        assert set(grid.cells(grid.squares(mask).rim().mask)) == rim

    @given(marked_grids())
    def test_groups_are_joined_by_sides(self, marked):
        grid, cells, mask = marked
        groups = []
        for cell in cells:
            joined = [group for group in groups if group & moved([cell], SIDES)]
            groups = [group for group in groups if group not in joined] + [{cell}.union(*joined)]
        assert sorted(sorted(grid.cells(each)) for each in grid.groups(mask)) == sorted(
            map(sorted, groups)
        )

    @given(marked_grids())
    def test_a_line_runs_along_a_row_a_column_or_a_diagonal(self, marked):
        grid, cells, mask = marked
        for length in range(1, 6):
            assert grid.has_line(mask, length) == any(
                all((x + right * n, y + down * n) in cells for n in range(length))
                for x, y in cells
                for right, down in SIDES + CORNERS
            )

    @given(marked_grids())
    def test_steps_shift_a_mask_and_drop_what_leaves_the_grid(self, marked):
        grid, cells, mask = marked
        for step, way in zip(grid.steps, [(1, 0), (-1, 1), (0, 1), (1, 1)], strict=True):
            expected = moved(cells, [way]) & set(every_cell(grid))
            assert set(grid.cells(mask << step & grid.all)) == expected

    def test_an_inverted_mask_is_refused_rather_than_split_for_ever(self):
        with pytest.raises(SetupError, match="negative"):
            Grid(2, 2).split(~1)


class TestSquares:
    squares = staticmethod(Grid(4, 4).squares)

    def test_it_reads_like_a_set_of_names(self):
        some = self.squares("b2 a1 B2")
        assert (len(some), str(some), bool(self.squares(""))) == (2, "a1 b2", False)
        assert [name in some for name in ("b2", "B2", "c3", "z9", 1)] == [1, 1, 0, 0, 0]

    def test_it_has_a_sets_operators(self):
        one, other = self.squares("a1 b1"), self.squares("b1 c1")
        assert [*map(str, (one | other, one & other, one - other))] == ["a1 b1 c1", "b1", "a1"]
        assert one & other <= one
        assert not one <= other

    def test_squares_of_another_grid_combine_by_name(self):
        assert str(self.squares("a1") | Grid(9, 9).squares("b2")) == "a1 b2"

    def test_neighbours_and_groups(self):
        assert str(self.squares("d1").neighbours()) == "c1 d2"
        assert [*map(str, self.squares("d1 a2 a3 b4").groups())] == ["d1", "a2 a3", "b4"]
