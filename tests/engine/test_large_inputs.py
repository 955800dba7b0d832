"""Large matches, boards and files take the short ways through the engine, with the same results."""

import json
import tracemalloc
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardkit
from boardkit import Data, Grid, Layout, Match, RecordError, Shape, Tile, Variant
from boardkit.testing import position


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_long_match_remembers_everything_without_keeping_every_state(load, monkeypatch):
    def played():
        match, random = load("farm", 4, options={"final_collections": 0}).new_match(2), Random(2)
        for _ in range(300):
            if match.to_move:
                match.play(match.turn, "flip")
            if random.random() < 0.1 or match.is_over:
                match.undo()
            elif match.why_not(0, "ring") is None and random.random() < 0.2:
                match.play(match.turn, "ring")
        heard = match.events(1), match.events(1, 77)
        states = []
        while any(seat is not None for seat, _ in match.history):
            match.undo()
            states.append((match.state, match.can_undo(0), match.to_json()))
        return heard, states

    whole = played()
    monkeypatch.setattr("boardkit._match.log._STATES_KEPT", 4)
    monkeypatch.setattr("boardkit._match.log._OLD_STATES_APART", 16)
    assert played() == whole


@pytest.mark.slow
def test_a_records_memory_does_not_grow_with_the_size_of_its_states(blank, load, reopened):
    @blank.action()
    def turn_over(s, seat):
        s.seen = tuple(range(250))

    match = load(blank).new_match()
    for _ in range(20_000):
        match.play(0, "turn-over")
    # Each state holds 2,000 bytes, and keeping them all would take 40 MB.
    assert peak_bytes(lambda: reopened(match)) < 16_000_000


@pytest.mark.slow
@pytest.mark.parametrize("junk", ["[]", "{}", "0", '{"a":[]}'])
def test_a_junk_record_is_refused_before_it_is_parsed(junk, monkeypatch):
    monkeypatch.setattr("boardkit._match.record._MOST_COMMAS", 10_000)  # to be quick
    text = '{"boardkit_record": 1, "steps": [' + f"{junk}," * 1_500_000 + "0]}"

    def refuse():
        with pytest.raises(RecordError, match="more parts than a record can"):
            Match.from_json(text)

    assert peak_bytes(refuse) < len(text)


def test_brackets_inside_a_records_text_do_not_count(load, registry):
    variant = Variant.from_toml('game = "pig"\nlowest_wins = true\n' + '# [{"\\,\n' * 5000)
    match = load("pig", variants=[variant]).new_match(1)
    assert Match.from_json(match.to_json(), registry=registry).state == match.state


def test_choosing_from_a_long_list_folds_it_once(monkeypatch):
    folded = []
    monkeypatch.setattr(
        "boardkit._rules.data.fold", lambda name: folded.append(name) or name.lower()
    )
    names = [f"Name{n}" for n in range(500)]
    assert [Data(name.upper()).one_of("thing", names) for name in names] == names
    assert len(folded) < 3 * len(names)
    with pytest.raises(boardkit.SetupError, match="no thing 'NAME7'"):
        Data("NAME7").one_of("thing", ["other"])


def test_a_record_with_toml_1_1_opens_on_every_python(load, registry):
    record = json.loads(load("pig").new_match(1).to_json())
    lines = ['game = "pig"', "options = {", "  target = 9,", "}", 'help = "\\x41"']
    record["variants"] = [{"name": "new", "source": "toml", "lines": lines}]
    assert Match.from_json(json.dumps(record), registry=registry).game.variants[0].help == "A"


GRID = Grid(12, 12)
TILES = [Tile(str(n), Shape.from_text("#"), "ab"[n % 2], "bcd"[n % 3]) for n in range(60)]


@pytest.mark.slow
@given(st.lists(st.tuples(st.sampled_from(TILES), st.integers(-40, 143)), max_size=40))
def test_a_crowded_layout_answers_as_a_list_of_its_tiles_would(changes):
    squares = GRID.split(GRID.all)
    layout, placed = Layout(GRID), {}
    for tile, index in [*zip(TILES[:30], range(30), strict=True), *changes]:
        placed.pop(tile, None)
        if index >= 0:
            placed[tile] = squares[index]
        layout = layout.place(tile, squares[index]) if index >= 0 else layout.without(tile)
        assert layout == (GRID, tuple(placed.items()), sum(set(placed.values())))
        assert [layout.where(each) for each in TILES] == [placed.get(each, 0) for each in TILES]
        for label in "abcd":
            own = {at for each, at in placed.items() if label in (each.kind, each.face)}
            assert layout.of(label) == sum(own)


def test_placements_are_indexed_in_the_order_that_they_are_listed(load):
    variant = Variant("large", game="zoo")
    variant.set_component("boards", {"easy": "/".join(["." * 26] * 40)})
    variant.remove("entrance-at-edge")
    game = load("zoo", variants=[variant])
    placements = game.placements(game.first_state, 0, game.components.entrance)
    assert [placements[n] for n in range(25 * 39)] == list(placements)


def test_a_validator_that_reads_the_state_is_asked_again_on_the_same_layout(load):
    variant = Variant("seat-1-only", game="zoo")

    @variant.validator
    def not_seat_0(site):
        return boardkit.Demand(avoid=-1 if site.state.turn == 0 else 0)

    variant.wrap("setup")(lambda setup, s: (setattr(s, "turn", 1), setup(s)))
    game = load("zoo", variants=[variant])
    tile, first = game.components.entrance, game.first_state
    assert game.placements(first, 0, tile)
    assert not game.placements(position(game, turn=0).state, 0, tile)
