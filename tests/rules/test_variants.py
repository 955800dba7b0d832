import pickle
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, SetupError, Variant


def variant(name="v", game="race", **options):
    made = Variant(name, game=game)
    for key, value in options.items():
        made.set_option(key, value)
    return made


def test_a_later_setting_wins_and_options_win_over_all(load, race):
    six, seven = variant(goal=6), variant(goal=7)
    assert load(race, variants=[six, seven]).options.goal == 7
    assert load(race, variants=[seven, six]).options["goal"] == 6
    assert load(race, variants=[six], options={"GOAL": 9}).options.goal == 9
    assert load(race).options == {"goal": 5}


def test_a_later_wrap_goes_outermost_and_outlives_a_replacement(load, race):
    double, plus_one, ten = variant(), variant(), variant()
    double.wrap("distance")(lambda inner, s, seat: 2 * inner(s, seat))
    plus_one.wrap("distance")(lambda inner, s, seat: 1 + inner(s, seat))
    ten.replace("distance")(lambda s, seat: 10)
    assert load(race, variants=[ten, double, plus_one]).new_match().scores == (21, 21)
    assert load(race, variants=[plus_one, double, ten]).new_match().scores == (22, 22)


def test_a_procedure_is_called_as_the_variant_left_it(load, race):
    hog = variant()
    hog.replace("pass-turn")(lambda s: None)
    changed, plain = load(race, variants=[hog]).new_match(), load(race).new_match()
    for match in (changed, plain):
        match.play(0, "step 1")
    assert (changed.turn, plain.turn) == (0, 1)


def test_choices_and_checks_are_rules_with_names(load, race):
    match = load(race, options={"goal": 1}).new_match()
    refusals = [match.why_not(0, move) for move in ("step 3", "step 2")]
    assert [(each.rule, str(each)) for each in refusals] == [
        ("stride", "Step one or two."),
        ("no-overshoot", "You must land on the goal exactly."),
    ]
    loose = variant(goal=1)
    loose.remove("No_Overshoot")
    loose.replace("stride")(lambda s, seat: (3,))
    assert load(race, variants=[loose]).new_match().legal_moves(0) == ("step 3",)


def test_amend_changes_how_a_rule_was_declared(load, race):
    free = variant()
    free.amend("step", anyone=True)
    assert load(race, variants=[free]).new_match().to_move == (0, 1)


def test_a_variant_can_name_the_winners(load, race):
    tortoise = variant(goal=1)
    tortoise.winners(lambda s, scores: [scores.index(min(scores))])
    match = load(race, variants=[tortoise]).new_match()
    match.play(0, "step 1")
    assert match.winners == (1,)


def test_a_variants_own_state_is_saved_copied_and_undone(race):
    registry = boardkit.Registry(race, installed=False)
    counted = variant("counted")
    counted.option("bonus", 10)
    counted.field("steps", lambda game: (0,) * game.players)

    @counted.wrap("step")
    def count(inner, s, seat, length):
        s.steps = boardkit.put(s.steps, seat, s.steps[seat] + 1)
        inner(s, seat, length)

    @counted.scoring
    def effort(s, seat):
        return s.game.options.bonus * s.steps[seat]

    match = boardkit.load("race", variants=[counted], registry=registry).new_match()
    match.play(0, "step 2")
    loaded = boardkit.Match.from_json(match.to_json(), registry=registry, variants=[counted])
    twins = [loaded, match.copy(), pickle.loads(pickle.dumps(match))]
    match.undo()
    assert match.scores == (0, 0)
    assert [twin.scores for twin in twins] == [(12, 0)] * 3
    assert [(line.rule, line.points) for line in loaded.score_sheet()] == [
        ("distance", 2),
        ("effort", 10),
    ]


def test_secret_scoring_stays_out_of_views_until_the_end(load, race):
    hidden = variant(goal=2)

    @hidden.scoring(secret=True)
    def objective(s, seat):
        return 100

    match = load(race, variants=[hidden]).new_match()
    assert (match.scores, match.view(0).scores) == ((100, 100), (0, 0))
    match.play(0, "step 2")
    assert match.view(None).scores == (102, 100)


def test_a_validator_can_judge_the_whole_layout(load):
    left = variant(game="zoo")

    @left.validator
    def left_half(site):
        """Stay on the left."""
        right = sum(site.layout.grid.columns[4:])
        return boardkit.Demand(judge=lambda layout: not layout.covered & right)

    match = load("zoo", variants=[left]).new_match()
    assert len(match.legal_moves(0)) == 7 + 2 + 2  # down column a, and along the top and bottom
    assert match.why_not(0, "entrance g1 h1 g2 h2").rule == "left-half"


def edit(method, *arguments, **keywords):
    made = variant("edit")
    result = getattr(made, method)(*arguments, **keywords)
    if result:
        result(lambda *_: 0)
    return made


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([edit("remove", "distanse")], "no rule 'distanse'. Did you mean distance?"),
        ([edit("set_option", "gaol", 1)], "Did you mean goal?"),
        ([edit("set_component", "board", 1)], "no component 'board'"),
        ([edit("option", "goal", 1)], "option goal already exists"),
        ([edit("option", "items", 1)], "No option can be called items"),
        ([edit("field", "positions", 1)], "can't add the field 'positions'"),
        ([edit("field", "x", 1), edit("field", "x", 1)], "field x already exists"),
        ([edit("remove", "distance"), edit("wrap", "distance")], "already removed by the variant"),
        ([edit("replace", "distance"), edit("replace", "distance")], "already replaced by"),
        ([edit("remove", "pass-turn")], "can't be removed"),
        ([edit("remove", "step")], "would be stuck"),
        ([edit("amend", "step", fase="x")], "step has no 'fase'"),
        ([variant(game="zoo")], "for the game 'zoo', not race"),
    ],
)
def test_a_bad_edit_is_refused_at_load(load, race, edits, message):
    with pytest.raises(SetupError) as raised:
        load(race, variants=edits)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "zo"}, "Did you mean zoo?"),
        ({"game": None}, "no game None"),
        ({"players": 5}, "2 to 4 players, not 5"),
        ({"players": "3"}, "2 to 4 players, not '3'"),
        ({"players": True}, "2 to 4 players, not True"),
        ({"variants": ["expret"]}, "Did you mean expert?"),
        ({"variants": ["short"]}, "Choose from expert or obstacles"),
        ({"variants": [3]}, "not a variant's name"),
        ({"variants": ["house.py"]}, "pass a pathlib.Path"),
        ({"variants": ["missing.toml"]}, "In missing.toml: Can't read"),
        ({"variants": ["house.toml"], "files": False}, "not allowed"),
        ({"variants": [Path("house.py")], "files": False}, "not allowed"),
        ({"options": {"refil": "add"}}, "Did you mean refill?"),
        ({"options": {"refill": "topup"}}, '"add" or "top-up"'),
        ({"options": {"expert": 1}}, "true or false"),
        ({"options": {"expert": "false"}}, "true or false"),
        ({"options": {"side": ["hard"]}}, "1 values for 2 players"),
        ({"options": ["expert"]}, "must map names to values"),
        ({"game": "farm", "options": {"final_collections": -1}}, "a whole number, 0 or more"),
        ({"game": "farm", "options": {"final_collections": True}}, "a whole number, 0 or more"),
        ({"registry": "mine"}, "must be a boardkit.Registry"),
    ],
)
def test_a_bad_request_says_what_is_allowed(load, arguments, message):
    with pytest.raises(SetupError) as raised:
        load(**{"game": "zoo", **arguments})
    assert message in str(raised.value)


HOUSE = """
import boardkit
variant = boardkit.Variant("head-start", game="zoo")
variant.field("lead", 3)

@variant.scoring
def head_start(s, seat):
    return s.lead * seat
"""


@pytest.mark.slow
def test_a_match_with_an_unpackaged_file_unpickles_in_another_process(load, tmp_path):
    path = tmp_path / "house.py"
    path.write_text(HOUSE)
    data = pickle.dumps(load("zoo", variants=[path]).new_match(seed=1))
    path.unlink()
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).scores)"
    assert subprocess.check_output([sys.executable, "-c", code], input=data).strip() == b"(0, 3)"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "makes 0 variants"),
        ("x = 1\nx.y", "Line 2: AttributeError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
    ],
)
def test_a_broken_python_file_is_named_with_its_cause(load, tmp_path, source, message):
    path = tmp_path / "house.py"
    path.write_text(source)
    with pytest.raises(SetupError, match=rf"house\.py: .*{message}"):
        load("zoo", variants=[path])


def test_an_authors_slips_are_explained(load):
    class Undecorated(boardkit.State):
        points: int = 0

    @attrs.define
    class Unset(boardkit.State):
        points: int

    with pytest.raises(SetupError, match=r"Put @attrs\.define above `class Undecorated`"):
        load(GameDefinition("a", Undecorated, players=2))
    game = GameDefinition("a", Unset, players=2)
    with pytest.raises(SetupError, match="Give points a default"):
        load(game)
    with pytest.raises(SetupError, match="with brackets"):
        game.action(lambda s, seat: None)

    @game.check("jump")
    def high_enough(s, seat):
        return True

    with pytest.raises(SetupError, match="The check high-enough: There is no action 'jump'"):
        load(game)
