"""Turns a position in which several seats can move into decisions made one at a time."""

from __future__ import annotations

import attrs

from boardkit._arguments import as_int
from boardkit._engine.failures import stuck
from boardkit._errors import IllegalMove
from boardkit._hosting.races import contenders
from boardkit._rules.state import State
from boardkit.adapters._actions import ActionIds


@attrs.frozen
class Poll:
    """Asks each seat that can move, in secret, and then says whose moves go into the lot.

    Everyone is asked whatever the others answered, and nothing is played until all have, so the
    order of asking gives nothing away and favours nobody.
    """

    actions: ActionIds
    state: State
    options: tuple[tuple[int, tuple[int, ...]], ...]  # each seat asked, with its ids ascending
    answers: tuple[int, ...] = ()

    @classmethod
    def open(cls, actions: ActionIds, state: State) -> Poll:
        game = actions.game
        options, turn = {}, game.turn(state)
        assert turn is not None
        # Answers and sealed choices are all played, one by one, so there is nothing to race for.
        is_race = game.is_race and not game.search.question(state)
        for seat in range(game.players) if is_race else (turn,):
            if moves := game.legal_moves(state, seat):
                options[seat] = tuple(sorted({*actions.ids(seat, moves)}))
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
        return self.options[len(self.answers)][1]

    def answer(self, action: object) -> Poll:
        number = as_int(action)
        if number is None or number not in self.legal:
            move = self.actions.notation(self.seat, action)
            if number == self.actions.wait:
                raise IllegalMove("not-now", "You must move now, so you can't wait.")
            self.actions.game.apply(self.state, self.seat, move)  # raises the rule that refuses
            raise IllegalMove("not-now", f"`{move}` is not one of the legal moves.")
        return Poll(self.actions, self.state, self.options, (*self.answers, number))

    def contenders(self) -> dict[int, str]:
        """The moves to draw lots among: those open to anyone, or else the one made in turn."""
        actions = self.actions
        moves = {
            seat: actions.notation(seat, action)
            for (seat, _), action in zip(self.options, self.answers, strict=True)
            if action != actions.wait
        }
        return contenders(actions.game, moves)
