"""The quickest way to get a table of bots' next move. Studies and ``play_with_bots`` share it."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit import Game
from boardkit._hosting.bot_turns import Asker, Chooser
from boardkit._hosting.random_seats import RandomSeats
from boardkit._hosting.samples import once_a_game
from boardkit._plugins.bot import Bot
from boardkit.bots._common import SAMPLE
from boardkit.bots._random import RandomBot
from boardkit.bots._shortcut import reflex_shortcut


@once_a_game
def _random_seats(game: Game) -> RandomSeats:
    return RandomSeats(game, SAMPLE)


def are_all_random(bots: Sequence[Bot]) -> bool:
    """Whether each is the bundled ``random`` as it comes, which remembers nothing."""
    return {*map(type, bots)} == {RandomBot} and not any(map(vars, bots))


def chooser(game: Game, bots: Sequence[Bot], seed: int) -> Chooser:
    """What picks each move of one game. The same seed gives the same picks."""
    if are_all_random(bots):
        return _random_seats(game).chooser(seed, Asker(game, bots, seed).choose)
    return Asker(game, bots, seed, reflex_shortcut(game, bots)).choose
