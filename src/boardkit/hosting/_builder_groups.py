"""Keeping a step short: too many choices become columns, ranges or pages of choices."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from boardkit._components.grid import column_name, coordinates
from boardkit._message import Message
from boardkit._rules.words import Move

FEWEST_OPTIONS = 4
"""With fewer, round ranges of numbers can't always be made to get narrower."""
_MOST_PAGES = 3


class MenuItem(NamedTuple):
    """One answer in a menu. What follows is worked out only when it is asked for."""

    label: str
    word: str  # what can be typed for it, in any language
    then: Callable[[], Move | Menu]
    is_open: Callable[[], bool] = lambda: True  # whether it leads to a legal move
    members: Sequence[MenuItem] = ()  # the choices that it stands for, if it is a group
    numbers: Sequence[range] = ()  # or the numbers that it stands for


class Menu(NamedTuple):
    question: str
    choices: Sequence[MenuItem]
    verb: str = ""  # once it has been chosen


def in_pages(step: Menu, most: int, sort_key: Callable[[MenuItem], str]) -> Menu:
    """For things in no obvious order: a page at a time, or if they are very many, by name."""
    choices = step.choices
    if len(choices) <= most:
        return step
    if len(choices) > _MOST_PAGES * (most - 1):
        return in_ranges(step._replace(choices=sorted(choices, key=sort_key)), most)
    rest = step._replace(choices=choices[most - 1 :])
    more = _group(Message("more..."), "", rest.choices, partial(in_pages, rest, most, sort_key))
    return step._replace(choices=[*choices[: most - 1], more])


def in_ranges(step: Menu, most: int) -> Menu:
    """For choices that are in order: as few runs of them as will do."""
    choices = step.choices
    if len(choices) <= most:
        return step
    size = math.ceil(len(choices) / min(most, math.ceil(len(choices) / most)))
    groups = []
    for start in range(0, len(choices), size):
        run = choices[start : start + size]
        label = from_to(run[0].label, run[-1].label)
        group = _group(label, "", run, partial(in_ranges, step._replace(choices=run), most))
        groups.append(group if len(run) > 1 else run[0])
    return step._replace(choices=groups)


def in_columns(step: Menu, most: int) -> Menu | None:
    """For squares: the column, and then the square. ``None`` unless all are named like ``b2``."""
    cells = {c.word: cell for c in step.choices if (cell := coordinates(c.word))}
    if len(cells) < len(step.choices):
        return None
    columns: dict[str, list[MenuItem]] = {}
    ordered = sorted(step.choices, key=lambda choice: cells[choice.word])
    for choice in ordered:
        columns.setdefault(column_name(cells[choice.word][0]), []).append(choice)
    if len(ordered) <= most:
        return step._replace(choices=ordered)
    groups = [
        _group(name, name, squares, partial(in_ranges, step._replace(choices=squares), most))
        for name, squares in columns.items()
    ]
    question = Message.joined([step.question, Message("First choose the column.")], " ")
    return in_ranges(Menu(question, groups, step.verb), most)


def _group(
    label: str, word: str, members: Sequence[MenuItem], then: Callable[[], Menu]
) -> MenuItem:
    return MenuItem(label, word, then, lambda: any(each.is_open() for each in members), members)


def from_to(first: object, last: object) -> str:
    return Message("{first} to {last}", first=first, last=last)


def round_ranges(ranges: Sequence[range], most: int) -> list[list[range]]:
    """Numbers in at most so many lots that start at round numbers, such as 100 to 199."""
    least, largest = min(each[0] for each in ranges), max(each[-1] for each in ranges)
    size = next(size for size in _round_sizes() if largest // size - least // size < most)
    starts = range(least // size * size, largest + 1, size)
    lots = [[part for r in ranges if (part := between(r, n, n + size))] for n in starts]
    return [lot for lot in lots if lot]


def _round_sizes() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def between(numbers: range, start: int, stop: int) -> range:
    """Those of some rising numbers that are at least ``start`` and less than ``stop``."""
    skipped = max(0, -((numbers.start - start) // numbers.step))
    return range(numbers.start + skipped * numbers.step, min(numbers.stop, stop), numbers.step)
