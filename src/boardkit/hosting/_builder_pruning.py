"""Whether a half-made move with a number or several things can still become a legal one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import attrs

from boardkit._components.subsets import Subsets
from boardkit._engine.branches import Branch, Branches
from boardkit._engine.failures import as_rule_error
from boardkit._engine.lazy_moves import Form
from boardkit._notation.unlisted import Selections
from boardkit._presentation.shown import ShownView
from boardkit.hosting._builder_groups import between

MOST_TRIES = 100_000
"""A check can only be tried move by move. After so many refusals, an option stays on offer."""


@attrs.frozen
class Remaining:
    """The moves of one verb that agree with what has been chosen. None of them is listed."""

    view: ShownView
    form: Form  # any one of the verb's forms
    branches: Sequence[Branch]
    index: int = 0  # of the word that is being chosen
    marked: tuple[Any, ...] = ()  # the things chosen so far, if that word is several

    @classmethod
    def of(cls, view: ShownView, forms: Sequence[Form]) -> Remaining:
        return cls(view, forms[0], [form.branch for form in forms])

    def _narrowed(self, narrow: Callable[[Sequence[Any]], Sequence[Any]]) -> Remaining:
        n = self.index
        left = [(*b[:n], some, *b[n + 1 :]) for b in self.branches if (some := narrow(b[n]))]
        return attrs.evolve(self, branches=left)

    def with_word(self, word: str) -> Remaining:
        """After choosing this word, which may be a number, and so at the next word."""
        value = self.form.vocabularies[self.index].parse(word)
        narrowed = self._narrowed(lambda values: (value,) if value in values else ())
        return attrs.evolve(narrowed, index=self.index + 1)

    def with_numbers(self, start: int, stop: int) -> Remaining:
        def narrow(numbers: Sequence[int]) -> Sequence[int]:
            if isinstance(numbers, range):
                return between(numbers if numbers.step > 0 else numbers[::-1], start, stop)
            return [number for number in numbers if start <= number < stop]

        return self._narrowed(narrow)

    def with_thing(self, word: str) -> Remaining:
        return attrs.evolve(self, marked=(*self.marked, self._selections.names.parse(word)))

    def with_no_more(self) -> Remaining:
        chosen = self._selections.in_order(self.marked)
        return self._narrowed(lambda selections: (chosen,) if chosen in selections else ())

    @property
    def _selections(self) -> Selections:
        vocabulary = self.form.vocabularies[-1]
        assert isinstance(vocabulary, Selections)
        return vocabulary

    def has_legal_move(self) -> bool:
        verb, view, tries = self.form.verb, self.view, 0
        assert view.seat is not None
        try:
            for value in islice(self._values(), MOST_TRIES + 1):
                if not verb.is_checked or verb.objection(view.state, view.seat, value) is None:
                    return True
                tries += 1
        except Exception as error:
            raise as_rule_error(error, "listing the moves")  # noqa: B904
        return tries > MOST_TRIES

    def _values(self) -> Iterator[Any]:
        if not self.marked:
            yield from Branches(self.branches)
            return
        for *before, selections in self.branches:
            for selection in self._with_the_marked(selections):
                yield from Branches([(*before, (selection,))])

    def _with_the_marked(self, selections: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
        marked, size = Counter(self.marked), len(self.marked)
        if not isinstance(selections, Subsets):
            yield from (each for each in selections if marked <= Counter(each))
        elif marked <= Counter(selections.items) and size <= selections.most:
            others = (Counter(selections.items) - marked).elements()
            for more in Subsets(others, max(0, selections.least - size), selections.most - size):
                yield self._selections.in_order(self.marked + more)
