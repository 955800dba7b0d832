"""A zoo variant that declares a goal: everyone wins or loses together."""

from typing import Any

import boardkit

variant = boardkit.Variant("together", game="zoo", help="Reach the target score together.")
variant.option("target", 25, "The points that all the zoos must reach between them.")


@variant.goal
def reach_the_target(s: Any, scores: tuple[int, ...]) -> bool:
    """Everyone wins if the scores add up to the target, and otherwise everyone loses."""
    target: int = s.game.options.target
    return sum(scores) >= target
