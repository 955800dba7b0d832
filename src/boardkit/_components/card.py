"""Cards with attributes, and the standard deck."""

from __future__ import annotations

from functools import partial
from typing import Any, NoReturn

from boardkit._errors import RuleError, SetupError
from boardkit._text import listing, quote


class Card(str):
    """A card. It is its name, so it compares, hashes and is written in moves as that string.

    Its keywords become attributes: ``Card("Baron", value=3).value`` is 3. Two of them also say how
    it is drawn. ``look`` names its :class:`~boardkit.scene.Look`, which is otherwise its name, and
    ``corner`` is a character or two that stay in sight when it is in a fan.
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


STANDARD_DECK = tuple(
    Card(
        letter + suit[0].upper(), rank=rank, suit=suit, look=suit, corner=letter.replace("T", "10")
    )
    for suit in ("clubs", "diamonds", "spades", "hearts")  # so that colours alternate in a hand
    for rank, letter in enumerate("23456789TJQKA", 2)
)
