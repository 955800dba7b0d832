"""A farm variant that shuffles, so that nobody can learn the order of the cards that were won."""

from collections.abc import Callable
from typing import Any

import boardkit

variant = boardkit.Variant("shuffled-winnings", game="farm", help="Won cards are shuffled.")
shuffle = variant.shuffler("stacks")


@variant.wrap("collect")
def and_shuffle(collect: Callable[[Any, int], None], s: Any, seat: int) -> None:
    """Shuffle the cards that you win before you put them under your stack."""
    won = sum(map(len, s.piles))
    collect(s, seat)
    shuffle(s, seat, bottom=won)
