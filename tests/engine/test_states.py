"""States behave as attrs classes do, and belong to the game that is asked about them."""

import collections
import dataclasses
import pickle
import random
import subprocess
import sys
import types
from fractions import Fraction
from random import Random

import attrs
import pytest

import boardkit
from boardkit import GameDefinition, RuleError, SetupError, State, Variant


@attrs.define
class PostInit(State):
    n: int = 0

    def __attrs_post_init__(self):
        self.n += 7


@attrs.define
class Converted(State):
    n: int = attrs.field(default=1, converter=lambda n: n * 2)


@attrs.define
class Validated(State):
    n: int = attrs.field(default=0)
    most: int = 5

    @n.validator
    def _at_most(self, attribute, n):
        if n > self.most:
            raise ValueError("too many")


@attrs.define
class NeedsSetUp(State):
    size: int = attrs.field(converter=int, validator=attrs.validators.ge(1))
    n: int = attrs.field(init=False)

    def __attrs_post_init__(self):
        self.n = self.size**2


def game_of(cls, load):
    game = GameDefinition("hooks", cls, players=1)
    game.secret("n")(_as_it_is)
    game.redeal(_as_it_is)

    @game.action()
    def wait(s, seat):
        pass

    @game.action()
    def add(s, seat):
        s.n += 4

    if cls is NeedsSetUp:
        game.setup(lambda s: setattr(s, "size", "3"))
    return load(game)


def _as_it_is(s, *others):
    return s.n


@pytest.mark.parametrize("plain", [PostInit(), Converted(), Validated(), NeedsSetUp("3")], ids=type)
def test_hooks_run_when_attrs_would_run_them_and_never_on_a_copy(load, plain):
    match = game_of(type(plain), load).new_match()
    match.play(0, "wait")
    copies = [match.state, match.view(0).state, pickle.loads(pickle.dumps(match.state))]
    copies.append(match.game.redeal(match.view(0), Random()))
    assert [state.n for state in copies] == [plain.n] * 4
    match.play(0, "add")
    plain.n += 4
    assert match.state.n == plain.n


def test_a_validator_refuses_an_assignment(load):
    match = game_of(Validated, load).new_match()
    match.play(0, "add")
    with pytest.raises(RuleError, match="too many"):
        match.play(0, "add")
    assert match.state.n == 4


def test_a_frozen_state_class_is_refused(load):
    @attrs.frozen
    class Frozen(State):
        n: int = 0

    with pytest.raises(SetupError, match=r"can't be frozen\. Use @attrs\.define"):
        load(GameDefinition("frozen", Frozen, players=1))


@dataclasses.dataclass
class Purse:
    coins: int = 0


@attrs.define(eq=False)
class Chest:
    coins: int = 0


class Jar:
    coins = 0


@attrs.frozen
class Safe:
    coins: object = 0


MUTABLE = [
    ([1], "list", "a tuple"),
    ((1, (2, {3})), "set", "a frozenset"),
    (Safe({}), "dict", "a tuple of pairs"),
    (collections.deque(), "deque", "a tuple"),
    (bytearray(), "bytearray", "a tuple"),
    (iter([1]), "list_iterator", "a tuple"),
    (Purse(), "Purse", "a NamedTuple"),
    (Chest(), "Chest", "a NamedTuple"),
    (frozenset({Jar()}), "Jar", "a NamedTuple"),
    ((Jar(),), "Jar", "a NamedTuple"),
    ((((Jar(),),),), "Jar", "a NamedTuple"),
    (types.SimpleNamespace(), "SimpleNamespace", "a NamedTuple"),
    (random.Random(), "Random", "a NamedTuple"),
]


@pytest.mark.parametrize(("value", "kind", "instead"), MUTABLE)
def test_a_mutable_value_is_refused_at_the_start_and_later(blank, load, value, kind, instead):
    @blank.action()
    def note(s, seat):
        s.seen = (*s.seen, value)

    refusal = f"The field `seen` holds a {kind}, .* Use {instead}"
    match = load(blank).new_match()
    with pytest.raises(RuleError, match=refusal):
        match.play(0, "note")
    with pytest.raises(RuleError, match=refusal):
        match.game.apply(match.state, 0, "note")
    assert match.revision == 0
    blank.setup(lambda s: setattr(s, "seen", value))
    with pytest.raises(RuleError, match=refusal):
        load(blank)


def test_values_that_cannot_change_are_taken(blank, load):
    values = Safe((1, 2)), Fraction(1, 3), range(3), object(), len, types.MappingProxyType({1: 2})
    blank.setup(lambda s: setattr(s, "seen", values))
    assert load(blank).first_state.seen == values


def test_a_game_applies_its_own_rules_to_another_games_state(load, race):
    near, far = load(race, options={"goal": 3}), load(race, options={"goal": 9})
    state = far.apply(far.apply(far.first_state, 0, "step 2"), 1, "step 2")
    assert near.legal_moves(state, 0) == near.view(state, 0).legal_moves == ("step 1",)
    assert near.apply(state, 0, "step 1").is_over
    assert max(near.playout(1, state=state).scores) == 3


def test_scores_use_the_options_of_the_game_that_is_asked(load, race):
    @race.scoring
    def to_go(s, seat):
        return s.game.options.goal

    near, far = load(race, options={"goal": 3}), load(race, options={"goal": 9})
    assert near.scores(far.first_state) == (3, 3)


def test_a_state_that_does_not_fit_is_refused(load):
    house = Variant("house", game="zoo")
    house.field("coins", 0)
    game = load("zoo", variants=[house])
    strangers = [load("farm"), load("zoo"), load("zoo", 3, variants=[house])]
    for state in [other.first_state for other in strangers]:
        with pytest.raises(SetupError, match="Ask its own game"):
            game.scores(state)
    with pytest.raises(SetupError, match="is not a state"):
        game.scores(game.new_match())


def test_a_loaded_game_never_changes(load):
    house, goal = Variant("house", game="farm"), ["cat", "dog", "cow"]
    house.set_component("animals", goal)
    house.set_component("deck", {"every_set_of": [1, 2], "copies": 2})
    match = load("farm", variants=[house]).new_match(1)
    goal.append("pig")

    @house.scoring
    def head_start(s, seat):
        return 5

    twin = pickle.loads(pickle.dumps(match))
    assert (twin.scores, twin.game.components.animals) == ((6, 6), ("cat", "dog", "cow"))


def test_a_variant_file_edited_after_loading_stays_in_the_record(load, registry):
    house = Variant.from_toml('game = "pig"\noptions.target = 9')
    match = load("pig", variants=[house]).new_match(1)
    house.remove("below-target")
    assert "below-target" in boardkit.Match.from_json(match.to_json(), registry=registry).game.rules


@pytest.mark.slow
def test_a_rule_added_to_an_imported_game_reaches_another_process(tmp_path):
    saving = f"""
import pathlib, pickle, boardkit
from boardkit_classics.pig import game
@game.scoring
def bonus(s, seat): return 7
loaded = boardkit.load(game)
@game.scoring
def too_late(s, seat): return 100
pathlib.Path({str(tmp_path / "game")!r}).write_bytes(pickle.dumps(loaded))
"""
    subprocess.run([sys.executable, "-c", saving], check=True)
    game = pickle.loads((tmp_path / "game").read_bytes())
    assert game.scores(game.first_state) == (7, 7)
