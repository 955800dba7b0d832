"""Plain words for the cards, and for what the players do with them.

Each animal in the box has its own phrase, so that a translator can give it the right case. Any
that a variant adds or renames goes by its display name, in a sentence of its own.
"""

from functools import lru_cache
from typing import Any

from boardkit import Message
from boardkit_farm._game import Card, Farm

_TURNED_UP = {
    # Translators: the object of "turns up".
    "goat": Message("a goat"),
    # Translators: the object of "turns up".
    "lamb": Message("a lamb"),
    # Translators: the object of "turns up".
    "cow": Message("a cow"),
    # Translators: the object of "turns up".
    "rooster": Message("a rooster"),
    # Translators: the object of "turns up".
    "duck": Message("a duck"),
}


def pictured(card: Card) -> tuple[str, ...]:
    """The looks on a card. One with no animal, such as a wolf, shows the look of its name."""
    return card.animals or (card.name,)


def every_animal(game: Any) -> Message:
    return Message.listing(map(Message.name, game.components.animals), "and")


def _title(game: Any, name: str) -> str:
    """The display name that a variant has given to something, if any."""
    return str(game.looks[name].title) if name in game.looks else ""


def _with_article(game: Any, name: str) -> Message:
    if (_title(game, name) or name)[0].lower() in "aeiou":
        # Translators: {name} can't change its form. It is listed in "turns up a card with".
        return Message("an {name}", name=Message.name(name))
    # Translators: {name} can't change its form. It is listed in "turns up a card with".
    return Message("a {name}", name=Message.name(name))


# Events. A move's words follow the name of its player.


def tell_deal(before: Farm, after: Farm, card: Card) -> str:
    return Message("a card is dealt")


def tell_flip(before: Farm, after: Farm, seat: int) -> str:
    card = after.piles[seat].top
    if not card:  # a variant has moved it on already
        return Message("turns up a card")
    names = pictured(card)
    if all(name in _TURNED_UP and not _title(after.game, name) for name in names):
        return _turns_up(names)
    listed = Message.listing([_with_article(after.game, name) for name in names], "and")
    # Translators: {names} can't change their form, so they may follow a colon.
    return Message("turns up a card with {names}", names=listed)


@lru_cache(128)  # nearly every move is a flip
def _turns_up(names: tuple[str, ...]) -> Message:
    animals = Message.listing([_TURNED_UP[name] for name in names], "and")
    return Message("turns up {animals}", animals=animals)


def tell_ring(before: Farm, after: Farm, seat: int) -> str:
    gains = [len(new) - len(old) for old, new in zip(before.stacks, after.stacks, strict=True)]
    won = gains.pop(seat)
    if won > 0:
        return Message.plural("rings, and collects {n} card", "rings, and collects {n} cards", won)
    return Message.plural(
        "rings wrongly, and pays {n} card", "rings wrongly, and pays {n} cards", sum(gains)
    )
