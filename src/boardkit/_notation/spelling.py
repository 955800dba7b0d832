"""How one action's moves are written and read.

Whatever words a move has, they are carried as one value: ``()`` for none, the value itself for
one, a tuple for more, and a mask or a ``Placement`` for a placement.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

from boardkit import _limits
from boardkit._errors import IllegalMove, RuleError, SetupError
from boardkit._message import Message
from boardkit._notation.unlisted import Selections
from boardkit._notation.vocabulary import OffBoard, Vocabulary, every_value, pieces_of
from boardkit._rules.rule import Action
from boardkit._rules.words import Move, Number, OneOf, Several
from boardkit._text import fold, quote


def usage(rule: Action) -> str:
    """How an action's moves are written, such as ``put COLOUR SQUARE``."""
    if rule.kind == "placement":
        return rule.name + (" TILE SQUARE ... [DEGREES]" if rule.named else " SQUARE SQUARE ...")
    words = [word.what.upper() + " ..." * isinstance(word, Several) for word in rule.words]
    return " ".join([rule.name, *words])


class Spelling:
    """An action with any number of words."""

    def __init__(self, rule: Action, vocabularies: Sequence[Vocabulary]) -> None:
        self.rule = rule
        self.vocabularies = vocabularies
        # Then splitting at spaces finds the words, and a move can't be read in two ways.
        self._is_plain = all(each.is_plain for each in vocabularies) and (
            not rule.unordered or rule.words[0] == rule.words[1]
        )

    def check_listable(self) -> None:
        """Refuse if a Number or Several makes too many moves to list."""
        if any(isinstance(word, Number | Several) for word in self.rule.words):
            self._refuse_too_many(
                "Load the game with smaller options, or narrow its Number or Several."
            )

    def _refuse_too_many(self, advice: str) -> None:
        if (count := math.prod(word.count() for word in self.vocabularies)) > _limits.LISTED_MOVES:
            raise SetupError(
                f"This needs a list of every possible move, and `{usage(self.rule)}` has "
                f"{count:,}, which is more than the limit of {_limits.LISTED_MOVES:,}. {advice}"
            )

    def every_value(self) -> Sequence[Any]:
        """The value of every move that the words allow, in the order of the action ids."""
        self.check_listable()
        words = self.vocabularies
        if self.rule.unordered:
            return tuple(combinations(sorted(every_value(words[0]), key=words[0].write), 2))
        values = [every_value(word) for word in words]
        return tuple(values[0] if len(words) == 1 else product(*values))

    def write(self, value: Any) -> Move:
        text = " ".join(filter(None, self._texts(value)))
        move = Move(f"{self.rule.name} {text}" if text else self.rule.name)
        if len(move) > _limits.MOVE_LENGTH:
            raise RuleError(
                f"The move {quote(move)} is longer than the limit of {_limits.MOVE_LENGTH:,} "
                "characters, so it could not be played. Use shorter names."
            )
        if not self._is_plain and len(list(self._readings(text))) > 1:
            raise RuleError(
                f"The move {quote(move)} can be read in two ways, so a record of it might not "
                "open. Rename something, so that it is clear where each word ends."
            )
        return move

    def _texts(self, value: Any) -> list[str]:
        words = self.vocabularies
        values = (value,) if len(words) == 1 else value
        fits = isinstance(values, Sequence) and len(values) == len(words)
        if not (fits and all(w.contains(each) for w, each in zip(words, values, strict=True))):
            raise RuleError(
                f"The choices of {self.rule.name} hold {quote(value)}, "
                f"which is not a `{usage(self.rule)}`. {self._advice()}"
            )
        texts = [word.write(each) for word, each in zip(words, values, strict=True)]
        return sorted(texts, key=fold) if self.rule.unordered else texts

    def _advice(self) -> str:
        advice = "Offer only values that its words can name, or widen the words."
        if any(isinstance(word, Several) and not word.repeats for word in self.rule.words):
            advice += " To name alike things twice, a Several needs repeats=True."
        return advice

    def parse(self, text: str) -> Any:
        """The value of what follows the verb, or an :class:`OffBoard`."""
        values = None if self._is_plain else next(self._readings(text), None)
        if values is None:
            values = self._parse_plainly(text.replace(",", " ").split())
        off_board = next((value for value in values if isinstance(value, OffBoard)), None)
        return off_board or (values[0] if len(values) == 1 else tuple(values))

    def _parse_plainly(self, texts: list[str]) -> list[Any]:
        words = self.rule.words
        if len(words) == 1 and texts and isinstance(words[0], OneOf):
            texts = [" ".join(texts)]  # a lone name may be typed with spaces
        if words and isinstance(words[-1], Several) and len(texts) >= len(words) - 1:
            texts[len(words) - 1 :] = [" ".join(texts[len(words) - 1 :])]
        if len(texts) != len(words):
            raise self.wrongly_written()
        return [word.parse(text) for word, text in zip(self.vocabularies, texts, strict=True)]

    def wrongly_written(self) -> IllegalMove:
        message = Message("Write that move as `{usage}`.", usage=usage(self.rule))
        return IllegalMove("notation", message)

    def _readings(self, text: str) -> Iterator[list[Any]]:
        """Each way to share a text among the words, when names may hold spaces and commas."""
        pieces = pieces_of(text)
        yield from _shared_out(pieces, self.vocabularies)
        if self.rule.unordered and next(_shared_out(pieces, self.vocabularies), None) is None:
            yield from (values[::-1] for values in _shared_out(pieces, self.vocabularies[::-1]))


def _shared_out(pieces: list[str], words: Sequence[Vocabulary]) -> Iterator[list[Any]]:
    first, *rest = words
    if isinstance(first, Selections):  # which is always the last word
        yield from ([things] for things in first.readings(" ".join(pieces)))
        return
    for end in range(len(pieces) + 1) if rest else [len(pieces)]:
        text = " ".join(pieces[:end])
        if first.has_text(text):
            for values in _shared_out(pieces[end:], rest) if rest else [[]]:
                yield [first.parse(text), *values]
