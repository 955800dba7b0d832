from collections.abc import Iterator

import attrs

from boardkit import GameDefinition, OneOf, Points, Several, State, Subsets, put
from boardkit.cards import Zone, roll
from boardkit.scene import Counter, Item, Look, Part, Row

FACES = range(1, 7)
KEPT = Several(OneOf("die", FACES), 0, 4, repeats=True)
BOXES = ["ones", "twos", "threes", "fours", "fives", "sixes", "full-house", "four-of-a-kind"]
BOXES += ["little-straight", "big-straight", "choice", "yacht"]


@attrs.define
class Yacht(State):
    dice: Zone[int]
    sheets: tuple[tuple[tuple[str, int], ...], ...]  # each seat's filled boxes and their points
    rerolls: int = 2


game = GameDefinition("yacht", Yacht, players=(1, 4), help="Fill twelve boxes with five dice.")
game.zone("dice", faces=FACES)


@game.setup
def set_up(s: Yacht) -> None:
    """Each player has twelve empty boxes. Every turn starts with a throw of five dice."""
    s.sheets = ((),) * s.game.players
    roll(s, s.dice, 5)


@game.action(KEPT, choices=lambda s, seat: Subsets(s.dice, 0, 4), when=lambda s: s.rerolls)
def keep(s: Yacht, seat: int, dice: tuple[int, ...]) -> None:
    """Keep some dice and throw the rest again, at most twice in a turn."""
    s.rerolls -= 1
    roll(s, s.dice, keep=dice)


def worth(dice: tuple[int, ...], box: str) -> int:
    """What five dice, in rising order, score in a box."""
    counts = sorted(map(dice.count, set(dice)))
    return {
        **{name: face * dice.count(face) for face, name in zip(FACES, BOXES, strict=False)},
        "full-house": sum(dice) if counts == [2, 3] else 0,
        "four-of-a-kind": 4 * dice[2] if counts in ([1, 4], [5]) else 0,
        "little-straight": 30 if dice == (1, 2, 3, 4, 5) else 0,
        "big-straight": 30 if dice == (2, 3, 4, 5, 6) else 0,
        "choice": sum(dice),
        "yacht": 50 if counts == [5] else 0,
    }[box]


def box_is_empty(s: Yacht, seat: int) -> list[str]:
    """You have filled that box."""
    return [box for box in BOXES if box not in dict(s.sheets[seat])]


@game.action(OneOf("box", BOXES), choices=box_is_empty)
def score(s: Yacht, seat: int, box: str) -> None:
    """Score the dice in an empty box, even if they are worth nothing there."""
    s.sheets = put(s.sheets, seat, (*s.sheets[seat], (box, worth(s.dice, box))))
    s.turn, s.rerolls = s.order.after(seat), 2
    if box_is_empty(s, s.turn):
        roll(s, s.dice)


@game.end
def sheets_are_full(s: Yacht) -> bool:
    """The game is over when every box is filled."""
    return len(s.sheets[-1]) == len(BOXES)


@game.scoring
def boxes(s: Yacht, seat: int) -> list[Points]:
    """Ones to sixes score those dice. A full house or a choice scores all five, and four of a kind
    those four. A little straight (1 to 5) or a big one (2 to 6) is 30.
    Five alike are a yacht, worth 50."""
    return [Points(points, box) for box, points in s.sheets[seat]]


@game.looks
def grey_zero(game: object) -> list[Look]:
    return [Look("0", "#c9c6bb")]


@game.scene
def table(s: Yacht, viewer: int | None) -> Iterator[Part]:
    yield Row.of(s.dice)
    yield Counter("rerolls", s.rerolls, label="Throws left")
    empty = [Item(box, str(worth(s.dice, box)), token=True) for box in box_is_empty(s, s.turn)]
    yield Row("boxes", empty, label="Empty boxes")
    for seat, sheet in enumerate(s.sheets):
        yield Row(f"sheet-{seat}", [Item(box, str(n), token=True) for box, n in sheet], seat=seat)


game.box(lambda game: ())  # the boxes on the screen are a score pad, and not tokens to print
