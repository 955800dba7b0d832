"""Draws looks: as tiles, as tokens and on cards."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Collection, Mapping, Sequence

from boardkit._svg import colours
from boardkit._svg.boxes import Box, tag
from boardkit._svg.lettering import legend
from boardkit._svg.outline import Cell, outline
from boardkit.scene import Look

Point = tuple[float, float]

CARD_WIDTH, CARD_HEIGHT = 84, 112
_ART_BOX = 24


def middles(cells: Sequence[Cell], size: float) -> list[Point]:
    return [((x + 0.5) * size, (y + 0.5) * size) for x, y in cells]


class Painter:
    """Paints one picture, and remembers the art that it needs so that each is written once."""

    def __init__(self, looks: Mapping[str, Look]) -> None:
        self._looks = looks
        self._defined: dict[str, str] = {}
        self.used: set[str] = set()

    def look(self, name: str) -> Look:
        self.used.add(name)
        return self._looks.get(name) or Look(name)

    def definitions(self) -> str:
        return tag("defs", "".join(self._defined.values())) if self._defined else ""

    def _define(self, look: Look) -> str:
        """The id of a look's art, or else of its symbol, in a box of the art's size."""
        name, inside, data = "path", "", " ".join(look.art.split()) or None
        if data is None:
            symbol = legend(look.symbol, _ART_BOX * 0.8, None, _ART_BOX)
            name, inside = "g", symbol.around(_ART_BOX / 2, _ART_BOX / 2)
        # Named by content: pictures on one page share an id only where they share the drawing.
        id = "bk" + hashlib.sha256((data or inside).encode()).hexdigest()[:8]
        self._defined[id] = tag(name, inside, id=id, d=data)
        return id

    def stamp(self, look: Look, points: Sequence[Point], size: float, fill: str) -> str:
        """A look's art, or else its symbol, centred on each point."""
        if not points:
            return ""
        href, scale = f"#{self._define(look)}", round(size / _ART_BOX, 3)
        uses = [
            tag("use", href=href, x=x / scale - _ART_BOX / 2, y=y / scale - _ART_BOX / 2)
            for x, y in points
        ]
        return tag("g", "".join(uses), fill=fill, transform=f"scale({scale})")

    def tokens(self, name: str, points: Sequence[Point], size: float) -> str:
        look = self.look(name)
        if not points:
            return ""
        discs = "".join(tag("circle", cx=x, cy=y, r=size / 2) for x, y in points)
        marks = self.stamp(look, points, size * 0.7, colours.ink_on(look.colour))
        return tag("g", discs, fill=look.colour, stroke=colours.edge_of(look.colour)) + marks

    def token(self, name: str, size: float) -> Box:
        return Box(size, size, self.tokens(name, [(size / 2, size / 2)], size))

    def icon(self, name: str, point: Point, size: float) -> str:
        look = self.look(name)
        disc = tag("circle", cx=point[0], cy=point[1], r=size / 2, fill=colours.WHITE)
        return disc + self.stamp(look, [point], size * 0.74, colours.on_paper(look.colour))

    def tile(
        self,
        name: str,
        cells: Sequence[Cell],
        size: float,
        icon: str = "",
        caption: str = "",
        covered: Collection[Cell] = (),
    ) -> str:
        """One outline, a motif on its squares, and its marks on a square that no token covers."""
        look = self.look(name)
        if not cells:
            return ""
        edge = colours.edge_of(look.colour)
        svg = tag("path", d=outline(cells, size), fill=look.colour, stroke=edge)
        clear = middles([cell for cell in cells if cell not in covered], size)
        if clear and (icon or caption):
            x, y = clear.pop(0)
            shift = size if icon and caption else 0
            if icon:
                svg += self.icon(icon, (x, y - shift * 0.13), size * (0.54 if caption else 0.78))
            words = legend(caption, size * 0.27, colours.ink_on(look.colour), size * 0.85)
            svg += words.around(x, y + shift * 0.28)
        motif = size * (0.72 if look.art else 0.56)
        return svg + self.stamp(look, clear, motif, colours.motif_on(look.colour))

    def card(self, names: Sequence[str], icon: str = "") -> Box:
        """A card that shows these looks, or its back if there are none."""
        if not names:
            return Box(CARD_WIDTH, CARD_HEIGHT, _back())
        looks = [self.look(name) for name in names]
        width, height = CARD_WIDTH - 8, CARD_HEIGHT - 12
        # Words need a card's whole width, and so do two pictures if they are to be large.
        few = len(looks) <= 2 or (len(looks) <= 6 and not all(look.art for look in looks))
        columns = 1 if few else math.ceil(math.sqrt(len(looks) * width / height))
        rows = math.ceil(len(looks) / columns)
        across = width / columns
        down = min(height / rows, across * 1.2)
        svg = blank_card(colours.WHITE).svg
        for index, look in enumerate(looks):
            row, column = divmod(index, columns)
            in_row = min(columns, len(looks) - row * columns)
            x = CARD_WIDTH / 2 + (column - (in_row - 1) / 2) * across
            y = CARD_HEIGHT / 2 + (row - (rows - 1) / 2) * down
            svg += self._pictured(look, (x, y), across - 2, down - 2)
        if icon:
            svg += self.icon(icon, (13, 13), 20)
        return Box(CARD_WIDTH, CARD_HEIGHT, svg)

    def _pictured(self, look: Look, point: Point, width: float, height: float) -> str:
        fill = colours.on_paper(look.colour)
        if look.art:
            return self.stamp(look, [point], min(width, height, 64), fill)
        # A symbol that is only an initial can't tell a hen from a horse.
        word = look.name if look.symbol == look.name[:1] else look.symbol
        return legend(word, min(height * 0.7, 44), fill, width).around(*point)


def blank_card(fill: str) -> Box:
    edge = colours.edge_of(fill)
    svg = tag("rect", width=CARD_WIDTH, height=CARD_HEIGHT, rx=8, fill=fill, stroke=edge)
    return Box(CARD_WIDTH, CARD_HEIGHT, svg)


def _back() -> str:
    path = f"M7 7H{CARD_WIDTH - 7}V{CARD_HEIGHT - 7}H7z"
    for x, y in (30, 40), (21, 28), (12, 16), (3, 4):
        path += f"M{CARD_WIDTH // 2} {CARD_HEIGHT // 2 - y}l{x} {y} {-x} {y} {-x} {-y}z"
    pattern = colours.mix(colours.CARD_BACK, colours.PAPER, 0.45)
    lines = tag("path", d=path, fill="none", stroke=pattern, stroke_width=1.5)
    return blank_card(colours.CARD_BACK).svg + lines
