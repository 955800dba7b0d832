"""Counted things that are gained, paid and traded."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, repeat
from typing import Any

from boardkit._components.subsets import Subsets
from boardkit._support.arguments import as_int
from boardkit._support.errors import RuleError, SetupError
from boardkit._support.message import Message
from boardkit._support.text import Names, fold, lookup, names, quote

NOTHING = "nothing"
ANY = "any"

# A count, and a name that starts with a letter and has no second count in it.
_AMOUNT = re.compile(r"([0-9]{1,9})?\s*([^\W\d](?!.*\s[0-9]+\s*[^\W\d]).*)")


class Resources(Collection[str]):
    """So many of each kind of thing, such as a cost, a purse or one side of a trade.

    ``Resources(wood=2, ore=1)`` can also be made from a mapping, from the text ``"2 wood + ore"``,
    or by counting the names in a zone or a list. It never changes. ``costs["wood"]`` is a count,
    ``len`` is the total, and a loop gives each thing as often as it is there.

    ``+``, ``-`` and ``*`` do arithmetic, ``&`` keeps what both have, and ``held >= cost`` asks
    whether there is enough of every kind. A zone can stand on either side of ``>=`` and its kin.
    """

    __slots__ = ("_counts",)

    _counts: dict[str, int]  # sorted by kind, and with no zeros

    def __init__(self, things: str | Mapping[str, int] | Iterable[str] = (), /, **counts: int):
        total: Counter[str] = Counter()
        for kind, given in chain(_amounts(things), counts.items()):
            if kind is None:
                raise RuleError("Resources can't count a hidden card, which a view holds as None.")
            count = as_int(given)
            if not isinstance(kind, str) or count is None or count < 0:
                raise SetupError(
                    f"Resources can't hold {quote(given)} of {quote(kind)}. "
                    "Give each name a whole number from 0, as in Resources(wood=2)."
                )
            total[kind] += count
        self._counts = {kind: total[kind] for kind in sorted(total) if total[kind]}

    @classmethod
    def from_text(cls, text: str, kinds: Iterable[str]) -> Resources:
        """Read a text such as ``2 wood + ore``, in any letter case, and refuse an unknown kind."""
        known = {kind: kind for kind in kinds}
        amounts = (cls({lookup("kind", kind, known): count}) for kind, count in _amounts(str(text)))
        return sum(amounts, cls())

    def __repr__(self) -> str:
        return f"Resources({self._counts})"

    def __str__(self) -> str:
        return written(self.items())

    def __reduce__(self) -> tuple[Any, ...]:
        return Resources, (self._counts,)

    def items(self) -> list[tuple[str, int]]:
        """Each kind that there is some of, with its count, in alphabetical order."""
        return list(self._counts.items())

    def __getitem__(self, kind: str) -> int:
        return self._counts.get(kind, 0)

    def __contains__(self, kind: object) -> bool:
        return kind in self._counts

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(repeat(kind, count) for kind, count in self._counts.items())

    def __len__(self) -> int:
        return sum(self._counts.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Resources) and self._counts == other._counts

    def __hash__(self) -> int:
        return hash(tuple(self._counts.items()))

    def __le__(self, other: Iterable[str]) -> bool:
        other = _as_resources(other)
        return all(count <= other[kind] for kind, count in self._counts.items())

    def __ge__(self, other: Iterable[str]) -> bool:
        return _as_resources(other) <= self

    def __lt__(self, other: Iterable[str]) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: Iterable[str]) -> bool:
        return self >= other and not self <= other

    def __add__(self, other: Iterable[str]) -> Resources:
        return Resources(Counter(self._counts) + Counter(dict(_as_resources(other).items())))

    def __radd__(self, zero: int) -> Resources:
        return self if zero == 0 else NotImplemented  # sum() starts from 0

    def __sub__(self, other: Iterable[str]) -> Resources:
        other = _as_resources(other)
        if not self >= other:
            raise RuleError(f"A rule took {other} from {self}. It should check `held >= cost`.")
        return self.beyond(other)

    def __and__(self, other: Iterable[str]) -> Resources:
        other = _as_resources(other)
        return Resources({kind: min(count, other[kind]) for kind, count in self.items()})

    def __mul__(self, times: int) -> Resources:
        return Resources({kind: count * times for kind, count in self.items()})

    __rmul__ = __mul__

    def beyond(self, other: Iterable[str]) -> Resources:
        """What is left once the other is taken away as far as it can be, as with a discount."""
        other = _as_resources(other)
        return Resources({kind: max(0, count - other[kind]) for kind, count in self.items()})

    def ways_to_pay(self, held: Iterable[str], *, wild: Names = ()) -> list[Resources]:
        """Each different payment of this cost out of what is held, the fewest wilds first.

        In a cost, the kind ``any`` can be paid with anything.

        :param wild: the kind, or kinds, that can stand in for any other.
        """
        held, wilds = _as_resources(held), names(wild)
        jokers = Resources({kind: held[kind] for kind in wilds})
        fixed = self.beyond({ANY: self[ANY]})
        ways: dict[Resources, None] = {}
        for count in range(len(fixed.beyond(held)), min(len(jokers), len(fixed)) + 1):
            for plain in Subsets(fixed & held, len(fixed) - count):
                for stand_ins in Subsets(jokers.beyond(plain), count):
                    paid = Resources(plain + stand_ins)
                    ways |= {paid + rest: None for rest in Subsets(held - paid, self[ANY])}
        return sorted(ways, key=lambda way: len(way & jokers))


def _as_resources(things: Iterable[str]) -> Resources:
    return things if isinstance(things, Resources) else Resources(things)


def _amounts(things: str | Mapping[str, int] | Iterable[str]) -> Iterable[tuple[Any, Any]]:
    if isinstance(things, Resources | Mapping):
        return things.items()
    if type(things) is not str and isinstance(things, str):  # a card is one thing
        return [(things, 1)]
    if not isinstance(things, str):
        return Counter(things).items()
    if (amounts := read_amounts(things)) is None:
        raise SetupError(f'{quote(things)} is no amount of things. Write it like "2 wood + ore".')
    return amounts


def read_amounts(text: str) -> list[tuple[str, int]] | None:
    """Each name and count in a text such as ``2 wood + ore``, or ``None`` if it is no such text."""
    if fold(text) in ("", NOTHING):
        return []
    found = [_AMOUNT.fullmatch(part.strip()) for part in re.split("[+,]", text)]
    amounts = [(each[2], int(each[1] or 1)) for each in found if each]
    return amounts if len(amounts) == len(found) else None


def written(amounts: Iterable[tuple[str, int]]) -> str:
    """As one word of a move: ``2wood+ore``."""
    return "+".join(f"{count}{kind}" if count > 1 else kind for kind, count in amounts) or NOTHING


def amounts_in_words(amounts: Iterable[tuple[object, int]]) -> Message:
    """For a player: ``2 wood + ore``."""
    parts = [
        Message.joined([count if count > 1 else "", Message.name(kind)]) for kind, count in amounts
    ]
    return Message.joined(parts, " + ") if parts else Message("nothing")


class Bundles(Subsets[Any]):
    """The choices for a ``Bundle`` word: subsets, each of which is given as resources."""

    def __contains__(self, chosen: object) -> bool:
        if not (isinstance(chosen, Resources) and self.least <= len(chosen) <= self.most):
            return False
        return all(count <= self._copies[kind] for kind, count in chosen.items())

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return found if isinstance(index, slice) else Resources(found)

    @property
    def counts(self) -> dict[str, int]:
        """The most of each kind that can be chosen."""
        return {kind: min(count, self.most) for kind, count in self._copies.items()}
