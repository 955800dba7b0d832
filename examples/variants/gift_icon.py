"""A zoo variant with a question: an icon that makes the next player choose a gift."""

from typing import Any

import boardkit

variant = boardkit.Variant("gift-icon", game="zoo", help="A new icon asks for a gift.")
NEW = {f"B0{n}": {"face": "path", "shape": "##", "icon": "gift"} for n in range(1, 5)}
variant.set_component("icons", lambda icons: [*icons, "gift"])
variant.set_component("tiles", lambda tiles: tiles | NEW)
variant.set_look("gift", colour="#b5443c", art="M2 7h20v4H2zM4 13h16v9H4zM12 7 6 1v6h12V1z")
variant.field("gifts", 0, per_seat=True)


@variant.action(phase="icon", when=lambda s: s.tile.icon == "gift")
def ask_for_gift(s: Any, seat: int) -> None:
    """The parcel: ask the next player for a gift."""
    boardkit.ask(s, s.order.after(seat), give)
    boardkit.then(s, "end-turn")


@variant.question(boardkit.OneOf("points", (2, 4, 6)))
def give(s: Any, seat: int, points: int) -> None:
    """Choose the points that the player who asked will get. You get half as many."""
    s.gifts = boardkit.put(s.gifts, s.turn, s.gifts[s.turn] + points)
    s.gifts = boardkit.put(s.gifts, seat, s.gifts[seat] + points // 2)


@variant.scoring
def gifts(s: Any, seat: int) -> int:
    """The points from gifts."""
    return int(s.gifts[seat])
