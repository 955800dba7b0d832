"""Lays a view out as one vector of numbers, of the same size all game long."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardkit._engine.endings import is_last_round
from boardkit._engine.engine import engine_of
from boardkit._public.game import Game
from boardkit._public.view import View
from boardkit._support.errors import RuleError, SetupError
from boardkit._support.text import printable
from boardkit.adapters import _sections
from boardkit.adapters._action_ids import actions_of
from boardkit.adapters._history import variant_fields
from boardkit.adapters._sections import MAX_VALUE, Floats, GameNames, Section, bounded
from boardkit.scene import Board, Counter, Note, Part, Row, Stack, Tokens

# Reorders an observation so that seats are counted from the observer's.

_PER_SEAT = "turn", "asker", "out", "scores"  # `seat` stays, so that an agent knows where it sits
_SEAT_LOOK = re.compile(r"(?<!\bid)=seat-([0-9]+)(?= |$)")


def like_parts(first: Mapping[str, Sequence[Part]], players: int) -> list[list[str]]:
    """The groups of parts of which each seat has one, such as hands, as names in seat order.

    :param first: each part of the first scene, as each viewer sees it.
    """
    owners: dict[str, int] = {}
    for name, seen in first.items():
        seat = seen[0].seat
        # A part whose seat depends on the viewer is the viewer's own already.
        if seat is not None and all(part.seat == seat for part in seen):
            owners[name] = seat

    def without_number(name: str) -> str:
        return "".join(name.rsplit(str(owners[name]), 1))

    def kind(name: str) -> str:
        return name.partition(":")[0]

    groups: list[list[str]] = []
    for key in without_number, kind:  # hand-0 and hand-1, and then such as white and black
        found: dict[str, list[list[str]]] = {}
        for name, seat in owners.items():
            if seat in range(players):
                found.setdefault(key(name), [[] for _ in range(players)])[seat].append(name)
        for by_seat in found.values():
            if len({len(names) for names in by_seat}) == 1:
                groups += map(list, zip(*by_seat, strict=True))
        grouped = {name for group in groups for name in group}
        owners = {name: seat for name, seat in owners.items() if name not in grouped}
    return groups


def order_for(
    seat: int,
    players: int,
    sections: Mapping[str, Section],
    spans: Mapping[str, slice],
    groups: Sequence[Sequence[str]],
) -> NDArray[np.intp]:
    """For each place in the seat's observation, the place in the plain one that fills it."""
    source = {
        name: group[(seat + after) % players]
        for group in groups
        for after, name in enumerate(group)
    }

    def actual_look(found: re.Match[str]) -> str:
        after = int(found[1])
        return f"=seat-{(seat + after) % players}" if after < players else found[0]

    order: list[int] = []
    for name, section in sections.items():
        start, labels = spans[source.get(name, name)].start, section.names()
        if name in _PER_SEAT:
            order += [start + (seat + after) % players for after in range(players)]
            continue
        places = {label: place for place, label in enumerate(labels) if "=seat-" in label}
        own = list(range(start, start + len(labels)))
        for label, place in places.items():
            own[place] = start + places.get(_SEAT_LOOK.sub(actual_look, label), place)
        order += own
    return np.array(order, np.intp)


# The vector

_KINDS = Board, Row, Stack, Counter, Tokens, Note


class Features:
    """The layout follows from the game's declarations and first scenes, never from play."""

    def __init__(self, game: Game, own_first: bool) -> None:
        self._game, self.own_first = game, own_first
        self._words = GameNames.of(game)
        self._items = _sections.Items(self._words)
        self._has_scene = "scene" in game.rules
        seats = [str(seat) for seat in range(game.players)]
        self._sections = {
            "seat": Section(seats),
            "turn": Section(seats),
            "out": Section(seats),
            "scores": Section(seats, -MAX_VALUE, MAX_VALUE),
            "phase": Section(["over", *self._words.phases.labels("phase")]),
        }
        if questions := _sections.QuestionSection.of(game, self._words):
            self._sections |= {"question": questions, "asker": Section(seats)}
        if engine_of(game).endings.waits_for_round:
            self._sections["last-round"] = Section(["value"])
        self._first_step = actions_of(game).first_step
        if steps := actions_of(game).step_names():
            self._sections["half-made"] = Section(steps, 0, MAX_VALUE)
        first: dict[str, list[Any]] = {}
        for seat in (*range(game.players), None):
            for name, part in self._parts(game.view(game.first_state, seat)):
                first.setdefault(name, []).append(part)
        self._kinds = _sections.kinds_of_token(game, chain.from_iterable(first.values()))
        groups = like_parts(first, game.players) if own_first else []
        for group in groups:  # they change places, so each needs room for the largest
            parts = [part for name in group for part in first[name]]
            first.update(dict.fromkeys(group, parts))
        self._sections.update({name: self._section(parts) for name, parts in first.items()})
        self._spans = {}
        self.size = 0
        for name, section in self._sections.items():
            start, self.size = self.size, self.size + math.prod(section.shape)
            self._spans[name] = slice(start, self.size)
        self._orders = {
            seat: order_for(seat, game.players, self._sections, self._spans, groups)
            for seat in range(1, game.players if own_first else 0)
        }

    def __deepcopy__(self, memo: object) -> Features:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return features_of, (self._game, self.own_first)

    def _parts(self, view: View) -> list[tuple[str, Part]]:
        # A scene's own notes add nothing. Without a scene, notes are all that there is.
        drawn = [part for part in view.scene if not (self._has_scene and isinstance(part, Note))]
        named = {
            f"{kind.__name__.lower()}:{part.id}": part
            for part in (*drawn, *variant_fields(view))
            for kind in _KINDS
            if isinstance(part, kind)
        }
        return list(named.items())

    def _section(self, parts: list[Any]) -> Section:
        match parts[0]:
            case Board():
                return _sections.BoardSection(self._words, parts)
            case Row():
                return _sections.RowSection(self._items)
            case Stack():
                return _sections.StackSection(self._items)
            case Counter():
                return _sections.CounterSection()
            case Tokens():
                return _sections.TokensSection(self._kinds)
        return _sections.NoteSection()

    @cached_property
    def names(self) -> tuple[str, ...]:
        sections = self._sections.items()
        return tuple(f"{name} {label}" for name, section in sections for label in section.names())

    def bounds(self) -> tuple[Floats, Floats]:
        low, high = np.empty((2, self.size), np.float32)
        for name, span in self._spans.items():
            low[span], high[span] = self._sections[name].low, self._sections[name].high
        return low, high

    def split(self, vector: Floats) -> dict[str, Floats]:
        """The sections by name, each in its own shape and sharing the vector's memory."""
        if not isinstance(vector, np.ndarray) or vector.shape[-1:] != (self.size,):
            raise SetupError(
                f'Give an array of {self.size} numbers, such as observe(agent)["observation"].'
            )
        return {
            name: vector[..., span].reshape(vector.shape[:-1] + self._sections[name].shape)
            for name, span in self._spans.items()
        }

    def encode(self, view: View, begun: Sequence[int] = ()) -> Floats:
        """:param begun: the ids of the steps of the seat's half-made move."""
        vector = np.zeros(self.size, np.float32)
        out = self.split(vector)
        for name, seat in ("seat", view.seat), ("turn", view.turn):
            if seat is not None:
                out[name][seat] = 1
        out["out"][:] = [seat not in view.state.order.seats for seat in range(self._game.players)]
        out["scores"][:] = [bounded(score) for score in view.scores]
        out["phase"][0] = view.is_over
        # A sealed move counts as its own phase, even when a rule has asked for it.
        sealed = engine_of(self._game).stepper.phase(view.state).sealed if view.waiting else None
        phase = view.state.phase
        if sealed and phase not in sealed.rule.phase:
            phase = sealed.rule.phase[0]
        out["phase"][self._words.phases.slots(phase, 1)] = 1
        if "question" in out and view.question:
            self._sections["question"].write(view, out["question"])
            out["asker"][view.state.turn] = 1
        if "last-round" in out:
            out["last-round"][0] = is_last_round(view.state)
        for action in begun:
            out["half-made"][action - self._first_step] += 1
        for name, part in self._parts(view):
            if name not in out:
                raise RuleError(
                    f"The part {printable(name)} was not in the first scene, so observations "
                    "can't keep one shape. Yield the same parts all game long, empty if need be."
                )
            self._sections[name].write(part, out[name])
        return vector[self._orders[view.seat]] if view.seat in self._orders else vector


@lru_cache(maxsize=16)
def features_of(game: Game, own_first: bool = False) -> Features:
    return Features(game, own_first)
