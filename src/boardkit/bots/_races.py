"""Whether to go for a move that seats race for."""

from __future__ import annotations

from random import Random

from boardkit._rules.state import State
from boardkit.bots._judge import Judge
from boardkit.bots._steps import Step, legal_steps, settle


def worth_playing(state: State, seat: int, random: Random, win: float) -> list[Step | None]:
    """A seat's moves in a race, less those that plainly do worse. ``None`` stands for waiting.

    Raced moves that gain at once come before all else, and those that lose at once are left out.
    """
    judge = Judge(state, seat, win)
    waiting = judge(state)
    gains: list[Step | None] = []
    level: list[Step | None] = [] if seat == state.turn else [None]
    losses: list[Step | None] = []
    for step in legal_steps(state, seat, random):
        change = 0.0
        if step[0].anyone:
            after = state.game._referee.advance(state, seat, *step)
            change = judge(settle(after, random)[0]) - waiting
        (gains if change > 0 else losses if change < 0 else level).append(step)
    return gains or level or losses
