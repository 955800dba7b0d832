"""A zoo variant that adds an option and a scoring rule: a bonus for the largest area."""

from collections.abc import Iterator
from typing import Any

import boardkit

variant = boardkit.Variant("largest-area", game="zoo", help="The largest area earns a bonus.")
variant.option("area_bonus", 5, "The points for the largest connected area of one terrain.")


def areas(s: Any, seat: int) -> Iterator[tuple[str, boardkit.Squares]]:
    layout = s.zoos[seat]
    for terrain in s.game.components.terrains:
        for area in layout.grid.squares(layout.of(terrain)).groups():
            yield terrain, area


@variant.scoring
def largest_area(s: Any, seat: int) -> Iterator[boardkit.Points]:
    """The zoo with the largest connected area of one terrain gets a bonus. So do all that tie."""
    sizes = [len(area) for other in range(s.game.players) for _, area in areas(s, other)]
    for terrain, area in areas(s, seat):
        if len(area) == max(sizes):
            reason = f"the largest area: {len(area)} squares of {terrain}"
            yield boardkit.Points(s.game.options.area_bonus, reason, area)
            return
