"""A variant file can replace anything in the box, and is refused if the result can't work."""

import pickle
import random
from collections import Counter

import pytest

import boardkit
from boardkit import Match, Message, SetupError, Shape
from boardkit.testing import play

CZECH = """
entrance = "#"
visitors = { "červený" = 1, "青" = 1 }
terrains = { "tráva" = ["červený"], "水" = "青" }
boards = { easy = "...../.....", hard = "." }

[components.tiles]
"Výběh" = { face = "TRÁVA", shape = "##", icon = "Invite_1" }
"池" = { face = "水", shape = "#" }
"Дорога" = { face = "path", shape = "##" }
"""


@pytest.fixture
def load(tmp_path, registry):
    def load(components, players=2, **options):
        file = tmp_path / "box.toml"
        file.write_text(f'game = "zoo"\n[components]\n{components}', encoding="utf-8")
        return boardkit.load("zoo", players, variants=[file], options=options, registry=registry)

    return load


def test_one_board_serves_every_seat(load):
    game = load('boards = { easy = "....../......", hard = "..#/..." }', players=4, side="hard")
    assert game.components.boards == (boardkit.Grid(3, 2, blocked="c1"),) * 4


def test_a_side_that_is_left_out_keeps_its_standard_drawing(load):
    game = load('boards.easy = "../.."', side=["easy", "hard"])
    assert game.components.boards == (boardkit.Grid(2, 2), boardkit.Grid(8, 8, "g2 d3 f6 c7"))


def test_seats_may_have_boards_of_different_sizes(load):
    match = load('boards = { easy = ["../..", ".../.../..."], hard = "." }').new_match()
    assert match.legal_moves(0) == ("entrance a1 b1 a2 b2",)
    assert match.why_not(0, "entrance b2 c2 b3 c3").rule == "inside-board"
    play(match, "entrance a1 b1 a2 b2")
    assert len(match.legal_moves(1)) == 4
    assert "entrance b2 c2 b3 c3" in match.legal_moves(1)


def test_a_board_may_have_26_columns_and_rows_of_two_digits(load):
    match = load(f'boards = {{ easy = "{"/".join(["." * 26] * 10)}", hard = "." }}').new_match()
    assert len(match.legal_moves(0)) == 25 * 9 - 23 * 7
    assert play(match, "entrance z10 y10 z9 y9").history[0].move == "entrance y9 z9 y10 z10"


@pytest.mark.parametrize(("flip", "ways"), [(True, 4), (False, 2)])
def test_the_entrance_may_have_any_shape(load, flip, ways):
    game = load('entrance = "###/#.."\nboards = { easy = ".../...", hard = "." }', flip=flip)
    assert len(game.new_match().legal_moves(0)) == ways


def test_the_visitors_may_be_counted_anew(load):
    game = load("visitors = { Red = 1, blue = 2, yellow = 3, green = 4, pink = 5 }")
    expected = {"Red": 1, "blue": 2, "yellow": 3, "green": 4, "pink": 5}
    assert Counter(game.first_state.visitor_bag) == expected


def test_a_box_may_have_none_of_a_colour(load):
    game = load("visitors = { red = 0, blue = 2, yellow = 0, green = 1 }")
    assert Counter(game.first_state.visitor_bag) == {"blue": 2, "green": 1}


def test_the_terrains_may_have_other_favourites(load, table):
    game = load('terrains = { grass = "blue", vivarium = [], water = [] }', expert=True)
    scores = [
        table({"G01": "c2 d2 e2 f2"}, {"b2": colour}, game=game).scores[0]
        for colour in ("blue", "green", "red")
    ]
    assert scores == [2, 1, 1]


def test_redrawing_a_named_shape_changes_every_tile_that_has_it(load):
    game = load('shapes = { I = "#####", O = "#", T = "#", L = "#", S = "#" }')
    assert Counter(len(tile.shape) for tile in game.components.tiles) == {5: 13, 1: 52}


@pytest.mark.parametrize(
    "drawing", ['"##/#."', '["##", "#."]', '"""\n  # #\n  # .\n"""', '"XX/X."']
)
def test_a_tile_may_be_drawn_in_place(load, drawing):
    (tile,) = load(f'[components.tiles.A]\nface = "water"\nshape = {drawing}').components.tiles
    assert (tile.shape, tile.icon) == (Shape.from_text("##/#."), "")


@pytest.mark.parametrize(
    "bits", ['"11/10"', '"11,10"', '"1,1/1,0"', '"1 1\\n1 0"', '["11", "10"]', "[[1, 1], [1, 0]]"]
)
def test_a_shape_may_be_typed_as_ones_and_noughts(load, bits):
    (tile,) = load(f'tiles.A = {{ face = "water", shape = {bits} }}').components.tiles
    assert tile.shape == Shape.from_text("##/#.")


def test_tiles_are_counted_and_shown_as_typed(load, registry):
    game = load(
        """
        tiles.Lev = { face = "grass", shape = "L", count = 3 }
        tiles."Lední medvěd" = { face = "water", shape = "T" }
        tiles.Had = { face = "vivarium", shape = "I", count = 0 }
        tiles.Cesta = { face = "path", shape = "I", count = 1 }
        """
    )
    shown = {t.name: game.translate(Message.name(t.name), "en") for t in game.components.tiles}
    assert shown == {
        "Cesta": "Cesta",
        "Lední-medvěd": "Lední medvěd",
        **dict.fromkeys(["Lev-1", "Lev-2", "Lev-3"], "Lev"),
    }
    match = play(game.new_match(chance="manual"), *["entrance a1 b1 a2 b2"] * 2)
    play(match, "draw lev-3", "draw Lední-medvěd", "draw cesta", "take LEV-3")
    assert Match.from_json(match.to_json(), registry=registry).view(0) == match.view(0)
    assert pickle.loads(pickle.dumps(match)).view(0) == match.view(0)


def test_a_variant_adds_a_kind_of_tile_in_a_line(registry):
    variant = boardkit.Variant("kiosks", game="zoo")
    variant.set_component("tiles", lambda t: t | {"K": {"kind": "kiosk", "shape": "#", "count": 2}})
    box = boardkit.load("zoo", variants=[variant], registry=registry).components
    assert [tile.name for tile in box.tiles if tile.kind == "kiosk"] == ["K-1", "K-2"]
    assert (len(box.tiles), list(box.terrains)) == (67, ["grass", "vivarium", "water"])


def test_a_tile_with_no_icon_or_a_new_one_offers_only_skip(load, table):
    tiles = 'A = { face = "path", shape = "O" }, B = { face = "path", shape = "O", icon = "nap" }'
    game = load(f'icons = ["nap"]\ntiles = {{ {tiles} }}')
    for tile in "AB":
        assert table({tile: "c1 d1 c2 d2"}, game=game, laid=tile).legal_moves(0) == ("skip",)


def test_names_may_be_in_any_script_and_are_typed_in_any_case(load, registry):
    match = load(CZECH, expert=True).new_match(chance="manual")
    play(match, "entrance a1", "entrance a1", "draw 池", "draw ДОРОГА", "draw výběh")
    play(match, "take VÝBĚH", "place b1 c1", "invite", "visitor ČERVENÝ", "put červený a1")
    assert match.scores == (2, 0)
    assert sorted(match.legal_moves(1)) == ["take Дорога", "take 池"]
    assert Match.from_json(match.to_json(), registry=registry).history == match.history


def test_a_record_opens_without_the_file(load, registry, tmp_path):
    match, dice = load(CZECH).new_match(seed=3), random.Random(3)
    while not match.is_over:
        match.play(match.turn, dice.choice(match.legal_moves(match.turn)))
    (tmp_path / "box.toml").unlink()
    assert Match.from_json(match.to_json(), registry=registry).view(0) == match.view(0)


def tile(entry):
    return f"tiles = {{ A = {{ {entry} }} }}"


def boards(easy):
    return f'boards = {{ easy = {easy}, hard = "." }}'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("components", "key", "reason"),
    [
        ('entrnce = "#"', "entrnce", "Did you mean entrance"),
        ('entrance = "#.#"', "entrance", "2 pieces"),
        ('entrance = "#./.#"', "entrance", "2 pieces"),
        ('entrance = ".."', "entrance", "at least one square"),
        ('entrance = "#########"', "entrance", "fits nowhere"),
        ("entrance = 4", "entrance", "Expected"),
        (boards('"####/#..#/#..#/####"'), "entrance", "fits nowhere on seat 0's board"),
        (boards('["../..", "..", "../.."]'), "entrance", "fits nowhere on seat 1's board"),
        (boards('["../..", "../.."]'), "boards.easy", "no board for seat 2"),
        (boards("[]"), "boards.easy", "no board for seat 0"),
        (boards('""'), "boards.easy", "empty"),
        (boards('".../.."'), "boards.easy", "Row 2 is 2 wide"),
        (boards('"..o/..."'), "boards.easy", "'o'"),
        (boards(f'"{"." * 27}"'), "boards.easy", "27 columns"),
        ('boards = { easy = "../..", hart = "." }', "boards.hart", "Did you mean hard"),
        ("visitors = { red = -1 }", "visitors.red", "whole number from 0"),
        ("visitors = { red = 1.5 }", "visitors.red", "whole number"),
        ("visitors = { red = 1, RED = 1 }", "visitors.RED", "twice"),
        ('visitors = { "sky blue" = 1 }', "visitors.'sky blue'", "one word"),
        ("visitors = { pink = 1 }", "terrains.grass", "no colour 'green'.*replace them too"),
        ('terrains = { grass = ["gren"] }', "terrains.grass", "Did you mean green"),
        ("terrains = { path = [] }", "terrains.path", "kind of tile"),
        ("terrains = { sand = [] }", "tiles.G01.face", "no face 'grass'.*replace them too"),
        ('icons = ["bus", "Bus"]', "icons", "twice"),
        ('icons = ["bus"]', "tiles.G01.icon", "no icon 'invite-1'"),
        ('shapes = { I = "##.##" }', "shapes.I", "2 pieces"),
        (tile('face = "grass", shape = "#########"'), "tiles", "No tile fits on any board"),
        ("tiles = {}", "tiles", "no tiles"),
        ('tiles = ["G01"]', "tiles", "Expected a table"),
        ('tiles = { entrance = { face = "path", shape = "#" } }', "tiles.entrance", "another"),
        (tile('face = "grass"'), "tiles.A", "`shape` is missing"),
        (tile('shape = "I"'), "tiles.A.face", "missing"),
        (tile('kind = "enclosure", shape = "I"'), "tiles.A.face", "missing"),
        (tile('kind = "grass", shape = "I"'), "tiles.A.kind", "under `face`"),
        (tile('kind = "kiosk", face = "grass", shape = "I"'), "tiles.A.kind", "is no kiosk"),
        (tile('face = "path", shape = "I", count = -1'), "tiles.A.count", "whole number"),
        (
            'tiles.A = { face = "path", shape = "I", count = 2 }\n'
            'tiles."a 2" = { face = "path", shape = "I" }',
            "tiles.'a 2'",
            "already the name of a tile of A",
        ),
        (boards('"00/01"'), "boards.easy", "not 0 and 1"),
        (tile('face = "gras", shape = "I"'), "tiles.A.face", "Did you mean grass"),
        (tile('face = "grass", shape = "Q"'), "tiles.A.shape", "no shape 'Q'"),
        (tile('face = "grass", shape = "#./.#"'), "tiles.A.shape", "2 pieces"),
        (tile('face = "grass", shape = "I", icon = "wlak"'), "tiles.A.icon", "Did you mean walk"),
        (tile('face = "grass", shape = "I", ikon = "bus"'), "tiles.A.ikon", "Did you mean icon"),
    ],
)
def test_what_cannot_work_is_refused_with_file_key_and_reason(load, components, key, reason):
    with pytest.raises(SetupError, match=rf"box\.toml: components\.{key}.*{reason}"):
        load(components, players=3)
