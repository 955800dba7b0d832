"""A game as a tree with one mover at each node, and chance and lots as nodes of their own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import attrs

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import endless_chance
from boardkit._match.log import Entry
from boardkit._public.view import View
from boardkit._rules.state import State
from boardkit._rules.words import Move
from boardkit._support import limits
from boardkit._support.errors import IllegalMove, RuleError, SetupError
from boardkit.adapters._episode import ActionIds, Poll
from boardkit.adapters._history import (
    Heard,
    HistoryLink,
    Past,
    RedealtPast,
    answer_lines,
    as_json,
    checksum,
    own_answer,
    steps_heard,
)
from boardkit.adapters._settings import plain_text

CHANCE, TERMINAL = -1, -4  # as OpenSpiel numbers them


def max_chance_nodes(max_moves: int) -> int:
    """More chance nodes than this, lots included, mean that chance never stops."""
    return limits.STEPS + 100 * max_moves


def _spelt_out(value: object) -> str:
    """Like ``repr``, but the same for equal values in every process, and safe for huge masks."""
    if isinstance(value, int):
        return hex(value)
    if isinstance(value, frozenset):
        return str(sorted(map(_spelt_out, value)))
    if attrs.has(kind := type(value)):
        value = tuple(getattr(value, field.name) for field in attrs.fields(kind) if field.eq)
    if isinstance(value, tuple):
        return f"({','.join(map(_spelt_out, value))})"
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


class GameNode:
    """A position. It never changes, so copying one is free."""

    __slots__ = (
        "actions",
        "draws",
        "is_redealt",
        "max_moves",
        "moves",
        "odds",
        "past",
        "poll",
        "state",
    )

    def __init__(
        self,
        actions: ActionIds,
        max_moves: int,
        state: State,
        moves: int = 0,
        draws: int = 0,
        past: Past = None,
        poll: Poll | None = None,
        is_redealt: bool = False,
    ) -> None:
        self.actions, self.max_moves, self.state = actions, max_moves, state
        self.moves, self.draws, self.past = moves, draws, past
        self.is_redealt = is_redealt  # then no list of ids leads to it
        self.odds: dict[int, float] = {}  # at a chance node, by ascending id
        if poll is not None:
            if poll.is_done:
                seats = poll.contenders()
                self.odds = {actions.first_lot + seat: 1 / len(seats) for seat in seats}
        elif outcomes := actions.game.chance_outcomes(state):
            drawn, weights = zip(*outcomes, strict=True)
            total = sum(weights)
            pairs = sorted(zip(actions.ids(None, drawn), weights, strict=True))
            self.odds = {action: weight / total for action, weight in pairs}
        elif not state.is_over and moves < max_moves:
            poll = Poll.open(actions, state)
        self.poll = poll
        if self.odds and draws >= max_chance_nodes(max_moves):
            raise endless_chance(state)

    def __deepcopy__(self, memo: object) -> GameNode:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel stores the history beside a state's attributes, and the node follows from it.
        self.check_has_history()
        return tuple, ()

    def check_has_history(self) -> None:
        if self.is_redealt:
            raise SetupError(
                "This state was resampled by a re-deal, so it has no history to be stored as. "
                "Clone it, or store the state that it was resampled from."
            )

    @property
    def player(self) -> int:
        return CHANCE if self.odds else self.poll.seat if self.poll else TERMINAL

    @property
    def is_terminal(self) -> bool:
        return self.poll is None and not self.odds

    def child(self, action: int) -> GameNode:
        if self.odds:
            return self._after_chance(action)
        if self.poll is None:
            raise IllegalMove("game-over", "The game is over, or was cut off at its move limit.")
        poll = self.poll.answer(action)
        if poll.is_done and len(moves := poll.contenders()) == 1:
            return self._play(*moves.popitem(), poll)
        return self._next(self.state, self.moves, self.draws, self.past, poll)

    def _after_chance(self, action: int) -> GameNode:
        move = self.actions.notation(None, action)
        if self.poll is None and action < self.actions.first_lot:
            return self._play(None, move, None)  # the engine refuses what can't come up
        if self.poll is None or action not in self.odds:
            raise IllegalMove("not-now", f"`{move}` is not one of the chance outcomes.")
        seat = action - self.actions.first_lot
        return self._play(seat, self.poll.contenders()[seat], self.poll)

    def _play(self, seat: int | None, text: str, poll: Poll | None) -> GameNode:
        stepper, before = engine_of(self.actions.game).stepper, self.state
        seat, verb, value, move = stepper.accept_step(before, seat, text)
        after = stepper.advance(before, seat, verb, value)
        past = HistoryLink(self.past, Entry(seat, verb, value, move, before, after), poll)
        moves, draws = self.moves + (seat is not None), self.draws + bool(self.odds)
        return self._next(after, moves, draws, past, None)

    def _next(
        self, state: State, moves: int, draws: int, past: Past, poll: Poll | None
    ) -> GameNode:
        return GameNode(
            self.actions, self.max_moves, state, moves, draws, past, poll, self.is_redealt
        )

    def view(self, seat: int | None) -> View:
        return self.actions.game.view(self.state, seat)

    def picture(self) -> str:
        """The table as a spectator sees it."""
        if self.past is None:
            return plain_text(self.view(None))
        self.past.picture = self.past.picture or plain_text(self.view(None))
        return self.past.picture

    def recall(self, listener: int | None) -> str:
        """Everything that a seat has seen and done, oldest first."""
        lines = ["spectator" if listener is None else f"seat {listener}"]
        lines += [heard.text for heard in steps_heard(self.past, listener)]
        return "\n".join(lines + answer_lines(self.poll, listener))

    def state_checksum(self) -> str:
        """Of every field, since a picture may leave out some, such as the turn during chance."""
        return checksum(_spelt_out(engine_of(self.actions.game).states.values(self.state)))


# Draws a position that a seat can't tell from the real one, from the seat's knowledge alone.
#
# While they are few, it lists every history that the seat could be in, and draws one. A deck has
# too many orders for that, and then the game's own re-deal fills in what the seat doesn't see.

MOST_BRANCHES = 2000  # that are followed for one step of the history
_TRIES = 1000


class World(NamedTuple):
    """A history that agrees with what a seat knows."""

    node: GameNode
    weight: float  # how likely it is, if every seat chooses at random
    path: tuple[int, ...]  # the ids that lead to it

    def after(self, action: int, chance: float) -> World:
        return World(self.node.child(action), self.weight * chance, (*self.path, action))


def resample(root: GameNode, real: GameNode, seat: int, random: Random) -> World:
    """One of the worlds that the seat could be in. A re-dealt one has no path."""
    worlds = _worlds(root, real, seat)
    weights = [world.weight for world in worlds]
    for _ in range(_TRIES):
        world = random.choices(worlds, weights)[0] if worlds else _redealt(real, seat, random)
        if world and (found := _with_answers(world, real, seat, random)):
            return found
    raise RuleError(
        f"No re-deal agrees with what seat {seat} knows, so the state can't be resampled. "
        "Check the game's redeal rule with boardkit.testing."
    )


def _worlds(root: GameNode, real: GameNode, seat: int) -> list[World]:
    """Every world just after the last step, or none if they are too many to list."""
    if real.is_redealt:
        return []
    last = link = real.past
    links = []
    while isinstance(link, HistoryLink) and seat not in link.worlds:
        links.append(link)
        link = link.previous
    # A search asks many times, and its next turn goes on from here. So the latest list is kept.
    worlds = link.worlds.pop(seat) if isinstance(link, HistoryLink) else [World(root, 1, ())]
    for link in reversed(links):
        worlds = worlds and _after_step(worlds, link, seat)
    if isinstance(last, HistoryLink):
        last.worlds[seat] = worlds
    return worlds


def _after_step(worlds: list[World], link: HistoryLink, seat: int) -> list[World]:
    """The worlds, one step on, in which the seat hears and sees what it did at that step."""
    search = worlds[0].node.actions.game.search
    heard, known = link.heard(seat), search.known(link.entry.after, seat)
    found, followed = [], 0
    while worlds:  # a race takes several answers and a lot to make one step
        branches = []
        for world in worlds:
            branches += [(world, *branch) for branch in _branches(world.node, heard)]
            if followed + len(branches) > MOST_BRANCHES:
                return []
        followed, worlds = followed + len(branches), []
        for world, action, chance in branches:
            child = world.after(action, chance)
            past = child.node.past
            if past is world.node.past:
                worlds.append(child)
            elif search.known(child.node.state, seat) == known:
                assert isinstance(past, HistoryLink)
                if past.heard(seat) == heard:
                    found.append(child)
    total = sum(world.weight for world in found)  # so that a long game's weights don't reach 0
    return [world._replace(weight=world.weight / total) for world in found]


def _branches(node: GameNode, heard: Heard) -> Iterator[tuple[int, float]]:
    """The ids that might lead to what was heard, each with its probability."""
    poll = node.poll
    if node.odds or poll is None:
        mover, odds = None, node.odds
    else:
        mover, odds = poll.seat, dict.fromkeys(poll.legal, 1 / len(poll.legal))
    is_race = poll is not None and len(poll.options) > 1  # an answer needn't be the move played
    for action, chance in odds.items():
        move = Move(node.actions.notation(mover, action))
        if is_race or heard.move in (move, move.verb):
            yield action, chance


def _redealt(real: GameNode, seat: int, random: Random) -> World | None:
    """``None`` if the re-deal shows the seat anything new, as it may by changing who won."""
    game, view = real.actions.game, real.view(seat)
    state = game.redeal(view, random)
    again = game.view(state, seat)
    if again.state != view.state or as_json(again) != as_json(view):
        return None
    past = RedealtPast(seat, steps_heard(real.past, seat), steps_heard(real.past, None), state)
    node = GameNode(real.actions, real.max_moves, state, real.moves, 0, past, is_redealt=True)
    return World(node, 1, ())


def _with_answers(world: World, real: GameNode, seat: int, random: Random) -> World | None:
    """The world at the same point of a race, with the other seats' answers so far made up."""
    past, own = world.node.past, own_answer(real.poll, seat)
    while world.node.player != real.player:
        poll = world.node.poll
        if poll is None or poll.is_done:
            return None
        action = own if poll.seat == seat else random.choice(poll.legal)
        if action is None or action not in poll.legal:
            return None
        world = world.after(action, 1)
        if world.node.past is not past:
            return None
    return world if own_answer(world.node.poll, seat) == own else None
