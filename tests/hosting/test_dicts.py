"""The typed dictionaries say exactly what `to_dict` gives."""

import json
import subprocess
import sys
import typing
from random import Random

import pytest
from typing_extensions import is_typeddict

import boardkit
from boardkit import dicts

pydantic = pytest.importorskip("pydantic")


def keys_in(value, kind):
    """Each (class, key) that a value uses. Of a union, the member with the right keys counts."""
    if is_typeddict(kind):
        hints = typing.get_type_hints(kind)
        if isinstance(value, dict) and kind.__required_keys__ <= value.keys() <= hints.keys():
            for key, part in value.items():
                yield kind, key
                yield from keys_in(part, hints[key])
    elif typing.get_origin(kind) is list:
        for part in value or ():
            yield from keys_in(part, typing.get_args(kind)[0])
    else:
        for member in typing.get_args(kind):
            yield from keys_in(value, member)


def output_of(game):
    """What one random game gives, which ends with resignations if it is long."""
    match, random = game.new_match(1), Random(1)
    yield from ((dicts.LookDict, look.to_dict()) for look in game.looks.values())
    for number in range(40):
        if match.is_over:
            break
        seat = random.choice(match.to_move)
        if number % 3 == 0:
            yield dicts.ViewDict, match.view(seat).to_dict()
        move = next(game.search.moves(match.state, seat, random))
        match.play(seat, game.search.notation(seat, move))
    match.undo()
    for seat in range(game.players):
        if not match.is_over:
            match.resign(seat)
    yield dicts.ViewDict, match.view(None).to_dict()
    yield from ((dicts.EventDict, event.to_dict()) for event in match.events(0))


@pytest.mark.slow
def test_every_game_fits_them_and_every_key_is_real(registry, fair):
    extras = boardkit.Variant("extras", game="goofspiel")
    extras.teams([0, 2], [1, 3])
    extras.set_look("seat-0", title="North")

    @extras.wrap("scene")
    def with_a_part_that_is_not_drawn(scene, s, seat):
        return [*scene(s, seat), boardkit.scene.Note("aside", "Hello", drawn=False)]

    @extras.tie_break
    def highest_seat(s, seat):
        return seat

    games = [boardkit.load(name, registry=registry) for name in registry.games()]
    games += [
        boardkit.load(fair),
        boardkit.load("goofspiel", 4, variants=[extras], registry=registry),
    ]
    kinds = dicts.ViewDict, dicts.EventDict, dicts.LookDict
    adapters, seen = {kind: pydantic.TypeAdapter(kind) for kind in kinds}, set()
    for game in games:
        for kind, value in output_of(game):
            # Validating drops a key that the type lacks, so then the two would differ.
            assert adapters[kind].validate_python(value, strict=True) == value, game
            assert json.loads(json.dumps(value)) == value, game
            seen.update(keys_in(value, kind))
    classes = filter(is_typeddict, (getattr(dicts, name) for name in dicts.__all__))
    declared = {(kind, key) for kind in classes for key in kind.__annotations__}
    # Parts and tiles share some keys, and each of those need be seen only once.
    shared = {key for _, key in seen} & {"drawn", "group", "faces", "edges", "joins"}
    assert {(kind, key) for kind, key in declared - seen if key not in shared} == set()


def test_importing_boardkit_imports_neither_them_nor_the_host():
    code = "import sys, boardkit; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {"boardkit", "boardkit.dicts", "boardkit.hosting"} & {*modules.split()} == {"boardkit"}
