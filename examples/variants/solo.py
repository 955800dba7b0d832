"""A zoo variant that changes the number of players. Add together.py to play for a target."""

from collections.abc import Callable
from typing import Any

import boardkit

variant = boardkit.Variant("solo", game="zoo", help="One player can build a zoo alone.")
variant.set_players(1, 4)


@variant.wrap("end-round")
def clear_the_offer(end_round: Callable[[Any], None], s: Any) -> None:
    """When you play alone, the tiles that you leave go back into the bag after each turn.
    Use a bus icon to keep them on offer instead."""
    if s.game.players == 1 and not s.bus_taken:
        s.tile_bag, s.offer = s.tile_bag.add(*s.offer), ()
    end_round(s)
