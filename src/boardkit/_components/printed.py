"""Tiles with a face on each square or edge, or with data of the game's own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any, NamedTuple, NoReturn

from boardkit._components.face import Face
from boardkit._components.shape import Shape, Tile
from boardkit._components.sides import outer_sides
from boardkit._errors import SetupError
from boardkit._text import quote

_ONE_SQUARE = Shape([(0, 0)])


class _Details(NamedTuple):
    faces: tuple[Face, ...]
    edges: tuple[Face, ...]
    joins: tuple[tuple[int, ...], ...]
    data: Any


class PrintedTile(Tile):
    """A :class:`Tile` with things printed on it. It is described as it lies before any turn.

    Give each face as a :class:`Face` or just its name. Names may share a string, with spaces.

    :param shape: by default, one square.
    :param faces: one for each square, in reading order.
    :param edges: one for each side, clockwise from the top (for a hexagon, from the upper right).
        With several squares, go through them in reading order and give each one's outer sides.
    :param joins: the groups of edges that are joined across the tile, by their indexes in
        ``edges``, such as ``[(0, 2)]``. An edge in no group ends there. By default, all the edges
        with one name are joined.
    :param data: anything of the game's own that can't change, such as a cost or a named tuple.
    :param face: the ground, which shows between the edges.
    :param flip: whether it may be turned over, which shows its mirror image.
    """

    _details: _Details
    _hash: int

    def __new__(
        cls,
        name: str,
        shape: Shape = _ONE_SQUARE,
        *,
        faces: str | Iterable[str | Face] = (),
        edges: str | Iterable[str | Face] = (),
        joins: Iterable[Iterable[int]] | None = None,
        data: Hashable = None,
        kind: str = "tile",
        face: str = "",
        icon: str = "",
        flip: bool = False,
    ) -> PrintedTile:
        if not isinstance(shape, Shape):
            raise SetupError(
                f"The tile {name} has {quote(shape)} for its shape. Use Shape.from_text(...)."
            )
        self = tuple.__new__(cls, (name, shape, kind, face, icon, flip))
        on_squares = _read_faces(name, faces, len(shape), "faces", "square")
        on_edges = _read_faces(name, edges, len(outer_sides(shape)), "edges", "outer side")
        details = _Details(on_squares, on_edges, _read_joins(name, joins, on_edges), data)
        try:
            hash(data)
        except TypeError:
            raise SetupError(
                f"The data of the tile {name} is {quote(data)}, which could change. "
                "Use a number, a string, a named tuple or a frozen class."
            ) from None
        vars(self).update(_details=details, _hash=hash((name, shape, details)))
        return self

    @property
    def faces(self) -> tuple[Face, ...]:
        return self._details.faces

    @property
    def edges(self) -> tuple[Face, ...]:
        return self._details.edges

    @property
    def joins(self) -> tuple[tuple[int, ...], ...]:
        return self._details.joins

    @property
    def data(self) -> Any:
        return self._details.data

    def _arguments(self) -> dict[str, Any]:
        return self._asdict() | self._details._asdict()

    def _replace(self, **changes: Any) -> PrintedTile:
        if "edges" in changes:
            changes.setdefault("joins", None)  # the old ones were for other edges
        return type(self)(**self._arguments() | changes)

    __replace__ = _replace

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A tile can't change. Make another, with `_replace({name}=...)`.")

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, PrintedTile)
            and tuple.__eq__(self, other)
            and self._details == other._details
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._arguments()), ()

    def __repr__(self) -> str:
        given = [f"{k}={v!r}" for k, v in self._arguments().items() if v not in ((), "", None)]
        return f"PrintedTile({', '.join(given)})"


def has_picture(tile: Tile) -> bool:
    """Whether it can look different on the same squares, depending on how it is turned."""
    return isinstance(tile, PrintedTile) and bool(tile.faces or tile.edges)


def _read_faces(
    tile: str, given: str | Iterable[str | Face], wanted: int, what: str, each: str
) -> tuple[Face, ...]:
    listed = (
        given.split() if isinstance(given, str) else [given] if isinstance(given, Face) else given
    )
    faces = tuple(face if isinstance(face, Face) else Face(face) for face in listed)
    for face in faces:
        if not (isinstance(face.name, str) and face.name):
            raise SetupError(
                f"The {what} of the tile {tile} hold {quote(face.name)}. Give a name or a Face."
            )
    if faces and len(faces) != wanted:
        is_hexagon = (what, wanted, len(faces)) == ("edges", 4, 6)
        raise SetupError(
            f"The tile {tile} needs {wanted} {what}, one for each {each}, but has {len(faces)}. "
            "Give a list, or names with spaces between them."
            + (' A hexagon needs the shape HexShape.from_text("#").' if is_hexagon else "")
        )
    return faces


def _read_joins(
    tile: str, given: Iterable[Iterable[int]] | None, edges: tuple[Face, ...]
) -> tuple[tuple[int, ...], ...]:
    """Every edge in exactly one group, in a fixed order, so that equal pictures compare equal."""
    indexes = range(len(edges))
    if given is None:
        given = {tuple(i for i in indexes if edges[i].name == edge.name) for edge in edges}
    try:
        groups = [tuple(sorted(group)) for group in given]
    except TypeError:
        raise SetupError(f"Write the joins of the tile {tile} as groups, like [(0, 2)].") from None
    used = Counter(index for group in groups for index in group)
    for index, times in used.items():
        if index not in indexes or times > 1:
            raise SetupError(
                f"The joins of the tile {tile} can't use edge {quote(index)} as they do. It has "
                f"{len(edges)} edges, counted from 0, and each may be in one group."
            )
    for group in groups:
        if len({edges[index].name for index in group}) != 1:
            raise SetupError(f"The tile {tile} joins {group}. Join only edges with the same name.")
    return tuple(sorted(groups + [(index,) for index in indexes if index not in used]))
