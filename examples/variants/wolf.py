"""A farm variant that adds a card that is no animal: while a wolf shows, every ring is wrong."""

from collections.abc import Callable
from typing import Any

import boardkit

variant = boardkit.Variant("wolf", game="farm", help="Don't ring while a wolf shows.")
variant.set_component("other_cards", lambda cards: cards | {"wolf": 6})
HEAD = "M3 1l6 5h6l6-5v9l2 4-7 4-2 5h-4l-2-5-7-4 2-4zM6 10l1 3h3zM18 10l-4 3h3zM10 18l2 3 2-3z"
variant.set_look("wolf", colour="#4b5058", art=HEAD)


@variant.wrap("ring-is-right")
def and_no_wolf(ring_is_right: Callable[[Any], bool], s: Any) -> bool:
    """While a wolf is on top of any pile, every ring is wrong."""
    return ring_is_right(s) and not any(pile.top.name == "wolf" for pile in s.piles if pile)


@variant.wrap("goal")
def with_a_warning(goal: Callable[[Any], str], s: Any) -> str:
    return boardkit.Message("{goal} Never ring at a wolf!", goal=boardkit.Message(goal(s)))
