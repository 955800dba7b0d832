"""Whether seats know things that spectators don't. If so, a record is closed by default.

These functions run the game's code.
"""

from __future__ import annotations

from functools import lru_cache

from boardkit import Game, Match
from boardkit._engine.engine import engine_of
from boardkit._match.events import event
from boardkit._match.match import log_of
from boardkit._rules.state import AnyState
from boardkit.web._games import sample_match
from boardkit.web._runner import restart_time_limit


@lru_cache(128)
def expects_private_knowledge(game: Game) -> bool:
    """A forecast, from one sample match. It can miss what happens rarely or late."""
    engine = engine_of(game)
    if engine.has_sealed:
        return True
    try:
        return engine.has_secrets and had_private_knowledge(sample_match(game))
    except Exception:  # a broken rule is reported when a real table reaches it
        return True


def had_private_knowledge(match: Match) -> bool:
    """Whether a seat ever saw or was told more than a spectator, even in a step since undone."""
    log, seats = log_of(match), range(match.game.players)
    engine = log.engine

    def is_seen_differently(state: AnyState) -> bool:
        public = engine.visibility.known(state, None)
        return any(engine.visibility.known(state, seat) != public for seat in seats)

    if is_seen_differently(log.first):
        return True
    for revision, entry in enumerate(log.since(0), 1):
        restart_time_limit()
        if is_seen_differently(entry.after):
            return True
        # A seat can know what no state shows it, such as a word that it put in a locked box.
        public = event(engine, entry, revision, None)
        if any(event(engine, entry, revision, seat) != public for seat in seats):
            return True
    return False
