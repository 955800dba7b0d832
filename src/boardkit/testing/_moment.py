"""What a check is given: the game under test, one moment of a match, and some of its moves."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice
from random import Random
from typing import Any, TypeAlias, TypeVar

from boardkit._components.resources import Resources
from boardkit._engine.branches import Branches
from boardkit._engine.endings import ROUND
from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import Form, LazyMoves, forms_of
from boardkit._engine.states import RESIGNED
from boardkit._engine.verbs import Chance, Verb
from boardkit._match.events import Event, Step
from boardkit._match.log import Entry
from boardkit._public.game import Game, with_variants
from boardkit._public.match import Match, log_of, match_from
from boardkit._public.view import View
from boardkit._rules.agenda import AGENDA
from boardkit._rules.definition import Variant
from boardkit._rules.repetition import HISTORY, IS_COUNTED
from boardkit._rules.state import State
from boardkit._rules.vocabulary import Amounts, Names, Selections, Vocabulary
from boardkit._rules.words import Bundle, Move, Several
from boardkit._rules.zones import MEMORY
from boardkit._support.errors import SetupError
from boardkit._support.text import listing

# Getting hold of some moves, when there may be far too many to list.

_OF_A_LAZY_VERB = 12  # moves that stand for all of its legal ones
_TRIES = 100  # to find them, as its checks may refuse most
_MORE_THAN_THE_LEAST = 5
_WORTH_LISTING = 5_000  # every possible move of a verb with words


def at_hand(moves: Sequence[Move], seat: int | None, random: Random) -> Sequence[Move]:
    """All of a plain list. Of a lazy one, the ordinary moves and a few of each lazy verb's.

    It never asks for a lazy list's length, which would try every choice if a check filters them.
    """
    if not isinstance(moves, LazyMoves):
        return moves
    found = list(moves.listed)
    for forms in forms_of(moves).values():
        verb = forms[0].verb
        offered = map(verb.spelling(seat).write, offered_values(forms, random))
        legal = (move for move in offered if not verb.is_checked or move in moves)
        found += islice(legal, _OF_A_LAZY_VERB)
    return found or list(islice(moves, 1))


def offered_values(forms: Sequence[Form], random: Random) -> Iterator[Any]:
    """Different values from one lazy verb's choices, before any check."""
    every = Branches(form.branch for form in forms)
    if len(every) <= _OF_A_LAZY_VERB:
        yield from dict.fromkeys(every)
        return
    seen = set()
    for _ in range(_TRIES):
        value = value_of([_edge_or_any(word, random) for word in random.choice(forms).branch])
        if value not in seen:
            seen.add(value)
            yield value


def _edge_or_any(choices: Sequence[Any], random: Random) -> Any:
    """Mistakes gather at the least and the most, which an even draw from a million never finds."""
    return choices[random.choice([0, -1])] if random.random() < 0.3 else random.choice(choices)


def any_value(word: Vocabulary, random: Random) -> Any:
    """Something that a word can be. Of several things it names few, as a real move would."""
    if not isinstance(word, Selections | Amounts):
        return word.nth(random.randrange(word.count()))
    subsets = word.values
    size = random.randint(subsets.least, min(subsets.most, subsets.least + _MORE_THAN_THE_LEAST))
    things = word.in_order(random.sample(subsets.items, size))
    return Resources(things) if isinstance(word, Amounts) else things


def names_in(word: Vocabulary) -> Names | None:
    """The names from which a word takes one, or several. A number has none."""
    if isinstance(word, Selections):
        return word.names
    if isinstance(word, Amounts):
        return word.kinds
    return word if isinstance(word, Names) else None


def value_of(words: Sequence[Any]) -> Any:
    """The one value that the engine carries for the values of a move's words."""
    return words[0] if len(words) == 1 else tuple(words)


def outline(moves: Sequence[Move]) -> list[Any]:
    """All that a list of moves says, in a form that can be kept, compared and written as JSON."""
    if isinstance(moves, LazyMoves):
        return [*moves.listed, *(form.to_dict() for form in moves.forms)]
    return list(moves)


class PossibleMoves:
    """Every move that one seat, or chance, could ever play.

    A verb whose words make very many is not listed. Its moves are made up a word at a time.
    """

    def __init__(self, game: Game, seat: int | None) -> None:
        engine = engine_of(game)
        self._game, self._seat = game, seat
        self._moves = engine.notation[seat].moves
        self.verbs = [v for v in engine.verbs.values() if isinstance(v, Chance) == (seat is None)]
        self._unlisted = [verb for verb in self.verbs if self._combinations(verb) > _WORTH_LISTING]

    def _combinations(self, verb: Verb) -> int:
        return math.prod(word.count() for word in verb.spelling(self._seat).vocabularies)

    @cached_property
    def _listed(self) -> dict[Move, None]:
        if not self._unlisted:
            return dict.fromkeys(self._game.all_moves(self._seat))
        return dict.fromkeys(
            self._moves[verb][value]
            for verb in self.verbs
            if verb not in self._unlisted
            for value in verb.every_value(self._seat)
        )

    def __contains__(self, move: Move) -> bool:
        # Every combination of words is possible, and the engine refuses to write anything else.
        return move in self._listed or any(move.verb == verb.name for verb in self._unlisted)

    def sample(self, verb: Verb, size: int, random: Random) -> list[Move]:
        """Some of one verb's moves in random order, or all of them if they are few."""
        if verb not in self._unlisted:
            values = verb.every_value(self._seat)
            some = random.sample(values, min(size, len(values)))
            return [self._moves[verb][value] for value in some]
        words = verb.spelling(self._seat).vocabularies
        drawn = ([any_value(word, random) for word in words] for _ in range(size))
        return [self._moves[verb][value_of(each)] for each in drawn]

    def outline(self) -> list[Any]:
        """All that decides the order of ``game.all_moves``, and so the adapters' action ids."""
        words = [word for verb in self._unlisted for word in verb.spelling(self._seat).vocabularies]
        names = filter(None, map(names_in, words))
        return [*self._listed, *([*each.texts.values()] for each in names)]

    def why_not_listable(self) -> str:
        """The reason for which the adapters can't number the moves, if there is one."""
        try:
            for verb in self._unlisted:
                # They make the moves of any other verb in steps.
                if not any(isinstance(word, Several | Bundle) for word in verb.rule.words):
                    verb.spelling(self._seat).check_listable()
        except SetupError as refusal:
            return str(refusal)
        return ""


# The game under test, and a moment of it

T = TypeVar("T")
Problems: TypeAlias = Iterator[str]
Check: TypeAlias = Callable[["Moment"], Problems]

_SAMPLE = 6
_ENGINES_FIELDS = {
    MEMORY: "what is known of the cards",
    AGENDA: "the agenda, with any sealed choices",
    RESIGNED: "who has resigned",
    HISTORY: "how often each position has come up",
    IS_COUNTED: "whether the position has been counted",
    ROUND: "the endings that wait for the round's end",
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
        return with_variants(self.game, *more)

    def usual_start(self) -> State:
        """The first state as the set-up leaves it, in which a start is read."""
        first: State = Game(engine_of(self.game).recipe._replace(start=None)).first_state
        return first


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
