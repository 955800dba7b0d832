"""Lists, samples, checks and applies moves. ``asking.py`` extends it for questions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, repeat
from random import Random
from typing import Any, NewType

from boardkit._engine.chance import Below, luck_from, shuffled_indexes, weighted, weights_of
from boardkit._engine.failures import as_rule_error, endless_chance, stuck
from boardkit._engine.lazy_moves import LazyMoves, Offer, listed
from boardkit._engine.results import Results
from boardkit._engine.states import RESIGNED, States
from boardkit._engine.verbs import SEQUENCES, Chance, Notation, Verb
from boardkit._rules.agenda import Ask
from boardkit._rules.rule import Function
from boardkit._rules.state import AnyState
from boardkit._rules.vocabulary import OffBoard
from boardkit._rules.words import Move
from boardkit._support import limits
from boardkit._support.arguments import as_int
from boardkit._support.errors import IllegalMove, SetupError
from boardkit._support.message import Message
from boardkit._support.text import listing, quote

RawMove = NewType("RawMove", tuple[Verb, Any])
"""A verb and its value. To a third party's bot it is only something to hand back."""

Accepted = tuple[int | None, Verb, Any, Move]
"""A legal step: its seat (``None`` for chance), verb, value and proper spelling."""


class Phase:
    """What can be played while ``state.phase`` has one value, or while a question is open."""

    __slots__ = ("chance", "fallbacks", "raced", "sealed", "verbs")

    def __init__(self, verbs: Sequence[Verb], fallbacks: Sequence[Verb] = ()) -> None:
        self.chance = next((verb for verb in verbs if isinstance(verb, Chance)), None)
        self.sealed = next((verb for verb in verbs if verb.rule.sealed), None)
        self.verbs = () if self.chance else tuple(verbs)
        self.fallbacks = tuple(fallbacks)
        self.raced = tuple(verb for verb in self.verbs if verb.anyone)

    @classmethod
    def named(cls, name: str, verbs: Iterable[Verb]) -> Phase:
        own = [v for v in verbs if name in (v.rule.phase or (name,)) and not v.rule.asked]
        # Chance and sealed moves have a phase to themselves.
        alone = [v for v in own if v.rule.phase and (isinstance(v, Chance) or v.rule.sealed)]
        if len(alone) > 1:
            names = listing((verb.name for verb in alone), "and")
            kind = "due" if any(verb.rule.sealed for verb in alone) else "chance"
            raise SetupError(f"{names} are both {kind} in the phase {name}. Give each its own.")
        if alone:
            return cls(alone)
        return cls([v for v in own if not v.rule.fallback], [v for v in own if v.rule.fallback])


class _Phases(dict[str, Phase]):
    def __init__(self, verbs: Mapping[str, Verb]) -> None:
        self._verbs = verbs

    def __missing__(self, name: str) -> Phase:
        phase = self[name] = Phase.named(name, self._verbs.values())
        return phase


class Stepper:
    def __init__(
        self,
        players: int,
        states: States,
        verbs: Mapping[str, Verb],
        ends: Sequence[Function],
        results: Results,
        go_on: Callable[..., bool],
    ) -> None:
        """:param go_on: works through a draft's agenda, and gives whether anything is left."""
        self.go_on = go_on
        self.phases = _Phases(verbs)
        self.ends = ends
        self.notation = {seat: Notation(verbs, seat) for seat in (*range(players), None)}
        self._players = players
        self._results = results
        self._copy = states.copy
        self._frozen = states.frozen
        is_lazy = any(verb.is_lazy for verb in verbs.values())
        self._listed: Callable[..., Sequence[Move]] = self._described if is_lazy else self._written

    # Who moves

    def seat(self, given: object) -> int | None:
        """A player's seat as a plain int, or ``None`` if there is no such seat."""
        seat = as_int(given)
        return seat if seat is not None and 0 <= seat < self._players else None

    def awaited(self, state: AnyState) -> tuple[int, ...]:
        """The seats that play can't go on without. Empty if it is over, or chance is due."""
        turn = self.turn(state)
        return () if turn is None else (turn,)

    def turn(self, state: AnyState) -> int | None:
        """The first of the seats that are awaited."""
        return None if state.is_over or self.phases[state.phase].chance else state.turn

    def waiting(self, state: AnyState) -> tuple[int, ...]:
        """Those that are awaited at once, for a sealed move."""
        return ()

    def question(self, state: AnyState) -> Ask | None:
        """The question or sealed move that is open."""
        return None

    def phase(self, state: AnyState) -> Phase:
        """What can be played now."""
        return self.phases[state.phase]

    def chance_due(self, state: AnyState) -> Chance | None:
        return None if state.is_over else self.phases[state.phase].chance

    def to_move(self, state: AnyState) -> tuple[int, ...]:
        seats = range(self._players) if self.phases[state.phase].raced else (state.turn,)
        return tuple(seat for seat in seats if self.legal_moves(state, seat))

    def can_move(self, state: AnyState) -> bool:
        """Whether any step can follow, found without listing them all."""
        phase = self.phases[state.phase]
        if phase.chance or phase.sealed:
            return True
        return any_move(state, state.turn, phase.verbs + phase.fallbacks, lambda n: 0) is not None

    # Listing

    def legal_moves(self, state: AnyState, seat: Any) -> Sequence[Move]:
        if seat.__class__ is not int:
            seat = self.seat(seat)
        if state.is_over:
            return ()
        phase = self.phases[state.phase]
        if seat == state.turn:
            moves = self._listed(state, seat, phase.verbs)
            return moves or self._listed(state, seat, phase.fallbacks)
        return self._listed(state, seat, phase.raced) if seat in state.order.seats else ()

    def _written(self, state: AnyState, seat: int, verbs: tuple[Verb, ...]) -> tuple[Move, ...]:
        moves: list[Move] = []
        try:
            for verb in verbs:
                if verb.when is None or verb.when(state):
                    values = verb.choices(state, seat)
                    if type(values) not in SEQUENCES:
                        values = verb.as_sequence(values)
                    if verb.is_checked:
                        values = _allowed(verb, state, seat, values)
                    moves += map(self.notation[seat].moves[verb].__getitem__, values)
        except Exception as error:
            raise as_rule_error(error, "listing the moves", verb.source)  # noqa: B904
        return tuple(moves)

    def _described(self, state: AnyState, seat: int, verbs: tuple[Verb, ...]) -> Sequence[Move]:
        offers = []
        try:
            for verb in verbs:
                if (verb.when is None or verb.when(state)) and (
                    values := verb.offered(state, seat)
                ):
                    if verb.is_checked and not verb.is_lazy:
                        values = _allowed(verb, state, seat, values)
                    offers.append(Offer(verb, values))
        except Exception as error:
            raise as_rule_error(error, "listing the moves", verb.source)  # noqa: B904
        moves = LazyMoves(self.notation[seat], state, seat, offers)
        return moves if any(offer.verb.is_lazy for offer in offers) else moves.listed

    def count_offered(self, state: AnyState) -> int:
        """How many moves the seat whose turn it is has on offer, before any check."""
        verbs = [v for v in self.phase(state).verbs if v.when is None or v.when(state)]
        return sum(len(verb.offered(state, self.turn(state))) for verb in verbs)

    def weights(
        self, state: AnyState, chance: Chance, read: Function = weights_of
    ) -> dict[Any, int]:
        """Each outcome of a chance step that is due, with its weight."""
        try:
            weights: dict[Any, int] = read(chance.outcomes(state))
        except Exception as error:
            raise as_rule_error(error, f"listing the outcomes of {chance.name}", chance.source)  # noqa: B904
        if not weights:
            raise stuck(state)
        return weights

    def chance_outcomes(self, state: AnyState) -> tuple[tuple[Move, int], ...]:
        chance = self.chance_due(state)
        if chance is None:
            return ()
        moves = self.notation[None].moves[chance]
        return tuple((moves[value], n) for value, n in self.weights(state, chance).items())

    # Sampling

    def shuffled_moves(self, state: AnyState, seat: int, random: Random) -> Iterator[RawMove]:
        """A seat's legal moves in random order, each checked only when it is reached."""
        if state.is_over or (seat != state.turn and seat not in state.order.seats):
            return iter(())
        phase = self.phases[state.phase]
        if seat != state.turn:
            return shuffled_among(state, seat, random, phase.raced)
        if len(phase.verbs) == 1 and not phase.fallbacks:
            return shuffled_for_verb(phase.verbs[0], state, seat, luck_from(random))
        return shuffled_among(state, seat, random, phase.verbs, phase.fallbacks)

    def some_moves(self, state: AnyState, seat: int, most: int, random: Random) -> list[Any]:
        """An awaited seat's legal moves, or a sample if there may be more than the most."""
        moves: list[Any] = []
        for verb in self.phase(state).verbs:
            if verb.when is None or verb.when(state):
                values = verb.offered(state, seat)
                if len(moves) + len(values) > most:
                    return list(islice(self.shuffled_moves(state, seat, random), most))
                allowed = _allowed(verb, state, seat, values) if verb.is_checked else values
                moves += zip(repeat(verb), allowed)
        return moves or list(islice(self.shuffled_moves(state, seat, random), most))

    def random_move(self, state: AnyState, below: Below) -> tuple[int, Verb, Any]:
        """One of the legal (seat, move) pairs, each as likely as any other."""
        phase = self.phases[state.phase]
        verbs, turn = phase.verbs, state.turn
        if phase.fallbacks and phase.raced and not self._listed(state, turn, verbs):
            verbs += phase.fallbacks  # they stand beside the other seats' moves
        found = any_move(state, turn, verbs, below) or any_move(state, turn, phase.fallbacks, below)
        if found is None:
            raise stuck(state)
        return found

    def random_outcome(self, state: AnyState, below: Below) -> Any:
        """An outcome of the chance step that is due, as likely as its weight says."""
        chance = self.phases[state.phase].chance
        assert chance
        try:
            outcomes = chance.outcomes(state)
        except Exception:
            outcomes = None  # the slow way, below, words the error
        if type(outcomes) in SEQUENCES and outcomes:
            return outcomes[below(len(outcomes))]
        weights = self.weights(state, chance)
        return weighted(weights, below(sum(weights.values())))

    def settle(self, state: AnyState, random: Random) -> tuple[Any, int]:
        """The state once chance has played for as long as it is due, and the number of draws."""
        draws = 0
        while chance := self.chance_due(state):
            value = self.random_outcome(state, luck_from(random))
            state = self.advance(state, None, chance, value)
            draws += 1
            if draws > limits.STEPS:
                raise endless_chance(state)
        return state, draws

    # Checking

    def accept(self, state: AnyState, seat: Any, text: object) -> Accepted:
        """Read a seat's move, or raise the first rule that refuses it."""
        given = seat
        if seat.__class__ is not int or not 0 <= seat < self._players:
            seat = self.seat(seat)
        verb, value, move = self.notation[seat or 0].read(text)
        if state.is_over:
            raise IllegalMove("game-over", Message("The game is over."))
        phase = self.phases[state.phase]
        if seat != state.turn or phase.chance:
            self._check_out_of_turn(state, seat, given, verb)
        try:
            if (verb not in phase.verbs and not self._falls_back(state, seat, verb)) or (
                verb.when and not verb.when(state)
            ):
                raise self._not_now(state, seat, verb)
            if value.__class__ is OffBoard:
                value = verb.read_off_board(state, seat, str(text), value)
                move = self.notation[seat].moves[verb][value]
            return seat, verb, verb.accept(state, seat, value), move
        except Exception as error:
            raise as_rule_error(error, f"checking `{move}`")  # noqa: B904

    def _check_out_of_turn(
        self, state: AnyState, seat: int | None, given: object, verb: Verb
    ) -> None:
        if seat is None:
            who = Message("There is no seat {seat}.", seat=quote(given))
            if given is None:
                who = Message("A spectator can't move.")
            seats = Message("The seats are 0 to {last}.", last=self._players - 1)
            raise IllegalMove("not-your-turn", Message.joined([who, seats]))
        if self.phases[state.phase].chance:
            raise IllegalMove("not-now", Message("Chance is due, so no seat can move yet."))
        if seat not in state.order.seats:
            raise IllegalMove("not-your-turn", Message("You are out of the game."))
        if not verb.anyone:
            raise IllegalMove(
                "not-your-turn",
                Message("It is {player}'s turn.", player=Message.player(state.turn)),
            )

    def _falls_back(self, state: AnyState, seat: int, verb: Verb) -> bool:
        phase = self.phases[state.phase]
        return (
            verb in phase.fallbacks
            and seat == state.turn
            and not self._listed(state, seat, phase.verbs)
        )

    def _not_now(self, state: AnyState, seat: int, verb: Verb) -> IllegalMove:
        moves = self.legal_moves(state, seat)
        verbs = dict.fromkeys(move.verb for move in listed(moves))
        if isinstance(moves, LazyMoves):
            verbs.update(dict.fromkeys(form.verb.name for form in moves.forms))
        # Translators: {verb} and {verbs} are the words that moves are typed with, such as flip.
        refusal = Message("You can't {verb} now.", verb=verb.name)
        instead = Message("You can {verbs}.", verbs=listing(verbs)) if verbs else ""
        return IllegalMove("not-now", Message.joined([refusal, instead]))

    def accept_chance(self, state: AnyState, text: object, read: Function = weights_of) -> Accepted:
        """Read an outcome, or raise. ``read`` turns what the step offers into weights."""
        verb, value, move = self.notation[None].read(text)
        if state.is_over:
            raise IllegalMove("game-over", Message("The game is over."))
        chance = self.chance_due(state)
        if chance is None:
            problem = Message("Chance is not due: it is seat {seat}'s turn.", seat=state.turn)
            raise IllegalMove("not-now", problem)
        if verb is not chance:
            problem = Message(
                "Chance must play {due} now, not {verb}.", due=chance.name, verb=verb.name
            )
            raise IllegalMove("not-now", problem)
        if isinstance(value, OffBoard):
            raise IllegalMove("inside-board", value.message)
        if value not in self.weights(state, chance, read):
            raise chance.not_a_choice()
        return None, verb, value, move

    def accept_step(self, state: AnyState, seat: object, text: object) -> Accepted:
        """Read a seat's move, or chance's if the seat is ``None``."""
        return self.accept_chance(state, text) if seat is None else self.accept(state, seat, text)

    # Applying

    def advance(self, state: AnyState, seat: int | None, verb: Verb, value: Any) -> Any:
        """The state after a step that is known to be legal."""
        draft = self._copy(state)
        try:
            verb.run(draft, seat, value)
            if draft._boardkit_agenda or draft._boardkit_resigned:
                if not self.finish(draft) and draft._boardkit_resigned:
                    self._end_if_conceded(draft, verb)
            else:  # as finish would, without the call
                for is_met in self.ends:
                    if is_met(draft):
                        draft.is_over = True
                        break
        except Exception as error:
            raise as_rule_error(error, f"playing {verb.name}")  # noqa: B904
        draft.__class__ = self._frozen
        return draft

    def finish(self, draft: Any) -> bool:
        """Follow an effect with its agenda and the end conditions. Gives whether one is met.

        They wait for the agenda: hands that are not yet dealt aren't empty.
        """
        if draft._boardkit_agenda and self.go_on(draft):
            return False
        for is_met in self.ends:
            if is_met(draft):
                draft.is_over = True
                return True
        return False

    def _end_if_conceded(self, draft: Any, verb: Verb) -> None:
        resigned = getattr(draft, RESIGNED)
        if resigned.is_old and verb.rule.kind != "resign":  # old releases asked only then
            return
        if self._results.is_conceded(draft):
            draft.is_over = True
            setattr(draft, RESIGNED, resigned._replace(ended_the_game=True))


def _allowed(verb: Verb, state: AnyState, seat: int, values: Sequence[Any]) -> list[Any]:
    return [value for value in values if verb.objection(state, seat, value) is None]


def shuffled_among(
    state: AnyState, seat: int, random: Random, *groups: tuple[Verb, ...]
) -> Iterator[RawMove]:
    """The moves of the first group of verbs that has any."""
    below = luck_from(random)
    for verbs in groups:
        queues = [shuffled_for_verb(verb, state, seat, below) for verb in verbs]
        found = False
        for move in queues[0] if len(queues) == 1 else _in_turns(queues, random):
            found = True
            yield move
        if found:
            return


def shuffled_for_verb(verb: Verb, state: AnyState, seat: int, below: Below) -> Iterator[Any]:
    try:
        if verb.when is None or verb.when(state):
            values = verb.offered(state, seat)
            if type(values) is tuple and not verb.is_checked:  # the same order, with less work
                rest = [*values]
                for left in range(len(rest), 0, -1):
                    index = below(left)
                    yield verb, rest[index]
                    rest[index] = rest[left - 1]
                return
            for index in shuffled_indexes(len(values), below):
                value = values[index]
                if not verb.is_checked or verb.objection(state, seat, value) is None:
                    yield verb, value
    except Exception as error:
        raise as_rule_error(error, "listing the moves", verb.source)  # noqa: B904


def _in_turns(queues: list[Iterator[RawMove]], random: Random) -> Iterator[RawMove]:
    """One from each verb in turn, so that a lone ``skip`` isn't lost among a hundred placements."""
    random.shuffle(queues)
    while queues:
        for queue in queues.copy():
            move = next(queue, None)
            if move is None:
                queues.remove(queue)
            else:
                yield move


def any_move(
    s: AnyState, turn: int, verbs: tuple[Verb, ...], below: Below
) -> tuple[int, Verb, Any] | None:
    """Draws among the choices, and checks only the one drawn, until one passes. That is uniform."""
    groups = []
    total = 0
    for verb in verbs:
        if verb.when is None or verb.when(s):
            for seat in s.order.seats if verb.anyone and not verb.rule.fallback else (turn,):
                values = verb.choices(s, seat)
                if type(values) not in SEQUENCES:
                    values = verb.as_sequence(values)
                count = len(values)
                groups.append((count, verb, seat, values))
                total += count
    # The first draw usually passes, so the shuffle is only made if it doesn't.
    index, others = below(total) if total else None, None
    while index is not None:
        for count, verb, seat, values in groups:
            if index < count:
                value = values[index]
                if not verb.is_checked or verb.objection(s, seat, value) is None:
                    return seat, verb, value
                break
            index -= count
        others = others or shuffled_indexes(total, below)
        index = next(others, None)
    return None
