"""How the table looks."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from boardkit import Game, Message
from boardkit.scene import Counter, Item, Look, Note, Part, Row, Stack
from boardkit_farm._game import Farm, farm
from boardkit_farm._rules import CLOSED, OPEN
from boardkit_farm._words import every_animal, pictured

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
    return Message(
        "Ring when the piles show every animal: {animals}.", animals=every_animal(s.game)
    )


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
        top = pile.top and Item(pile.top.name, pictured(pile.top))
        yield Stack(f"stack-{seat}", len(stack), label=Message("Stack"), seat=seat)
        yield Stack(f"pile-{seat}", len(pile), top, label=Message("Pile"), seat=seat)
