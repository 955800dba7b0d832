"""What the players read: events, prompts, score lines and the rules sheet."""

from random import Random

import pytest

import boardkit
from boardkit import Bag, Message
from boardkit.scene import Look
from boardkit.testing import play


def told(match, lang=None):
    return [event.text for event in match.events(None, lang=lang)]


def prompt(match):
    return next(part.text for part in match.view(0).scene if part.id == "prompt")


def test_a_turn_is_told_without_ids(table):
    match = table(offer="G10 W01")
    play(match, "take G10", "place c1 c2 c3 d3", "invite", "visitor red", "put red b2")
    assert told(match) == [
        "takes an L-shaped grass enclosure",
        "lays the tile on c1 c2 c3 d3",
        "invites 1 visitor",
        "a red visitor arrives",
        "puts the red visitor on b2",
    ]


@pytest.mark.parametrize(
    ("icon", "move", "words"),
    [
        ("G05", "walk a1 c1", "walks the blue visitor from a1 to c1"),
        ("G06", "lift W01", "lifts a straight water enclosure"),
        (
            "G06",
            "swap V01 W01",
            "swaps a straight vivarium enclosure and a straight water enclosure",
        ),
        ("G03", "bus", "takes the bus"),
        ("G02", "invite", "invites 2 visitors"),
        ("G02", "skip", "ends the turn"),
    ],
)
def test_each_icon_is_told(table, icon, move, words):
    tiles = {"P01": "c1 d1 e1 f1", "W01": "h5 h6 h7 h8", "V01": "g5 g6 g7 g8"}
    assert told(play(table(tiles, {"a1": "blue"}, laid=icon), move)) == [words]


@pytest.mark.parametrize(
    ("name", "tile", "words"),
    [
        ("X1", {"face": "path", "shape": "#./##/#."}, "a T-shaped path tile"),
        ("X1", {"face": "water", "shape": "##./.##"}, "an S-shaped water enclosure"),
        ("X1", {"face": "grass", "shape": "###"}, "a 3-square grass enclosure"),
        ("X1", {"face": "grass", "shape": "####/####"}, "an 8-square grass enclosure"),
        ("X1", {"face": "ice", "shape": "##/##"}, "a square ice enclosure"),
        ("Lion", {"face": "grass", "shape": "##/##"}, "a square grass enclosure (Lion)"),
        ("kiosk", {"kind": "kiosk", "shape": "#"}, "a 1-square kiosk tile"),
    ],
)
def test_a_tile_of_your_own_is_described(zoo, table, name, tile, words):
    terrains = {"grass": [], "water": [], "ice": []}
    game = zoo(components={"terrains": terrains, "tiles": {name: tile}})
    assert told(play(table(game=game, offer=name), f"take {name}")) == [f"takes {words}"]


def test_a_display_name_takes_the_place_of_ours(registry, table):
    house = boardkit.Variant("house", game="zoo")

    @house.looks
    def renamed(game):
        return [Look("grass", title="savanna"), Look("red", title="scarlet")]

    game = boardkit.load("zoo", variants=[house], registry=registry)
    match = play(table({"G04": "c1 d1 c2 d2"}, {"b1": "red"}, game=game, offer="G01"), "take G01")
    assert told(match) == ["takes a straight savanna enclosure"]
    assert [line.reason for line in match.view(0).score_sheet()] == [
        "one scarlet visitor on b1 sees the savanna enclosure"
    ]


def test_a_translator_can_give_a_visitor_two_cases(registry, table):
    house = boardkit.Variant("house", game="zoo")
    catalogue = {
        "a red visitor": "červený návštěvník",
        "{visitor} arrives": "přichází {visitor}",
        "the red visitor": "červeného návštěvníka",
        "puts {visitor} on {square}": "staví {visitor} na {square}",
    }
    house.translations({"cs": catalogue})
    game = boardkit.load("zoo", variants=[house], registry=registry)
    match = play(table(game=game, laid="G01"), "invite", "visitor red", "put red a1")
    assert told(match, "cs")[1:] == [
        "přichází červený návštěvník",
        "staví červeného návštěvníka na a1",
    ]


def test_a_score_line_says_who_sees_what(zoo, table):
    tiles = {"W10": "c1 c2 b3 c3", "G04": "e1 f1 e2 f2"}
    match = table(tiles, {"b2": "blue"}, game=zoo(expert=True))
    assert [(line.points, line.reason) for line in match.score_sheet()] == [
        (4, "a blue visitor on b2 sees the water enclosure on 2 sides, a favourite")
    ]


@pytest.mark.parametrize(
    ("laid", "visitors", "fields", "words"),
    [
        ("G02", {}, {}, "Invite 2 visitors, or skip."),
        ("G02", {}, {"visitor_bag": Bag(["red"])}, "Invite 1 visitor, or skip."),
        ("G02", {}, {"visitor_bag": Bag()}, "no visitors left"),
        ("G02", {"a1": "red"}, {}, "no room for another visitor"),
        ("G05", {}, {}, "no visitor to walk"),
        ("G05", {"a1": "red"}, {}, "no free place to walk to"),
        ("G03", {}, {}, "Take the bus"),
    ],
)
def test_the_prompt_says_what_an_icon_does_or_why_it_cannot(table, laid, visitors, fields, words):
    assert words in prompt(table({}, visitors, laid=laid, **fields))


def test_the_prompt_does_not_offer_a_move_that_a_variant_removed(zoo, table):
    assert "not used" in prompt(table(game=zoo(remove=["bus"]), laid="G03"))


def test_every_step_has_a_prompt_and_words_that_can_be_translated(zoo):
    phases = set()
    for seed in range(4):
        game = zoo()
        match = game.new_match(chance="manual")
        random = Random(seed)
        while not match.is_over:
            phases.add(match.state.phase)
            assert isinstance(prompt(match), Message)
            moves = [move for move, _ in match.chance_outcomes()] or match.legal_moves(match.turn)
            play(match, random.choice(moves))
        assert all(isinstance(text, Message) and text for text in told(match))
    assert phases == {"entrance", "draw", "take", "place", "icon", "visitor", "put", "walk", "move"}


class TestTheRulesSheet:
    def sheet(self, game):
        return " ".join(line.text for part in game.rules_sheet().sections for line in part.lines)

    def test_it_counts_the_box_and_explains_each_icon(self, zoo):
        text = self.sheet(zoo(3))
        for words in "15 grass enclosures", "20 path tiles", "40 visitors", "add 4 tiles":
            assert words in text
        for words in "one visitor:", "two visitors:", "footprints:", "hammer:", "The bus:":
            assert words in text
        assert "favourite" not in text
        assert "obstacle" not in text

    @pytest.mark.parametrize(
        ("options", "now", "no_longer"),
        [
            ({"expert": True}, "blue visitors' favourite: water", "makes no difference"),
            ({"expert": True}, "red visitors' favourites: grass, vivarium and water", "no diff"),
            ({"refill": "top-up"}, "until there are 3 tiles", "add 3 tiles"),
            ({"visitors_per": "square"}, "Each square of a path", "only one visitor"),
            ({"count": "enclosures"}, "for every enclosure", "for every side"),
            ({"flip": False}, "not turn it over", "and turn it over"),
            (
                {"side": ["easy", "hard"]},
                "can't cover an obstacle",
                "A board for each player. An entrance",
            ),
        ],
    )
    def test_it_follows_the_options(self, zoo, options, now, no_longer):
        text = self.sheet(zoo(**options))
        assert now in text
        assert no_longer not in text

    def test_it_leaves_out_icons_that_no_tile_bears(self, zoo):
        tiles = {"P1": {"face": "path", "shape": "I", "icon": "invite-1"}}
        text = self.sheet(zoo(components={"tiles": tiles}))
        assert "1 path tile." in text
        assert not any(words in text for words in ("hammer", "footprints", "two visitors"))
