"""Checks of the moves that hold a Number or Several, which are described and never listed."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from boardkit._components.subsets import Subsets
from boardkit._engine.lazy_moves import Form, LazyMoves, forms_of
from boardkit._notation.unlisted import Numbers, Selections, how_many, in_words
from boardkit._notation.vocabulary import Vocabulary
from boardkit._rules.words import Move
from boardkit._text import quote
from boardkit.testing._moment import Moment, Problems
from boardkit.testing._move_samples import any_value, offered_values, value_of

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
    return extremes


def _bounds(vocabulary: Vocabulary) -> str:
    if isinstance(vocabulary, Numbers):
        return f"but its Number is {in_words(vocabulary.values)}"
    if isinstance(vocabulary, Selections):
        count = how_many(vocabulary.values.least, vocabulary.values.most)
        return f"but its Several is {count} of its own names, none twice without repeats=True"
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
            others += [choices[0][1:], choices.items[: choices.most + 1]]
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
