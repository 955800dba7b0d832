"""Each of these starts another Python, with other string hashes and only one of the extras."""

import pickle
import re
from pathlib import Path

import pyspiel
import pytest

from boardkit.adapters import openspiel, pettingzoo

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = "zoo:2", "short-farm", "small-boards", "house-rule"

IN_PETTINGZOO = """
def carry_on(table):
    told = [table.feature_names]
    for agent in table.agent_iter(9):
        seen = table.observe(agent)
        legal = seen["action_mask"].nonzero()[0].tolist()
        told.append((seen["observation"].tobytes(), legal, table.notation(agent, legal[0])))
        table.step(legal[-2:][0])
    return told
"""

IN_OPENSPIEL = """
def carry_on(state):
    told = [str(state.get_game())]
    for _ in range(9):
        legal = state.legal_actions()
        told.append((state.information_state_string(1), state.observation_tensor(1), legal))
        state.apply_action(legal[-2:][0])
    return told
"""

# A module that is None in sys.modules is one that isn't installed.
PROGRAM = """
import pickle, sys
sys.modules.update(dict.fromkeys({absent}))
import boardkit
{function}
with open("in", "rb") as given, open("out", "wb") as out:
    pickle.dump([carry_on(each) for each in pickle.load(given)], out)
try:
    import boardkit.adapters.{other}
except boardkit.SetupError as error:
    print(isinstance(error, ImportError), error)
"""


def both_ways(python, folder, things, function, absent, other, more=""):
    """Carry on in another process and in this one, and compare."""
    (folder / "in").write_bytes(pickle.dumps(things))
    said = python("-c", PROGRAM.format(absent=absent, function=function, other=other) + more)
    scope = {}
    exec(function, scope)
    assert pickle.loads((folder / "out").read_bytes()) == list(map(scope["carry_on"], things))
    assert said.startswith("True This needs")
    assert f'pip install ".[{other}]"' in said
    return said


def test_pettingzoo_carries_on_in_a_process_without_openspiel(load, python, tmp_path):
    tables = [pettingzoo.env(load(name)) for name in GAMES]
    for table in tables:
        table.reset(seed=5)
        for _ in range(3):
            table.step(table.observe(table.agent_selection)["action_mask"].argmax())
    both_ways(python, tmp_path, tables, IN_PETTINGZOO, ["pyspiel", "open_spiel"], "openspiel")


def test_openspiel_carries_on_in_a_process_without_pettingzoo(load, python, tmp_path):
    states = [openspiel.game(load(name)).new_initial_state() for name in GAMES]
    for state in states:
        for _ in range(62 if state.num_players() == 3 else 3):
            state.apply_action(state.legal_actions()[0])
    text = pyspiel.serialize_game_and_state(states[2].get_game(), states[2])
    more = f"import pyspiel; print(pyspiel.deserialize_game_and_state({text!r})[1].legal_actions())"
    legal, absent = states[2].legal_actions(), ["pettingzoo", "gymnasium"]
    said = both_ways(python, tmp_path, states, IN_OPENSPIEL, absent, "pettingzoo", more)
    assert said.endswith(f"{legal}\n")


def test_without_numpy_each_adapter_names_its_own_extra(python):
    said = python(
        "-c",
        """
import importlib, sys
import boardkit.adapters
sys.modules["numpy"] = None
for name in "pettingzoo", "openspiel":
    try:
        importlib.import_module("boardkit.adapters." + name)
    except boardkit.SetupError as error:
        print(error)
""",
    )
    assert re.findall(r"boardkit\[(\w+)\]", said) == ["pettingzoo", "openspiel"]


def test_the_trained_agent_beats_random(python):
    said = python(EXAMPLES / "train_agent.py", "--train", 40, "--test", 40)
    untrained, trained = re.findall(r"interval ([0-9.]+)% to ([0-9.]+)%", said)
    assert float(untrained[0]) < 50 < float(untrained[1])
    assert float(trained[0]) > 50


def test_cfr_reaches_the_value_of_kuhn_poker(python):
    said = python(EXAMPLES / "solve_kuhn.py", "--iterations", 100)
    figures = dict(re.findall(r"^(\w+).*: (\S+)", said, re.MULTILINE))
    assert figures["Information"] == "12"
    assert float(figures["Value"]) == pytest.approx(-1 / 18, abs=1e-3)
    assert float(figures["Exploitability"]) < 0.01
