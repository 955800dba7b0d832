"""How the table looks."""

import tomllib
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

from boardkit import Game, Message
from boardkit.scene import Counter, Item, Look, Note, Part, Row, Stack
from boardkit_farm._game import Card, Farm, farm
from boardkit_farm._rules import CLOSED, OPEN
from boardkit_farm._words import pictured

NEXT = {
    "deal": Message("Deal a card."),
    CLOSED: Message("On your turn, flip a card."),
    OPEN: Message("On your turn, flip a card. Anyone may ring."),
}


@farm.looks
def looks(game: Game) -> Iterator[Look]:
    """The colours and pictures of the animals and the bell."""
    drawn = tomllib.loads(files(__package__).joinpath("looks.toml").read_text("utf-8"))
    others = dict.fromkeys(card.name for card in game.components.deck if not card.animals)
    for name in [*game.components.animals, *others, "bell"]:
        yield Look(name, **drawn.get(name.lower(), {}))


@farm.procedure
def goal(s: Farm) -> str:
    """What the players are told to watch for."""
    return usual_goal(s.game.components.animals)


# Most of the table stays the same from one move to the next, so these are kept.


@lru_cache(16)
def usual_goal(animals: tuple[str, ...]) -> Message:
    listed = Message.listing(map(Message.name, animals), "and")
    return Message("Ring when the piles show every animal: {animals}.", animals=listed)


@lru_cache(1024)
def stack_part(seat: int, count: int) -> Stack:
    return Stack(f"stack-{seat}", count, label=Message("Stack"), seat=seat)


@lru_cache(2048)
def pile_part(seat: int, count: int, card: Card | None) -> Stack:
    top = Item(card.name, pictured(card)) if card else None
    return Stack(f"pile-{seat}", count, top, label=Message("Pile"), seat=seat)


@farm.scene
def table(s: Farm, viewer: int | None) -> Iterator[Part]:
    """The bell, and each seat's stack and pile."""
    yield Note("prompt", "" if s.is_over else goal(s))
    yield Note("next", "" if s.is_over else NEXT.get(s.phase, ""))
    ringing = s.phase == OPEN and not s.is_over
    yield Row("bell", [Item("bell", "bell", token=True)] if ringing else [])
    if last := s.game.options.final_collections:
        label, is_counting = Message("Right rings to go"), len(s.order.seats) == 2
        yield Counter("collections", last - s.collections, label=label, drawn=is_counting)
    for seat, (stack, pile) in enumerate(zip(s.stacks, s.piles, strict=True)):
        yield stack_part(seat, len(stack))
        yield pile_part(seat, len(pile), pile.top)
