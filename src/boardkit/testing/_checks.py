"""The table of checks, in the order in which they are run: causes before their symptoms."""

from __future__ import annotations

from enum import IntEnum

from boardkit.testing import _match_checks as matches
from boardkit.testing import _move_checks as moves
from boardkit.testing import _secret_checks as secrets
from boardkit.testing import _state_checks as states
from boardkit.testing import _view_checks as views
from boardkit.testing._moment import Check
from boardkit.testing._playout_check import playout


class Cost(IntEnum):
    """How dear a check is, which decides how often it is run."""

    GLANCE = 0
    INSPECTION = 1
    REPLAY = 2  # it goes through the whole match again


CHECKS: dict[str, tuple[Check, Cost]] = {
    "immutable": (states.immutable, Cost.GLANCE),
    "repeatable": (states.repeatable, Cost.INSPECTION),
    "invariants": (states.invariants, Cost.GLANCE),
    "eliminated": (states.eliminated, Cost.GLANCE),
    "never-stuck": (states.never_stuck, Cost.GLANCE),
    "choices": (moves.choices, Cost.GLANCE),
    "all-moves": (moves.all_moves, Cost.INSPECTION),
    "notation": (moves.notation, Cost.INSPECTION),
    "listed-is-accepted": (moves.listed_is_accepted, Cost.INSPECTION),
    "refusals": (moves.refusals, Cost.INSPECTION),
    "scores": (states.scores, Cost.INSPECTION),
    "playout": (playout, Cost.INSPECTION),
    "scenes": (views.scenes, Cost.INSPECTION),
    "picks": (views.picks, Cost.INSPECTION),
    "events": (views.events, Cost.INSPECTION),
    "redeal": (secrets.redeal, Cost.INSPECTION),
    "secrets": (secrets.secrets, Cost.INSPECTION),
    "secret-events": (secrets.secret_events, Cost.INSPECTION),
    "undo-is-no-peek": (secrets.undo_is_no_peek, Cost.INSPECTION),
    "seeds": (states.seeds, Cost.INSPECTION),
    "simultaneous": (moves.simultaneous, Cost.INSPECTION),
    "copies": (matches.copies, Cost.INSPECTION),
    "undo": (matches.undo, Cost.INSPECTION),
    "catch-up": (matches.catch_up, Cost.REPLAY),
    "pickles": (matches.pickles, Cost.REPLAY),
    "records": (matches.records, Cost.REPLAY),
}

# These three watch whole games rather than one moment.
RULES_RUN, GLOBAL_GENERATOR, HASH_ORDER = "rules-run", "global-generator", "hash-order"

# These try no further moves, so a failure of one is where its cause is.
LOOK_BACK = (
    "immutable",
    "repeatable",
    "invariants",
    "eliminated",
    "never-stuck",
    "choices",
    "seeds",
)

NAMES = (RULES_RUN, GLOBAL_GENERATOR, *CHECKS, HASH_ORDER)
