"""A zoo variant that adds a kind of tile, with its own placement rule, scoring and picture."""

from collections.abc import Iterator
from typing import Any

import boardkit

variant = boardkit.Variant("kiosks", game="zoo", help="Kiosks score for the visitors beside them.")
KIOSKS = {"kiosk": {"kind": "kiosk", "shape": "#", "count": 6}}
variant.set_component("tiles", lambda tiles: tiles | KIOSKS)
variant.set_look("kiosk", colour="#f2a0b8", art="M2 10l3-7h14l3 7zM4 11h2v4h12v-4h2v10H4z")

BY_A_PATH = "A kiosk must share a side with a path or the entrance."
variant.add(boardkit.validators.touching("kiosk-by-path", "kiosk", ["path", "entrance"], BY_A_PATH))


@variant.scoring
def customers(s: Any, seat: int) -> Iterator[boardkit.Points]:
    """A kiosk scores 2 points for each visitor on a square beside it."""
    grid, kiosks = s.zoos[seat].grid, s.zoos[seat].of("kiosk")
    for square, _ in s.visitors[seat]:
        for kiosk in grid.split(grid.neighbours(square) & kiosks):
            yield boardkit.Points(2, "a visitor buys at a kiosk", grid.squares(square | kiosk))
