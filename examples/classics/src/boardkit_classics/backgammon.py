from collections.abc import Iterator

import attrs

from boardkit import GameDefinition, Graph, Mask, OneOf, Pieces, Square, State
from boardkit.scene import Art, Board, Item, Look, Row

OFF, BAR = 0, 25  # each side counts the points from 24 down to its own 1
START = {24: 2, 13: 5, 8: 3, 6: 5}
DIE = OneOf("die", range(1, 7))


def drawn_at(number: int, seat: int) -> tuple[float, float]:
    """Seat 0's home is at the bottom right, and seat 1's at the top right."""
    if number == BAR:
        x, y = 6.0, 1
    elif number == OFF:
        x, y = 13.5, 3
    else:
        x, y = (12 - number, 3) if number <= 12 else (number - 13, -3)
        if x >= 6:  # the bar lies between the two halves
            x += 1
    return x, -y if seat else y


def board_of(seat: int) -> Graph:
    """The same board, with its places named from one seat's side."""
    places = {str(number): drawn_at(number, seat) for number in range(1, 25)}
    for name, number in ("bar", BAR), ("off", OFF):
        places |= {name: drawn_at(number, seat), f"their-{name}": drawn_at(number, 1 - seat)}
    return Graph([], places)


BOARDS = board_of(0), board_of(1)
NAMES = "off", *map(str, range(1, 25)), "bar"
POINTS = [[board.find(name) for name in NAMES] for board in BOARDS]  # by seat and number
POINT = Square(lambda game, seat: BOARDS[seat])


@attrs.define
class Backgammon(State):
    checkers: Pieces
    dice: tuple[int, ...] = ()  # those that are still to be used
    phase: str = "open"


game = GameDefinition("backgammon", Backgammon, players=2, help="Bear off all your checkers first.")


@game.setup
def line_up(s: Backgammon) -> None:
    """Each side has two checkers on its 24 point, five on 13, three on 8 and five on 6."""
    s.checkers = Pieces(BOARDS[0])
    for seat in 0, 1:
        for number, count in START.items():
            s.checkers = s.checkers.put(POINTS[seat][number], owner=seat, count=count)


def unlike_dice(s: Backgammon) -> list[tuple[int, int]]:
    return [(one, other) for one in range(1, 7) for other in range(1, 7) if one != other]


@game.chance(DIE, DIE, choices=unlike_dice)
def open_(s: Backgammon, first: int, second: int) -> None:
    """Each side throws a die until they differ. The higher starts, and plays those two."""
    s.turn, s.dice, s.phase = int(second > first), tuple(sorted([first, second])), "play"


@game.chance(DIE, DIE)
def throw(s: Backgammon, first: int, second: int) -> None:
    """A turn starts with two dice. A double counts four times."""
    s.dice = (first,) * 4 if first == second else tuple(sorted([first, second]))
    s.phase = "play"


def by_one_die(s: Backgammon, seat: int) -> list[tuple[Mask, Mask]]:
    """A checker moves by one die, and not onto two enemies. Enter from the bar first, and bear off
    only when all are home: exactly, or with a higher die from your highest point."""
    points, own = POINTS[seat], s.checkers.where(owner=seat)
    held = [number for number in range(BAR, OFF, -1) if points[number] & own]
    moves = []
    for start in [BAR] if BAR in held else held:
        for die in dict.fromkeys(s.dice):
            if die < start:
                if s.checkers.count(owner=1 - seat, on=points[start - die]) < 2:
                    moves.append((points[start], points[start - die]))
            elif held[0] <= 6 and start in (die, held[0]):
                moves.append((points[start], points[OFF]))
    return list(dict.fromkeys(moves))


@game.action(POINT, POINT, choices=by_one_die, phase="play")
def move(s: Backgammon, seat: int, start: Mask, end: Mask) -> None:
    """Move a checker by one of the dice. A lone enemy there goes to the bar, and two block the
    point. Enter from the bar first, and bear off only when all your checkers are home."""
    distance = POINTS[seat].index(start) - POINTS[seat].index(end)
    dice = list(s.dice)
    dice.remove(min(die for die in dice if die >= distance))
    if end & s.checkers.where(owner=1 - seat):
        s.checkers = s.checkers.move(end, POINTS[1 - seat][BAR])
    s.checkers, s.dice = s.checkers.move(start, end), tuple(dice)
    if not dice:
        s.turn, s.phase = 1 - seat, "throw"


@game.use_up("move")
def use_the_dice(s: Backgammon, seat: int) -> int:
    """You must use as many dice as you can. If that is only one of two, use the higher."""
    # The last checker may go straight off, if a longer way round could hit nothing.
    can_hit = s.checkers.where(owner=1 - seat) & sum(POINTS[seat][1:7])
    return 0 if not can_hit and borne_off(s, seat) == 15 else sum(s.dice)


@game.action(fallback=True, phase="play")
def pass_(s: Backgammon, seat: int) -> None:
    """With no move, give up the dice that are left."""
    s.dice, s.turn, s.phase = (), 1 - seat, "throw"


@game.scoring
def borne_off(s: Backgammon, seat: int) -> int:
    """A point for each checker that you have borne off."""
    return s.checkers.count(on=POINTS[seat][OFF])


@game.end
def all_borne_off(s: Backgammon) -> bool:
    """The first to bear off all fifteen checkers wins."""
    return 15 in (borne_off(s, 0), borne_off(s, 1))


def board_art() -> Iterator[Art]:
    yield Art("M-.8-4.1H14.3V4.1H-.8z", fill="#5b3a24")
    yield Art("M-.5-3.5H5.5V3.5H-.5zM6.5-3.5H12.5V3.5H6.5z", fill="#e9d8b4")
    yield Art("M13-3.5H14V3.5H13z", fill="#7a5236")
    for number in range(1, 25):
        x, y = drawn_at(number, 0)
        edge, tip = (3.5, 0.4) if y > 0 else (-3.5, -0.4)
        colour = "#a8452f" if number % 2 else "#3f6b5a"
        yield Art(f"M{x - 0.5} {edge}H{x + 0.5}L{x} {tip}z", fill=colour)


ART = tuple(board_art())


@game.looks
def checkers(game: object) -> Iterator[Look]:
    groove = "M2 12a10 10 0 1 0 20 0a10 10 0 1 0-20 0zM3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0z"
    yield Look("seat-0", "#fbf8ef", "O", groove, title="White")
    yield Look("seat-1", "#26262e", "X", groove, title="Black")


@game.scene
def table(s: Backgammon, viewer: int | None) -> Iterator[Board | Row]:
    side = viewer or 0
    yield Board.of(s.checkers, grid=BOARDS[side], ground="none", art=ART, rotation=180 * side)
    yield Row("dice", map(Item.die, s.dice), label="Dice")
