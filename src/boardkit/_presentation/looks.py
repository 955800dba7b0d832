"""Looks by name, and the shades that are made from their colours."""

from __future__ import annotations

from collections.abc import Mapping

from boardkit.scene import Look

WHITE, BLACK = "#ffffff", "#000000"


class Looks:
    """A game's looks. A name that the game didn't declare gets the default look for that name."""

    def __init__(self, declared: Mapping[str, Look]) -> None:
        self.declared = declared

    def __getitem__(self, name: str) -> Look:
        return self.declared.get(name) or Look(name)


def seat_look(seat: int) -> str:
    return f"seat-{seat}"


def word_for(look: Look) -> str:
    """What stands for a look where there is room for a word, and its art is not drawn."""
    # A symbol that is only an initial can't tell a hen from a horse.
    return look.name if look.art or look.symbol == look.name[:1] else look.symbol


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _is_light(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue > 155


def edge_of(colour: str) -> str:
    return mix(colour, BLACK, 0.35)


def ink_on(colour: str) -> str:
    """What shows clearly against a colour."""
    return mix(colour, BLACK, 0.75) if _is_light(colour) else WHITE


def motif_on(colour: str) -> str:
    """A pattern's shade: plain to see, but quieter than the tokens that stand on it."""
    return mix(colour, BLACK, 0.42) if _is_light(colour) else mix(colour, WHITE, 0.55)


def on_paper(colour: str) -> str:
    """The colour, darkened if it would be lost against a card."""
    return edge_of(colour) if _is_light(mix(colour, BLACK, 0.12)) else colour
