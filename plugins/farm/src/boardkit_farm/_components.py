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


@farm.component({}, columns={"count": int})
def other_cards(data: Data, game: Game) -> dict[str, int]:
    """Cards that show no animal, and how many of each join the deck, as in wolf = 6."""
    animals = {animal.casefold() for animal in game.components.animals}
    for name, _ in data.entries():
        if name.name(spaces=True).casefold() in animals:
            name.fail("That is an animal. Put its cards in the deck, or give this another name.")
    return {name.name(spaces=True): count for name, count in data.counts()}


def listed_cards(deck: Bag[Card]) -> dict[str, int]:
    """The deck card by card, as a spreadsheet has it."""
    return dict(Counter(card.name for card in deck if card.animals))


@farm.component(BOX["deck"], table=("cards", listed_cards), columns={"count": int})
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
    cards = Counter({Card("+".join(face), face): count for face, count in faces.items()})
    others = game.components.get("declared_other_cards", game.components.get("other_cards"))
    cards.update({Card(name, ()): count for name, count in others.items()})
    data.total(cards.total())
    if cards.total() < game.players:
        data.fail(f"{cards.total()} cards are too few for {game.players} players. Add more.")
    return Bag(dict(cards))
