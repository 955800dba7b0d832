"""Drawing a position that a seat can't tell from the real one, from its knowledge alone.

While they are few, it lists every history that the seat could be in, and draws one. A deck has
too many orders for that, and then the game's own re-deal fills in what the seat doesn't see.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from boardkit._rules.words import Move
from boardkit._support.errors import RuleError
from boardkit.adapters._episode import Poll
from boardkit.adapters._history import (
    Heard,
    HistoryLink,
    RedealtPast,
    as_json,
    own_answer,
    steps_heard,
)
from boardkit.adapters._tree import GameNode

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
        if is_race or heard.move in (move, move.verb) or _is_next_step(poll, action, heard):
            yield action, chance


def _is_next_step(poll: Poll | None, action: int, heard: Heard) -> bool:
    """Whether it goes on making the move that was heard."""
    if poll is None or poll.is_done or heard.seat != poll.seat or not heard.move.words:
        return False
    if not poll.actions.is_step(poll.seat, action):
        return False
    path = poll.actions.path(poll.seat, heard.move)
    return path[: len(poll.begun) + 1] == [*poll.begun, action]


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
    """The world at the same point of a race, with the other seats' answers so far made up.

    The seat's own half-made move is made again. It knows nothing of another's.
    """
    past, own = world.node.past, own_answer(real.poll, seat)
    while world.node.player != real.player or own_answer(world.node.poll, seat) != own:
        poll = world.node.poll
        if poll is None or poll.is_done:
            return None
        own_next = next(iter(own[len(poll.begun) :]), None)
        action = own_next if poll.seat == seat else random.choice(poll.legal)
        if action is None or action not in poll.legal:
            return None
        world = world.after(action, 1)
        if world.node.past is not past:
            return None
    return world
