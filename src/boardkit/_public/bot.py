"""What a bot is."""

from __future__ import annotations

from random import Random
from typing import ClassVar

from boardkit._engine.engine import engine_of
from boardkit._public.game import Game
from boardkit._public.view import View
from boardkit._rules.words import Move
from boardkit._support.errors import SetupError
from boardkit._support.text import fold

REACTION_SIGMA = 0.25  # of the log-normal factor in a reaction time


class Bot:
    """A player. Subclass it, name it, and register the class through ``boardkit_bots``.

    The keyword arguments of ``__init__`` are its settings, as in ``mcts:iterations=500``. Each
    needs a default, which fixes its type: ``bool``, ``int``, ``float`` or ``str``. One that
    defaults to ``None`` is annotated with its type instead, as in ``int | None``.
    """

    name: ClassVar[str]
    """What a seat calls it."""
    only_for: ClassVar[str | None] = None
    """The name of the one game that it plays, if it can't play them all."""
    plays_online: ClassVar[bool] = True
    """Whether a server offers it by default. Not so if it is slow to get ready."""
    reaction: float = 0.7
    """Its typical time, in seconds, to play a move that seats race for."""
    pace: float = 1.5
    """The time that it leaves, in a race, before a move that only it may play.

    The terminal and the browser use the table's pace instead.
    """
    repeatable: bool = True
    """Whether the same view and generator always give the same move. Not so with a time budget."""

    def choose(self, view: View, random: Random) -> Move | None:
        """Pick one of ``view.legal_moves``, or ``None`` to wait if it is not this seat's turn.

        To search, take states from ``view.game.redeal(view, random)``. Draw only from ``random``,
        so that a seeded run repeats.
        """
        raise NotImplementedError

    def prepare(self, game: Game) -> None:
        """Get ready for a game, when it is seated. Raise :class:`SetupError` to refuse that game.

        Copies of the bot may play on without it, so :meth:`choose` must not depend on this call.
        """

    def understands(self, game: Game) -> bool:
        """Whether its own plans hold under these rules.

        A bot that hands over to another where they don't must say so here. A comparison or a sweep
        is refused if the answer differs between its sides.
        """
        return True

    def delay(self, view: View, move: Move, random: Random) -> float:
        """The seconds that it takes to play the move. The quickest seat wins a race."""
        if not view.game.is_race:
            return 0.0
        if move.verb in engine_of(view.game).raced:
            return self.reaction * random.lognormvariate(0, REACTION_SIGMA)
        return self.pace


def plays(bot: object, game: str) -> bool:
    """Whether a bot, or its class, can be seated at the named game."""
    only_for = getattr(bot, "only_for", None)
    return not isinstance(only_for, str) or fold(only_for) == fold(game)


def check_plays(bot: Bot, game: Game) -> None:
    """Refuse a bot that can't play a game, and let any other get ready."""
    if not plays(bot, game.name):
        raise SetupError(
            f"The bot {bot.name} plays only {bot.only_for}, not {game.name}. Try greedy instead."
        )
    if isinstance(bot, Bot):
        bot.prepare(game)
