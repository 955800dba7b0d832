"""What is in the box. A variant file can replace any of it."""

import tomllib
from collections import Counter
from importlib.resources import files
from itertools import combinations

from boardkit import Bag, Data, Game
from boardkit_farm._game import Card, farm

BOX = tomllib.loads(files(__package__).joinpath("components.toml").read_text("utf-8"))
MOST_ANIMALS = 12  # keeps the search for a ringing set of cards quick


@farm.component(BOX["animals"])
def animals(data: Data, game: Game) -> tuple[str, ...]:
    """The animals, in the order in which a card's are written."""
    names = data.names(spaces=True)
    if not 1 <= len(names) <= MOST_ANIMALS:
        data.fail(f"List 1 to {MOST_ANIMALS} animals, not {len(names)}.")
    return names


@farm.component(BOX["deck"])
def deck(data: Data, game: Game) -> Bag[Card]:
    """Some copies of every set of so many animals, or your own: cards = { "goat+cow" = 2 }."""
    order = game.components.animals
    parts = data.fields(every_set_of=[], copies=1, cards={})
    faces: Counter[tuple[str, ...]] = Counter()
    for size in dict.fromkeys(each.number(1) for each in parts["every_set_of"].each()):
        faces.update(dict.fromkeys(combinations(order, size), parts["copies"].number(1)))
    for face, count in parts["cards"].counts():
        names = face.text().split("+")
        if len(names) > MOST_ANIMALS:
            face.fail(f"A card can show at most {MOST_ANIMALS} animals.")
        pictured = [Data(name, face.key).one_of("animal", order) for name in names]
        faces[tuple(sorted(pictured, key=order.index))] += count
    data.total(faces.total())
    if faces.total() < game.players:
        data.fail(f"{faces.total()} cards are too few for {game.players} players. Add more.")
    return Bag({Card("+".join(face), face): count for face, count in faces.items()})
