# ruff: noqa: SLF001 - _rolled is private, so that it leaves every name free for variants

from collections.abc import Iterator

import attrs

from boardkit import Dice, GameDefinition, OneOf, State, put
from boardkit.scene import Counter, Item, Part, Row

DIE = Dice(6).outcomes()


class Options:
    target: int


@attrs.define
class Pig(State[Options]):
    banked: tuple[int, ...] = (0, 0)
    at_risk: int = 0
    _rolled: int = 0  # the die as it lies, only for the picture


game = GameDefinition("pig", Pig, players=2, help="Roll a die as often as you dare.")
game.option("target", 100, "The points that win.", minimum=1)


@game.action()
def roll(s: Pig, seat: int) -> None:
    """Roll the die. You may go on rolling for as long as you dare."""
    s.phase = "die"


@game.check("roll")
def below_target(s: Pig, seat: int) -> bool:
    """Once you have enough to win, you can only stop."""
    return s.banked[seat] + s.at_risk < s.game.options.target


@game.chance(OneOf("number", DIE))
def die(s: Pig, number: int) -> None:
    """A 1 loses this turn's points and ends the turn. Any other number adds to them."""
    s.phase, s._rolled = "play", number
    if number == 1:
        s.at_risk, s.turn = 0, s.order.after(s.turn)
    else:
        s.at_risk += number


@game.action()
def stop(s: Pig, seat: int) -> None:
    """Stop, and bank this turn's points."""
    s.banked = put(s.banked, seat, s.banked[seat] + s.at_risk)
    s.at_risk, s.turn = 0, s.order.after(seat)


@game.end
def target_reached(s: Pig) -> bool:
    """The game is over when a player has banked as many points as the target on the table."""
    return max(s.banked) >= s.game.options.target


@game.scoring
def banked(s: Pig, seat: int) -> int:
    """The points banked."""
    return s.banked[seat]


@game.scene
def table(s: Pig, viewer: int | None) -> Iterator[Part]:
    yield Row("die", [Item.die(s._rolled or None)])
    yield Counter("target", s.game.options.target, label="Target")
    yield Counter("at-risk", s.at_risk, label="This turn")
    for seat, points in enumerate(s.banked):
        yield Counter(f"banked-{seat}", points, label="Banked", seat=seat)
