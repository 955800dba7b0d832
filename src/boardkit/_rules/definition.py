"""A game, as its author declares it."""

from __future__ import annotations

from boardkit import _limits
from boardkit._arguments import as_int
from boardkit._errors import SetupError
from boardkit._rules.rulebook import Rulebook
from boardkit._rules.state import S
from boardkit._text import quote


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
        self.players = player_range(*((players, players) if isinstance(players, int) else players))
        self.stakes = stakes


def player_range(least: object, most: object) -> range:
    first, last = as_int(least), as_int(most)
    if first is None or last is None or not 1 <= first <= last <= _limits.PLAYERS:
        given = quote(least) if least == most else f"{quote(least)} to {quote(most)}"
        raise SetupError(f"A game takes from 1 to {_limits.PLAYERS} players, not {given}.")
    return range(first, last + 1)
