from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_

import attrs

from boardkit import GameDefinition, Graph, Grid, Mask, Pattern, Square, State, put
from boardkit.scene import Board, Counter, Part, Piece

ACROSS = "a7 d7 g7, b6 d6 f6, c5 d5 e5, a4 b4 c4, e4 f4 g4, c3 d3 e3, b2 d2 f2, a1 d1 g1"
DOWN = "a7 a4 a1, b6 b4 b2, c5 c4 c3, d7 d6 d5, d3 d2 d1, e5 e4 e3, f6 f4 f2, g7 g4 g1"
BOARD = Graph(ACROSS.split(",") + DOWN.split(","), Grid(7, 7, bottom_up=True))
POINT, STEP = Square(BOARD), Pattern.step()
LONGEST = 200  # turns


@attrs.define
class Morris(State):
    phase: str = attrs.field(init=False, default="place")
    men: tuple[Mask, ...] = (0, 0)
    in_hand: tuple[int, ...] = (9, 9)
    turns: int = 0
    winner: int | None = None


game = GameDefinition("nine-mens-morris", Morris, players=2, help="Line up three to take a man.")


def in_mills(men: Mask) -> Mask:
    return reduce(or_, [line for line in BOARD.lines if men & line == line], 0)


def empty_point(s: Morris, seat: int) -> Sequence[Mask]:
    """That point is taken."""
    return BOARD.each(BOARD.all & ~(s.men[0] | s.men[1]))


def along_a_line(s: Morris, seat: int) -> Sequence[tuple[Mask, Mask]]:
    """Your man goes along a line to the next point, which must be empty. Your last three fly."""
    if s.men[seat].bit_count() == 3:
        return list(product(BOARD.split(s.men[seat]), empty_point(s, seat)))
    return STEP.moves(BOARD, s.men[seat], enemies=s.men[1 - seat])


def outside_mills(s: Morris, seat: int) -> Sequence[Mask]:
    """Take one of the other player's men: from a mill only if all are in mills."""
    men = s.men[1 - seat]
    return BOARD.split(men & ~in_mills(men) or men)


@game.action(POINT, choices=empty_point, phase="place")
def place(s: Morris, seat: int, point: Mask) -> None:
    """You have nine men. While any is in your hand, put one on an empty point."""
    s.in_hand = put(s.in_hand, seat, s.in_hand[seat] - 1)
    arrive(s, seat, point)


@game.action(POINT, POINT, choices=along_a_line, phase="move")
def move(s: Morris, seat: int, start: Mask, end: Mask) -> None:
    """Then move a man along a line to the next empty point. Your last three may jump anywhere."""
    s.men = put(s.men, seat, s.men[seat] ^ start)
    arrive(s, seat, end)


@game.action(POINT, choices=outside_mills, phase="remove")
def remove(s: Morris, seat: int, point: Mask) -> None:
    """Three of your men on a line are a mill. When you make one, remove one of the other player's
    men: from a mill only if all are in mills."""
    s.men = put(s.men, 1 - seat, s.men[1 - seat] ^ point)
    end_turn(s, seat)


def arrive(s: Morris, seat: int, point: Mask) -> None:
    s.men = put(s.men, seat, s.men[seat] | point)
    if point & in_mills(s.men[seat]):
        s.phase = "remove"
    else:
        end_turn(s, seat)


def end_turn(s: Morris, seat: int) -> None:
    other = s.turn = 1 - seat
    s.phase, s.turns = "place" if s.in_hand[other] else "move", s.turns + 1
    left = s.men[other].bit_count() + s.in_hand[other]
    can_step = BOARD.neighbours(s.men[other]) & ~s.men[seat]
    if left < 3 or not (can_step or left == 3 or s.in_hand[other]):
        s.winner = seat


@game.end
def won_or_too_long(s: Morris) -> bool:
    """A player with two men, or with no move, loses. After 200 turns the game is drawn."""
    return s.winner is not None or s.turns == LONGEST


@game.scoring
def men_taken(s: Morris, seat: int) -> int:
    """The men that you have taken. They are only a tally, and decide nothing."""
    return 9 - s.in_hand[1 - seat] - s.men[1 - seat].bit_count()


@game.winners
def last_able_to_play(s: Morris, scores: tuple[int, ...]) -> tuple[int, ...]:
    return (0, 1) if s.winner is None else (s.winner,)


@game.scene
def table(s: Morris, viewer: int | None) -> Iterator[Part]:
    yield Board("board", BOARD, [Piece(s.men[i], f"seat-{i}", token=True) for i in (0, 1)])
    yield Counter("turns-left", LONGEST - s.turns, label="Turns left")
    for seat, count in enumerate(s.in_hand):
        yield Counter(f"hand-{seat}", count, label="To place", seat=seat)
