"""Playing moves that nobody is listening to, so that no event is worded."""

from __future__ import annotations

from boardkit._engine.failures import as_rule_error, stuck
from boardkit._errors import SetupError
from boardkit._hosting.bot_turns import Chooser
from boardkit._match.match import Match, log_of


def play_without_events(match: Match, choose: Chooser, most: int) -> None:
    """Play a chooser's moves until the match is over, or up to a limit."""
    log = log_of(match)
    stepper = log.stepper
    for _ in range(most):
        state = log.state
        if state.is_over:
            return
        if log.is_manual and stepper.chance_due(state):
            raise SetupError('Bots don\'t play chance. Start the match without chance="manual".')
        try:
            seat, verb, value, _ = choose(state, len(log.entries))
            move = stepper.notation[seat].moves[verb][value]
        except Exception as error:
            if stepper.turn(state) not in range(match.game.players):
                raise stuck(state) from None
            raise as_rule_error(error, "listing the moves")  # noqa: B904
        log.play((seat, verb, value, move))
