"""Checks that hidden things stay hidden, by comparing a state with its twins."""

from __future__ import annotations

from boardkit._engine.engine import engine_of
from boardkit._errors import IllegalMove
from boardkit.testing._moment import (
    Moment,
    Problems,
    fields_that_differ,
    keys_that_differ,
    movers,
    who,
    whose,
)


def secrets(now: Moment) -> Problems:
    """States that differ only in hidden things give a seat the same view, moves and errors."""
    for state in now.sample(now.states) if engine_of(now.game).has_secrets else ():
        for seat in () if state.is_over else now.viewers:  # the end may show secret scoring
            twin = now.twin(state, seat)
            seen = now.view(state, seat).to_dict()
            if keys := keys_that_differ(seen, now.game.view(twin, seat).to_dict()):
                yield (
                    f"In {whose(seat)} view, {keys} would differ if only hidden things did, which "
                    "gives them away."
                )
            real, other = now.match_at(state), now.match_at(twin)
            for move in now.moves_to_try(state, seat or 0):
                errors = [match.why_not(seat, move) for match in (real, other)]
                if len({error and (error.rule, str(error)) for error in errors}) > 1:
                    rules = " or ".join(error.rule if error else "nothing" for error in errors)
                    yield (
                        f"{whose(seat).capitalize()} `{move}` is refused by {rules}, depending on "
                        "hidden things, which gives them away."
                    )


def spectators(now: Moment) -> Problems:
    """A spectator knows nothing that is hidden from a seat, since any seat could look on too."""
    game = now.game
    for state in now.sample(now.states) if engine_of(game).has_secrets else ():
        seat = now.random.randrange(game.players)
        one, other = (game.search.known(now.twin(state, seat), None) for _ in range(2))
        if not state.is_over and (fields := fields_that_differ(one, other)):
            yield (
                f"A spectator sees something in {fields} that is hidden from seat {seat}, whose "
                "player could look on as one. Make the @game.secret hide it when the seat is None."
            )


def undo_is_no_peek(now: Moment) -> Problems:
    """can_undo is true only for the mover, and only if the move revealed nothing."""
    game, step = now.game, now.step
    for seat in movers(game):
        if now.match.can_undo(seat) and (not step or seat != step.seat or len(now.entries) > 1):
            yield f"can_undo is true for {who(seat, 'a spectator')}, but the last step is not its."
    if step and engine_of(game).has_secrets and now.match.can_undo(step.seat):
        move, before, after = step.move, now.entries[0].before, now.entries[0].after
        for seat in dict.fromkeys([step.seat, *now.viewers]):
            try:
                other = game.apply(now.twin(before, seat), step.seat, move)
            except IllegalMove:
                continue
            one, two = now.view(after, seat), game.view(other, seat)
            fields = fields_that_differ(one.state, two.state)
            if not fields and (one.scores, one.winners) != (two.scores, two.winners):
                fields = "the result"
            if fields:
                yield (
                    f"`{move}` shows {who(seat, 'a spectator')} something hidden, in {fields}, "
                    "yet can_undo is true. Declare the action with reveals=True."
                )
