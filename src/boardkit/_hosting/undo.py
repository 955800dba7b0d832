"""Whether a move may be taken back, and how far.

There is no undo in a race, or once something hidden has been seen. Rivals on their own screens
may take back only their own last move, or a sealed choice that is still pending. People who share
a screen can agree to go further back. Stored matches replay without this policy, through
:func:`take_back`.
"""

from collections.abc import Container
from itertools import takewhile
from typing import NamedTuple

from boardkit._engine.lazy_moves import has_several
from boardkit._errors import IllegalMove
from boardkit._match.log import Entry, is_pending_choice
from boardkit._match.match import Match, log_of
from boardkit._rules.words import Move

_IN_A_RACE = "Nothing can be taken back in a race."
_TOO_LATE = "It is too late to undo: something hidden has been seen."


def why_not_undo(match: Match, seat: int | None) -> str | None:
    """The reason that a seat may not take back the last move, or ``None`` if it may."""
    if match.game.is_race:
        return _IN_A_RACE
    if match.is_over:  # its record, which gives away the seed, may have been read by now
        return "The game is over, so nothing can be taken back."
    if match.can_undo(seat) or any(entry.seat == seat for entry in _pending_choices(match)):
        return None
    log = log_of(match)
    movers = (log.entries[index].seat for index in log.standing_backwards())
    last_mover = next((mover for mover in movers if mover is not None), None)
    if last_mover is None:
        return "There is no move to take back."
    return _TOO_LATE if last_mover == seat else "You can take back only your own last move."


def _pending_choices(match: Match) -> list[Entry]:
    """The sealed choices that are waiting for the other seats', from the latest."""
    log = log_of(match)
    if not log.stepper.waiting(match.state):
        return []
    return list(takewhile(is_pending_choice, map(log.entry, log.standing_backwards())))


def take_back(match: Match, seat: int | None) -> None:
    """Undo the last move, or this seat's pending choice. Other seats' later choices stand."""
    choices = _pending_choices(match)
    seats = [entry.seat for entry in choices]
    later = choices[: seats.index(seat)] if seat in seats else []
    # The log can undo only its last move, so the later ones are undone and then made again.
    for _ in range(len(later) + 1):
        match.undo()
    for entry in reversed(later):
        match.play(entry.seat, entry.move)


class Rewound(NamedTuple):
    match: Match  # a new one, just before the choice
    move: Move  # what had been chosen
    repeats_draws: bool  # whether the people have seen draws that will come again


def rewind_to_choice(match: Match, people: Container[int]) -> Rewound:
    """Go back to just before a person's last real choice, past forced moves and bots' moves.

    With manual chance, a typed draw is a choice too. Raises :class:`IllegalMove` with the reason.
    """
    game, is_manual = match.game, log_of(match).is_manual
    if game.is_race:
        raise IllegalMove("not-now", _IN_A_RACE)
    # Replayed, since Match.undo can't take back a typed draw, and would change the revision that
    # seeds the bots. Draws come from the history: an old record's may not follow from its seed.
    replayed = game.new_match(match.seed, "manual")
    found, has_revealed = None, False
    for seat, move in match.history:
        options = replayed.chance_outcomes() if seat is None else replayed.legal_moves(seat)
        if has_several(options) and (is_manual if seat is None else seat in people):
            found, has_revealed = (replayed.copy(), move), False
        if seat is None:
            replayed.play_chance(move)
            has_revealed |= not is_manual
        else:
            replayed.play(seat, move)
            has_revealed |= not replayed.can_undo(seat)
    if found is None:
        raise IllegalMove("not-now", "There is no choice to take back.")
    if has_revealed and game.search.has_secrets:
        raise IllegalMove("not-now", _TOO_LATE)
    earlier, move = found
    log_of(earlier).is_manual = is_manual
    return Rewound(earlier, move, has_revealed and not is_manual)
