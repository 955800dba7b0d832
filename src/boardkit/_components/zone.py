"""Zones: the places where cards and dice lie."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias

from typing_extensions import TypeVar

from boardkit._components.card import Card
from boardkit._errors import RuleError
from boardkit._old_games import refuse_in_new_play
from boardkit._text import quote

T = TypeVar("T", default=Card)

SeenBy: TypeAlias = Literal["everyone", "owner", "others", "top", "nobody", "shown"]
OWNED = "owner", "others"
"""The ways of being seen that need an owner. Such a zone is a hand."""
Viewers: TypeAlias = frozenset[int | None]
"""Some seats. ``None`` stands for a spectator."""


class Zone(tuple[T, ...]):
    """The cards or dice in one place, from the bottom up: a tuple that knows where it lies.

    :meth:`~boardkit.GameDefinition.zone` makes one, and only the functions of
    :mod:`boardkit.cards` change it. In a view, a card that the seat can't see is ``None``.
    """

    __slots__ = ()

    @property
    def top(self) -> T:
        """The top card, which is the last. There must be one, and the zone must be ordered."""
        if not self:
            raise RuleError(
                "A rule asked for the top of an empty zone. Check `if zone:` first. Cards that an "
                "effect deals arrive after it returns, so read those in a then= procedure."
            )
        return self[-1]


class Place(NamedTuple):
    """All that stays the same about a zone throughout a game."""

    number: int  # counting all the game's zones
    field: str
    position: int | None  # in the field, if that holds several zones
    owner: int | None
    seen_by: SeenBy
    viewers: Viewers  # who sees all that is in it
    is_ordered: bool
    faces: tuple[Any, ...]  # of its dice. A zone of cards has none

    @property
    def is_a_deck(self) -> bool:
        """Whether its cards have an order that nobody sees."""
        return self.is_ordered and self.seen_by in ("nobody", "shown") and not self.faces

    @property
    def name(self) -> str:
        return self.field if self.position is None else f"{self.field}[{self.position}]"


class PlacedZone(Zone[Any]):
    """Every zone is one of these. The subclass keeps ``place`` out of the public API."""

    place: Place
    is_unshuffled = False  # it is hidden and ordered, but its cards still lie as they were declared

    @property
    def top(self) -> Any:
        card = super().top
        if not self.place.is_ordered and self.count(card) < len(self):
            refuse_in_new_play(
                RuleError(
                    f"A rule asked for the top of {self.place.name}, which has no order. Use deal "
                    "to take a card at random, or declare it with ordered=True and shuffle it."
                )
            )
        self.check_shuffled()
        return card

    def check_shuffled(self) -> None:
        if self.is_unshuffled:
            refuse_in_new_play(
                RuleError(
                    f"A rule drew from {self.place.name}, which has never been shuffled, so every "
                    "game would get the same cards. Shuffle it first, or leave out ordered=True. "
                    'If its order is fixed on purpose, declare it with seen_by="top".'
                )
            )


class BusyZone(PlacedZone):
    """Takes a zone's place in a draft, from when an effect asks chance to change it to its end."""

    def refuse(self, *arguments: object) -> NoReturn:
        raise RuleError(
            f"A rule used {self.place.name} after asking chance to deal, shuffle or roll there. "
            "Chance does that only once the effect has returned. Put this line before that call, "
            "or in a @game.procedure that the call names with then=."
        )


class MixingZone(BusyZone):
    """A busy zone that keeps its cards, but not their positions."""

    __getitem__ = index = BusyZone.refuse


class UnreadableZone(MixingZone):
    """A busy zone whose cards are sure to change, so that any look at it would mislead."""

    __len__ = __iter__ = __contains__ = count = BusyZone.refuse


def placed(cards: Iterable[Any], place: Place) -> PlacedZone:
    zone = PlacedZone(cards)
    zone.place = place
    return zone


def recast(zone: PlacedZone, kind: type[PlacedZone]) -> PlacedZone:
    """The same cards in the same place, as a plain zone or a busy one."""
    twin = kind(tuple.__iter__(zone))
    vars(twin).update(vars(zone))
    return twin


def place_of(zone: object) -> Place:
    if not isinstance(zone, PlacedZone):
        if isinstance(zone, tuple) and zone and isinstance(zone[0], PlacedZone):
            field = zone[0].place.field
            raise RuleError(
                f"s.{field} is not a zone, but several. Give one of them, such as s.{field}[0]."
            )
        raise RuleError(
            f"{quote(zone)} is not a zone. Give one such as s.deck or s.hands[seat], from a field "
            "that is declared with game.zone(...), and never assign to that field."
        )
    return zone.place
