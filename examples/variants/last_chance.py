"""A farm variant that wraps two rules: an empty stack puts you out only at your next turn.

Until then you can ring, or be paid for another's wrong ring, and so get cards back.
"""

from collections.abc import Callable
from typing import Any

import boardkit

variant = boardkit.Variant("last-chance", game="farm", help="You stay in until your next turn.")


@variant.wrap("run-out")
def only_on_its_turn(run_out: Callable[[Any, int], None], s: Any, seat: int) -> None:
    if s.turn == seat and s.order.others(seat):  # the last seat left has nobody to pass to
        run_out(s, seat)


@variant.teach("end", rule="run-out")
def going_out(game: boardkit.Game) -> str:
    return "An empty stack puts you out only when your turn comes. Until then you can still ring."


@variant.wrap("pass-turn")
def and_look_at_the_stack(pass_turn: Callable[[Any], None], s: Any) -> None:
    pass_turn(s)
    if not s.stacks[s.turn]:
        s.game.run("run-out", s, s.turn)
