"""A zoo variant that adds tiles, an action and its own state: an icon that discards a tile."""

from typing import Any

import boardkit

variant = boardkit.Variant("discard-icon", game="zoo", help="A new icon discards from the offer.")
NEW = {f"D0{n}": {"face": "path", "shape": "###", "icon": "discard"} for n in range(1, 7)}
variant.set_component("icons", lambda icons: [*icons, "discard"])
variant.set_component("tiles", lambda tiles: tiles | NEW)
variant.set_look("discard", colour="#4a4036", art="M9 2h6v2h6v3H3V4h6zM5 9h14l-1 13H6z")
variant.field("discards", ())
TILE = boardkit.OneOf("tile", lambda game: game.components.tiles)


def spare_tile(s: Any, seat: int) -> Any:
    """Discard a tile on offer, leaving at least one for each player still to play this round."""
    place = [(other - s.order.starter) % s.game.players for other in (seat, *s.order.seats)]
    return s.offer if len(s.offer) > sum(other > place[0] for other in place) else ()


@variant.action(TILE, choices=spare_tile, phase="icon", when=lambda s: s.tile.icon == "discard")
def discard(s: Any, seat: int, tile: boardkit.Tile) -> None:
    """The bin: put a tile from the offer out of the game, if enough are left."""
    s.offer = tuple(other for other in s.offer if other != tile)
    s.discards += (tile,)
    s.game.run("end-turn", s)


@variant.wrap("every-tile")
def and_the_discards(every_tile: Any, s: Any) -> list[boardkit.Tile]:
    return [*every_tile(s), *s.discards]
