"""Checks of how moves are listed, written, accepted and refused."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence

from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import LazyMoves
from boardkit._errors import IllegalMove, RuleError, StaleMove
from boardkit._match.events import Step
from boardkit._match.log import is_pending_choice
from boardkit._match.match import Match
from boardkit._rules.words import Move
from boardkit._text import quote
from boardkit.testing._moment import Moment, Problems, listed, movers, play_step, who
from boardkit.testing._move_samples import outline

_ENGINE_RULES = ("notation", "game-over", "not-your-turn", "not-now", "inside-board")
_NONSENSE = ("", "?", "z99 z99")


def choices(now: Moment) -> Problems:
    """No move is listed twice."""
    for seat, moves in enumerate(now.playable):
        if len({*moves}) < len(moves):
            yield (
                f"`{Counter(moves).most_common(1)[0][0]}` is listed more than once for seat "
                f"{seat}, so random play would favour it. Give each choice once."
            )


def all_moves(now: Moment) -> Problems:
    """Every legal move is in game.all_moves, from which the adapters number their actions."""
    for state in now.states:
        for seat in movers(now.game):
            for move in now.some_moves(state, seat):
                if move not in now.subject.possible_moves(seat):
                    yield (
                        f"`{move}` is legal for {who(seat)}, but is not in game.all_moves. "
                        f"Declare all that {move.verb} can ever name or lay."
                    )


def notation(now: Moment) -> Problems:
    """Every move reads back as itself, in any letter case and spacing."""
    for seat in movers(now.game):
        moves = list(now.sample(now.some_moves(now.match.state, seat)))
        moves += [entry.move for entry in now.entries if entry.seat == seat]
        for move in moves:
            # The engine remembers the moves that it wrote, so only another spelling gets parsed.
            typed = f" {move.upper()} ".replace(" ", "  ")
            try:
                read = engine_of(now.game).notation[seat].read(typed)[2]
            except IllegalMove as refusal:
                yield f"`{move}` can't be read back: {refusal}"
            else:
                if read != move:
                    yield f"`{move}` reads back as `{read}`."


def _refusal(match: Match, seat: int | None, move: str) -> IllegalMove | None:
    try:
        play_step(match.copy(), seat, move)
    except IllegalMove as refusal:
        return refusal
    return None


def _for_lookup(moves: Sequence[Move]) -> Container[str]:
    return moves if isinstance(moves, LazyMoves) else set(moves)


def listed_is_accepted(now: Moment) -> Problems:
    """The moves that are listed are exactly those that are accepted."""
    for state in now.sample(now.states):
        match = now.match_at(state)
        with_moves = tuple(seat for seat in range(now.game.players) if match.legal_moves(seat))
        if match.to_move != with_moves:
            yield f"to_move is {match.to_move}, but the seats with legal moves are {with_moves}."
        for seat in [None, now.viewers[0]] if match.chance_outcomes() else now.viewers:
            legal = _for_lookup(listed(now.game, state, seat))
            for move in now.moves_to_try(state, seat):
                try:
                    refusal = _refusal(match, seat, move)
                except RuleError:
                    if seat is None or move not in legal or state is not now.match.state:
                        raise
                    now.next_step = Step(seat, move)  # so that the failure's moves end with it
                    return
                if refusal and move in legal:
                    yield f"`{move}` is listed for {who(seat)}, but refused: {refusal}"
                if not refusal and move not in legal:
                    yield f"`{move}` is not listed for {who(seat)}, but it is accepted."
    if now.earlier and now.step:
        match = now.earlier.copy()
        moves = match.legal_moves(now.step.seat)
        kept = outline(moves)
        match.play(*now.step)
        if outline(moves) != kept:
            yield f"A list of legal moves changed when `{now.step.move}` was played."


def refusals(now: Moment) -> Problems:
    """A refusal is an IllegalMove that names a rule, agrees with why_not and changes nothing."""
    match = now.match.copy()
    state, revision = match.state, match.revision
    for seat in now.viewers:
        legal = _for_lookup(match.legal_moves(seat))
        for move in [*now.sample(now.moves_to_try(state, seat or 0)), now.random.choice(_NONSENSE)]:
            if move in legal:
                continue
            predicted = match.why_not(seat, move)
            try:
                match.play(seat, move)
            except IllegalMove as refusal:
                if refusal.rule not in (*now.game.rules, *_ENGINE_RULES):
                    yield f"`{move}` was refused by {quote(refusal.rule)}, which is not a rule."
                if not predicted or (predicted.rule, str(predicted)) != (
                    refusal.rule,
                    str(refusal),
                ):
                    yield f"`{move}` was refused by {refusal.rule}, which why_not did not predict."
                if match.state is not state or match.revision != revision:
                    yield f"`{move}` was refused, but the match changed."
            else:
                yield f"`{move}` by {who(seat, 'a spectator')} was not refused."


def simultaneous(now: Moment) -> Problems:
    """Of two moves sent for one revision, the second is stale, unless both are sealed choices."""
    if not (now.earlier and now.step):
        return
    first, revision = now.earlier.copy(), now.earlier.revision
    first.play(*now.step, at=revision)
    is_sealed = is_pending_choice(now.entries[0])
    for seat in now.earlier.to_move:
        match, move = first.copy(), now.any_move(now.earlier, seat)
        assert move
        second = f"Seat {seat}'s `{move}` came second for one revision"
        is_due = is_sealed and seat != now.step.seat
        try:
            match.play(seat, move, at=revision)
        except IllegalMove as refusal:
            if is_due:
                yield f"{second}, and was refused though it is a sealed move: {refusal}"
            elif not isinstance(refusal, StaleMove) or match.revision != now.match.revision:
                yield f"{second}, and was not refused as stale."
        else:
            if not is_due:
                yield f"{second}, and was not refused."
