"""Checks of how moves are listed, written, accepted, refused and played on the fast path."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from boardkit._components.resources import Bundles, Resources
from boardkit._components.shape import Tile
from boardkit._components.subsets import Subsets
from boardkit._engine.asking import sealed_choices
from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit._engine.lazy_moves import Form, LazyMoves, forms_of
from boardkit._engine.states import with_fields
from boardkit._match.events import Step
from boardkit._match.log import is_pending_choice
from boardkit._public.game import Game, Playout
from boardkit._public.match import Match
from boardkit._rules.definition import Variant
from boardkit._rules.rule import Action, Function
from boardkit._rules.spelling import OnChangedGrid
from boardkit._rules.state import State
from boardkit._rules.vocabulary import Amounts, Numbers, Selections, Vocabulary, how_many, in_words
from boardkit._rules.words import Move
from boardkit._rules.zones import MEMORY
from boardkit._support.errors import IllegalMove, RuleError, StaleMove
from boardkit._support.text import quote
from boardkit.testing._moment import (
    Moment,
    Problems,
    Subject,
    any_value,
    listed,
    movers,
    offered_values,
    outline,
    play_step,
    value_of,
    who,
)

# Checks of how moves are listed, written, accepted and refused.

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


# Checks of the moves that hold a Number, Several or Bundle, which are described and never listed.

_TRIED = 6  # of each verb's choices


def _lazy_lists(now: Moment) -> Iterator[tuple[int, LazyMoves]]:
    return ((seat, moves) for seat, moves in enumerate(now.legal) if isinstance(moves, LazyMoves))


def word_bounds(now: Moment) -> Problems:
    """The choices for a word stay within what that word can ever be."""
    for seat, moves in _lazy_lists(now):
        for verb, vocabularies, branch in moves.forms:
            for word, vocabulary, choices in zip(
                verb.rule.words, vocabularies, branch, strict=True
            ):
                for value in _extremes(choices):
                    if not vocabulary.contains(value):
                        yield (
                            f"The choices of {verb.name} offer seat {seat} {quote(value)} as the "
                            f"{word.what}, {_bounds(vocabulary)}. Narrow the choices, or widen "
                            "the word."
                        )


def _extremes(choices: Sequence[Any]) -> Sequence[Any]:
    """A few of a word's choices, such that all are within its bounds if these are."""
    if isinstance(choices, range):
        return choices[0], choices[-1]
    if not isinstance(choices, Subsets):
        return choices
    # The smallest, and for each sort of item the largest that holds as many of it as can be.
    extremes = [choices.items[: choices.least]]
    for item, copies in Counter(choices.items).items():
        others = [other for other in choices.items if other != item]
        extremes.append(tuple([item] * copies + others)[: choices.most])
    return [_as_chosen(choices, things) for things in extremes]


def _as_chosen(choices: Subsets[Any], things: Iterable[Any]) -> Any:
    """Some things as a value of these choices' word."""
    return Resources(things) if isinstance(choices, Bundles) else tuple(things)


def _bounds(vocabulary: Vocabulary) -> str:
    if isinstance(vocabulary, Numbers):
        return f"but its Number is {in_words(vocabulary.values)}"
    if isinstance(vocabulary, Selections):
        count = how_many(vocabulary.values.least, vocabulary.values.most)
        return f"but its Several is {count} of its own names, none twice without repeats=True"
    if isinstance(vocabulary, Amounts):
        return f"but its Bundle is up to {vocabulary.values.most} of its own kinds"
    return "which that word can't name"


def lazy_moves(now: Moment) -> Problems:
    """A lazy list offers no move twice, and its length, indexes and `in` agree with why_not."""
    for seat, moves in _lazy_lists(now):
        for forms in forms_of(moves).values():
            write = forms[0].verb.spelling(seat).write
            values = list(islice(offered_values(forms, now.random), _TRIED))
            for value in values:
                if sum(_times_offered(form, value) for form in forms) > 1:
                    yield (
                        f"`{write(value)}` is offered more than once to seat {seat}, so random "
                        "play would favour it. Give each choice once, in ranges that don't overlap."
                    )
            for value in [*values, *_near_misses(now, now.random.choice(forms))]:
                move = write(value)
                refusal = now.match.why_not(seat, move)
                if (move in moves) != (refusal is None):
                    yield (
                        f"For seat {seat}, `in` finds `{move}` among the legal moves, but it is "
                        f"refused: {refusal}"
                        if refusal
                        else f"For seat {seat}, `in` doesn't find `{move}`, but it is accepted."
                    )
        # Where a check filters very many choices, the length would try every one.
        if moves.are_few or not any(form.verb.is_checked for form in moves.forms):
            yield from _indexing(now, seat, moves)


def _times_offered(form: Form, value: Any) -> int:
    words = value if len(form.branch) > 1 else [value]
    return math.prod(
        choices.count(word) if isinstance(choices, tuple) else word in choices
        for choices, word in zip(form.branch, words, strict=True)
    )


def _near_misses(now: Moment, form: Form) -> Iterator[Any]:
    """Values that differ from an offered one in one word, and are likely not on offer."""
    words = [now.random.choice(choices) for choices in form.branch]
    for place, (vocabulary, choices) in enumerate(zip(form.vocabularies, form.branch, strict=True)):
        others = [any_value(vocabulary, now.random)]
        if isinstance(choices, range):
            others += [end + by for end in (choices[0], choices[-1]) for by in (-1, 1)]
        if isinstance(choices, Subsets):
            too_few, too_many = [*choices[0]][1:], choices.items[: choices.most + 1]
            others += [_as_chosen(choices, too_few), _as_chosen(choices, too_many)]
        for other in filter(vocabulary.contains, others):
            yield value_of([*words[:place], other, *words[place + 1 :]])


def _indexing(now: Moment, seat: int, moves: LazyMoves) -> Problems:
    length = len(moves)
    first: list[Move] = list(moves if moves.are_few else islice(moves, _TRIED))
    if moves.are_few and len(first) != length:
        yield f"Seat {seat} has {len(first):,} legal moves, but their len() is {length:,}."
    for index in now.sample(range(len(first))):
        if moves[index] != first[index]:
            yield f"Seat {seat}'s move {index} is `{moves[index]}`, but `{first[index]}` in a loop."
    for index in [length - 1, *now.sample(range(length))] if length else ():
        if refusal := now.match.why_not(seat, moves[index]):
            yield f"Seat {seat}'s move {index} is `{moves[index]}`, which is refused: {refusal}"


# Checks of the moves that lay tiles.


def every_tile(now: Moment) -> Problems:
    """Each tile on offer that fits can be laid: no move lays a different tile in its place."""
    state, seat = now.match.state, now.match.turn
    if seat is None:
        return
    engine = engine_of(now.game)
    for verb in engine.stepper.phase(state).verbs:
        if not isinstance(verb, Laying) or verb.rule.named or (verb.when and not verb.when(state)):
            continue
        first_of_shape: dict[object, Tile] = {}
        for tile in verb.tiles(state, seat):
            firsts = [
                first_of_shape.setdefault(s, tile) for s in tile.shape.orientations(tile.flip)
            ]
            if all(_differ(tile, first) for first in firsts) and now.game.placements(
                state, seat, tile
            ):
                yield (
                    f"The tile {tile} is on offer and fits, but no move lays it: {firsts[0]} has "
                    f"the same shape, and is laid instead. Give {verb.name} named=True, so that "
                    "its moves say which tile they lay."
                )


def _differ(one: Tile, other: Tile) -> bool:
    """Whether it matters which is laid. Tiles that differ only in name can be laid in turn."""
    return any(
        getattr(one, part) != getattr(other, part) for part in ("kind", "face", "icon", "data")
    )


# Checking the fast path against checked play.

_MOVES = 4


class _Effect(NamedTuple):
    state: Any  # the draft that it changed
    rule: Action
    values: dict[int | None, Any]  # what each seat played: only a sealed move has several


class _RecordingGame:
    """The game again, with a variant that records each effect, since a playout keeps no history."""

    def __init__(self, subject: Subject) -> None:
        recorder = Variant("recorder", game=subject.game.name)
        for rule in subject.game.rules.values():
            if isinstance(rule, Action):
                recorder.wrap(rule.name)(partial(self._record, rule))
        self.effects: list[_Effect] = []
        self._running: list[Any] = []
        self.game = subject.loaded_again(recorder)

    def _record(self, rule: Action, effect: Function, s: Any, *given: Any) -> None:
        if not any(draft is s for draft in self._running):  # an effect may call another
            self.effects.append(_Effect(s, rule, self._values(rule, s, given)))
        self._running.append(s)
        try:
            effect(s, *given)
        finally:
            self._running.pop()

    def _values(self, rule: Action, s: Any, given: tuple[Any, ...]) -> dict[int | None, Any]:
        if rule.sealed:
            return dict(given[0])  # a copy, since the effect is free to change it
        if rule.kind == "chance":
            return {None: value_of(given)}
        seat, *words = given
        if rule.kind == "placement":  # squares mean nothing without the grid as it is now
            return {
                seat: OnChangedGrid(engine_of(self.game).placer.layout(s, seat).grid, words[-1])
            }
        return {seat: value_of(words)}

    def steps(self, first: State, last: State) -> Iterator[tuple[int | None, str]]:
        """The steps of the playout that led from one state to another."""
        engine = engine_of(self.game)
        verbs = {verb.name: verb for verb in engine.verbs.values()}
        # A playout has one draft. Rules that look ahead try moves out on copies of it.
        effects = [effect for effect in self.effects if effect.state is last]
        if sealed_choices(last):
            # It stopped part of the way through a sealed move, before its effect.
            due = engine.stepper.phase(last).sealed
            assert due
            effects.append(_Effect(last, due.rule, dict(sealed_choices(last))))
        chose_before = {seat for seat, _ in sealed_choices(first)}
        for _, rule, values in effects:
            for seat, value in values.items():
                if seat not in chose_before:
                    yield seat, engine.notation[seat].moves[verbs[rule.name]][value]
            chose_before = set()


def playout(now: Moment) -> Problems:
    """The fast path plays only legal moves, and gets the same states and scores from them."""
    recording = now.subject.once("recording", lambda: _RecordingGame(now.subject))
    game, state = now.game, now.states[0]
    seed = now.random.randrange(1000)
    called = f"playout(seed={seed}, max_moves={_MOVES})"
    recording.effects.clear()
    try:
        result = recording.game.playout(seed, _MOVES, state)
    except RuleError as error:
        raise RuleError(f"From here, {called} failed. {error}") from error.__cause__ or error
    steps = list(recording.steps(state, result.state))
    for seat, move in steps:
        try:
            state = game.apply(state, seat, move)
        except IllegalMove as refusal:
            yield f"From here, {called} played `{move}` for {who(seat)}, illegally: {refusal}"
    moves = sum(seat is not None for seat, _ in steps)
    checked = Playout(game.scores(state), not state.is_over, moves, state)
    # The recorder's variant has every card dealt as a step. The game itself deals in bulk.
    for fast in result, game.playout(seed, _MOVES, now.states[0]):
        if _outcome(game, fast) != _outcome(game, checked):
            yield f"From here, {called} ended otherwise than checked play of the same moves."


def _outcome(game: Game, playout: Playout[Any]) -> tuple[Any, ...]:
    """All of it but what the seats remember of the zones, which a playout doesn't keep."""
    state = playout.state
    if engine_of(game).has_zones:
        state = with_fields(state, **{MEMORY: None})
    return *playout[:3], state
