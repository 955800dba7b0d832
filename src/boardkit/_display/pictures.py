"""Draws cards, dice and tiles as marks."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from boardkit._components.shape import Face, Shape, Tile
from boardkit._components.tiles import outer_sides
from boardkit._display.contents import caption, looks_by_square, lying_flat
from boardkit._display.faces import CARD_HEIGHT, CARD_OUTLINE, CARD_WIDTH, face_marks, lying_marks
from boardkit._display.geometry import (
    PLACE,
    Geometry,
    Point,
    geometry_of_shape,
    number,
    outline_of,
    rounded_box,
)
from boardkit._display.lettering import clean, size_to_fit, text_width
from boardkit._display.looks import WHITE, Looks, edge_of, ink_on, motif_on, on_paper
from boardkit._display.marks import (
    Disc,
    Mark,
    Path,
    Photo,
    Picture,
    Stamp,
    Words,
    badge,
    count_badge,
    faded,
    words,
)
from boardkit._display.tokens import disc_marks, icon_marks, icon_on_token
from boardkit._match.looks import names_of_card
from boardkit.scene import Item, Look, Row, has_art

# Draws playing cards and dice as marks, and lays a hand out as a fan.

DIE_SIZE = 48

_NAME_ROOM = 34  # across one square of a tile
_INK = "#24272b"
_FAN_DEGREES = 14  # between the first card and the last of a full hand
_FULL_HAND = 8

# Each face's pips, as places in a square of three by three that is numbered in reading order.
_PIPS = {"1": "5", "2": "37", "3": "357", "4": "1379", "5": "13579", "6": "134679"}


def cornered_marks(looks: Looks, item: Item, photo: Look | None) -> list[Mark]:
    """The face of a card that has a corner: what is at its left edge says all, for a fan."""
    look = looks[item.looks[0]]
    ink = on_paper(look.colour)
    marks: list[Mark] = [words(item.corner, (13, 15), 21, ink, 21)]
    step = min(19, 76 / len(item.looks))
    for index, each in enumerate(map(looks.__getitem__, item.looks)):
        marks.append(Stamp(each, [(13, 35 + index * step)], step - 1, on_paper(each.colour)))
    if photo:
        return [*marks, Photo(photo, 26, 6, CARD_WIDTH - 31, CARD_HEIGHT - 12)]
    if len(item.looks) > 1:
        return marks + _pictured(looks, item.looks, left=24)
    if has_art(look):
        return [
            *marks,
            Stamp(look, [(52, 50 if item.marks else 72)], 44 if item.marks else 50, ink),
        ]
    return [*marks, words(looks.word(look), (CARD_WIDTH / 2, 70), 30, ink, CARD_WIDTH - 12)]


def pips_of(looks: Looks, item: Item) -> list[tuple[int, int]]:
    """The column and row of each pip of a die. A face with a look of its own has none."""
    face = item.looks[0] if item.looks else ""
    places = "" if face in looks.declared else _PIPS.get(face, "")
    return [((int(place) - 1) % 3, (int(place) - 1) // 3) for place in places]


def die_picture(looks: Looks, item: Item) -> Picture:
    outline, middle = rounded_box(DIE_SIZE, DIE_SIZE, 10), (DIE_SIZE / 2, DIE_SIZE / 2)
    if not item.looks:
        marks: list[Mark] = [Path(outline, "#b5543c", "#7d3524"), words("?", middle, 28, WHITE, 40)]
        return Picture("die", DIE_SIZE, DIE_SIZE, marks)
    look, marks = looks[item.looks[0]], [Path(outline, WHITE, "#8c8574")]
    ink = on_paper(look.colour) if look.name in looks.declared or has_art(look) else _INK
    if pips := pips_of(looks, item):
        marks += [Disc(12 + 12 * column, 12 + 12 * row, 4.4, _INK) for column, row in pips]
    elif has_art(look):
        marks.append(Stamp(look, [middle], 34, ink))
    else:
        marks.append(words(looks.word(look), middle, 26, ink, 40))
    return Picture("die", DIE_SIZE, DIE_SIZE, marks)


def overlaps(row: Row) -> bool:
    """Whether a row is drawn as a fan. It isn't if that would cover something worth reading."""
    return row.fan and all(
        not (item.shape or item.token or item.is_die or item.face or item.marks)
        and item.count is None
        and (item.corner or item == _BACK)
        for item in row.items
    )


_BACK = Item.card(None)


class Tilt(NamedTuple):
    degrees: float
    drop: float  # how far it lies below the middle card, in card heights


def tilts(cards: Sequence[object]) -> list[Tilt]:
    """How each card of a fan lies."""
    step = _FAN_DEGREES / max(len(cards) - 1, _FULL_HAND)
    angles = [(index - (len(cards) - 1) / 2) * step for index in range(len(cards))]
    return [Tilt(round(angle, 1), round((angle / _FAN_DEGREES) ** 2 * 0.36, 3)) for angle in angles]


# Draws tiles that have a face on each square or edge.

_BARE = "#ddd0b0"  # the ground of a tile that has no face of its own
_LINE_WIDTH = 6


class _TileEdge(NamedTuple):
    face: Face
    centre: Point  # of its square
    start: Point  # its corners, clockwise
    end: Point

    @property
    def middle(self) -> Point:
        return _between(self.start, self.end, 0.5)


def printed_marks(
    looks: Looks, tile: Tile, geometry: Geometry, places: Sequence[str]
) -> list[Mark]:
    """A tile that lies on these places, in reading order. The first mark is its outline."""
    centres = [geometry.centres[place] for place in places]
    if tile.edges:
        marks = list(_with_edges(looks, tile, geometry, centres))
    else:
        rim = edge_of(looks[tile.faces[0].name].colour)
        marks = [Path(geometry.outline(places), rim, rim)]
        for place, face in zip(places, tile.faces, strict=True):
            colour = looks[face.name].colour
            marks.append(Path(geometry.outline([place]), colour, edge_of(colour)))
    for (x, y), face in zip(centres, tile.faces, strict=False):
        look, is_crowded = looks[face.name], bool(face.icons or tile.edges)
        size = 14 if is_crowded else 26 if has_art(look) else 20
        marks.append(Stamp(look, [(x, y + 9 * bool(face.icons))], size, motif_on(look.colour)))
        marks += _icons(looks, face.icons, (x, y - 7), 18, 34)
    x, y = centres[0]
    if (own := looks.declared.get(tile.name)) and has_art(own) and not _shows(tile, own):
        marks += icon_marks(looks, own.name, (x, y), 22)
    return marks + _icons(looks, [tile.icon] if tile.icon else [], (x - 11, y + 11), 14, 14)


def _shows(tile: Tile, look: Look) -> bool:
    return look.name in (tile.face, *(face.name for face in (*tile.faces, *tile.edges)))


def _with_edges(
    looks: Looks, tile: Tile, geometry: Geometry, centres: Sequence[Point]
) -> Iterator[Mark]:
    """It fills its places to the brim, so that roads run on from one tile to the next."""
    polygons = [[(x + dx, y + dy) for dx, dy in geometry.corners] for x, y in centres]
    outline = outline_of(polygons, 0, 0)
    ground = looks[tile.face].colour if tile.face else _BARE
    yield Path(outline, ground, "none")
    for polygon, face in zip(polygons, tile.faces, strict=False):
        yield Path(outline_of([polygon], 0, 0), looks[face.name].colour, "none")
    edges = []
    for face, (square, side) in zip(tile.edges, outer_sides(tile.shape), strict=True):
        corners = polygons[square]
        edges.append(
            _TileEdge(face, centres[square], corners[side], corners[(side + 1) % len(corners)])
        )
    groups = [[edges[index] for index in group] for group in tile.joins]
    groups = [group for group in groups if group[0].face.name != tile.face or tile.faces]
    for group in sorted(groups, key=lambda group: group[0].face.line):  # lines run over areas
        colour = looks[group[0].face.name].colour
        yield from (_lines if group[0].face.line else _areas)(group, colour)
    for edge in (edge for group in groups for edge in group):
        look, near = looks[edge.face.name], _between(edge.middle, edge.centre, 0.3)
        if edge.face.icons:
            yield from _icons(looks, edge.face.icons, near, 11, 26)
        elif not edge.face.line:
            yield Stamp(look, [near], 9, motif_on(look.colour))
    yield Path(outline, "none", edge_of(ground))


def _areas(group: list[_TileEdge], colour: str) -> Iterator[Mark]:
    """Joined edges as one patch on each square, which curves from each edge to the next."""
    centres = list(dict.fromkeys(edge.centre for edge in group))
    for centre in centres:
        edges = [edge for edge in group if edge.centre == centre]
        data = f"M{_xy(edges[0].start)}"
        for edge, following in zip(edges, [*edges[1:], edges[0]], strict=True):
            data += f"L{_xy(edge.end)}"
            if edge.end != following.start:
                pull = 0.85 if len(edges) == 1 else 0.75
                near = [_between(corner, centre, pull) for corner in (edge.end, following.start)]
                data += f"C{_xy(near[0])} {_xy(near[1])} {_xy(following.start)}"
        yield Path(f"{data}z", colour, edge_of(colour))
    if len(centres) > 1:
        yield from _lines(group, colour)


def _lines(group: list[_TileEdge], colour: str) -> Iterator[Mark]:
    """Two joined edges as a curve. One, or more than two, run to a disc in the middle."""
    first, *others = group
    if len(others) == 1 and others[0].centre == first.centre:
        yield _strip(first.middle, first.centre, others[0].middle, colour)
        return
    centres = list(dict.fromkeys(edge.centre for edge in group))
    ends = [(edge.middle, edge.centre) for edge in group] + [*combinations(centres, 2)]
    for start, end in ends:
        yield _strip(start, _between(start, end, 0.5), end, colour)
    for x, y in centres:
        yield Disc(x, y, _LINE_WIDTH * 0.85, colour, edge_of(colour))


def _strip(start: Point, towards: Point, end: Point, colour: str) -> Path:
    """The outline of a thick curve, since a mark's stroke is always thin."""
    left, right = [], []
    for step in range(9):
        before, after = _between(start, towards, step / 8), _between(towards, end, step / 8)
        x, y = _between(before, after, step / 8)
        heading = math.atan2(after[1] - before[1], after[0] - before[0])
        dx, dy = -math.sin(heading) * _LINE_WIDTH / 2, math.cos(heading) * _LINE_WIDTH / 2
        left.append((x + dx, y + dy))
        right.append((x - dx, y - dy))
    return Path(f"M{'L'.join(map(_xy, left + right[::-1]))}z", colour, edge_of(colour))


def _icons(looks: Looks, names: Sequence[str], centre: Point, size: int, room: int) -> list[Mark]:
    """Icons side by side, made smaller if they would need more than the room."""
    marks: list[Mark] = []
    for index, name in enumerate(names):
        each = min(size, room / len(names))
        x, y = round(centre[0] + (index - (len(names) - 1) / 2) * each, 1), centre[1]
        stamp = Stamp(looks[name], [(x, y)], math.ceil(each * 0.7), on_paper(looks[name].colour))
        marks += [Disc(x, y, round(each / 2, 1), WHITE), stamp]
    return marks


def _between(start: Point, end: Point, share: float) -> Point:
    x, y = (round(a + (b - a) * share, 2) for a, b in zip(start, end, strict=True))
    return x, y


def _xy(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


# Any item

_CARD_FACE = Path(CARD_OUTLINE, WHITE, "#b9b09b")
_CARD_BACK = (
    Path(CARD_OUTLINE, "#b5543c", "#7d3524"),
    Path("M8 8h68v96H8zM42 16l30 40-30 40-30-40zM42 30l19 26-19 26-19-26z", "none", "#f3d3b9"),
    Path("M42 44l9 12-9 12-9-12z", "#f3d3b9", "none"),
)
_FACE_DOWN = Look("?", "#b5543c")


def item_picture(looks: Looks, item: Item) -> Picture:
    """A card, token or tile, with its marks and count. A card's or tile's outline comes first."""
    kind, width, height, marks = _bare_picture(looks, item)
    bottom = height - (20 if item.face else 3)  # clear of a cost and points
    marks = [*marks, *lying_marks(looks, item.marks, width, bottom)]
    if item.count == 0:
        marks = list(map(faded, marks))
    if item.count is not None:
        corner = (width - 7, height - 8) if item.token else (width - 8, 1)
        marks += count_badge(item.count, corner, 20 if item.token else 17)
    return Picture(kind, width, height, marks)


def _bare_picture(looks: Looks, item: Item) -> Picture:
    if item.shape:
        return tile_picture(looks, item, item.shape if item.printed else lying_flat(item.shape))
    if item.token:
        return token_picture(looks, item.looks[0] if item.looks else "", item.icon)
    if item.is_die:
        return die_picture(looks, item)
    if not item.looks:
        position = badge(item.id, (CARD_WIDTH / 2, 30), 36, 64) if _is_numbered(item) else []
        return Picture("card back", CARD_WIDTH, CARD_HEIGHT, [*_back(looks), *position])
    photo = _own_photo(looks, item)
    if item.face:
        pictured = dict.fromkeys([*item.looks, photo.name] if photo else item.looks)
        marks, icon = face_marks(looks, item.face, [*pictured]), (72, 35)
    elif item.corner:
        marks, icon = cornered_marks(looks, item, photo), (70, 14)
    elif photo:
        marks, icon = [Photo(photo, 5, 5, CARD_WIDTH - 10, CARD_HEIGHT - 10)], (13, 13)
    else:
        marks, icon = _pictured(looks, item.looks), (13, 13)
    marks = [_CARD_FACE, *marks, *icon_marks(looks, item.icon, icon, 20)]
    return Picture("card face", CARD_WIDTH, CARD_HEIGHT, marks)


def _back(looks: Looks) -> Sequence[Mark]:
    if not looks["back"].image:
        return _CARD_BACK
    return [_CARD_FACE, Photo(looks["back"], 3, 3, CARD_WIDTH - 6, CARD_HEIGHT - 6, fills=True)]


def _own_photo(looks: Looks, card: Item) -> Look | None:
    """The look with the picture file for a whole card: that of its name, or its only one."""
    return next((looks[name] for name in names_of_card(card) if looks[name].image), None)


def _is_numbered(item: Item) -> bool:
    """Whether it is the back of a card that moves call by its position."""
    return item.id.isdecimal() and not (item.looks or item.shape or item.token or item.is_die)


def picture_caption(item: Item, looks: Looks) -> str:
    """An item's caption, unless that is written on its picture."""
    text = caption(item, looks)
    is_its_title = item.face and item.looks and text == looks.tr(item.face.title)
    return "" if is_its_title or _is_numbered(item) or text == "?" else text


def token_picture(looks: Looks, name: str, icon: str = "") -> Picture:
    """With no name, it lies face down."""
    marks = disc_marks(looks[name] if name else _FACE_DOWN, (20, 19), 36)
    return Picture("disc", PLACE, PLACE, marks + icon_on_token(looks, icon, (20, 19), 36))


def tile_picture(looks: Looks, item: Item, shape: Shape) -> Picture:
    """A tile off the board, turned to this shape. A printed one must be turned already."""
    geometry, places = geometry_of_shape(shape)
    if item.printed:
        marks = printed_marks(looks, item.printed, geometry, places)
    else:
        names = looks.of_tile(item.id, item.looks)
        marks = tile_marks(looks, names, geometry, places, places, item.icon, "")
    return Picture(
        "printed shape" if item.printed else "shape", geometry.width, geometry.height, marks
    )


def tile_marks(
    looks: Looks,
    names: Sequence[str],
    geometry: Geometry,
    places: Sequence[str],
    clear: Sequence[str],
    icon: str,
    caption: str,
) -> list[Mark]:
    """One outline, a motif on each clear place, and the icon and caption on the first of them."""
    faces = dict(zip(places, looks_by_square(names, len(places)), strict=True))
    ground = looks[faces[places[0]][0]]
    marks: list[Mark] = [Path(geometry.outline(places), ground.colour, edge_of(ground.colour))]
    for place, (name, *_) in faces.items():
        if name != ground.name:
            colour = looks[name].colour
            marks.append(Path(geometry.outline([place]), colour, edge_of(colour)))
    # Where the squares differ, no motif can be spared, so the icon takes only a corner.
    is_mixed = len(names) > 1
    named = [] if is_mixed else _room_for_long_name(geometry, clear, icon, caption)
    patterned = clear[1:] if (icon or caption) and not is_mixed else clear
    patterned = [place for place in patterned if place not in named]
    marks += _motifs(looks, {geometry.centres[place]: faces[place] for place in patterned})
    if not clear:
        return marks
    x, y = geometry.centres[clear[0]]
    if is_mixed:
        return marks + icon_marks(looks, icon, (x - 11, y - 11), 16)
    if not caption:
        return marks + icon_marks(looks, icon, (x, y), 30)
    if named:
        marks += _long_name(caption, [geometry.centres[p] for p in named], ink_on(ground.colour))
        return marks + icon_marks(looks, icon, (x, y), 30)
    label = words(caption, (x, y + 11 if icon else y), 10, ink_on(ground.colour), _NAME_ROOM)
    return [*marks, *icon_marks(looks, icon, (x, y - 5), 22), label]


def _room_for_long_name(
    geometry: Geometry, clear: Sequence[str], icon: str, caption: str
) -> Sequence[str]:
    """The places for a caption that doesn't fit under the icon: two side by side, or else one."""
    if text_width(caption, 8, True) <= _NAME_ROOM:
        return []
    free = clear[1:] if icon else clear
    for left, right in pairwise(free):
        if geometry.centres[right] == (
            geometry.centres[left][0] + PLACE,
            geometry.centres[left][1],
        ):
            return [left, right]
    return free[:1]


def _long_name(name: str, centres: Sequence[Point], ink: str) -> list[Mark]:
    x, y = sum(x for x, _ in centres) / len(centres), centres[0][1]
    room = _NAME_ROOM + PLACE * (len(centres) - 1)
    lines = textwrap.wrap(clean(name), 7 * len(centres), max_lines=3, placeholder="…")
    top = y - 5 * (len(lines) - 1)
    written = [words(line, (x, top + 10 * n), 10, ink, room) for n, line in enumerate(lines)]
    is_cut = any(line.text.endswith("…") for line in written)
    return [line._replace(tooltip=clean(name) if is_cut else "") for line in written]


def _motifs(looks: Looks, faces: Mapping[Point, Sequence[str]]) -> list[Stamp]:
    """Each square's looks side by side. Motifs that are alike share one stamp."""
    alike: dict[tuple[str, int, str], list[Point]] = {}
    for (x, y), face in faces.items():
        fill, room = motif_on(looks[face[0]].colour), 36 / len(face)
        for index, name in enumerate(face):
            largest = 34 if looks[name].image else 28 if looks[name].art else 22
            size = math.ceil(min(room, largest))
            centre = round(x + (index - (len(face) - 1) / 2) * room), y
            alike.setdefault((name, size, fill), []).append(centre)
    return [Stamp(looks[name], points, size, fill) for (name, size, fill), points in alike.items()]


def _pictured(looks: Looks, names: Sequence[str], left: int = 0) -> list[Mark]:
    """Looks in rows on a card, each as its art or else in words."""
    width, height = CARD_WIDTH - left - 8, CARD_HEIGHT - 12
    # Words need a card's whole width, and so do two pictures if they are to be large.
    few = len(names) <= 2 or (len(names) <= 6 and not all(has_art(looks[name]) for name in names))
    columns = 1 if few else math.ceil(math.sqrt(len(names) * width / height))
    rows = math.ceil(len(names) / columns)
    across = width / columns
    down = min(height / rows, across * 1.2)
    marks: list[Mark] = []
    for index, name in enumerate(names):
        look = looks[name]
        row, column = divmod(index, columns)
        in_row = min(columns, len(names) - row * columns)
        x = round((CARD_WIDTH + left) / 2 + (column - (in_row - 1) / 2) * across, 1)
        y = round(CARD_HEIGHT / 2 + (row - (rows - 1) / 2) * down, 1)
        fill = on_paper(look.colour)
        if has_art(look):
            marks.append(Stamp(look, [(x, y)], math.ceil(min(across, down) * 0.92), fill))
        else:
            marks += _name_on_card(looks.word(look), (x, y), fill, across * 0.8, down)
    return marks


def _name_on_card(name: str, centre: Point, fill: str, width: float, height: float) -> list[Words]:
    """A name on one line, or on two if it has a space and can then be written larger."""
    x, y = centre
    whole = words(name, centre, min(height * 0.66, 52), fill, width)
    spaces = [index for index, character in enumerate(name) if character == " "]
    if not spaces:
        return [whole]
    middle = min(spaces, key=lambda index: abs(2 * index - len(name)))
    halves = name[:middle], name[middle + 1 :]
    size = min(size_to_fit(half, min(height * 0.36, 26), width) for half in halves)
    if size <= whole.size and not whole.tooltip:
        return [whole]
    rows = y - size * 0.58, y + size * 0.58
    return [
        words(half, (x, row), size, fill, width) for half, row in zip(halves, rows, strict=True)
    ]
