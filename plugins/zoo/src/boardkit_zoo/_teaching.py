"""The rules sheet. It follows the options and components in force."""

from collections import Counter
from collections.abc import Iterator

from boardkit import Game, Message
from boardkit.scene import Board, Item
from boardkit_zoo._game import ENCLOSURE, PATH, zoo

Lesson = Iterator[str | Item | Board]


def token(name: str) -> Item:
    return Item(name, name, token=True)


def picture_of(game: Game, name: str) -> str:
    return game.looks[name].picture if name in game.looks else ""


def has_icon(game: Game, icon: str) -> bool:
    return any(tile.icon == icon for tile in game.components.tiles)


@zoo.teach("goal")
def build_a_zoo(game: Game) -> Lesson:
    yield Message("Build a zoo of paths and enclosures, and stand visitors beside the animals.")


@zoo.teach("goal", rule="winners")
def most_points(game: Game) -> Lesson:
    if game.players == 1:
        yield Message("Score as many points as you can.")
    else:
        yield Message("The highest score at the end wins. A tie is a shared win.")


# Components


@zoo.teach("components")
def boards(game: Game) -> Lesson:
    grids = dict.fromkeys(game.components.boards)
    if any(grid.blocked for grid in grids):
        yield Message("A board for each player. Nothing can be built on its obstacles.")
    else:
        yield Message("A board for each player.")
    yield from (Board(f"board-{index}", grid) for index, grid in enumerate(grids))
    yield Message("An entrance for each player. It counts as a path.")
    yield Item.of(game.components.entrance)


@zoo.teach("components")
def tiles(game: Game) -> Lesson:
    box = game.components
    sorts = Counter((tile.kind, tile.face) for tile in box.tiles)
    for (kind, face), count in sorted(sorts.items()):
        name = Message.name(face or kind)
        if kind == PATH:
            yield Message.plural("{n} path tile.", "{n} path tiles.", count)
        elif kind == ENCLOSURE:
            yield Message.plural(
                "{n} {name} enclosure.", "{n} {name} enclosures.", count, name=name
            )
        else:
            yield Message.plural("{n} {name} tile.", "{n} {name} tiles.", count, name=name)
        of_this_sort = [tile for tile in box.tiles if (tile.kind, tile.face) == (kind, face)]
        one_of_each = {(tile.shape, picture_of(game, tile.name)): tile for tile in of_this_sort}
        yield from map(Item.of, one_of_each.values())
    if any(tile.icon for tile in box.tiles):
        yield Message(
            "The animals live in the enclosures. A tile's icon gives you an extra action."
        )


@zoo.teach("components")
def visitors(game: Game) -> Lesson:
    counts = {colour: count for colour, count in game.components.visitors.items() if count}
    if counts:
        yield Message.plural(
            "{n} visitor in a bag: {colours}.",
            "{n} visitors in a bag: {colours}.",
            sum(counts.values()),
            colours=Message.listing(map(Message.name, counts), "and"),
        )
        yield from map(token, counts)
    if game.players > 1:
        yield Message("A bus, which shows who starts a round.")
        yield token("bus")


# Set-up


@zoo.teach("setup", rule="setup")
def set_up(game: Game) -> Lesson:
    yield Message(
        "Take a board and an entrance. Mix the other tiles in one bag, and the visitors in another."
    )
    if game.players > 1:
        yield Message("The youngest player takes the bus, and goes first.")


@zoo.teach("setup", rule="entrance")
def entrance(game: Game) -> Lesson:
    yield Message("Lay your entrance on your board.")


@zoo.teach("setup", rule="draw")
def first_offer(game: Game) -> Lesson:
    yield Message.plural(
        "Draw {n} tile from the bag, and lay it face up. This is the offer.",
        "Draw {n} tiles from the bag, and lay them face up. These are the offer.",
        min(game.players + 1, len(game.components.tiles)),
    )


# A turn


@zoo.teach("turn", rule="start-round")
def round_(game: Game) -> Lesson:
    if game.players > 1:
        yield Message("In a round everyone has one turn, clockwise from whoever has the bus.")


@zoo.teach("turn", rule="take")
def take(game: Game) -> Lesson:
    yield Message("On your turn, take a tile from the offer.")


@zoo.teach("turn", rule="tile-fits")
def tile_fits(game: Game) -> Lesson:
    yield Message("You can take only a tile that fits somewhere on your board.")


@zoo.teach("turn", rule="blocked")
def blocked(game: Game) -> Lesson:
    yield Message("If you can take none of the tiles, you are out. Your zoo still scores.")


@zoo.teach("turn", rule="place")
def place(game: Game) -> Lesson:
    yield Message("Lay the tile on your board.")


@zoo.teach("turn", rule="skip")
def icon_or_skip(game: Game) -> Lesson:
    if any(tile.icon for tile in game.components.tiles):
        yield Message("Then use the icon on that tile, or skip it.")


@zoo.teach("turn", rule="invite")
def invite(game: Game) -> Lesson:
    if has_icon(game, "invite-1"):
        yield Message("The icon of one visitor: draw a visitor from the bag.")
        yield token("invite-1")
    if has_icon(game, "invite-2"):
        yield Message("The icon of two visitors: draw two visitors from the bag.")
        yield token("invite-2")


@zoo.teach("turn", rule="put")
def put(game: Game) -> Lesson:
    yield Message(
        "Stand each visitor that you draw on a free place of your paths or entrance. "
        "If there is none, the visitor goes back into the bag."
    )


@zoo.teach("turn", rule="free-places")
def free_places(game: Game) -> Lesson:
    if game.options.visitors_per == "square":
        yield Message("Each square of a path has room for one visitor.")
    else:
        yield Message("Each path tile has room for only one visitor, on any of its squares.")


@zoo.teach("turn", rule="walk")
def walk(game: Game) -> Lesson:
    if has_icon(game, "walk"):
        yield Message(
            "The footprints: move one or two of your visitors to free places, however far."
        )
        yield token("walk")


@zoo.teach("turn", rule="lift")
def lift(game: Game) -> Lesson:
    if has_icon(game, "rebuild"):
        yield Message(
            "The hammer: lift one of your tiles, and lay it somewhere else. "
            "You don't use its icon again."
        )
        yield token("rebuild")


@zoo.teach("turn", rule="swap")
def swap(game: Game) -> Lesson:
    if has_icon(game, "rebuild"):
        yield Message("Or use the hammer to swap two of your tiles that have the same shape.")


@zoo.teach("turn", rule="stays-put")
def stays_put(game: Game) -> Lesson:
    if has_icon(game, "rebuild"):
        yield Message("The entrance, and any path with a visitor on it, stay where they are.")


@zoo.teach("turn", rule="bus")
def bus(game: Game) -> Lesson:
    if has_icon(game, "bus") and game.players > 1:
        yield Message("The bus: take the bus, to go first in the next round.")
        yield token("bus")


@zoo.teach("turn", rule="end-round")
def end_round(game: Game) -> Lesson:
    if game.players > 1:
        yield Message("After a round in which nobody took the bus, it moves to the next player.")


@zoo.teach("turn", rule="refill")
def refill(game: Game) -> Lesson:
    if game.options.refill == "top-up":
        yield Message.plural(
            "After each round, draw until there is {n} tile on offer.",
            "After each round, draw until there are {n} tiles on offer.",
            game.players + 1,
        )
    else:
        yield Message.plural(
            "After each round, add {n} tile from the bag to the offer.",
            "After each round, add {n} tiles from the bag to the offer.",
            game.players + 1,
        )
    yield Message("When the bag is empty, play on with the tiles that are on offer.")


# The lines above already say what these rules do.
for _rule in "visitor", "same-shape", "fits-elsewhere", "new-squares":
    zoo.teach("turn", rule=_rule)(lambda game: ())


# Laying a tile


@zoo.teach("placement")
def turning(game: Game) -> Lesson:
    if game.options.flip:
        yield Message("You may turn a tile round, and turn it over.")
    else:
        yield Message("You may turn a tile round, but not turn it over.")


@zoo.teach("placement", rule="inside-board")
def inside_board(game: Game) -> Lesson:
    yield Message("A tile must lie wholly on your board.")


@zoo.teach("placement", rule="paths-connect")
def paths_connect(game: Game) -> Lesson:
    yield Message(
        "Every path must lead to your entrance, directly or through other paths. "
        "Tiles join by their sides, not their corners."
    )


@zoo.teach("placement", rule="no-obstacle")
def obstacles(game: Game) -> Lesson:
    if any(grid.blocked for grid in game.components.boards):
        yield Message("A tile can't cover an obstacle.")


# Scoring


@zoo.teach("scoring", rule="visitors")
def sights(game: Game) -> Lesson:
    if game.options.count == "sides":
        yield Message(
            "Each visitor scores 1 point for every side of its square that touches an enclosure. "
            "Corners don't count."
        )
    else:
        yield Message(
            "Each visitor scores 1 point for every enclosure that its square touches along a side. "
            "Corners don't count."
        )
    if not game.options.expert:
        yield Message("A visitor's colour makes no difference.")
        return
    yield Message("A visitor's favourite enclosures score double.")
    for colour in game.components.visitors:
        terrains = [name for name, fans in game.components.terrains.items() if colour in fans]
        if terrains:
            yield Message.plural(
                "The {colour} visitors' favourite: {terrains}.",
                "The {colour} visitors' favourites: {terrains}.",
                len(terrains),
                colour=Message.name(colour),
                terrains=Message.listing(map(Message.name, terrains), "and"),
            )
            yield from map(token, [colour, *terrains])


# Printing


@zoo.box
def besides_tiles(game: Game) -> Iterator[Item]:
    entrance = Item.of(game.components.entrance)
    yield Item(entrance.id, entrance.looks, entrance.shape, count=game.players)
    for colour, count in game.components.visitors.items():
        yield Item(colour, colour, token=True, count=count)
    yield token("bus")
