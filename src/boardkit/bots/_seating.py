"""Letting bots play a match on a simulated clock."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit import Game
from boardkit._engine.failures import as_rule_error, stuck
from boardkit._public.bot import Bot
from boardkit._public.match import Match, log_of
from boardkit._public.registry import Registry
from boardkit._support import limits
from boardkit._support.arguments import checked_move_limit
from boardkit._support.errors import SetupError
from boardkit.bots._asking import Asker, Chooser
from boardkit.bots._common import cached_per_game
from boardkit.bots._making import as_bot
from boardkit.bots._random import RandomBot, RandomSeats
from boardkit.bots._reflex import reflex_shortcut

# Playing moves that nobody is listening to, so that no event is worded.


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


# The quickest way to get a table of bots' next move. Studies and `play_with_bots` share it.


_random_seats = cached_per_game(RandomSeats)


def are_all_random(bots: Sequence[Bot]) -> bool:
    """Whether each is the bundled ``random`` as it comes, which remembers nothing."""
    return {*map(type, bots)} == {RandomBot} and not any(map(vars, bots))


def chooser(game: Game, bots: Sequence[Bot], seed: int) -> Chooser:
    """What picks each move of one game. The same seed gives the same picks."""
    if are_all_random(bots):
        return _random_seats(game).chooser(seed, Asker(game, bots, seed).choose)
    return Asker(game, bots, seed, reflex_shortcut(game, bots)).choose


# Making bots, and playing with them


def play_with_bots(
    match: Match,
    bots: Sequence[Bot | str],
    seed: int | None = None,
    max_moves: int = limits.MAX_MOVES,
) -> None:
    """Let a bot play each seat until the match is over, or has had ``max_moves`` more moves.

    Races run on a simulated clock that favours no seat, so nothing really waits.

    :param bots: a bot, or a name for :func:`make_bot`, for each seat.
    :param seed: seeds the bots' choices. By default it follows from the match's seed.
    """
    if len(bots) != match.game.players or isinstance(bots, str):
        raise SetupError(f"Give a list with one bot for each of the {match.game.players} seats.")
    registry = Registry() if any(isinstance(bot, str) for bot in bots) else None
    seated = [as_bot(bot, match.game, registry) for bot in bots]
    max_moves = checked_move_limit(max_moves)
    choose = chooser(match.game, seated, match.seed if seed is None else seed)
    play_without_events(match, choose, max_moves)
