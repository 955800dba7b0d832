"""Plays a match one action id at a time."""

from __future__ import annotations

import attrs

from boardkit._engine.failures import stuck
from boardkit._rules.state import State
from boardkit._support.arguments import as_int
from boardkit._support.errors import IllegalMove, RuleError
from boardkit.adapters._action_ids import ActionIds
from boardkit.bots._asking import contenders, seeded_lot

# Turns a position in which several seats can move into decisions made one at a time.


@attrs.frozen
class Poll:
    """Asks each seat that can move, in secret, and then says whose moves go into the lot.

    Everyone is asked whatever the others answered, and nothing is played until all have, so the
    order of asking gives nothing away and favours nobody.
    """

    actions: ActionIds
    state: State
    options: tuple[tuple[int, tuple[int, ...]], ...]  # each seat asked, with its ids ascending
    answers: tuple[tuple[int, ...], ...] = ()  # the id of each, or the ids of its steps
    begun: tuple[int, ...] = ()  # the steps so far of the seat that is being asked
    next_steps: tuple[int, ...] = ()  # those that can follow them

    @classmethod
    def open(cls, actions: ActionIds, state: State) -> Poll:
        game = actions.game
        options, turn = {}, game.turn(state)
        assert turn is not None
        # Answers and sealed choices are all played, one by one, so there is nothing to race for.
        is_race = game.is_race and not game.search.question(state)
        for seat in range(game.players) if is_race else (turn,):
            if legal := actions.legal(state, seat):
                options[seat] = legal
        if not options:
            raise stuck(state)
        if turn in options:  # otherwise all could wait, and the game would not move on
            for seat in options.keys() - {turn}:
                options[seat] += (actions.wait,)
        return cls(actions, state, tuple(options.items()))

    def __deepcopy__(self, memo: object) -> Poll:
        return self

    @property
    def is_done(self) -> bool:
        return len(self.answers) == len(self.options)

    @property
    def seat(self) -> int:
        return self.options[len(self.answers)][0]

    @property
    def legal(self) -> tuple[int, ...]:
        return self.next_steps or self.options[len(self.answers)][1]

    def begun_by(self, seat: int | None) -> tuple[int, ...]:
        """The steps of a seat's half-made move, which no other seat sees."""
        return self.begun if self.begun and seat == self.seat else ()

    def answer(self, action: object) -> Poll:
        number = as_int(action)
        if number is None or number not in self.legal:
            move = self.actions.notation(self.seat, action)
            if self.begun or self.actions.is_step(self.seat, number):
                raise IllegalMove("not-now", f"`{move}` is not the next step of a legal move.")
            if number == self.actions.wait:
                raise IllegalMove("not-now", "You must move now, so you can't wait.")
            self.actions.game.apply(self.state, self.seat, move)  # raises the rule that refuses
            raise IllegalMove("not-now", f"`{move}` is not one of the legal moves.")
        steps = (*self.begun, number)
        if self.actions.move_made(self.seat, steps) is None:
            following = self.actions.legal(self.state, self.seat, steps)
            return attrs.evolve(self, begun=steps, next_steps=following)
        return Poll(self.actions, self.state, self.options, (*self.answers, steps))

    def contenders(self) -> dict[int, str]:
        """The moves to draw lots among: those open to anyone, or else the one made in turn."""
        actions = self.actions
        moves = {
            seat: move
            for (seat, _), answer in zip(self.options, self.answers, strict=True)
            if answer != (actions.wait,) and (move := actions.move_made(seat, answer))
        }
        return contenders(actions.game, moves)


# A match that is played one action id at a time, for both kinds of environment.


class Episode:
    def __init__(self, actions: ActionIds, max_moves: int, seed: int) -> None:
        self._actions, self._max_moves = actions, max_moves
        self.match = actions.game.new_match(seed)
        self.poll = self._next_poll(0)  # None once the game is over or cut off
        self._moves = 0

    def answer(self, action: object) -> bool:
        """Take the action of the seat that is being asked. Says whether a move was then played."""
        assert self.poll is not None
        poll = self.poll.answer(action)
        if not poll.is_done:
            self.poll = poll
            return False
        moves = poll.contenders()
        seat = seeded_lot(self.match, list(moves))
        self.match.play(seat, moves[seat])
        try:
            self.poll = self._next_poll(self._moves + 1)
        except RuleError:  # go back, so that the match and the last poll still agree
            self.match.undo()
            raise
        self._moves += 1
        return True

    def begun_by(self, seat: int) -> tuple[int, ...]:
        return self.poll.begun_by(seat) if self.poll else ()

    def _next_poll(self, moves: int) -> Poll | None:
        ended = self.match.is_over or moves >= self._max_moves
        return None if ended else Poll.open(self._actions, self.match.state)
