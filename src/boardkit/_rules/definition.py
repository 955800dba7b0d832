"""A game, as its author declares it."""

from __future__ import annotations

from boardkit import _limits
from boardkit._errors import SetupError
from boardkit._rules.rulebook import Rulebook
from boardkit._rules.state import S


class GameDefinition(Rulebook[S]):
    """A game's rulebook: make one, then declare the game with its methods.

    :param state: the game's subclass of :class:`State`.
    :param players: the number of players, or the least and the most.
    :param stakes: for a game whose scores are winnings that sum to zero, the most that a seat can
        win or lose. Bots and adapters then play for the score, rather than only to win.
    """

    players: range
    """The numbers of players that it takes."""
    stakes: int | None
    """The most that a seat can win or lose, if scores are winnings."""

    def __init__(
        self,
        name: str,
        state: type[S],
        *,
        players: int | tuple[int, int],
        help: str = "",
        version: int = 1,
        stakes: int | None = None,
    ) -> None:
        super().__init__("game", name, help, version, state)
        least, most = (players, players) if isinstance(players, int) else players
        if not 1 <= least <= most <= _limits.PLAYERS:
            raise SetupError(f"A game takes from 1 to {_limits.PLAYERS} players, not {players}.")
        self.players = range(least, most + 1)
        self.stakes = stakes
