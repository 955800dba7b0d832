"""The rules sheet says what is played."""

import json
import pickle
from html.parser import HTMLParser

import attrs
import pytest

import boardkit
from boardkit import Message, RuleError, SetupError, Variant
from boardkit.scene import Item, Row


@attrs.define
class Race(boardkit.State):
    steps: tuple[int, ...] = (0, 0, 0, 0)


def make_race(is_taught=True):
    race = boardkit.GameDefinition("race", Race, players=(2, 4), help="Run to the line.")
    race.option("length", 5, "The steps to the line.")
    race.option("rests", True, "A runner may rest.")

    @race.component(["hare", "snail"])
    def runners(data, game):
        return data.names()

    @race.action()
    def run(s, seat):
        """Take a step."""
        s.steps = boardkit.put(s.steps, seat, s.steps[seat] + 1)
        pass_turn(s)

    @race.action(when=lambda s: s.game.options.rests)
    def rest(s, seat):
        """Stay where you are."""
        pass_turn(s)

    @race.check("rest")
    def has_started(s, seat):
        """You can't rest before your first step."""
        return s.steps[seat] > 0

    @race.procedure
    def pass_turn(s):
        """Play passes to the left."""
        s.turn = s.order.after(s.turn)

    @race.end
    def line_reached(s):
        return max(s.steps) >= s.game.options.length

    @race.scoring
    def steps(s, seat):
        """A point for each step."""
        return s.steps[seat]

    @race.scene
    def table(s, seat):
        yield Row("runners", [Item(name, name) for name in s.game.components.runners])

    if not is_taught:
        return race

    @race.teach("goal", rule="winners")
    def goal(game):
        return "Whoever is furthest wins."

    @race.teach("components")
    def pieces(game):
        yield Message.plural("{n} runner.", "{n} runners.", len(game.components.runners))
        yield from (Item(name, name) for name in game.components.runners)

    @race.teach("turn", rule="rest")
    def resting(game):
        if game.options.rests:
            yield "You may rest instead."

    @race.teach("end", rule="line-reached")
    def ending(game):
        return Message.plural("Stop at {n} step.", "Stop at {n} steps.", game.options.length)

    return race


RACE = make_race()


def house(name="house", help=""):
    return Variant(name, game="race", help=help)


def sheet_of(*variants, game=RACE, lang=None, players=None, **options):
    return boardkit.load(game, players, variants=variants, options=options).rules_sheet(lang)


def lines(sheet, id):
    """A section's texts, each with its change if it has one."""
    found = [line for section in sheet.sections if section.id == id for line in section.lines]
    return [(line.change, line.text) if line.change else line.text for line in found]


def test_taught_lines_come_first_and_other_rules_follow_by_their_docstrings():
    sheet = sheet_of()
    assert [each.id for each in sheet.sections] == ["goal", "components", "turn", "scoring", "end"]
    assert lines(sheet, "turn") == [
        "You may rest instead.",
        "You can't rest before your first step.",  # a check follows its action
        "Take a step.",
    ]
    assert lines(sheet, "end") == ["Stop at 5 steps."]
    assert (sheet.title, sheet.summary, sheet.players) == ("Race", "Run to the line.", "2 players")


def test_a_game_that_teaches_nothing_still_has_a_sheet():
    sheet = sheet_of(game=make_race(is_taught=False))
    assert lines(sheet, "goal") == ["Run to the line.", "The highest score wins."]
    assert "Play passes to the left." in lines(sheet, "turn")
    assert lines(sheet, "end") == ["The game is over on this condition: line reached."]


def test_every_installed_game_says_how_to_move_and_how_it_ends(registry):
    for name in registry.games():
        sheet = boardkit.load(name, registry=registry).rules_sheet()
        assert {"goal", "turn", "end"} <= {section.id for section in sheet.sections}, name
        assert not any(line.change for section in sheet.sections for line in section.lines), name


def test_a_wraps_docstring_follows_the_rule_and_every_wrap_shows():
    one, two = house("one"), house("two")

    @one.wrap("run")
    def twice(run, s, seat):
        """A run is two steps."""

    @two.wrap("run")
    def uphill(run, s, seat):
        """The leader slips back."""

    sheet = sheet_of(one, two)
    assert lines(sheet, "turn")[2:] == [
        "Take a step.",
        ("changed", "A run is two steps."),
        ("changed", "The leader slips back."),
    ]
    assert "[Changed: two] The leader slips back." in str(sheet)


def test_a_two_card_penalty_is_on_farms_sheet(registry):
    variant = Variant("two-cards", game="farm")

    @variant.wrap("pay-penalty")
    def twice(pay_penalty, s, seat):
        """A wrong ring costs two cards for each other player."""

    sheet = boardkit.load("farm", variants=[variant], registry=registry).rules_sheet()
    assert ("changed", twice.__doc__) in lines(sheet, "turn")


def test_a_replacement_takes_the_rules_place_but_leaves_an_earlier_wrap():
    one, two = house("one"), house("two")

    @one.wrap("rest")
    def costly(rest, s, seat):
        """A rest costs a step."""

    @two.replace("rest")
    def sleep(s, seat):
        """Sleep for two turns."""

    assert lines(sheet_of(one, two), "turn")[:2] == [
        ("changed", "Sleep for two turns."),
        ("changed", "A rest costs a step."),
    ]


@pytest.mark.parametrize("help", ["Resting is different.", ""])
def test_a_replacement_with_no_docstring_never_keeps_the_old_words(help):
    variant = house(help=help)
    variant.replace("rest")(lambda s, seat: None)
    first, *others = lines(sheet_of(variant), "turn")
    assert first == ("changed", help or "A house rule changes how this is played.")
    assert "You may rest instead." not in others


def test_an_inner_rule_is_listed_only_if_its_edit_says_something():
    silent, spoken = house("silent", "Quietly."), house("spoken")
    silent.wrap("pass-turn")(lambda pass_turn, s: pass_turn(s))

    @spoken.wrap("pass-turn")
    def backwards(pass_turn, s):
        """Play passes to the right."""

    assert lines(sheet_of(silent), "turn") == lines(sheet_of(), "turn")
    assert lines(sheet_of(spoken), "turn")[-1] == ("changed", "Play passes to the right.")


def test_a_removed_rule_is_not_taught():
    variant = Variant.from_toml('game = "race"\n[rules]\nremove = ["has-started"]')
    sheet = sheet_of(variant)
    assert lines(sheet, "turn") == ["You may rest instead.", "Take a step."]
    assert lines(sheet, "changes") == [
        "House",
        ("removed", "You can't rest before your first step."),
    ]


def test_what_a_variant_adds_is_new_and_it_may_word_any_rule_itself():
    variant = house(help="More to do.")
    variant.option("bonus", 2, "The points for a rest.")

    @variant.scoring
    def rested(s, seat):
        """Resting earns a bonus."""

    @variant.teach("setup", rule="run")
    def first_step(game):
        return "Everyone takes a step."

    sheet = sheet_of(variant)
    assert lines(sheet, "scoring")[-1] == ("added", "Resting earns a bonus.")
    assert lines(sheet, "setup") == [("changed", "Everyone takes a step.")]
    assert "Take a step." not in lines(sheet, "turn")
    assert lines(sheet, "changes") == [
        "House: More to do.",
        "The option bonus is set to 2. The points for a rest.",
    ]


def test_teaching_a_rule_again_leaves_another_variants_wrap_in_sight():
    one, two = house("one"), house("two", "Hopping.")

    @one.wrap("run")
    def twice(run, s, seat):
        """A run is two steps."""

    two.wrap("run")(lambda run, s, seat: run(s, seat))
    two.teach("turn", rule="run")(lambda game: "Hop.")
    assert lines(sheet_of(one, two), "turn")[2:] == [
        ("changed", "Hop."),
        ("changed", "A run is two steps."),
    ]


def test_a_variants_own_winners_replaces_what_the_game_says_of_winning():
    variant = house(help="The youngest always wins.")

    @variant.winners
    def youngest(s, scores):
        return [0]

    assert lines(sheet_of(variant), "goal") == [("changed", "The youngest always wins.")]


def test_options_and_components_mark_the_lines_that_they_change():
    variant = house()
    variant.set_component("runners", ["hare", "fox"])  # as many as before, but another picture
    sheet = sheet_of(variant, length=1, rests=False)
    assert lines(sheet, "components") == [("changed", "2 runners.")]
    assert lines(sheet, "end") == [("changed", "Stop at 1 step.")]
    assert lines(sheet, "goal") == ["Whoever is furthest wins."]
    assert lines(sheet, "changes")[1:] == [
        ("changed", "These differ from the box: runners."),
        "The option length is set to 1. The steps to the line.",
        ("removed", "A runner may rest. (The option rests is off.)"),
    ]


def test_another_number_of_players_is_a_house_rule():
    variant = house()
    variant.set_players(1, 3)
    sheet = sheet_of(variant, players=1)
    assert sheet.players == "1 player"
    assert ("changed", "It is for 1 to 3 players.") in lines(sheet, "changes")


@pytest.mark.parametrize("game", [RACE, make_race(is_taught=False)])
def test_another_objective_takes_the_place_of_the_games_own(game):
    variant = house()
    variant.lowest_wins()
    goal = lines(sheet_of(variant, game=game), "goal")
    assert [line for line in goal if line != "Run to the line."] == [
        ("added", "The lowest score wins.")
    ]


def test_a_sheet_is_translated():
    variant = house()
    variant.translations(
        {
            "cs": {
                "Goal": "CIL",
                "Take a step.": "Udělej krok.",
                "Stop at {n} step.": ["{n} krok.", "{n} kroky."],
            }
        }
    )
    sheet = sheet_of(variant, lang="cs", length=3)
    assert sheet.lang == "cs"
    assert "CIL" in [section.title for section in sheet.sections]
    assert "Udělej krok." in lines(sheet, "turn")
    assert lines(sheet, "end") == [("changed", "3 kroky.")]
    assert '<html lang="cs">' in sheet.to_html()


def test_the_json_form_has_everything():
    data = json.loads(json.dumps(sheet_of(length=1).to_dict()))
    by_id = {section["id"]: section["lines"] for section in data["sections"]}
    assert by_id["end"] == [
        {
            "text": "Stop at 1 step.",
            "change": "changed",
            "mark": "Changed",
            "source": "",
            "pictures": [],
            "left_out": 0,
        }
    ]
    pictures = by_id["components"][0]["pictures"]
    assert [(each["type"], each["id"]) for each in pictures] == [
        ("item", "hare"),
        ("item", "snail"),
    ]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text_and_the_page_needs_nothing_else():
    sly = '</title></svg><script>"{x}"</script>\x1b[2J'
    variant = house(help=sly)
    variant.set_look("hare", title='<i a="b">')
    variant.teach("turn")(lambda game: [sly, Item(sly, sly)])
    sheet = sheet_of(variant)
    page = Page(sheet.to_html())
    assert not {"script", "i", "link", "img"} & {*page.tags}
    assert '</title></svg><script>"{x}"</script>' in page.text
    assert all(value[0] == "#" for name, value in page.attributes if name in ("href", "src"))
    assert ("aria-label", '<i a="b">') in page.attributes
    assert page.tags.count("figure") == 2
    assert "\x1b" not in sheet.to_html() + sheet.to_text()


def test_a_long_row_of_pictures_says_that_it_was_cut():
    variant = house()
    variant.set_component("runners", [f"runner{number}" for number in range(75)])
    page = Page(sheet_of(variant).to_html())
    assert "and 15 more" in page.text
    assert ("aria-label", "runner59") in page.attributes
    assert ("aria-label", "runner60") not in page.attributes


def test_text_is_wrapped_to_the_width():
    text = sheet_of(length=3).to_text(24)
    assert max(map(len, text.splitlines())) <= 24
    assert text.split() == sheet_of(length=3).to_text(200).split()


def test_a_game_that_teaches_can_be_sent_to_a_worker(registry):
    game = boardkit.load("farm", registry=registry)
    assert pickle.loads(pickle.dumps(game)).rules_sheet() == game.rules_sheet()


def test_a_slip_in_teaching_is_named():
    with pytest.raises(SetupError, match="Did you mean scoring"):
        house().teach("score")
    with pytest.raises(SetupError, match="Name the section"):
        house().teach(lambda game: "Run.")
    for rule, given, error, says in [
        ("runn", lambda game: "Run.", SetupError, "Did you mean run"),
        (None, lambda game: [3], RuleError, "gave 3"),
        (None, lambda game: [Item("hare")], RuleError, "Give sentences"),
        (None, lambda game: game.options.speed, RuleError, "writing the rules sheet"),
    ]:
        variant = house()
        variant.teach("turn", rule)(given)
        with pytest.raises(error, match=says):
            sheet_of(variant)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tic-tac-toe", "1 board with 9 places."),
        ("nine-mens-morris", "1 board with 24 places."),
        ("hearts", "Deck: 52 cards. Nobody sees these."),
        ("yacht", "Dice that show 1, 2, 3, 4, 5 or 6."),
    ],
)
def test_components_are_worked_out(registry, name, expected):
    assert expected in lines(boardkit.load(name, registry=registry).rules_sheet(), "components")
