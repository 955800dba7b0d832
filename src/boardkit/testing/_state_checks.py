"""Checks of the states that a game's rules make, and of whole matches."""

from __future__ import annotations

import copy
import pickle
from collections.abc import Callable, Sequence
from typing import Any

import cloudpickle

from boardkit._engine.endings import forget_the_past
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import unknown_phase
from boardkit._engine.scorer import tidy
from boardkit._engine.starts import read_start
from boardkit._public.match import Match, match_from
from boardkit._public.registry import Registry
from boardkit._rules.agenda import agenda_of
from boardkit._rules.mutable import MutableValue, check_immutable
from boardkit._rules.state import State
from boardkit._rules.words import Move
from boardkit._support.errors import SetupError
from boardkit._support.text import quote
from boardkit.testing._moment import (
    Moment,
    Problems,
    fields_that_differ,
    keys_that_differ,
    listed,
    outline,
    who,
    whose,
)

# Checks of the states that a game's rules make.

_PURE = "A rule may depend only on the state, and must leave luck to a @game.chance."
_SEEDS = 100


def immutable(now: Moment) -> Problems:
    """Nothing in a state can be changed in place."""
    for state in now.states:
        try:
            check_immutable(engine_of(now.game).checked_fields, state)
        except MutableValue as error:
            yield str(error)


def repeatable(now: Moment) -> Problems:
    """Loading, listing and playing give the same result every time."""
    game = now.game
    if now.earlier is None:
        again = now.subject.once("again", now.subject.loaded_again)
        if fields := fields_that_differ(game.first_state, again.first_state):
            yield f"Loading the game twice gave first states that differ in {fields}. {_PURE}"
    for entry in now.entries:
        before, seat, move = entry.before, entry.seat, entry.move
        if outline(listed(game, before, seat)) != outline(listed(game, before, seat)):
            yield f"Listing the moves of {who(seat)} twice gave two different lists. {_PURE}"
        if fields := fields_that_differ(entry.after, game.apply(before, seat, move)):
            yield f"Playing `{move}` twice from one state gave two values of {fields}. {_PURE}"
    if game.score_sheet(now.match.state) != game.score_sheet(now.match.state):
        yield f"Scoring one state twice gave two different sheets. {_PURE}"


def seeds(now: Moment) -> Problems:
    """The seed alone decides chance: not other matches, and not search."""
    game = now.game
    if now.earlier is None or now.step is None:
        if game.new_match().seed == game.new_match().seed:
            yield "Two matches without a seed were given the same one."
        if game.new_match(0).seed != 0 or game.new_match(0).history != game.new_match(0).history:
            yield "Two matches with the seed 0 began differently."
    else:
        interrupted = now.earlier.copy()
        interrupted.copy().play(*now.step)
        game.redeal(now.view(interrupted.state, now.step.seat), now.random)
        interrupted.play(*now.step)
        if interrupted.state != now.match.state:
            yield f"After a search, `{now.step.move}` had another result. {_PURE}"
    for draw in [entry for entry in now.entries if entry.seat is None][-1:]:
        move, weights = draw.move, dict(game.chance_outcomes(draw.before))
        draws = (match_from(draw.before, seed, "auto").history[0].move for seed in range(_SEEDS))
        if 4 * weights[move] <= 3 * sum(weights.values()) and all(d == move for d in draws):
            yield f"{_SEEDS} different seeds all drew `{move}`."


def invariants(now: Moment) -> Problems:
    """Each @game.invariant holds after every step."""
    for state in now.states:
        for rule in now.game.rules.values():
            if rule.kind == "invariant" and not rule.function(state):
                yield f"The invariant {rule.name} does not hold. {rule.help}".strip()


def never_stuck(now: Moment) -> Problems:
    """Until the game is over, each seat that it waits for has a move. Afterwards nobody has."""
    match, state = now.match, now.match.state
    if match.is_over:
        if match.to_move or match.turn is not None:
            yield "The game is over, yet a seat can move."
    elif engine_of(now.game).stepper.question(state):
        for seat in now.awaited:
            if not now.legal[seat]:
                yield (
                    f"Seat {seat} must choose in the phase {quote(state.phase)}, but it has no "
                    "choice. Leave it out with seats=, or offer it one."
                )
    elif engine_of(now.game).stepper.seat(state.turn) is None:
        yield f"`turn` is {quote(state.turn)}, but the seats are 0 to {now.game.players - 1}."
    elif not now.legal[state.turn]:
        advice = "Add an end condition or a fallback action, or pass the turn on."
        yield (
            f"It is seat {state.turn}'s turn in the phase {quote(state.phase)}, but it has no "
            f"move. {unknown_phase(state) or advice}"
        )


def eliminated(now: Moment) -> Problems:
    """A seat that is out stays out, and never has the turn or a move."""
    for entry in now.entries:
        for seat in sorted({*entry.after.order.seats} - {*entry.before.order.seats}):
            yield (
                f"Seat {seat} was out, and `{entry.move}` brought it back. `order.without` is "
                "for good: keep seats that only sit out a round in a field of your own."
            )
    match = now.match
    for seat in range(now.game.players):
        if seat in match.state.order.seats:
            continue
        if seat in now.waiting:
            yield f"Seat {seat} is out, yet it must choose. Leave it out of the move's seats=."
        elif seat == match.turn or now.legal[seat]:
            yield f"Seat {seat} is out, yet it may move. Pass the turn with `s.order.after(seat)`."


def scores(now: Moment) -> Problems:
    """Score sheets add up to the scores, and keep to the stakes."""
    game = now.game
    for state in now.states:
        sheet, totals = game.score_sheet(state), game.scores(state)
        for line in sheet:
            if not isinstance(line.reason, str):
                yield (
                    f"The rule {line.rule} gave {quote(line.points)} for {quote(line.reason)}. "
                    "Points are a number and a text."
                )
        seats = range(game.players)
        added = tuple(tidy(sum(line.points for line in sheet if line.seat == s)) for s in seats)
        if added != totals:
            yield f"The score sheet adds up to {added}, but the scores are {totals}."
        game.winners(state)  # raises if a winner is no seat
        seen = game.view(state, None).teams if game.objective.has_teams else ()
        if seen and seen != (teams := game.teams(state)):
            yield (
                f"The teams are {teams}, but a spectator is shown {seen}. "
                "If they depend on hidden things, declare them with @game.teams(secret=True)."
            )
        stakes = game.stakes
        if state.is_over and stakes and (tidy(sum(totals)) or max(map(abs, totals)) > stakes):
            yield f"With stakes={stakes}, scores add up to 0 and stay within it, unlike {totals}."


def position_text(now: Moment) -> Problems:
    """A position that is written and read back has the same text and the same legal moves."""
    game, state = now.game, now.match.state
    has_both = "read-position" in game.rules and "write-position" in game.rules
    if not has_both or state.is_over or agenda_of(state):  # a text holds no open question
        return
    engine, text = engine_of(game), game.position_text(state)
    usual = now.subject.once("usual start", now.subject.usual_start)
    try:
        read = read_start(game.rules, engine.states, usual, text)
        engine.stepper.finish(read)
        engine.states.freeze(read)
    except SetupError as refusal:
        yield f"The text that write_position gives can't be read back. {refusal}"
        return
    if (again := game.position_text(read)) != text:
        yield f"The position `{text}` is written as `{again}` once it has been read back."
    played = _without_its_past(state)
    for seat in () if game.chance_outcomes(read) else range(game.players):
        if not _are_same_moves(game.legal_moves(played, seat), game.legal_moves(read, seat)):
            yield (
                f"Once `{text}` has been read back, seat {seat} has other legal moves. The states "
                f"differ in {fields_that_differ(played, read)}. Write all that decides the moves."
            )


def _without_its_past(state: State) -> State:
    """A text can't say which positions came before it, though they may forbid a move."""
    engine = engine_of(state.game)
    draft = engine.states.copy(state)
    forget_the_past(draft)
    engine.stepper.finish(draft)
    forgetful: State = engine.states.freeze(draft)
    return forgetful


def _are_same_moves(one: Sequence[Move], other: Sequence[Move]) -> bool:
    """In any order, since that may follow the way in which a position came about."""
    return sorted(map(str, outline(one))) == sorted(map(str, outline(other)))


# Checks that a match survives being undone, copied, pickled, saved and caught up with.


def _facts(match: Match) -> dict[str, Any]:
    return {
        "history": match.history,
        "seed": match.seed,
        "options": dict(match.game.options),
        "legal_moves": outline(match.legal_moves(match.turn)),
    }


def _differences(now: Moment, one: Match, other: Match) -> str:
    """How two matches differ, now or after the same next move."""
    found = fields_that_differ(one.state, other.state)
    if found := found or keys_that_differ(_facts(one), _facts(other)):
        return found
    if not (move := now.any_move(one, one.turn)):
        return ""
    seat, futures = one.turn, (one.copy(), other.copy())
    for future in futures:
        future.play(seat, move)
    return "" if futures[0].state == futures[1].state else f"what follows `{move}`"


def undo(now: Moment) -> Problems:
    """Undo restores the state, history and moves, and never re-rolls."""
    if now.earlier and now.step:
        match = now.match.copy()
        match.undo()
        if found := _differences(now, now.earlier, match):
            yield f"Undoing `{now.step.move}` did not restore {found}."
        if match.revision <= now.match.revision:
            yield f"Undoing `{now.step.move}` did not raise the revision."
        match.play(*now.step)
        if match.state != now.match.state:
            yield f"Undoing `{now.step.move}` and playing it again had another result."


def copies(now: Moment) -> Problems:
    """A copy is equal to its match, has the same future, and shares nothing with it."""
    match = now.match
    ways: list[Callable[[Match], Match]] = [Match.copy, copy.copy, copy.deepcopy]
    twin = now.random.choice(ways)(match)
    if found := _differences(now, match, twin):
        yield f"A copy of the match differs in {found}."
    before = match.state, match.revision, match.history
    if move := now.any_move(twin, twin.turn):
        twin.play(twin.turn, move)
    elif now.step:
        twin.undo()
    if (match.state, match.revision, match.history) != before:
        yield "Changing a copy changed the match that it was copied from."


def _same_again(now: Moment, again: Match, how: str) -> Problems:
    if found := _differences(now, now.match, again):
        yield f"{how}, the match differs in {found}."
    for seat in now.viewers:
        if keys := keys_that_differ(now.match.view(seat).to_dict(), again.view(seat).to_dict()):
            yield f"{how}, {whose(seat)} view differs in {keys}."


def pickles(now: Moment) -> Problems:
    """A pickled match has the same position, views and future."""
    # cloudpickle also takes values whose classes are in a test or an unpackaged variant.
    state, match = pickle.loads(cloudpickle.dumps((now.match.state, now.match)))
    if fields := fields_that_differ(now.match.state, state):
        yield f"Once pickled, the state differs in {fields}. Its values must compare by value."
    yield from _same_again(now, match, "Once pickled")


def records(now: Moment) -> Problems:
    """A record opens to the same position, views and future, and is written again unchanged."""
    game, text = now.game, now.match.to_json()
    registry = Registry(game.definition, installed=False)
    again = Match.from_json(text, registry=registry, variants=game.variants)
    yield from _same_again(now, again, "Once saved and opened")
    if again.to_json() != text:
        yield "Once saved and opened, the match has another record."
    if now.earlier:
        again.undo()
        if again.to_json() != now.earlier.to_json():
            yield "Once saved, opened and undone, the match has not the record that it had before."


def catch_up(now: Moment) -> Problems:
    """The events that a seat had, and those since, are all of them, through an undo too."""
    if now.earlier:
        match, seat = now.match.copy(), now.random.choice(now.viewers)
        had = now.earlier.events(seat)
        match.undo()
        if had + match.events(seat, now.earlier.revision) != match.events(seat):
            yield f"Catching up from revision {len(had)} does not give all {whose(seat)} events."
        fresh = {**now.earlier.view(seat).to_dict(), "revision": len(match.events(seat))}
        if keys := keys_that_differ(fresh, match.view(seat).to_dict()):
            yield f"After catching up, {whose(seat)} view differs from a fresh one in {keys}."
