"""What a check is given: the game under test, and one moment of a match of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from random import Random
from typing import Any, TypeAlias, TypeVar

from boardkit._engine.assembly import LoadedVariant
from boardkit._engine.engine import engine_of
from boardkit._engine.states import RESIGNED
from boardkit._match.events import Event, Step
from boardkit._match.game import Game
from boardkit._match.log import Entry
from boardkit._match.match import Match, log_of, match_from
from boardkit._match.view import View
from boardkit._rules.agenda import AGENDA
from boardkit._rules.state import State
from boardkit._rules.variant import Variant
from boardkit._rules.words import Move
from boardkit._rules.zone_state import MEMORY
from boardkit._text import listing
from boardkit.testing._move_samples import PossibleMoves, at_hand

T = TypeVar("T")
Problems: TypeAlias = Iterator[str]
Check: TypeAlias = Callable[["Moment"], Problems]

_SAMPLE = 6
_ENGINES_FIELDS = {
    MEMORY: "what is known of the cards",
    AGENDA: "the agenda, with any sealed choices",
    RESIGNED: "who has resigned",
}


class Subject:
    """A game under test, with what is worked out once for it."""

    def __init__(self, game: Game, effort: int) -> None:
        self.game = game
        self.effort = effort
        self.possible_moves = cache(lambda seat: PossibleMoves(game, seat))
        self.played: set[str] = set()  # the verbs of the steps that have been seen
        self._done: dict[str, Any] = {}

    def once(self, name: str, work: Callable[[], T]) -> T:
        if name not in self._done:
            self._done[name] = work()
        done: T = self._done[name]
        return done

    def loaded_again(self, *more: Variant) -> Game:
        recipe = engine_of(self.game).recipe
        return Game(recipe._replace(variants=(*recipe.variants, *map(LoadedVariant.of, more))))


class Moment:
    """A match just after a move and the chance that followed it, or else at its start."""

    def __init__(
        self,
        subject: Subject,
        match: Match,
        earlier: Match | None = None,
        step: Step | None = None,
        events: Sequence[Event] = (),
    ) -> None:
        self.subject = subject
        self.game = subject.game
        self.match = match
        self.earlier = earlier  # a copy of the match before the move
        self.step = step
        self.events = events  # what playing it returned
        self.check = ""  # the one that is running
        self.next_step: Step | None = None  # a move that a check wants played next
        self._randoms: dict[str, Random] = {}
        self._views: dict[tuple[int, int | None], tuple[State, View]] = {}

    @property
    def random(self) -> Random:
        """Each check has its own, so that it does the same when it is run alone to shrink."""
        if self.check not in self._randoms:
            self._randoms[self.check] = Random(f"{self.match.seed}:{self.match.revision}")
        return self._randoms[self.check]

    @cached_property
    def entries(self) -> list[Entry]:
        """The move and each draw after it, or else the opening draws."""
        return list(log_of(self.match).since(self.earlier.revision if self.earlier else 0))

    @cached_property
    def states(self) -> list[State]:
        """Every new state, with those between draws: manual chance, bots and adapters see them."""
        between = [entry.before for entry in self.entries[bool(self.step) :]]
        return [*between, self.match.state]

    @cached_property
    def legal(self) -> list[Sequence[Move]]:
        """Each seat's legal moves. They may be millions, so don't loop over them."""
        return [self.match.legal_moves(seat) for seat in range(self.game.players)]

    @cached_property
    def playable(self) -> list[Sequence[Move]]:
        """Each seat's legal moves, or a sample of those that are lazy."""
        if not engine_of(self.game).has_lazy:
            return self.legal
        random = Random(f"moves:{self.match.seed}:{self.match.revision}")
        return [at_hand(moves, seat, random) for seat, moves in enumerate(self.legal)]

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        return engine_of(self.game).stepper.awaited(self.match.state)

    @cached_property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have yet to make a sealed move."""
        return engine_of(self.game).stepper.waiting(self.match.state)

    @cached_property
    def viewers(self) -> list[int | None]:
        """Whose views to check now: a seat that is to move, and another seat or a spectator."""
        random = Random(self.match.seed << 16 | self.match.revision)
        turn = (
            random.choice(self.waiting)
            if self.waiting
            else (*self.awaited, self.match.state.turn)[0]
        )
        return [turn, random.choice([seat for seat in movers(self.game) if seat != turn])]

    def view(self, state: State, seat: int | None) -> View:
        key = id(state), seat
        if key not in self._views:
            self._views[key] = state, self.game.view(state, seat)
        return self._views[key][1]

    def twin(self, state: State, seat: int | None) -> State:
        """A state re-dealt from a seat's view, so it differs only in what that seat can't see."""
        twin: State = self.game.redeal(self.view(state, seat), self.random)
        return twin

    def match_at(self, state: State) -> Match:
        """A match that stands at a state."""
        return match_from(state, self.match.seed, "manual")

    def sample(self, items: Sequence[T], multiple: int = 1) -> Sequence[T]:
        """All of a short list, or a few of a long one."""
        size = _SAMPLE * multiple * self.subject.effort
        return items if len(items) <= size else self.random.sample(items, size)

    def some_moves(self, state: State, seat: int | None) -> Sequence[Move]:
        """What a seat or chance can play in any state, or a sample of what is lazy."""
        return at_hand(listed(self.game, state, seat), seat, self.random)

    def any_move(self, match: Match, seat: int | None) -> Move | None:
        """One of a seat's legal moves, if it has any."""
        moves = at_hand(match.legal_moves(seat), seat, self.random)
        return self.random.choice(moves) if moves else None

    def moves_to_try(self, state: State, seat: int | None) -> list[Move]:
        """Legal and illegal moves of every verb, with more of the verbs that can be played now."""
        legal, possible = self.some_moves(state, seat), self.subject.possible_moves(seat)
        verbs = {move.verb for move in legal}
        probes = list(self.sample(legal, 2))
        for verb in possible.verbs:
            moves = possible.sample(verb, 3 * _SAMPLE * self.subject.effort, self.random)
            probes += moves if verb.name in verbs or len(moves) <= _SAMPLE else moves[:1]
        return probes


def listed(game: Game, state: State, seat: int | None) -> Sequence[Move]:
    """A seat's legal moves, or what chance can play."""
    if seat is None:
        return [move for move, _ in game.chance_outcomes(state)]
    return game.legal_moves(state, seat)


def movers(game: Game) -> list[int | None]:
    """Each seat, and ``None`` for chance or a spectator."""
    return [*range(game.players), None]


def play_step(match: Match, seat: int | None, move: str) -> list[Event]:
    return match.play_chance(move) if seat is None else match.play(seat, move)


def who(seat: int | None, nobody: str = "chance") -> str:
    return nobody if seat is None else f"seat {seat}"


def whose(seat: int | None) -> str:
    return who(seat, "a spectator") + "'s"


def fields_that_differ(one: State, other: State) -> str:
    names = engine_of(one.game).states.fields
    differing = [name for name in names if getattr(one, name) != getattr(other, name)]
    return listing((_ENGINES_FIELDS.get(name, f"`{name}`") for name in differing), "and")


def keys_that_differ(one: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    return listing((f"`{key}`" for key in one if one[key] != other.get(key)), "and")
