"""What programs and trained agents rely on in the released games, in a form that can be stored."""

import hashlib
import inspect
from pathlib import Path
from random import Random

import attrs
import pytest

import boardkit

VARIANTS = Path(__file__).parents[2] / "examples" / "variants"
STEPS_IN_A_DIGEST = 20


def digest(data):
    return hashlib.sha256(data if isinstance(data, bytes) else data.encode()).hexdigest()[:16]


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

    def episode(self, seed):
        """A seeded game in PettingZoo, with digests of what every agent observed on the way."""
        from boardkit.adapters import pettingzoo

        env = pettingzoo.env(self.game, max_moves=150)
        env.reset(seed)
        random, seen = Random(seed), []
        while True:
            observed = {agent: env.observe(agent) for agent in env.possible_agents}
            seen.append(b"".join(a.tobytes() for each in observed.values() for a in each.values()))
            legal = observed[env.agent_selection]["action_mask"].nonzero()[0]
            if not len(legal):
                break
            env.step(legal[int(random.random() * len(legal))])
        starts = range(0, len(seen), STEPS_IN_A_DIGEST)
        return {
            "features": digest("\n".join(env.feature_names)),
            "observations": " ".join(
                digest(b"".join(seen[start : start + STEPS_IN_A_DIGEST])) for start in starts
            ),
            "history": digest("\n".join(f"{seat} {move}" for seat, move in env.match.history)),
            "scores": list(env.match.scores),
        }


@pytest.fixture
def released(registry):
    return lambda stored: Released(stored["game"], stored["players"], stored["variants"], registry)
