"""Whether to go for a move that seats race for."""

from __future__ import annotations

from itertools import islice
from random import Random

from boardkit import Game, RawMove, State
from boardkit.bots._common import MANY_MOVES
from boardkit.bots._judge import Judge


def worth_playing(
    game: Game, state: State, seat: int, random: Random, win: float
) -> list[RawMove | None]:
    """A seat's moves in a race, less those that plainly do worse. ``None`` stands for waiting.

    Raced moves that gain at once come before all else, and those that lose at once are left out.
    """
    search, judge = game.search, Judge(game, state, seat, win)
    waiting = judge(state)
    gains: list[RawMove | None] = []
    neutral: list[RawMove | None] = [] if seat == game.turn(state) else [None]
    losses: list[RawMove | None] = []
    for move in islice(search.moves(state, seat, random), MANY_MOVES):
        change = 0.0
        if search.is_raced(move):
            after = search.play_unchecked(state, seat, move)
            change = judge(search.settle(after, random)[0]) - waiting
        (gains if change > 0 else losses if change < 0 else neutral).append(move)
    return gains or neutral or losses
