"""A zoo variant that adds hidden cards, which score only when the game is over."""

from collections.abc import Callable, Iterator
from typing import Any

import boardkit
from boardkit import Message
from boardkit.cards import deal

variant = boardkit.Variant("secret-objectives", game="zoo", help="Everyone has a secret terrain.")
variant.zone("objective_deck", lambda g: [*g.components.terrains] * g.players, seen_by="nobody")
variant.zone("objective", seen_by="owner")


@variant.wrap("setup")
def deal_objectives(setup: Callable[[Any], None], s: Any) -> None:
    """Deal everyone a secret card that shows a terrain. Others may have the same one."""
    setup(s)
    deal(s, s.objective_deck, s.objective)


@variant.scoring(secret=True)
def secret_terrain(s: Any, seat: int) -> Iterator[boardkit.Points]:
    """At the end, show your card. Each of your enclosures of that terrain scores 2 points."""
    layout = s.zoos[seat]
    for tile, squares in layout.placed:
        if tile.face in s.objective[seat]:
            reason = Message("secret terrain: {terrain}", terrain=Message.name(tile.face))
            yield boardkit.Points(2, reason, layout.grid.squares(squares))
