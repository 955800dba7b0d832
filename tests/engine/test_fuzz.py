"""Whatever our parsers are given, only a BoardkitError may come out."""

import contextlib
import copy
import json
import os
import tomllib
from importlib.resources import files

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit
from boardkit import BoardkitError, Grid, Match, Shape, Variant

pytestmark = pytest.mark.slow

fuzz = settings(max_examples=int(os.environ.get("BOARDKIT_FUZZ", "150")))
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=12)
VERBS = "entrance take place put walk lift swap skip draw flip ring deal drop"
NAMES = "red G01 W08 path grass goat+cow goat I bus easy toml"
ODDS = "+ , a1 b1 a2 b2 h8 i9 a0 zzzz999999 d # .# ##/## 0 -1"
WORDS = st.sampled_from(f"{VERBS} {NAMES} {ODDS}".split())
DRAWINGS = st.text("#.x /\n\t\u00b7o", max_size=30)
SCALARS = st.booleans() | st.integers() | st.integers(0, 9) | st.floats() | WORDS | DRAWINGS


def trees(leaves, keys):
    return st.recursive(
        leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3)
    )


def mutated(data, tree, values, keys):
    """The tree with one node replaced, deleted or renamed."""
    root = node = copy.deepcopy(tree)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list) and data.draw(st.integers(0, 3))):
            break
        node = node[key]
    change = data.draw(st.sampled_from(["replace", "replace", "delete", "rename"]))
    if change == "replace":
        node[key] = data.draw(values)
    else:
        value = node.pop(key)
        if change == "rename" and isinstance(node, dict):
            node[data.draw(keys)] = value
    return root


@contextlib.contextmanager
def refused_cleanly():
    try:
        yield
    except BoardkitError as error:
        # A RuleError would be a crash in a rule, dressed up.
        assert not isinstance(error, boardkit.RuleError), error  # noqa: PT017
        assert str(error).isprintable()  # noqa: PT017


@pytest.fixture(scope="module")
def positions(registry):
    matches = []
    for name in ("zoo", "farm", "connect-four", "corners"):
        match = boardkit.load(name, registry=registry).new_match(seed=1)
        for _ in range(16):
            matches.append(match.copy())
            match.play(match.turn, match.legal_moves(match.turn)[-1])
    return matches


@fuzz
@given(st.lists(WORDS | ANY_TEXT, max_size=6).map(" ".join), st.integers(0, 1))
def test_notation(positions, text, seat):
    for match in positions:
        refusal = match.why_not(seat, text)
        if refusal:
            assert str(refusal).isprintable()
        else:
            assert match.copy().play(seat, text)[0].move in match.legal_moves(seat)


@fuzz
@given(DRAWINGS | ANY_TEXT)
def test_drawings(text):
    with refused_cleanly():
        shape = Shape.from_text(text)
        assert Shape.from_text(str(shape)) == shape
    with refused_cleanly():
        assert Grid.from_text(text).blocked.bit_count() == sum(map(text.count, "#xX"))


def whole_file(name):
    box = tomllib.loads(files(f"boardkit_{name}").joinpath("components.toml").read_text("utf-8"))
    if name == "zoo":
        box["tiles"] = dict(list(box["tiles"].items())[::9])
        return {"game": name, "options": {"side": ["easy", "hard"]}, "components": box}
    box["deck"]["cards"] = {"goat+cow": 1}
    return {"game": name, "name": "x", "rules": {"remove": ["short-game"]}, "components": box}


def play_file(registry, name, text):
    with refused_cleanly():
        game = boardkit.load(name, variants=[Variant.from_toml(text)], registry=registry)
        game.playout(seed=1, max_moves=200)
        match = game.new_match(seed=1)
        json.dumps(match.view(0).to_dict())
        assert game.looks
        assert Match.from_json(match.to_json(), registry=registry).history == match.history


@fuzz
@pytest.mark.parametrize("name", ["zoo", "farm"])
@given(st.data())
def test_variant_files_with_any_values(registry, name, data):
    keys = WORDS | st.text(max_size=5)
    values = trees(SCALARS | keys | st.dates(), keys)
    play_file(registry, name, tomli_w.dumps(mutated(data, whole_file(name), values, keys)))


def spliced(data, text):
    start = data.draw(st.integers(0, len(text)))
    extra = data.draw(st.binary(max_size=3) | st.sampled_from([b"[", b'"', b"\\", b"=", b"{"]))
    return text[:start] + extra + text[start + data.draw(st.integers(0, 3)) :]


@fuzz
@given(st.data())
def test_variant_files_with_any_bytes(registry, data):
    play_file(registry, "farm", spliced(data, tomli_w.dumps(whole_file("farm")).encode()))


@pytest.fixture(scope="module")
def record(registry):
    variants = ["expert", Variant.from_toml('game = "zoo"\n[components]\nentrance = "##"')]
    match = boardkit.load("zoo", variants=variants, registry=registry).new_match(seed=1)
    for _ in range(6):
        match.play(match.turn, match.legal_moves(match.turn)[0])
    return match.to_json()


@fuzz
@given(st.data())
def test_records(registry, record, data):
    values = trees(SCALARS | ANY_TEXT | st.none(), WORDS | ANY_TEXT)
    edited = json.dumps(mutated(data, json.loads(record), values, WORDS | ANY_TEXT))
    for text in (edited, spliced(data, record.encode())):
        with refused_cleanly():
            match = Match.from_json(text, registry=registry)
            assert Match.from_json(match.to_json(), registry=registry).history == match.history
