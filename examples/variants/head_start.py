"""A farm variant that evens out a family game: the youngest, at seat 0, starts with more cards."""

from collections.abc import Callable
from typing import Any

import boardkit

variant = boardkit.Variant("head-start", game="farm", help="The youngest starts with more cards.")
variant.option("gift", 3, "The cards that each other player gives to the youngest.")


@variant.wrap("deal")
def then_give(deal: Callable[[Any, Any], None], s: Any, card: Any) -> None:
    deal(s, card)
    if s.phase != "deal":  # that was the last card
        child, *others = s.stacks
        count = min(s.game.options.gift, len(child) - 1)  # nobody gives their last card
        gifts = [given for stack in others for given in stack[:count]]
        s.stacks = (child.put_all_under(gifts), *(boardkit.Pile(each[count:]) for each in others))


@variant.teach("setup")
def the_gift(game: boardkit.Game) -> str:
    return boardkit.Message.plural(
        "Everyone else then gives {n} card to the youngest player, but never their last.",
        "Everyone else then gives {n} cards to the youngest player, but never their last.",
        game.options.gift,
    )
