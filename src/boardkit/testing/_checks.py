"""The table of checks, in the order in which they are run: causes before their symptoms."""

from __future__ import annotations

from enum import IntEnum

from boardkit.testing import _move_checks as moves
from boardkit.testing import _secret_checks as secrets
from boardkit.testing import _state_checks as states
from boardkit.testing import _view_checks as views
from boardkit.testing._moment import Check
from boardkit.testing._move_checks import every_tile, playout


class Cost(IntEnum):
    """How expensive a check is, which decides how often it is run."""

    CHEAP = 0
    EXPENSIVE = 1
    WHOLE_MATCH = 2  # it goes through the whole match again


CHECKS: dict[str, tuple[Check, Cost]] = {
    "immutable": (states.immutable, Cost.EXPENSIVE),
    "repeatable": (states.repeatable, Cost.EXPENSIVE),
    "invariants": (states.invariants, Cost.CHEAP),
    "word-bounds": (moves.word_bounds, Cost.CHEAP),
    "eliminated": (states.eliminated, Cost.CHEAP),
    "never-stuck": (states.never_stuck, Cost.CHEAP),
    "choices": (moves.choices, Cost.CHEAP),
    "lazy-moves": (moves.lazy_moves, Cost.EXPENSIVE),
    "all-moves": (moves.all_moves, Cost.EXPENSIVE),
    "every-tile": (every_tile, Cost.CHEAP),
    "notation": (moves.notation, Cost.EXPENSIVE),
    "listed-is-accepted": (moves.listed_is_accepted, Cost.EXPENSIVE),
    "refusals": (moves.refusals, Cost.EXPENSIVE),
    "scores": (states.scores, Cost.EXPENSIVE),
    "position-text": (states.position_text, Cost.EXPENSIVE),
    "playout": (playout, Cost.EXPENSIVE),
    "scenes": (views.scenes, Cost.EXPENSIVE),
    "picks": (views.picks, Cost.EXPENSIVE),
    "events": (views.events, Cost.EXPENSIVE),
    "sealed-secrets": (secrets.sealed_secrets, Cost.EXPENSIVE),
    "redeal": (secrets.redeal, Cost.EXPENSIVE),
    "redeal-remembers": (secrets.redeal_remembers, Cost.EXPENSIVE),
    "redeal-is-random": (secrets.redeal_is_random, Cost.EXPENSIVE),
    "secrets": (secrets.secrets, Cost.EXPENSIVE),
    "spectators": (secrets.spectators, Cost.EXPENSIVE),
    "secret-events": (views.secret_events, Cost.EXPENSIVE),
    "secret-mover": (views.secret_mover, Cost.EXPENSIVE),
    "secret-turn": (secrets.secret_turn, Cost.EXPENSIVE),
    "undo-is-no-peek": (secrets.undo_is_no_peek, Cost.EXPENSIVE),
    "seeds": (states.seeds, Cost.EXPENSIVE),
    "simultaneous": (moves.simultaneous, Cost.EXPENSIVE),
    "sealed-order": (secrets.sealed_order, Cost.EXPENSIVE),
    "copies": (states.copies, Cost.EXPENSIVE),
    "undo": (states.undo, Cost.EXPENSIVE),
    "catch-up": (states.catch_up, Cost.WHOLE_MATCH),
    "pickles": (states.pickles, Cost.WHOLE_MATCH),
    "records": (states.records, Cost.WHOLE_MATCH),
}

# These watch whole games rather than one moment.
RULES_RUN, GLOBAL_GENERATOR, HASH_ORDER = "rules-run", "global-generator", "hash-order"
OBJECTIVE = "objective"

# These try no further moves, so they fail at the very move that is at fault.
_ALSO_DIRECT = "immutable", "repeatable", "seeds"
DIRECT_CHECKS = [n for n, (_, cost) in CHECKS.items() if cost is Cost.CHEAP or n in _ALSO_DIRECT]

NAMES = (RULES_RUN, GLOBAL_GENERATOR, *CHECKS, OBJECTIVE, HASH_ORDER)
