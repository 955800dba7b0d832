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


@variant.teach("goal", rule="reach-the-target")
def the_target(game: boardkit.Game) -> str:
    return boardkit.Message(
        "You all win if your scores add up to {n} or more, and otherwise you all lose.",
        n=game.options.target,
    )
