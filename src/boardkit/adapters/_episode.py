"""Numbers a game's moves, and plays a match one action id at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import attrs

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import stuck
from boardkit._engine.lazy_moves import LazyMoves, of_verbs
from boardkit._engine.verbs import Chance, Verb
from boardkit._public.game import Game
from boardkit._rules.state import State
from boardkit._rules.vocabulary import OffBoard
from boardkit._support.arguments import as_int
from boardkit._support.errors import IllegalMove, RuleError
from boardkit._support.text import fold, quote
from boardkit.adapters._steps import (
    HalfMadeMove,
    MoveStep,
    every_step,
    is_made_in_steps,
    most_steps,
    steps_of,
)
from boardkit.bots._asking import contenders, seeded_lot

# Numbers a game's moves.


class ActionIds:
    """A move's id is its index in ``game.all_moves(seat)``.

    After those come the steps of any verb that is made in steps, and then what races need.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        seats = range(game.players)
        verbs = [verb for verb in engine_of(game).verbs.values() if not isinstance(verb, Chance)]
        self._in_steps = [v for v in verbs if any(is_made_in_steps(v, seat) for seat in seats)]
        self._moves: dict[int | None, dict[int, str]] = {
            seat: dict(enumerate(self._listed(verbs, seat))) for seat in seats
        }
        self._moves[None] = dict(enumerate(game.all_moves(None)))
        # The same for every seat, even on different boards, so that seats can share a network.
        self.first_step = max(len(self._moves[seat]) for seat in seats)
        self._steps = [self._number_steps(seat) for seat in seats]
        self._step_ids = [{step: action for action, step in own.items()} for own in self._steps]
        self.wait = self.first_step + max(map(len, self._steps))
        self.count = self.wait + game.is_race
        self.longest = max((most_steps(v, s) for v in self._in_steps for s in seats), default=1)
        self.first_lot = len(self._moves[None])
        for seat in range(game.players) if game.is_race else ():
            self._moves[seat][self.wait] = self._unused("wait")
            self._moves[None][self.first_lot + seat] = f"{self._unused('lot')} {seat}"
        self.outcomes = len(self._moves[None])
        self._ids = {
            seat: {move: action for action, move in each.items()}
            for seat, each in self._moves.items()
        }

    def _listed(self, verbs: Sequence[Verb], seat: int) -> list[str]:
        moves = engine_of(self.game).notation[seat].moves
        listed = [verb for verb in verbs if verb not in self._in_steps]
        return [moves[verb][value] for verb in listed for value in verb.every_value(seat)]

    def _number_steps(self, seat: int) -> dict[int, MoveStep]:
        steps = {}
        every = (pair for verb in self._in_steps for pair in every_step(verb, seat))
        for action, (step, text) in enumerate(every, self.first_step):
            steps[action], self._moves[seat][action] = step, text
        return steps

    def step_names(self) -> list[str]:
        """The notation of each step, for the seat that has the most."""
        seat = max(range(self.game.players), key=lambda seat: len(self._steps[seat]))
        return [self._moves[seat][action] for action in self._steps[seat]]

    def __deepcopy__(self, memo: object) -> ActionIds:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return actions_of, (self.game,)

    def _unused(self, verb: str) -> str:
        return f"({verb})" if verb in engine_of(self.game).verbs else verb

    def ids(self, seat: int | None, moves: Iterable[str]) -> list[int]:
        """The ids of moves that the rules have listed."""
        try:
            return list(map(self._ids[seat].__getitem__, moves))
        except KeyError as error:
            raise RuleError(
                f"`{error.args[0]}` is legal, but is not in game.all_moves, so it has no id. "
                "Give @game.placement every tile that it can ever lay."
            ) from None

    def legal(self, state: State, seat: int, begun: Sequence[int] = ()) -> tuple[int, ...]:
        """A seat's legal ids, ascending, after the steps with which it has begun a move."""
        moves = self.game.legal_moves(state, seat)
        if not (self._in_steps and isinstance(moves, LazyMoves)):
            return tuple(sorted({*self.ids(seat, moves)}))
        if begun:
            found, starts = [], [self._half_made(seat, begun)]
        else:
            starts = [HalfMadeMove(verb, seat) for verb in self._in_steps]
            in_steps = {verb.name for verb in self._in_steps}
            found = self.ids(seat, of_verbs(moves, lambda verb: verb not in in_steps))
        for start in starts:
            branches = [form.branch for form in moves.forms if form.verb is start.verb]
            found += self._ids_of_steps(seat, start.legal_steps(state, branches))
        return tuple(sorted({*found}))

    def _ids_of_steps(self, seat: int, steps: Iterable[MoveStep]) -> list[int]:
        try:
            return [self._step_ids[seat][step] for step in steps]
        except KeyError as error:
            verb, _, value = error.args[0]
            raise RuleError(
                f"The choices of {verb.name} hold {quote(value)}, which its word can't name. "
                "Narrow the choices, or widen the word."
            ) from None

    def _half_made(self, seat: int, actions: Sequence[int]) -> HalfMadeMove:
        return HalfMadeMove.of(seat, [self._steps[seat][action] for action in actions])

    def is_step(self, seat: int | None, action: int | None) -> bool:
        return seat is not None and action in self._steps[seat]

    def move_made(self, seat: int, actions: Sequence[int]) -> str | None:
        """The move that some legal ids make, or ``None`` if it needs more steps."""
        if not self.is_step(seat, actions[0]):
            return self._moves[seat][actions[0]]
        move = self._half_made(seat, actions)
        return move.written() if move.is_finished else None

    def find(self, seat: int | None, move: str) -> int | None:
        """The id of a move in its proper spelling, if it has one."""
        return self._ids[seat].get(move)

    def id(self, seat: int | None, text: object) -> int:
        """The id of a move or a step, in any letter case and spacing."""
        action, *more = self.path(seat, text)
        if more:
            raise IllegalMove(
                "notation", f"{quote(text)} is made in steps. Get their ids from action_ids."
            )
        return action

    def path(self, seat: int | None, text: object) -> list[int]:
        """The ids that make a move: one, unless it is made in steps."""
        ids, plain = self._ids[seat], _plain(text)
        if plain in ids:
            return [ids[plain]]
        for action in () if seat is None else self._steps[seat]:
            if plain == _plain(self._moves[seat][action]):
                return [action]
        verb, value, move = engine_of(self.game).notation[seat].read(text)
        if isinstance(value, OffBoard):
            raise IllegalMove("inside-board", value.message)
        if seat is not None and verb in self._in_steps:
            return self._ids_of_steps(seat, steps_of(verb, seat, value))
        if move not in ids:
            raise IllegalMove("notation", f"{_who(seat)} can never play `{move}`, so it has no id.")
        return [ids[move]]

    def notation(self, seat: int | None, action: object) -> str:
        moves = self._moves[seat]
        number = as_int(action)
        if number is None or number not in moves:
            raise IllegalMove(
                "notation",
                f"{_who(seat)} has no action {quote(action)}. Give the id of a legal action.",
            )
        return moves[number]


def _plain(text: object) -> str:
    return " ".join(fold(text).split()) if isinstance(text, str) else ""


def _who(seat: int | None) -> str:
    return "Chance" if seat is None else f"Seat {seat}"


@lru_cache(maxsize=16)
def actions_of(game: Game) -> ActionIds:
    return ActionIds(game)


# Turns a position in which several seats can move into decisions made one at a time.


@attrs.frozen
class Poll:
    """Asks each seat that can move, in secret, and then says whose moves go into the lot.

    Everyone is asked whatever the others answered, and nothing is played until all have, so the
    order of asking gives nothing away and favours nobody.
    """

    actions: ActionIds
    state: State
    options: tuple[tuple[int, tuple[int, ...]], ...]  # each seat asked, with its ids ascending
    answers: tuple[tuple[int, ...], ...] = ()  # the id of each, or the ids of its steps
    begun: tuple[int, ...] = ()  # the steps so far of the seat that is being asked
    next_steps: tuple[int, ...] = ()  # those that can follow them

    @classmethod
    def open(cls, actions: ActionIds, state: State) -> Poll:
        game = actions.game
        options, turn = {}, game.turn(state)
        assert turn is not None
        # Answers and sealed choices are all played, one by one, so there is nothing to race for.
        is_race = game.is_race and not game.search.question(state)
        for seat in range(game.players) if is_race else (turn,):
            if legal := actions.legal(state, seat):
                options[seat] = legal
        if not options:
            raise stuck(state)
        if turn in options:  # otherwise all could wait, and the game would not move on
            for seat in options.keys() - {turn}:
                options[seat] += (actions.wait,)
        return cls(actions, state, tuple(options.items()))

    def __deepcopy__(self, memo: object) -> Poll:
        return self

    @property
    def is_done(self) -> bool:
        return len(self.answers) == len(self.options)

    @property
    def seat(self) -> int:
        return self.options[len(self.answers)][0]

    @property
    def legal(self) -> tuple[int, ...]:
        return self.next_steps or self.options[len(self.answers)][1]

    def begun_by(self, seat: int | None) -> tuple[int, ...]:
        """The steps of a seat's half-made move, which no other seat sees."""
        return self.begun if self.begun and seat == self.seat else ()

    def answer(self, action: object) -> Poll:
        number = as_int(action)
        if number is None or number not in self.legal:
            move = self.actions.notation(self.seat, action)
            if self.begun or self.actions.is_step(self.seat, number):
                raise IllegalMove("not-now", f"`{move}` is not the next step of a legal move.")
            if number == self.actions.wait:
                raise IllegalMove("not-now", "You must move now, so you can't wait.")
            self.actions.game.apply(self.state, self.seat, move)  # raises the rule that refuses
            raise IllegalMove("not-now", f"`{move}` is not one of the legal moves.")
        steps = (*self.begun, number)
        if self.actions.move_made(self.seat, steps) is None:
            following = self.actions.legal(self.state, self.seat, steps)
            return attrs.evolve(self, begun=steps, next_steps=following)
        return Poll(self.actions, self.state, self.options, (*self.answers, steps))

    def contenders(self) -> dict[int, str]:
        """The moves to draw lots among: those open to anyone, or else the one made in turn."""
        actions = self.actions
        moves = {
            seat: move
            for (seat, _), answer in zip(self.options, self.answers, strict=True)
            if answer != (actions.wait,) and (move := actions.move_made(seat, answer))
        }
        return contenders(actions.game, moves)


# A match that is played one action id at a time, for both kinds of environment.


class Episode:
    def __init__(self, actions: ActionIds, max_moves: int, seed: int) -> None:
        self._actions, self._max_moves = actions, max_moves
        self.match = actions.game.new_match(seed)
        self.poll = self._next_poll(0)  # None once the game is over or cut off
        self._moves = 0

    def answer(self, action: object) -> bool:
        """Take the action of the seat that is being asked. Says whether a move was then played."""
        assert self.poll is not None
        poll = self.poll.answer(action)
        if not poll.is_done:
            self.poll = poll
            return False
        moves = poll.contenders()
        seat = seeded_lot(self.match, list(moves))
        self.match.play(seat, moves[seat])
        try:
            self.poll = self._next_poll(self._moves + 1)
        except RuleError:  # go back, so that the match and the last poll still agree
            self.match.undo()
            raise
        self._moves += 1
        return True

    def begun_by(self, seat: int) -> tuple[int, ...]:
        return self.poll.begun_by(seat) if self.poll else ()

    def _next_poll(self, moves: int) -> Poll | None:
        ended = self.match.is_over or moves >= self._max_moves
        return None if ended else Poll.open(self._actions, self.match.state)
