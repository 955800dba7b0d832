"""Plans for games, drawn by Hypothesis."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from boardkit._extras import needs
from boardkit._match.events import Step
from boardkit._match.game import Game
from boardkit._rules.words import Move
from boardkit.testing._moment import Moment
from boardkit.testing._walk import Player

with needs("testing"):
    import hypothesis
    from hypothesis import strategies as st
    from hypothesis.errors import NoSuchExample

_FAVOURITE_WEIGHT = 6


class GamePlan(NamedTuple):
    """How to play one game. A whole game is too long to draw move by move."""

    seed: int
    opening: list[int]  # for each first move, its index among the legal moves
    favourites: frozenset[str]  # verbs to play more often, so that rare lines get played


def _numbers(bits: int) -> st.SearchStrategy[int]:
    # Hypothesis mixes constants from whatever modules are loaded into its integers, and caches
    # them in ./.hypothesis. Booleans keep a seed's games the same anywhere, and write nothing.
    flags = st.tuples(*[st.booleans()] * bits)
    return flags.map(lambda drawn: sum(flag << place for place, flag in enumerate(drawn)))


def try_plans(game: Game, seed: int, most: int, is_enough: Callable[[GamePlan], bool]) -> None:
    """Hand plans to a function until it has had enough."""
    verbs = [name for name, rule in game.rules.items() if rule.kind in ("action", "placement")]
    favourites = _numbers(len(verbs)).map(
        lambda flags: frozenset(verb for place, verb in enumerate(verbs) if flags >> place & 1)
    )
    plans = st.builds(GamePlan, _numbers(16), st.lists(_numbers(4), max_size=12), favourites)
    settings = hypothesis.settings(
        max_examples=most,
        phases=[hypothesis.Phase.generate],
        backend="hypothesis",
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        verbosity=hypothesis.Verbosity.quiet,
    )
    done = False

    def visit(plan: GamePlan) -> bool:
        nonlocal done
        done = done or is_enough(plan)  # Hypothesis calls again with the last plan
        return done

    with contextlib.suppress(NoSuchExample):
        hypothesis.find(plans, visit, settings=settings, random=Random(f"{seed}:{game.players}"))


def follow(plan: GamePlan, seed: int) -> tuple[int, Player]:
    """The match's seed, and who plays it."""
    random = Random(f"{seed}:{plan.seed}:{plan.opening}:{sorted(plan.favourites)}")
    opening = iter(plan.opening)

    def player(now: Moment) -> Step | None:
        groups: dict[str, list[tuple[int, Move]]] = {}
        for seat, moves in enumerate(now.playable):
            for move in moves:
                groups.setdefault(move.verb, []).append((seat, move))
        if not groups:
            return None
        if (place := next(opening, None)) is not None:
            pairs = [pair for group in groups.values() for pair in group]
            return Step(*pairs[place % len(pairs)])
        # The verb first, or one with hundreds of moves would crowd out the others.
        weights = [_FAVOURITE_WEIGHT if verb in plan.favourites else 1 for verb in groups]
        return Step(*random.choice(random.choices([*groups.values()], weights)[0]))

    return random.randrange(10_000), player
