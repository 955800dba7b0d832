"""The declarations that say what the players are playing for."""

from __future__ import annotations

import attrs

from boardkit._rules.rule import Rule

RESULT_KINDS = "scoring", "winners", "lowest-wins", "teams", "cooperative", "goal", "tie-break"
"""The kinds of rule that decide who wins."""


@attrs.frozen(eq=False, repr=False)
class TeamsRule(Rule):
    secret: bool = False
    players: int | None = None  # the only number that fixed teams suit


@attrs.frozen(eq=False, repr=False)
class TieBreak(Rule):
    lowest: bool = False
