"""Making sure that bots play every side of a comparison or a sweep in the same way.

Otherwise a study would measure a change in the bots, and blame it on the rules.
"""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any

import attrs

from boardkit._engine.engine import engine_of
from boardkit._public.game import Game
from boardkit._support.errors import SetupError
from boardkit._support.text import printable
from boardkit.bots import Bot
from boardkit.bots._common import random_moves
from boardkit.bots._hints import estimates_in_use, pays_off_in_use
from boardkit.simulation._plan import Plan
from boardkit.simulation._summary import rules_text

_TRIAL_MOVES, _TRIAL_STEP = 140, 7  # a bot is asked about every seventh of these random positions


def played_alike(plans: Sequence[Plan]) -> list[Plan]:
    """The plans, with their games adjusted if need be. A bot that would differ is refused."""
    if plans[0].are_all_random:
        return list(plans)
    games = [game for plan in plans for game in plan.games]
    for name, bot in dict(zip(plans[0].names, plans[0].bots, strict=True)).items():
        _check_bot(name, bot, games)
    changes: dict[str, Any] = {}
    if any(_hints(game) != _hints(games[0]) for game in games):
        changes["use_hints"] = False
    # Bots search in another way when all is in the open, however little a secret or race matters.
    sorts = {(game.search.has_secrets, game.is_race) for game in games}
    if len(sorts) > 1 and not all(has_secrets for has_secrets, _ in sorts):
        changes["assume_secrets"] = True

    def adjusted(game: Game) -> Game:
        return Game(engine_of(game).recipe._replace(**changes)) if changes else game

    return [attrs.evolve(plan, games=tuple(map(adjusted, plan.games))) for plan in plans]


def _hints(game: Game) -> tuple[object, object]:
    """Two games have the same hints only if they share the very same functions."""
    return estimates_in_use(game), pays_off_in_use(game)


def _check_bot(name: str, bot: Bot, games: Sequence[Game]) -> None:
    known = [game for game in games if bot.understands(game)]
    if known and (strange := next((game for game in games if game not in known), None)):
        options = [k for k, value in strange.options.items() if known[0].options.get(k) != value]
        raise SetupError(
            printable(
                f"The bot {name} doesn't understand {rules_text(strange, options)}, and would "
                "hand over to another bot on that side only. The study would then compare the "
                "bots, and not the rules. Seat another bot, such as greedy."
            )
        )
    is_silent = type(bot).understands is Bot.understands
    rules_differ = len({game.changed_rules for game in games}) > 1
    if is_silent and rules_differ and any(_reads_changed_rules(bot, game) for game in games):
        raise SetupError(
            printable(
                f"The bot {name} reads game.changed_rules, which differ between the sides, so it "
                "may not play them in the same way. Seat another bot, such as greedy, or give it "
                "a method understands(game) that says where its own plans hold."
            )
        )


class _WatchedGame(Game[Any]):
    was_read = False

    def __getattribute__(self, name: str) -> Any:
        if name == "changed_rules":
            self.was_read = True
        return super().__getattribute__(name)


def _reads_changed_rules(bot: Bot, game: Game) -> bool:
    watched, bot = _WatchedGame(engine_of(game).recipe), copy.deepcopy(bot)
    with contextlib.suppress(Exception, SystemExit):  # the run itself reports what fails
        for state, seat, _ in islice(random_moves(watched), 0, _TRIAL_MOVES, _TRIAL_STEP):
            bot.choose(watched.view(state, seat), Random(0))
    return watched.was_read
