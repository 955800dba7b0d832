"""What a server allows its clients."""

from __future__ import annotations

import math
import time
from collections import OrderedDict
from collections.abc import Callable

import attrs

from boardkit._support.errors import SetupError
from boardkit._support.text import quote
from boardkit.web._refusal import Refusal

_CLIENTS_REMEMBERED = 50_000


@attrs.frozen(kw_only=True)
class Limits:
    """Bounds on what clients can make a server do. A client is one network address."""

    body_bytes: int = 16_384
    """The size of a request's body, or of a socket's message."""
    name_length: int = 40
    """The characters in a player's name."""
    tables: int = 10_000
    """The tables in the database."""
    idle_days: int | None = None
    """If this is set, a full database deletes tables with no move for so long, to make room."""
    bot_tables: int = 50
    """The unfinished tables with only bots, which play on with nobody asking."""
    moves: int = 20_000
    """The moves that stand at one table. Then the game is cut off. As many may be taken back."""
    sockets: int = 2_000
    """The open sockets."""
    sockets_per_client: int = 100
    """One client's open sockets. A page opens one for each seat that it plays."""
    requests_per_second: int = 100
    """One client's requests and new sockets. It may save up five seconds' worth.

    A script or style sheet counts as a twentieth of one.
    """
    tables_per_minute: int = 30
    """One client's new tables. It may save up a minute's worth."""
    thinkers: int = 4
    """The processes in which each kind of bot thinks. They start when needed."""
    think_seconds: float = 20.0
    """A bot's time for one move. Then it is stopped, and a random move is played for it."""
    bot_pause: float = 0.6
    """The least seconds between a step and a bot's next move on its turn, so people can follow."""
    rule_seconds: float = 10.0
    """The time for a game's own code to play one move or draw one view. Then its table fails."""
    away_seconds: float = 10.0
    """How long a person must have had no socket before others can give their seat to a bot."""
    silent_seconds: float = 20.0
    """How long a connection may take to send a request, read an update or answer a ping."""
    steps_in_memory: int = 100_000
    """The moves and draws kept in memory for tables that nobody is using, in all."""

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Limits):
            value, whole = getattr(self, field.name), not isinstance(field.default, float)
            if value is None and field.default is None:
                continue
            if type(value) not in ((int,) if whole else (int, float)) or not 0 < value <= 10**9:
                kind = "a whole number" if whole else "a number"
                raise SetupError(
                    f"The limit {field.name} must be {kind} above 0 and up to a billion, "
                    f"not {quote(value)}."
                )


class Allowance:
    """A token bucket for each client."""

    def __init__(self, refusal: Callable[[int], str], per_second: float, burst: int) -> None:
        """:param refusal: the message for a client who must wait so many seconds."""
        self._refusal, self._rate, self._burst = refusal, per_second, burst
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, client: str, cost: float = 1) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(client, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._rate)
        self._buckets[client] = (left - cost if left >= cost else left), now
        if len(self._buckets) > _CLIENTS_REMEMBERED:
            self._buckets.popitem(last=False)
        if left < cost:
            wait = math.ceil((cost - left) / self._rate)
            raise Refusal("rate-limit", self._refusal(wait), wait)
