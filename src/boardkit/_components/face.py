"""What one square or one edge of a tile shows."""

from __future__ import annotations

import attrs

from boardkit._text import names


@attrs.frozen
class Face:
    """What a square or an edge of a :class:`PrintedTile` shows. Faces match if their names do."""

    name: str
    """What it is, such as a terrain. That is the name of its look too."""
    icons: tuple[str, ...] = attrs.field(converter=names, default=())
    """The marks on it, such as ``["crown", "crown"]``. Each is the name of a look."""
    line: bool = attrs.field(kw_only=True, default=False)
    """Whether an edge is drawn as a line across the tile, like a road, rather than as an area."""

    def __str__(self) -> str:
        return self.name
