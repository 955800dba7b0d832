"""Paints marks as SVG elements."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping

from boardkit._language import Translator
from boardkit._presentation.looks import Looks
from boardkit._presentation.marks import STAMP_BOX, Disc, Mark, Path, Picture, Stamp, symbol
from boardkit._presentation.pictures import token_picture
from boardkit._svg.boxes import Box, tag
from boardkit._svg.lettering import paint_words
from boardkit.scene import Look


class Painter:
    """Paints one document, and remembers the art that it needs so that each is written once."""

    def __init__(self, looks: Mapping[str, Look], tr: Translator | None = None) -> None:
        self.looks = Looks(looks, tr)
        self.tr = self.looks.tr
        self.stamped: set[str] = set()  # the names of the looks that have been painted
        self._defined: dict[str, str] = {}

    def definitions(self) -> str:
        return tag("defs", "".join(self._defined.values())) if self._defined else ""

    def picture(self, picture: Picture) -> Box:
        return Box(picture.width, picture.height, self.paint(picture.marks))

    def token(self, name: str, size: float) -> Box:
        picture = token_picture(self.looks, name)
        return self.picture(picture).scaled(size / picture.width)

    def paint(self, marks: Iterable[Mark]) -> str:
        return "".join(map(self._mark, marks))

    def _mark(self, mark: Mark) -> str:
        if isinstance(mark, Path):
            return tag("path", d=mark.data, fill=mark.fill, stroke=mark.stroke)
        if isinstance(mark, Disc):
            x, y, radius, fill, stroke = mark
            return tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke)
        return self._stamp(mark) if isinstance(mark, Stamp) else paint_words(mark)

    def _stamp(self, stamp: Stamp) -> str:
        self.stamped.add(stamp.look.name)
        art = " ".join(stamp.look.art.split())
        text = "" if art else paint_words(symbol(stamp.look))
        # Named by content: pictures on one page share an id only where they share the drawing.
        id = "bk" + hashlib.sha256((art or text).encode()).hexdigest()[:8]
        self._defined[id] = tag("path", id=id, d=art) if art else tag("g", text, id=id)
        scale = round(stamp.size / STAMP_BOX, 3)
        uses = [
            tag("use", href=f"#{id}", x=x / scale - STAMP_BOX / 2, y=y / scale - STAMP_BOX / 2)
            for x, y in stamp.points
        ]
        return tag("g", "".join(uses), fill=stamp.fill, transform=f"scale({scale})")
