"""Shapes, tiles and layouts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardkit import Grid, Layout, SetupError, Shape, Tile

L = Shape.from_text("#./#./##")
GRID = Grid(4, 4)
shapes = st.sets(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=1).map(Shape)


class TestShape:
    def test_it_is_drawn_as_text_and_the_margin_does_not_matter(self):
        assert Shape.from_text("\n  ....\n  .#..\n  .#..\n  .##.\n") == L
        assert (str(L), len(L), L.width, L.height) == ("#.\n#.\n##", 4, 2, 3)
        assert L.cells == ((0, 0), (0, 1), (0, 2), (1, 2))

    @pytest.mark.parametrize(
        ("drawing", "reason"),
        [("#./.#", "2 pieces"), ("#.#.#", "3 pieces"), ("..", "one square"), ("##/#", "Row 2")],
    )
    def test_a_bad_drawing_is_refused(self, drawing, reason):
        with pytest.raises(SetupError, match=reason):
            Shape.from_text(drawing)

    def test_it_rotates_clockwise_and_flips_left_to_right(self):
        assert L.rotated() == Shape.from_text("###/#..")
        assert L.flipped() == Shape.from_text(".#/.#/##")

    @pytest.mark.parametrize(
        ("drawing", "rotated", "flipped"),
        [("##/##", 1, 1), ("####", 2, 2), (".##/##.", 2, 4), ("###/.#.", 4, 4), ("###/#..", 4, 8)],
    )
    def test_a_symmetric_shape_has_no_duplicate_orientations(self, drawing, rotated, flipped):
        shape = Shape.from_text(drawing)
        assert (len(shape.orientations(False)), len(shape.orientations())) == (rotated, flipped)

    @given(shapes)
    def test_four_rotations_or_two_flips_bring_it_back(self, shape):
        assert shape.rotated().rotated().rotated().rotated() == shape.flipped().flipped() == shape
        assert set(shape.flipped().rotated().orientations()) == set(shape.orientations())

    def test_on_a_grid_it_has_squares_unless_it_overhangs(self):
        assert L.on(GRID, 2, 1) == GRID.mask("c2 c3 c4 d4")
        assert L.on(GRID, 3, 0) == L.on(GRID, 0, 2) == L.on(GRID, -1, 0) == 0

    @given(shapes, st.integers(1, 7), st.integers(1, 7), st.booleans())
    def test_placements_are_distinct_and_never_wrap(self, shape, width, height, flip):
        grid, ways = Grid(width, height), shape.orientations(flip)
        placements = shape.placements(grid, flip)
        count = sum(max(0, width - w.width + 1) * max(0, height - w.height + 1) for w in ways)
        assert len(placements) == len(set(placements)) == count
        assert all(Shape(grid.cells(squares)) in ways for squares in placements)


class TestTile:
    def test_it_prints_as_its_name(self):
        assert str(Tile("G10", L)) == "G10"

    @pytest.mark.parametrize("flip", [True, False])
    def test_it_covers_its_shape_rotated_and_if_allowed_turned_over(self, flip):
        tile = Tile("L", L, flip=flip)
        assert tile.can_cover(GRID, GRID.mask("b2 c2 d2 b3"))
        assert tile.can_cover(GRID, GRID.mask("b2 c2 d2 d3")) == flip
        assert not tile.can_cover(GRID, GRID.mask("a1 b1 c1 d1"))
        assert not tile.can_cover(GRID, 0)


class TestLayout:
    pond = Tile("pond", Shape.from_text("##"), kind="enclosure", face="water")
    lane = Tile("lane", Shape.from_text("#"), kind="path")
    layout = Layout(GRID).place(pond, GRID.mask("a1 b1")).place(lane, GRID.mask("d4"))

    def test_it_knows_what_lies_where(self):
        assert self.layout.covered == GRID.mask("a1 b1 d4")
        assert self.layout.where(self.lane) == self.layout.of("path") == GRID.mask("d4")
        assert self.layout.of("water") == self.layout.of("enclosure", "sand") == GRID.mask("a1 b1")
        assert self.layout.touched(GRID.columns[1]) == [(self.pond, GRID.mask("a1 b1"))]

    def test_placing_a_tile_again_moves_it_and_leaves_the_old_layout_alone(self):
        assert self.layout.place(self.pond, GRID.mask("b1 c1")).covered == GRID.mask("b1 c1 d4")
        assert self.layout.where(self.pond) == GRID.mask("a1 b1")

    def test_a_tile_can_be_taken_off(self):
        rest = self.layout.without(self.pond)
        assert (rest.where(self.pond), rest.covered) == (0, GRID.mask("d4"))
        assert rest.without(self.pond) == rest

    def test_taking_a_tile_off_another_leaves_that_one_covering(self):
        stacked = self.layout.place(self.lane, GRID.mask("a1"))
        assert stacked.without(self.lane).covered == GRID.mask("a1 b1")
