"""The picture's own colours, and shades of a look's."""

from __future__ import annotations

# The felt is opaque, so a picture reads the same on a light page and a dark one.
FELT = "#2c5a4e"
FELT_LIGHT = "#447265"
PAPER = "#fffaf0"
PAPER_OUT = "#d9dbd0"
WHITE = "#ffffff"
INK = "#2d2a26"
FAINT_INK = "#655e52"
RULED = "#d5d8c5"
SQUARES = "#f3f5e8"
STONE = "#74787d"
CARD_BACK = "#b5543c"
GOLD = "#ffcf4d"


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def is_light(colour: str) -> bool:
    red, green, blue = _channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue > 155


def edge_of(colour: str) -> str:
    return mix(colour, "#000000", 0.35)


def ink_on(colour: str) -> str:
    """What shows clearly against a colour."""
    return mix(colour, "#000000", 0.75) if is_light(colour) else WHITE


def motif_on(colour: str) -> str:
    """A pattern's shade: plain to see, but quieter than the tokens that stand on it."""
    return mix(colour, "#000000", 0.42) if is_light(colour) else mix(colour, WHITE, 0.55)


def on_paper(colour: str) -> str:
    """The colour, darkened if it would be lost against a card."""
    return edge_of(colour) if is_light(mix(colour, "#000000", 0.12)) else colour
