"""A zoo variant that adds a field and a check: tiles cost coins, and newer ones cost more."""

from collections.abc import Callable
from typing import Any

import boardkit

variant = boardkit.Variant("prices", game="zoo", help="Newer tiles on offer cost more coins.")
variant.field("coins", 3, per_seat=True, label="Coins")


@variant.wrap("take")
def pay(take: Callable[..., None], s: Any, seat: int, tile: boardkit.Tile) -> None:
    """The first tile on offer is free, the second costs 1 coin, the third 2, and so on.
    You start with 3 coins, and earn 1 more after each tile that you take."""
    s.coins = boardkit.put(s.coins, seat, s.coins[seat] - s.offer.index(tile) + 1)
    take(s, seat, tile)


@variant.check("take")
def can_pay(s: Any, seat: int, tile: boardkit.Tile) -> bool:
    """You can take a tile only if you have a coin for each tile before it in the offer."""
    return bool(s.offer.index(tile) <= s.coins[seat])


@variant.scoring
def savings(s: Any, seat: int) -> int:
    """A point for every 3 coins that you have left."""
    return int(s.coins[seat] // 3)
