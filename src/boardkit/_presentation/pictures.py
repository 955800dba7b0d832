"""Draws tiles, tokens, cards and boards as marks."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from boardkit._components.grid import Grid
from boardkit._components.shape import Shape
from boardkit._presentation.cards import CARD_HEIGHT, CARD_WIDTH, cornered_marks, die_picture
from boardkit._presentation.contents import ShownPiece, looks_by_square, lying_flat
from boardkit._presentation.geometry import (
    PLACE,
    Geometry,
    Point,
    geometry_of,
    geometry_of_shape,
    rounded_box,
)
from boardkit._presentation.lettering import size_to_fit
from boardkit._presentation.looks import WHITE, Looks, edge_of, ink_on, motif_on, on_paper
from boardkit._presentation.marks import Disc, Mark, Path, Picture, Stamp, Words, words
from boardkit._presentation.printed import printed_marks
from boardkit.scene import Item, Look

CARD_OUTLINE = rounded_box(CARD_WIDTH, CARD_HEIGHT, 9)

_CARD_FACE = Path(CARD_OUTLINE, WHITE, "#b9b09b")
_CARD_BACK = (
    Path(CARD_OUTLINE, "#b5543c", "#7d3524"),
    Path("M8 8h68v96H8zM42 16l30 40-30 40-30-40zM42 30l19 26-19 26-19-26z", "none", "#f3d3b9"),
    Path("M42 44l9 12-9 12-9-12z", "#f3d3b9", "none"),
)
_ROCK = Look("rock", "#74787d", art="M2 17 4 9l6-5 7 1 4 6 1 7-4 3H6zM7 10l4-3h4l-4 1.5z")


def item_picture(looks: Looks, item: Item) -> Picture:
    """A card, token or tile. The first mark of a card or tile is its outline."""
    if item.shape:
        return tile_picture(looks, item, item.shape if item.printed else lying_flat(item.shape))
    if item.token:
        return token_picture(looks, item.looks[0] if item.looks else "", item.icon)
    if item.is_die:
        return die_picture(looks, item)
    if not item.looks:
        return Picture("card back", CARD_WIDTH, CARD_HEIGHT, _CARD_BACK)
    if item.corner:
        marks = [_CARD_FACE, *cornered_marks(looks, item), *_icon(looks, item.icon, (70, 14), 20)]
        return Picture("card face", CARD_WIDTH, CARD_HEIGHT, marks)
    marks = [_CARD_FACE, *_pictured(looks, item.looks)]
    marks += _icon(looks, item.icon, (13, 13), 20)
    return Picture("card face", CARD_WIDTH, CARD_HEIGHT, marks)


def token_picture(looks: Looks, name: str, icon: str = "") -> Picture:
    return Picture("disc", PLACE, PLACE, _token(looks, name, icon, (20, 19), 36))


def tile_picture(looks: Looks, item: Item, shape: Shape) -> Picture:
    """A tile off the board, turned to this shape. A printed one must be turned already."""
    geometry, places = geometry_of_shape(shape)
    if item.printed:
        marks = printed_marks(looks, item.printed, geometry, places)
    else:
        marks = _tile(looks, item.looks, geometry, places, places, item.icon, "")
    return Picture(
        "printed shape" if item.printed else "shape", geometry.width, geometry.height, marks
    )


def floor_marks(geometry: Geometry) -> tuple[Path, Path]:
    """An empty board, and the lines on it. A front end may shade places between the two."""
    floor = Path(geometry.floor, "#f3f5e8", "#a9ae96")
    return floor, Path(geometry.lines, "none", geometry.line_colour)


def blocked_marks(grid: Grid) -> list[Mark]:
    centres = [geometry_of(grid).centres[place] for place in grid.squares(grid.blocked)]
    return [Stamp(_ROCK, centres, PLACE, _ROCK.colour)] if centres else []


def piece_marks(looks: Looks, geometry: Geometry, shown: ShownPiece) -> list[Mark]:
    """A tile where it lies. A token is drawn round the origin, to be put on each of its places."""
    piece, places, clear = shown.piece, shown.places, shown.clear
    if piece.token:
        return _token(looks, piece.look, piece.icon, *_token_spot(shown))
    if piece.printed:
        return printed_marks(looks, piece.printed, geometry, places)
    caption = shown.caption and looks.name(shown.caption)
    return _tile(looks, [piece.look], geometry, places, clear, piece.icon, caption)


def _token_spot(shown: ShownPiece) -> tuple[Point, int]:
    """A token's centre and size. Those that share a place are smaller, and stand in a ring."""
    if shown.sharers == 1:
        return (0, 0), 32
    # The largest discs that touch their neighbours and stay within the place.
    sine = math.sin(math.pi / shown.sharers)
    size = max(8, math.floor(PLACE * sine / (1 + sine)))
    radius, angle = (PLACE - size) / 2, 2 * math.pi * shown.position / shown.sharers
    return (round(-radius * math.cos(angle), 1), round(-radius * math.sin(angle), 1)), size


def _token(looks: Looks, name: str, icon: str, centre: Point, size: int) -> list[Mark]:
    look, (x, y) = looks[name], centre
    scale = min(1, size / 32)  # the icon shrinks with a small token
    return [
        Disc(x, y + 1.5, size / 2, edge_of(look.colour)),  # its shadow
        Disc(x, y, size / 2, look.colour, edge_of(look.colour)),
        Stamp(look, [centre], round(size * 0.7), ink_on(look.colour)),
        *_icon(looks, icon, (x + 11 * scale, y - 10 * scale), round(18 * scale)),
    ]


def _icon(looks: Looks, name: str, centre: Point, size: int) -> list[Mark]:
    if not name:
        return []
    stamp = Stamp(looks[name], [centre], round(size * 0.74), on_paper(looks[name].colour))
    return [Disc(*centre, size / 2, WHITE), stamp]


def _tile(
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
    patterned = clear[1:] if (icon or caption) and not is_mixed else clear
    marks += _motifs(looks, {geometry.centres[place]: faces[place] for place in patterned})
    if not clear:
        return marks
    x, y = geometry.centres[clear[0]]
    if is_mixed:
        return marks + _icon(looks, icon, (x - 11, y - 11), 16)
    if not caption:
        return marks + _icon(looks, icon, (x, y), 30)
    label = words(caption, (x, y + 11 if icon else y), 10, ink_on(ground.colour), 34)
    return [*marks, *_icon(looks, icon, (x, y - 5), 22), label]


def _motifs(looks: Looks, faces: Mapping[Point, Sequence[str]]) -> list[Stamp]:
    """Each square's looks side by side. Motifs that are alike share one stamp."""
    alike: dict[tuple[str, int, str], list[Point]] = {}
    for (x, y), face in faces.items():
        fill, room = motif_on(looks[face[0]].colour), 36 / len(face)
        for index, name in enumerate(face):
            size = math.ceil(min(room, 28 if looks[name].art else 22))
            centre = round(x + (index - (len(face) - 1) / 2) * room), y
            alike.setdefault((name, size, fill), []).append(centre)
    return [Stamp(looks[name], points, size, fill) for (name, size, fill), points in alike.items()]


def _pictured(looks: Looks, names: Sequence[str]) -> list[Mark]:
    """Looks in rows on a card, each as its art or else in words."""
    width, height = CARD_WIDTH - 8, CARD_HEIGHT - 12
    # Words need a card's whole width, and so do two pictures if they are to be large.
    few = len(names) <= 2 or (len(names) <= 6 and not all(looks[name].art for name in names))
    columns = 1 if few else math.ceil(math.sqrt(len(names) * width / height))
    rows = math.ceil(len(names) / columns)
    across = width / columns
    down = min(height / rows, across * 1.2)
    marks: list[Mark] = []
    for index, name in enumerate(names):
        look = looks[name]
        row, column = divmod(index, columns)
        in_row = min(columns, len(names) - row * columns)
        x = round(CARD_WIDTH / 2 + (column - (in_row - 1) / 2) * across, 1)
        y = round(CARD_HEIGHT / 2 + (row - (rows - 1) / 2) * down, 1)
        fill = on_paper(look.colour)
        if look.art:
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
