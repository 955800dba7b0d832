"""Getting hold of some moves, when there may be far too many to list."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from boardkit._engine.branches import Branches
from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import Form, LazyMoves, forms_of
from boardkit._engine.verbs import Chance, Verb
from boardkit._errors import SetupError
from boardkit._match.game import Game
from boardkit._notation.unlisted import Selections
from boardkit._notation.vocabulary import Names, Vocabulary
from boardkit._rules.words import Move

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
    if not isinstance(word, Selections):
        return word.nth(random.randrange(word.count()))
    subsets = word.values
    size = random.randint(subsets.least, min(subsets.most, subsets.least + _MORE_THAN_THE_LEAST))
    return word.in_order(random.sample(subsets.items, size))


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
        names = [word.names if isinstance(word, Selections) else word for word in words]
        return [*self._listed, *([*n.texts.values()] for n in names if isinstance(n, Names))]

    def why_not_listable(self) -> str:
        """The reason for which ``game.all_moves`` refuses, if it does."""
        try:
            for verb in self._unlisted:
                verb.spelling(self._seat).check_listable()
        except SetupError as refusal:
            return str(refusal)
        return ""
