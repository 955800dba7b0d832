"""Cards, piles, bags and dice."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NoReturn, TypeVar

import attrs

from boardkit._support.errors import RuleError, SetupError
from boardkit._support.text import listing, lookup, quote

# Cards with attributes, and the standard deck.


class Card(str):
    """A card. It is its name, so it compares, hashes and is written in moves as that string.

    Its keywords become attributes: ``Card("Baron", value=3).value`` is 3. Some of them also say how
    it is drawn. ``look`` names its :class:`~boardkit.scene.Look`, which is otherwise its name, and
    ``corner`` is a character or two that stay in sight when it is in a fan. A card with no corner,
    and with a ``cost``, ``text`` or ``points``, gets a :class:`~boardkit.scene.CardFace`.
    """

    def __new__(cls, name: str, /, **attributes: Any) -> Card:
        if not (isinstance(name, str) and name.strip()):
            raise SetupError(f'A card needs a name, as in Card("QS"), not {quote(name)}.')
        try:
            hash(tuple(attributes.values()))
        except TypeError:
            raise SetupError(
                f"The card {quote(name)} has an attribute that can change, which every match "
                "would share. Use numbers, strings and tuples."
            ) from None
        card = super().__new__(cls, name)
        vars(card).update(attributes)
        return card

    def __getattr__(self, name: str) -> Any:
        has = listing(vars(self), "and") or "none"
        raise AttributeError(f"The card {self} has no attribute {quote(name)}. It has {has}")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise RuleError(f"A card can't change, so keep its `{name}` in a field of the state.")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Card, str(self), **vars(self)), ()


class Deck(tuple[Card, ...]):
    """A tuple of all the cards that a table makes, from :meth:`~boardkit.GameDefinition.deck`."""

    kinds: tuple[Card, ...]
    """One card for each row, even if its count is 0."""

    def __new__(cls, counts: Mapping[Card, int]) -> Deck:
        deck = super().__new__(cls, Counter(counts).elements())
        deck.kinds = tuple(counts)
        return deck

    def __reduce__(self) -> tuple[Any, ...]:
        return Deck, ({card: self.count(card) for card in self.kinds},)

    def named(self, name: str) -> Card:
        """The card with a name."""
        return lookup("card", name, {str(card): card for card in self.kinds})


STANDARD_DECK = tuple(
    Card(
        letter + suit[0].upper(), rank=rank, suit=suit, look=suit, corner=letter.replace("T", "10")
    )
    for suit in ("clubs", "diamonds", "spades", "hearts")  # so that colours alternate in a hand
    for rank, letter in enumerate("23456789TJQKA", 2)
)


# Decks and piles of cards.

T = TypeVar("T")


class Pile(tuple[T, ...]):
    """A deck, hand or pile: a tuple of cards from the bottom up. Each change gives a new pile.

    Only chance may shuffle it, since every draw must be recorded: see
    :meth:`GameDefinition.shuffler`. In a view, a card that the seat can't see is ``None``.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Pile({list(self)!r})"

    @property
    def top(self) -> T | None:
        """The top card, or ``None`` if there is none."""
        return self[-1] if self else None

    def draw(self) -> tuple[T, Pile[T]]:
        """The top card, and the rest."""
        if not self:
            raise RuleError("A rule drew from an empty pile. It should check `if pile:` first.")
        return self[-1], Pile(self[:-1])

    def draw_bottom(self) -> tuple[T, Pile[T]]:
        """The bottom card, and the rest."""
        if not self:
            raise RuleError("A rule drew from an empty pile. It should check `if pile:` first.")
        return self[0], Pile(self[1:])

    def cover(self, card: T) -> Pile[T]:
        """The pile with a card on top."""
        return Pile(self + (card,))  # noqa: RUF005 - twice as fast as unpacking

    def put_under(self, card: T) -> Pile[T]:
        """The pile with a card at the bottom."""
        return Pile((card,) + self)  # noqa: RUF005

    def put_all_under(self, cards: Iterable[T]) -> Pile[T]:
        """The pile with cards put at the bottom one after another, so the last lies lowest."""
        return Pile(tuple(cards)[::-1] + self)

    def deal(self, hands: int, each: int) -> tuple[tuple[Pile[T], ...], Pile[T]]:
        """Deal from the top, a card at a time round the table. Gives the hands, and the rest."""
        left = len(self) - hands * each
        if left < 0:
            raise RuleError(f"A rule dealt {hands * each} cards from a pile of {len(self)}.")
        dealt = self[left:][::-1]
        return tuple(Pile(dealt[hand::hands]) for hand in range(hands)), Pile(self[:left])

    def face_down(self) -> Pile[Any]:
        """What is known of the pile when it lies face down: only how many cards it has."""
        return Pile((None,) * len(self))

    def face_up(self) -> Pile[Any]:
        """What is known of the pile when it lies face up: its size and its top card."""
        if len(self) < 2:  # nothing is covered
            return self
        return Pile((None,) * (len(self) - 1) + self[-1:])

    def fill(self, cards: Iterator[T]) -> Pile[T]:
        """The pile with each unknown card replaced by the next of these, for a re-deal."""
        return Pile([next(cards) if card is None else card for card in self])


# Bags and dice. Neither holds a random generator: each only says what can come up.


class Bag(tuple[T, ...]):
    """Things in no order, to be drawn blind. It is a sorted tuple, so its items must sort.

    Make one from items, or from a mapping of each item to its count.
    """

    __slots__ = ()

    def __new__(cls, items: Iterable[T] | Mapping[T, int] = ()) -> Bag[T]:
        each: Iterable[Any] = Counter(items).elements() if isinstance(items, Mapping) else items
        return super().__new__(cls, sorted(each))

    def __repr__(self) -> str:
        return f"Bag({list(self)!r})"

    def add(self, *items: T) -> Bag[T]:
        """The bag with these items put in."""
        return Bag(self + items)

    def without(self, item: Any) -> Bag[T]:
        """The bag with one such item taken out."""
        items: list[Any] = list(self)
        index = bisect_left(items, item)
        if index == len(items) or items.pop(index) != item:
            raise RuleError(f"A rule took {item} from a bag that has none.")
        return tuple.__new__(Bag, items)


@attrs.frozen
class Dice:
    """Some alike dice, thrown together for their total."""

    sides: int = 6
    """The faces of each die, numbered from 1."""
    count: int = 1
    """How many dice there are."""

    def __attrs_post_init__(self) -> None:
        if self.sides < 1 or self.count < 1:
            raise SetupError("Dice need at least one side, and there must be at least one die.")

    def outcomes(self) -> dict[int, int]:
        """Each total, ascending, with the number of ways to throw it."""
        ways = {0: 1}
        for _ in range(self.count):
            more: Counter[int] = Counter()
            for total, times in ways.items():
                more.update(dict.fromkeys(range(total + 1, total + self.sides + 1), times))
            ways = dict(more)
        return ways
