"""Checks of what front ends are given: scenes, picks and events."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any

from boardkit import scene
from boardkit._components.boards import whole
from boardkit._components.resources import Resources
from boardkit._engine.engine import engine_of
from boardkit._engine.verbs import Chance
from boardkit._match.events import Event, Step, event
from boardkit._match.log import Entry, is_pending_choice
from boardkit._public.game import Game
from boardkit._public.match import Match, log_of
from boardkit._public.view import View
from boardkit._rules.mutable import parts_of
from boardkit._rules.state import GameInfo, State
from boardkit._rules.vocabulary import GridNames, Names
from boardkit._rules.words import OnGrid, Several
from boardkit._rules.zones import MEMORY, memory_of
from boardkit._support.errors import IllegalMove, RuleError
from boardkit._support.text import listing, printable, quote
from boardkit.testing._moment import (
    Moment,
    Problems,
    listed,
    movers,
    names_in,
    play_step,
    who,
    whose,
)

_SAFE_IN_JAVASCRIPT = 2**53 - 1


def _not_for_javascript(value: Any) -> str | None:
    """The path to something that would not reach a browser as it is."""
    if isinstance(value, str) or value is None:
        return None
    if isinstance(value, int | float):
        safe = abs(value) <= _SAFE_IN_JAVASCRIPT and math.isfinite(value)
        return None if safe else f" is {quote(value)}"
    if not isinstance(value, dict | list | tuple):
        return f" is {quote(value)}"
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if path := _not_for_javascript(each):
            return f"[{key!r}]{path}"
    return None


def _parts(view: View) -> set[str]:
    return {f"{type(part).__name__} {quote(part.id)}" for part in view.scene}


def scenes(now: Moment) -> Problems:
    """A view is JSON that JavaScript can hold, and its scene keeps the same, distinct parts."""
    game = now.game
    for look in game.looks.values() if now.earlier is None else ():
        if path := _not_for_javascript(look.to_dict()):
            yield f"The look {quote(look.name)}{path}, which JSON can't carry."
    now.subject.once("rules sheet", game.rules_sheet)  # a mistake in a @teach shows only there
    for seat in now.viewers:
        first = now.subject.once(f"parts {seat}", lambda: game.view(game.first_state, seat))  # noqa: B023
        for state in now.sample(now.states):
            view = now.view(state, seat)
            yield from _well_formed(view)
            if changed := sorted(_parts(view) ^ _parts(first)):
                yield (
                    f"In {whose(seat)} scene, {listing(changed, 'and')} came or went. "
                    "Yield the same parts all game long, empty if need be."
                )
            if path := _not_for_javascript(view.to_dict()):
                yield f"In {whose(seat)} view, to_dict(){path}. JavaScript can't hold that."


def _well_formed(view: View) -> Problems:
    as_seat = engine_of(view.game).stepper.seat
    for part in view.scene:
        if not isinstance(part, scene.Part):
            yield f"The scene holds {quote(part)}, which is not a part from boardkit.scene."
        if part.seat is not None and as_seat(part.seat) is None:
            yield f"The part {quote(part.id)} has seat={quote(part.seat)}, which is no seat."
        for piece in part.pieces if isinstance(part, scene.Board) else ():
            if piece.squares & ~part.grid.all:  # type: ignore[attr-defined]
                yield f"A {quote(piece.look)} piece lies off the board {quote(part.id)}."
            if piece.seat is not None and as_seat(piece.seat) is None:
                yield f"A {quote(piece.look)} piece has seat={quote(piece.seat)}, which is no seat."
        for count in _counts_in(part):
            if not isinstance(count, int) or count < 0:
                yield f"The part {quote(part.id)} has {quote(count)} of something. Count from 0."
    for name, count in Counter(part.id for part in view.scene).items():
        if count > 1:
            yield f"{count} parts of the scene have the id {quote(name)}. Give each its own."


def _counts_in(part: scene.Part) -> list[object]:
    match part:
        case scene.Board():
            return [piece.count for piece in part.pieces]
        case scene.Row():
            return [item.count for item in part.items if item.count is not None]
        case scene.Tokens():
            return [part.hidden, *(count for _, count in part.counts)]
    return []


def picks(now: Moment) -> Problems:
    """The squares of every legal move are on a board in the mover's scene."""
    if "scene" not in now.game.rules:
        return
    for seat in now.match.to_move:
        view = now.view(now.match.state, seat)
        boards = {part.id: part.grid for part in view.scene if isinstance(part, scene.Board)}
        for move in now.sample(now.playable[seat]):
            for pick in view.picks(move):
                grid = boards.get(pick.part or "")
                if pick.squares and not (grid and {*pick.squares} <= {*grid.squares(grid.all)}):
                    board = f"the board {quote(pick.part)}" if pick.part else "a board"
                    yield (
                        f"Seat {seat} can't point at `{move}`: its scene doesn't have {board} with "
                        "those squares. Draw one, and name it with on= if there are several."
                    )


def unclear_boards(game: Game) -> Iterator[str]:
    """A note for each move whose squares could be on any seat's board, as a shot's could."""
    engine = engine_of(game)
    parts = game.view(game.first_state, 0).scene
    boards = [part for part in parts if isinstance(part, scene.Board) and part.seat is not None]
    for verb in engine.verbs.values():
        if isinstance(verb, Chance):
            continue
        for word, vocabulary in zip(verb.rule.words, verb.spelling(0).vocabularies, strict=False):
            one, names = word.word if isinstance(word, Several) else word, names_in(vocabulary)
            if not (isinstance(one, OnGrid) and isinstance(names, GridNames)) or one.on:
                continue
            if one.grid is None and "layout" in game.rules:  # it is the mover's own layout
                continue
            alike = [board for board in boards if whole(board.grid) == names.grid]
            if len({board.seat for board in alike}) > 1:
                yield (
                    f"`{printable(verb.name)}` names a {one.what} that could be on "
                    f"{listing(quote(board.id) for board in alike)}, so players point at their own "
                    f"board. Say which it is, with {type(one).__name__}(on=...)."
                )
                break


def events(now: Moment) -> Problems:
    """Each step has one event, which every seat can be told, and play returns the mover's."""
    since = now.earlier.revision if now.earlier else 0
    if now.step and list(now.events) != now.match.events(now.step.seat, since):
        yield f"The events that playing `{now.step.move}` returned are not those in the log."
    for seat in now.viewers:
        told = now.match.events(seat, since)
        if [event.revision for event in told] != list(range(since + 1, now.match.revision + 1)):
            yield f"{whose(seat).capitalize()} events since revision {since} miss or repeat a step."
        for heard, entry in zip(told, now.entries, strict=True):
            out = tuple(s for s in entry.before.order.seats if s not in entry.after.order.seats)
            is_unnamed = entry.verb.rule.anonymous and seat != entry.seat
            expected = None if is_unnamed else entry.seat, entry.move.verb, out, entry.after.is_over
            if (heard.seat, heard.move.verb, heard.out, heard.is_over) != expected:
                yield f"{whose(seat).capitalize()} event for `{entry.move}` misreports it: {heard}."


# Counting cards: what a seat can be certain of, from its views and events.
#
# A card here is anything that chance can draw. A seat may forget where a card is among the secret
# fields, as farm's do. What it can often tell is how many copies those fields hold in all. When in
# any doubt, this module says that it can't tell, so that the kit raises no false alarm.


def secret_fields(game: GameInfo[Any, Any]) -> list[str]:
    """The game's own secret fields, without those that the engine keeps."""
    engine = engine_of(game)
    secret = {rule.field for rule in engine.visibility.secrets}
    return [name for name in engine.states.own_fields if name in secret]


class CardCounter:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._engine = engine = engine_of(game)
        self._secret = secret_fields(game)
        self._public = [name for name in engine.states.own_fields if name not in self._secret]
        chances = [verb for verb in engine.verbs.values() if isinstance(verb, Chance)]
        words = [word for verb in chances for word in verb.spelling(None).vocabularies]
        self._decks = [word.texts.keys() for word in words if isinstance(word, Names)]
        self.cards = {card for deck in self._decks for card in deck}

    def count(self, state: State, fields: Sequence[str] | None = None) -> Counter[Any]:
        """The cards and other plain values in some fields: by default, the secret ones."""
        names = self._secret if fields is None else fields
        return Counter(self._contents(getattr(state, name) for name in names))

    def _contents(self, values: Iterable[Any]) -> Iterator[Any]:
        for value in values:
            if value is None or isinstance(value, bool):
                continue
            is_hashable = _is_hashable(value)
            if is_hashable and value in self.cards:
                yield value
            elif isinstance(value, Resources):
                yield from value
            elif (parts := parts_of(value)) is not None:
                yield from self._contents(parts)
            elif is_hashable:
                yield value

    def is_certain(self, match: Match, seat: int | None, card: Any) -> bool:
        """Whether a seat has seen a card, and can tell that no more of it can be hidden."""
        entries = list(log_of(match).since(0))
        if self._is_in_deck(entries, card):  # a hidden place too, even if no field holds it
            return False
        has_seen = card in self.count(self._engine.visibility.known(match.state, seat))
        for index in reversed(range(len(entries))):  # the latest are the quickest to replay
            entry = entries[index]
            is_told = event(self._engine, entry, 0, seat).move == entry.move
            seen = self._seen(entry, seat, is_told)
            has_seen = has_seen or card in seen
            if self._loses_count(entry, seen, card):
                return False
            if not is_told and self._could_add(entry, entries[index + 1 :], card):
                return False
        return has_seen

    def _is_in_deck(self, entries: Sequence[Entry], card: Any) -> bool:
        """Whether the latest draw of that sort of card could have been it, and wasn't."""
        for entry in reversed(entries):
            if isinstance(entry.verb, Chance) and self._can_name(entry, card):
                offered = self._engine.stepper.weights(entry.before, entry.verb)
                return card in offered and entry.value != card
        return False

    def _can_name(self, entry: Entry, card: Any) -> bool:
        words = entry.verb.spelling(entry.seat).vocabularies
        return len(words) == 1 and words[0].contains(card)

    def _seen(self, entry: Entry, seat: int | None, is_told: bool) -> Counter[Any]:
        """What a seat saw come or go in one step: what it was told of, or its view showed."""
        before, after = (
            self._engine.visibility.known(s, seat) for s in (entry.before, entry.after)
        )
        seen = _difference(self.count(before), self.count(after))
        shown = self.count(after, self._public) - self.count(before, self._public)
        # A number in a public field may be a score, and no card.
        seen |= Counter({card: n for card, n in shown.items() if not isinstance(card, int)})
        return seen | Counter(self._cards_named(entry)) if is_told else seen

    def _cards_named(self, entry: Entry) -> Iterator[Any]:
        words = entry.verb.spelling(entry.seat).vocabularies
        values = entry.verb.arguments(entry.before, entry.seat, entry.value)
        for word, value in zip(words, values, strict=False):  # a placement has no words
            names = names_in(word)
            # Only a word for cards: `drop 1` may name a place in a hand.
            if names and names.texts.keys() - {None} in self._decks:
                yield from filter(self.cards.__contains__, [value] if word is names else value)

    def _loses_count(self, entry: Entry, seen: Counter[Any], card: Any) -> bool:
        """Whether the card left unseen, or something came unseen that might have been it."""
        before, after = self.count(entry.before), self.count(entry.after)
        came = after - before - seen
        if entry.verb.arity == 1 and not entry.verb.rule.sealed:
            came -= Counter([entry.value])  # _could_add looks at what else it could have been
        is_alike = any(other in self.cards or type(other) is type(card) for other in came)
        return is_alike or card in before - after - seen

    def _could_add(self, entry: Entry, later: Sequence[Entry], card: Any) -> bool:
        """Whether a step that a seat didn't see could have brought in one more of the card."""
        if not self._can_name(entry, card) or entry.value == card:
            return False
        move = self._engine.notation[entry.seat].moves[entry.verb][card]
        try:
            state = self._game.apply(entry.before, entry.seat, move)
        except IllegalMove:
            return False
        if self.count(state)[card] <= self.count(entry.after)[card]:
            return False  # it would only have gone from one secret field to another
        return not self._runs_out(state, later, card)

    def _runs_out(self, state: State, later: Sequence[Entry], card: Any) -> bool:
        """Whether the later steps, played from another state, draw a card that is used up."""
        for entry in later:
            try:
                state = self._game.apply(state, entry.seat, entry.move)
            except IllegalMove:
                is_due = self._engine.stepper.chance_due(state) is entry.verb
                return is_due and entry.value == card
            except RuleError:  # a fault in a line that was never played: not this check's to name
                return False
        return False


def _difference(one: Counter[Any], other: Counter[Any]) -> Counter[Any]:
    return (one - other) + (other - one)


def _is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


# Checks that events keep the secrets that views do.

_TWINS = 30


class _Played:
    """One step from some state, and what each listener makes of it."""

    def __init__(self, now: Moment, before: State, step: Step) -> None:
        self.step = step
        self._match = now.match_at(before)
        play_step(self._match, *step)

    def known(self, listener: int | None) -> State:
        known: State = self._match.game.search.known(self._match.state, listener)
        return known

    def event(self, listener: int | None) -> Event:
        return self._match.events(listener)[0]


def secret_events(now: Moment) -> Problems:
    """An event tells a seat nothing that its view hides."""
    for entry in now.sample(now.entries) if engine_of(now.game).has_secrets else ():
        if entry.verb.rule.shown and not is_pending_choice(entry):
            continue  # the last sealed choice shows them all, on purpose
        real = _Played(now, entry.before, Step(entry.seat, entry.move))
        yield from _text_rests_on_secrets(now, entry.before, real)
        yield from _move_is_announced(now, entry, real)


def _text_rests_on_secrets(now: Moment, before: State, real: _Played) -> Problems:
    for seat in now.viewers:
        twin = now.twin(before, seat)
        if real.step.move in listed(now.game, twin, real.step.seat):
            also = _Played(now, twin, real.step)
            if real.known(seat) == also.known(seat) and (
                real.event(seat).text != also.event(seat).text
            ):
                yield f"{whose(seat).capitalize()} event for `{real.step.move}` tells of secrets."


def _move_is_announced(now: Moment, entry: Entry, real: _Played) -> Problems:
    """A listener is told which of two moves was played, where its view can't tell."""
    before, (mover, move) = entry.before, real.step
    others = [m for m in now.some_moves(before, mover) if m != move and m.verb == move.verb]
    if entry.verb.rule.reveals or not others:
        return
    other = _Played(now, before, Step(mover, now.random.choice(others)))
    for seat in now.sample([seat for seat in movers(now.game) if seat is None or seat != mover]):
        told, also_told = real.event(seat), other.event(seat)
        is_on_purpose = told.text != also_told.text
        if told.move != move or told.move == also_told.move or is_on_purpose:
            continue
        if real.known(seat) == other.known(seat) and _names_a_secret(
            now, before, real.step, other.step, seat
        ):
            yield (
                f"{who(seat, 'a spectator').capitalize()} is told `{move}`, though its view would "
                f"be the same after `{other.step.move}`. Say who sees it with seen_by=, and name "
                "only seats whose views show it. If it is shown on purpose, name it in a tell=."
            )


def _names_a_secret(
    now: Moment, before: State, one: Step, other: Step, listener: int | None
) -> bool:
    """Whether a move names a hidden value, as `deal K` does. `swap 1 2` names only places."""
    game, fields = now.game, set(engine_of(now.game).states.fields) - {MEMORY}
    if engine_of(game).has_zones:
        # Moves that name the same cards differ only in where those go, which everyone can follow.
        pool, places, _, _ = memory_of(before)
        if set(map(str, pool.copies)).isdisjoint({*one.move.words} ^ {*other.move.words}):
            fields -= {place.field for place in places}

    def effect(state: State) -> list[tuple[Any, Any]]:
        results = [game.apply(state, step.seat, step.move) for step in (one, other)]
        return _differing_parts(*map(attrgetter(*sorted(fields)), results))

    real = effect(before)
    if not real:
        return False
    twins = [now.twin(before, listener) for _ in range(_TWINS)]
    for twin in twins:
        legal = listed(game, twin, one.seat)
        if one.move not in legal or other.move not in legal:
            return True  # that it could be played at all says where a hidden thing was
    return all(effect(twin) == real for twin in twins)


def _differing_parts(one: Any, other: Any) -> list[tuple[Any, Any]]:
    """The smallest parts in which two values differ."""
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return [pair for parts in zip(one, other, strict=True) for pair in _differing_parts(*parts)]
    return [] if one == other else [(one, other)]


def secret_mover(now: Moment) -> Problems:
    """An event doesn't name the mover, where only a secret lets that seat move."""
    if not (now.step and engine_of(now.game).has_secrets):
        return
    rule, before = now.entries[0].verb.rule, now.entries[0].before
    if not rule.anyone:  # everyone knows whose turn it was
        return
    real = _Played(now, before, now.step)
    for seat in now.sample([seat for seat in movers(now.game) if seat != now.step.seat]):
        told = real.event(seat)
        for also in _by_other_seats(now, before, now.step, seat) if told.seat is not None else ():
            # If the view or the game's own words show who moved, that is on purpose.
            if also.known(seat) == real.known(seat) and also.event(seat).text == told.text:
                yield (
                    f"{who(seat, 'a spectator').capitalize()} is told that seat {told.seat} played "
                    f"`{told.move}`, which only a secret lets it do. The view would be the same if "
                    f"seat {also.step.seat} had. Declare the action with anonymous=True, or if the "
                    "mover is shown on purpose, name the seat in a tell=."
                )


def _by_other_seats(now: Moment, before: State, step: Step, listener: int | None) -> list[_Played]:
    """The same move by other seats, in a twin where its real mover could not have made it."""
    for _ in range(_TWINS // 3):
        twin = now.twin(before, listener)
        if step.move not in listed(now.game, twin, step.seat):
            seats = [s for s in now.game.to_move(twin) if s != listener]
            if able := [s for s in seats if step.move in listed(now.game, twin, s)]:
                return [_Played(now, twin, Step(seat, step.move)) for seat in able]
    return []
