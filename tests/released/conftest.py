"""The names and notation of the released games, which variants and records rely on."""

import hashlib
import inspect
from pathlib import Path

import attrs
import pytest

import boardkit

VARIANTS = Path(__file__).parents[2] / "examples" / "variants"


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Released:
    """One game with its variants, described through the public API alone."""

    def __init__(self, name, players, variants, registry=None):
        chosen = [VARIANTS / each if "." in each else each for each in variants]
        self.game = boardkit.load(name, players, variants=chosen, registry=registry)

    def names(self):
        game = self.game
        found = [f"option {name} = {value}" for name, value in game.options.items()]
        found += [f"component {name}" for name in game.components]
        found += [f"field {field.name}" for field in attrs.fields(type(game.first_state))]
        for rule in game.rules.values():
            parameters = ", ".join(inspect.signature(rule.function).parameters)
            found.append(f"{rule.kind} {rule.name}({parameters})")
        return found

    def action_ids(self):
        """For each seat and then chance: how many moves it has, and a digest of them in order."""
        lists = [self.game.all_moves(seat) for seat in (*range(self.game.players), None)]
        return [f"{len(moves)} {digest(chr(10).join(moves))}" for moves in lists]


@pytest.fixture
def released(registry):
    return lambda stored: Released(stored["game"], stored["players"], stored["variants"], registry)
