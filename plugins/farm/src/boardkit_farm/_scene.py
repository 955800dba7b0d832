"""How the table looks."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from boardkit import Game
from boardkit.scene import Counter, Item, Look, Note, Part, Row, Stack
from boardkit_farm._game import Farm, farm
from boardkit_farm._rules import OPEN


@farm.looks
def looks(game: Game) -> Iterator[Look]:
    """The colours and pictures of the animals and the bell."""
    drawn = tomllib.loads(files(__package__).joinpath("looks.toml").read_text("utf-8"))
    for name in [*game.components.animals, "bell"]:
        yield Look(name, **drawn.get(name.lower(), {}))


@farm.procedure
def goal(s: Farm) -> str:
    """What the players are told to watch for."""
    return f"Ring when the piles show all of: {', '.join(s.game.components.animals)}."


@farm.scene
def table(s: Farm, viewer: int | None) -> Iterator[Part]:
    """The bell, and each seat's stack and pile."""
    yield Note("prompt", "" if s.is_over else goal(s))
    ringing = s.phase == OPEN and not s.is_over
    yield Row("bell", [Item("bell", "bell", token=True)] if ringing else [])
    if last := s.game.options.final_collections:
        yield Counter("collections", last - s.collections, label="Final collections left")
    for seat, (stack, pile) in enumerate(zip(s.stacks, s.piles, strict=True)):
        top = pile.top and Item(pile.top.name, pile.top.animals)
        yield Stack(f"stack-{seat}", len(stack), label="Stack", seat=seat)
        yield Stack(f"pile-{seat}", len(pile), top, label="Pile", seat=seat)
