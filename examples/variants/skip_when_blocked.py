"""A zoo variant that replaces a rule and adds an ending: a blocked player only skips the turn."""

from collections.abc import Callable
from typing import Any

import boardkit

variant = boardkit.Variant("skip-when-blocked", game="zoo", help="A blocked player stays in.")
variant.field("skips", 0)  # in this round


@variant.replace("blocked")
def skip_the_turn(s: Any, seat: int) -> None:
    """If you can take no tile, you miss this turn only."""
    s.skips += 1


@variant.end
def everyone_skipped(s: Any) -> bool:
    """The game is over after a round in which nobody could take a tile."""
    return bool(s.skips == s.game.players)


@variant.wrap("end-round")
def unless_everyone_skipped(end_round: Callable[[Any], None], s: Any) -> None:
    """Another round follows as long as someone took a tile in this one."""
    if not everyone_skipped(s):
        s.skips = 0
        end_round(s)
