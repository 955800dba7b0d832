"""The choices for a move's words, held a word at a time so that they need not be listed."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

from boardkit._components.resources import Bundles, Resources
from boardkit._components.subsets import Subsets, size_of
from boardkit._rules.vocabulary import (
    Amounts,
    Names,
    Numbers,
    Selections,
    Vocabulary,
    every_value,
    how_many,
    in_words,
)
from boardkit._rules.words import Word
from boardkit._support.errors import RuleError
from boardkit._support.message import Message
from boardkit._support.text import quote

Branch: TypeAlias = tuple[Sequence[Any], ...]
"""What each word can be: a tuple, a range or subsets. Every combination of them is on offer."""


class Branches(Sequence[Any]):
    """As a sequence, it holds each move's value."""

    __slots__ = ("branches",)

    def __init__(self, branches: Iterable[Branch]) -> None:
        self.branches = [branch for branch in branches if all(branch)]

    @classmethod
    def of(cls, choices: Any, words: Sequence[Vocabulary]) -> Branches:
        """Read what a ``choices`` rule gave."""
        return cls(_branches(choices, words))

    @classmethod
    def of_every_value(cls, words: Sequence[Vocabulary]) -> Branches:
        unlisted = Numbers | Selections | Amounts
        return cls(
            [tuple(w.values if isinstance(w, unlisted) else (*every_value(w),) for w in words)]
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Branches) and self.branches == other.branches

    def __bool__(self) -> bool:
        return bool(self.branches)

    @property
    def size(self) -> int:
        """The length, however large."""
        return sum(math.prod(map(size_of, branch)) for branch in self.branches)

    def __len__(self) -> int:
        if (size := self.size) > sys.maxsize:
            raise RuleError(
                f"One action offers {size:,} moves at once, and no more than {sys.maxsize:,} can "
                "be counted or drawn from. Narrow its choices, or split it into two moves."
            )
        return size

    def __iter__(self) -> Iterator[Any]:
        for branch in self.branches:
            if len(branch) == 1:
                yield from branch[0]
            elif all(type(choices) is tuple for choices in branch):
                yield from product(*branch)
            else:
                yield from _combinations(branch)

    def __getitem__(self, index: Any) -> Any:
        for branch in self.branches:
            size = math.prod(map(len, branch))
            if 0 <= index < size:
                values = []
                for choices in reversed(branch):
                    index, place = divmod(index, len(choices))
                    values.append(choices[place])
                return values[0] if len(values) == 1 else tuple(reversed(values))
            index -= size
        raise IndexError(index)

    def __contains__(self, value: Any) -> bool:
        return any(_words_that_fit(branch, value) == len(branch) for branch in self.branches)

    def hint(self, value: Any, words: Sequence[Word]) -> str:
        """For a value that is not on offer: the range or count that its first wrong word missed."""
        fitting = [_words_that_fit(branch, value) for branch in self.branches]
        wrong = max(fitting, default=0)
        missed = [b[wrong] for b, fit in zip(self.branches, fitting, strict=True) if fit == wrong]
        if missed and all(isinstance(each, range) for each in missed):
            ranges = Message.listing(map(in_words, dict.fromkeys(missed)), "or")  # type: ignore[arg-type]
            what = Message.name(words[wrong].what)
            return Message("The {what} can be {range}.", what=what, range=ranges)
        if len(missed) == 1 and isinstance(subsets := missed[0], Subsets):
            chosen = value[wrong] if len(words) > 1 else value
            if not subsets.least <= len(chosen) <= subsets.most:
                return Message("Choose {count}.", count=how_many(subsets.least, subsets.most))
        return ""


def _combinations(branch: Branch) -> Iterator[tuple[Any, ...]]:
    # itertools.product would first list each word's choices.
    for first in branch[0]:
        for rest in _combinations(branch[1:]) if branch[1:] else [()]:
            yield first, *rest


def _words_that_fit(branch: Branch, value: Any) -> int:
    values = value if len(branch) > 1 else (value,)
    return next((n for n, each in enumerate(values) if each not in branch[n]), len(branch))


def _branches(choices: Any, words: Sequence[Vocabulary]) -> Iterator[Branch]:
    first, *rest = words
    if not rest:
        yield (_for_word(choices, first),)
    elif is_dependent(choices, first):
        for key, then in choices.items():
            head = _for_word(key if isinstance(key, range | Subsets) else [key], first)
            yield from ((head, *tail) for tail in _branches(then, rest))
    else:
        for values in choices:
            yield tuple(_for_word([each], word) for each, word in zip(values, words, strict=True))


def is_dependent(choices: Any, first: Vocabulary) -> bool:
    """Whether choices map a first word to what can follow it. A dict may also just hold moves."""
    if not isinstance(choices, dict | Mapping):  # a dict is far quicker to recognise
        return False
    return all(first.contains(key) for key in choices if isinstance(key, tuple))


def _for_word(choices: Any, word: Vocabulary) -> Sequence[Any]:
    if type(word) is Names:  # the usual case
        return tuple(choices)
    if isinstance(word, Numbers) and isinstance(choices, range):
        return choices
    if isinstance(word, Amounts):
        if isinstance(choices, Subsets):
            most = min(choices.most, word.values.most)
            return Bundles(word.in_order(choices.items), choices.least, most)
        return tuple(dict.fromkeys(map(_bundle, choices)))
    if not isinstance(word, Selections):
        return tuple(choices)
    if isinstance(choices, Subsets):
        return Subsets(word.in_order(choices.items), choices.least, choices.most)
    return tuple(dict.fromkeys(_selection(each, word) for each in choices))


def _bundle(things: Any) -> Resources:
    if isinstance(things, str):
        raise RuleError(
            f"The choices for a Bundle hold {quote(things)}, which is one thing. "
            "Give Subsets(held, least, most), or a list of Resources."
        )
    return things if isinstance(things, Resources) else Resources(things)


def _selection(things: Any, word: Selections) -> tuple[Any, ...]:
    # A name can be looped over too, but its letters are not what was meant.
    is_name = isinstance(things, str) and word.names.contains(things) and len(things) > 1
    if is_name or not isinstance(things, Iterable):
        raise RuleError(
            f"The choices for a Several hold {quote(things)}, which is one thing and not a "
            "selection. Give Subsets(things, least, most), or a tuple for each selection."
        )
    return word.in_order(things)
