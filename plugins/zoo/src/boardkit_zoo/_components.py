"""What is in the box. A variant file can replace any of it."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from boardkit import Bag, Data, Game, Grid, Shape, Tile
from boardkit.scene import Look
from boardkit_zoo._game import ENCLOSURE, ENTRANCE, PATH, zoo

BOX = tomllib.loads(files(__package__).joinpath("components.toml").read_text("utf-8"))


@zoo.component(BOX["boards"])
def boards(data: Data, game: Game) -> tuple[Grid, ...]:
    """The easy and hard sides: one drawing, or a list with one a seat. # is an obstacle."""
    sides = data.fields(**BOX["boards"])  # a side that is left out stays as it is
    grids = {side: [each.grid() for each in drawings.each()] for side, drawings in sides.items()}
    chosen = game.options.side
    played = []
    for seat, side in enumerate([chosen] * game.players if isinstance(chosen, str) else chosen):
        drawn = grids[side] * game.players if len(grids[side]) == 1 else grids[side]
        if seat >= len(drawn):
            sides[side].fail(f"There is no board for seat {seat}. Draw one, or one for each seat.")
        played.append(drawn[seat])
    return tuple(played)


@zoo.component(BOX["entrance"])
def entrance(data: Data, game: Game) -> Tile:
    """The shape of each player's entrance."""
    return Tile(ENTRANCE, data.shape(), ENTRANCE, flip=game.options.flip)


@zoo.component(BOX["visitors"])
def visitors(data: Data, game: Game) -> dict[str, int]:
    """How many visitors there are of each colour."""
    return {colour.name(): count for colour, count in data.counts()}


@zoo.component(BOX["terrains"])
def terrains(data: Data, game: Game) -> dict[str, frozenset[str]]:
    """Each sort of enclosure, with the colours of visitor that score double there for experts."""
    colours = game.components.visitors
    fans = {}
    for terrain, listed in data.entries():
        if terrain.name().lower() in (PATH, ENTRANCE, ENCLOSURE):
            terrain.fail("That is a kind of tile. Give the terrain another name.")
        fans[terrain.name()] = frozenset(c.one_of("colour", colours) for c in listed.each())
    return fans


@zoo.component(BOX["icons"])
def icons(data: Data, game: Game) -> tuple[str, ...]:
    """The icons that tiles may bear. A new one needs a Python variant to give it an action."""
    return tuple(icon.lower().replace("_", "-") for icon in data.names())


@zoo.component(BOX["shapes"])
def shapes(data: Data, game: Game) -> dict[str, Shape]:
    """Shapes by name, drawn with # and . for the tiles to use."""
    return {name.name(): drawing.shape() for name, drawing in data.entries()}


class TileId(str):
    """What moves call a tile, where that is not the name that it was given."""

    typed: str


@zoo.component(BOX["tiles"], columns={"kind": str, "count": int})
def tiles(data: Data, game: Game) -> Bag[Tile]:
    """Each tile's face (a terrain, or path), its shape (a name, or a drawing) and any icon.

    It may also have a count, or a kind of its own in place of a face.
    """
    box = game.components
    faces = dict.fromkeys([*box.terrains, PATH])
    icons, shape_names = dict.fromkeys(box.icons), {name.lower() for name in box.shapes}
    found: list[Tile] = []
    taken = {ENTRANCE: "the entrance"}
    for name, entry in data.entries():
        tile = entry.fields("shape", face="", icon="", kind="", count=1)
        kind, face = kind_and_face(tile, faces)
        shape = shape_of(tile["shape"], box.shapes, shape_names)
        icon = tile["icon"].text() and tile["icon"].one_of("icon", icons)
        count = tile["count"].number()
        data.total(len(found) + count)
        for each in ids_of(name, count):
            key = each.casefold().replace("_", "-")
            if key in taken:
                name.fail(f"{each} is already the name of {taken[key]}. Give the tile another.")
            taken[key] = f"a tile of {name.value}"
            found.append(Tile(each, shape, kind, face, icon, game.options.flip))
    if not found:
        data.fail("There are no tiles. List at least one.")
    return Bag(found)


def kind_and_face(tile: dict[str, Data], faces: dict[str, None]) -> tuple[str, str]:
    kind = tile["kind"].text() and tile["kind"].name().lower()
    if kind == ENTRANCE or (kind != PATH and kind in map(str.lower, faces)):
        tile["kind"].fail(f"No kind can be called {kind}. A terrain goes under `face`.")
    if not tile["face"].text():
        if kind in ("", ENCLOSURE):
            tile["face"].fail("It is missing. Give the tile a terrain, or path.")
        return kind, kind
    if tile["face"].text().lower() == kind:
        return kind, kind
    face = tile["face"].one_of("face", faces)
    usual = PATH if face == PATH else ENCLOSURE
    if kind not in ("", usual):
        tile["kind"].fail(f"A tile whose face is {face} is no {kind}. Leave out one of the two.")
    return usual, face


def ids_of(name: Data, count: int) -> Iterator[str]:
    """Three of ``Polar bear`` are ``Polar-bear-1`` to ``Polar-bear-3``."""
    typed = name.name(spaces=True)
    word = typed.replace(" ", "-")
    if (word, count) == (typed, 1):
        yield typed
        return
    for number in range(1, count + 1):
        each = TileId(word if count == 1 else f"{word}-{number}")
        each.typed = typed
        yield each


def shape_of(data: Data, named: dict[str, Shape], in_lower_case: set[str]) -> Shape:
    text = data.value
    is_name = isinstance(text, str) and "#" not in text and text.strip("xX01,./ \t\n")
    if is_name or str(text).lower() in in_lower_case:
        return named[data.one_of("shape", named)]
    return data.shape()


@zoo.looks
def tile_titles(game: Game) -> Iterator[Look]:
    """Players read a tile's name as it was typed."""
    for tile in game.components.tiles:
        if isinstance(tile.name, TileId):
            # A tile is drawn by its face, so this takes none of the colours that others need.
            yield Look(str(tile.name), "#808080", title=tile.name.typed)
