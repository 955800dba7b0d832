"""Whether a half-made move with a number, several things or a bundle can still become legal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import attrs

from boardkit._components.resources import Bundles, Resources
from boardkit._components.subsets import Subsets
from boardkit._display.shown import ShownView
from boardkit._engine.branches import Branch, Branches
from boardkit._engine.failures import as_rule_error
from boardkit._engine.lazy_moves import Form
from boardkit._rules.vocabulary import Amounts, Selections

MOST_TRIES = 100_000
"""A check can only be tried move by move. After so many refusals, an option stays on offer."""


@attrs.frozen
class Remaining:
    """The moves of one verb that agree with what has been chosen. None of them is listed."""

    view: ShownView
    form: Form  # any one of the verb's forms
    branches: Sequence[Branch]
    index: int = 0  # of the word that is being chosen
    marked: tuple[Any, ...] = ()  # the things chosen so far, if that word is several or a bundle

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
        return attrs.evolve(narrowed, index=self.index + 1, marked=())

    def with_numbers(self, start: int, stop: int) -> Remaining:
        def narrow(numbers: Sequence[int]) -> Sequence[int]:
            if isinstance(numbers, range):
                return between(numbers if numbers.step > 0 else numbers[::-1], start, stop)
            return [number for number in numbers if start <= number < stop]

        return self._narrowed(narrow)

    def with_thing(self, word: str) -> Remaining:
        return attrs.evolve(self, marked=(*self.marked, self._selections.names.parse(word)))

    def with_counts(self, kind: str, start: int, stop: int) -> Remaining:
        """With at least ``start`` of one kind in the bundle, and fewer than ``stop``."""

        def narrow(bundles: Sequence[Resources]) -> Sequence[Resources]:
            if not isinstance(bundles, Bundles):
                return [each for each in bundles if each[kind] < stop]
            counts = bundles.counts | {kind: min(bundles.counts.get(kind, 0), stop - 1)}
            return Bundles(Resources(counts), bundles.least, bundles.most)

        marked = Counter(self.marked)
        marked[kind] = max(marked[kind], start)
        return attrs.evolve(self._narrowed(narrow), marked=tuple(marked.elements()))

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
        n = self.index
        for branch in self.branches:
            for selection in self._with_the_marked(branch[n]):
                yield from Branches([(*branch[:n], (selection,), *branch[n + 1 :])])

    def _with_the_marked(self, selections: Sequence[Any]) -> Iterator[Any]:
        marked, size = Counter(self.marked), len(self.marked)
        is_bundle = isinstance(self.form.vocabularies[self.index], Amounts)
        as_value = Resources if is_bundle else self._selections.in_order
        if not isinstance(selections, Subsets):
            yield from (each for each in selections if marked <= Counter(each))
        elif marked <= Counter(selections.items) and size <= selections.most:
            others = (Counter(selections.items) - marked).elements()
            for more in Subsets(others, max(0, selections.least - size), selections.most - size):
                yield as_value(self.marked + more)


def between(numbers: range, start: int, stop: int) -> range:
    """Those of some rising numbers that are at least ``start`` and less than ``stop``."""
    skipped = max(0, -((numbers.start - start) // numbers.step))
    return range(numbers.start + skipped * numbers.step, min(numbers.stop, stop), numbers.step)
