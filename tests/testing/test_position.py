import dataclasses
import pickle
import subprocess
import sys

import attrs
import pytest

import boardkit
from boardkit import IllegalMove, SetupError, TurnOrder, Variant
from boardkit.testing import play, position


@pytest.fixture(scope="module")
def pig(registry):
    return boardkit.load("pig", registry=registry)


def test_a_position_changes_only_the_given_fields(pig):
    match = position(pig, banked=(10, 20), turn=1)
    assert (match.scores, match.turn, match.state.at_risk) == ((10, 20), 1, 0)
    assert pig.first_state.banked == (0, 0)


def test_end_conditions_are_asked(pig):
    assert position(pig, banked=(0, 100)).winners == (1,)
    assert not position(pig, banked=(0, 99)).is_over


def test_chance_that_is_due_plays_itself_unless_manual(pig):
    [(seat, move)] = position(pig, phase="die", seed=3).history
    assert (seat, move) == play(pig.new_match(3), "roll").history[-1]
    assert len(position(pig, phase="die", chance="manual").chance_outcomes()) == 6


def test_a_variants_field_can_be_set():
    variant = Variant("lucky", game="pig")
    variant.field("charms", 0)
    assert position(boardkit.load("pig", variants=[variant]), charms=2).state.charms == 2


def test_a_position_pickles_and_undoes_but_has_no_record(pig):
    match = play(position(pig, at_risk=7), "stop")
    assert pickle.loads(pickle.dumps(match)).scores == (7, 0)
    with pytest.raises(boardkit.RecordError, match="set position"):
        match.to_json()
    match.undo()
    assert match.state.at_risk == 7


@attrs.define
class Loose:
    count: int = 0


@dataclasses.dataclass(frozen=True)
class Holder:
    held: object


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"bankd": (1, 2)}, "no field 'bankd'. Did you mean banked"),
        ({"game": None}, "no field 'game'"),
        ({"banked": [1, 2]}, "banked holds a list"),
        ({"banked": (1, ({},))}, "holds a dict"),
        ({"banked": iter((1, 2))}, "holds a tuple_iterator"),
        ({"banked": Loose()}, "holds a Loose"),
        ({"banked": Holder({1})}, "holds a set"),
        ({"turn": 2}, "turn must be a seat, 0 to 1"),
        ({"phase": None}, "phase must be"),
        ({"order": TurnOrder.of(3)}, "TurnOrder for 2"),
        ({"chance": "dice"}, '"auto" or "manual"'),
        ({"seed": "x"}, "A seed is a whole number"),
    ],
)
def test_a_bad_position_is_refused(pig, fields, message):
    with pytest.raises(SetupError, match=message):
        position(pig, **fields)


def test_a_position_needs_a_loaded_game():
    with pytest.raises(SetupError, match=r"boardkit\.load"):
        position("pig")


def test_play_finds_the_mover_or_takes_it_from_the_step(pig):
    match = play(
        pig.new_match(chance="manual"), "roll", "die 4", "0: stop", "roll", "chance: die 1"
    )
    assert [seat for seat, _ in match.history] == [0, None, 0, 1, None]
    assert match.scores == (4, 0)


def test_a_refused_step_is_named_and_none_is_played(pig):
    match = pig.new_match()
    with pytest.raises(IllegalMove, match="Step 2, '0: stop'") as refused:
        play(match, "stop", "0: stop")
    assert refused.value.rule == "not-your-turn"
    assert match.revision == 0


@pytest.mark.slow
def test_only_the_kit_needs_hypothesis():
    program = """
import sys
sys.modules["hypothesis"] = None
import boardkit, boardkit.testing as testing
assert testing.position(boardkit.load("pig"), banked=(100, 0)).is_over
try:
    testing.check_game("pig")
except boardkit.SetupError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "boardkit[testing]" in done.stdout, done.stderr
