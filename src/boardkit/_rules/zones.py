"""Declaring zones of cards and dice."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from boardkit._components.zone import OWNED, SeenBy
from boardkit._errors import SetupError
from boardkit._message import Message
from boardkit._rules.declarations import Declaring
from boardkit._rules.rule import Rule
from boardkit._text import quote

WHO_SEES = {
    "everyone": Message("Everyone sees these."),
    "owner": Message("Only their owner sees these."),
    "others": Message("Everyone but their owner sees these."),
    "top": Message("Only the top one of these shows."),
    "nobody": Message("Nobody sees these."),
    "shown": Message("Only those who know one of these may look at it."),
}


@attrs.frozen(eq=False, repr=False)
class ZoneRule(Rule):
    """Its function gives the cards that it starts with, for a game."""

    field: str = ""
    seen_by: SeenBy = "everyone"
    per_seat: bool = False
    count: int | Callable[[Any], int] | None = None
    ordered: bool = False
    faces: tuple[Any, ...] = attrs.field(default=(), converter=tuple[Any, ...])

    def __attrs_post_init__(self) -> None:
        if self.help in ("", *WHO_SEES.values()):  # so that it follows a variant's amendment
            object.__setattr__(self, "help", WHO_SEES.get(str(self.seen_by), ""))


class ZoneDeclarations(Declaring):
    """The part of a rulebook that declares where cards and dice lie."""

    def zone(
        self,
        field: str,
        cards: Iterable[Any] | Callable[[Any], Iterable[Any]] = (),
        *,
        seen_by: SeenBy = "everyone",
        per_seat: bool = False,
        count: int | Callable[[Any], int] | None = None,
        ordered: bool | None = None,
        faces: Iterable[Any] = (),
    ) -> None:
        """Make a field of the state a :class:`~boardkit.cards.Zone`, and say who sees it.

        Views, events and re-deals follow from that. Its rule is called ``FIELD-zone``.

        :param cards: what it starts with, or a function that gives that for a game. A card is a
            :class:`~boardkit.cards.Card` or any other value that can't change, and may repeat.
        :param seen_by: ``"everyone"``; ``"owner"``; ``"others"``, who are the seats but its owner;
            ``"top"``, for the top card only; ``"nobody"``; or ``"shown"``, for whoever knew the
            card when it came there or has been shown it since.
        :param per_seat: the field holds a tuple with a zone for each seat. It always does with
            ``"owner"`` and ``"others"``.
        :param count: the field holds a tuple of this many zones that belong to nobody. It may be
            a function of the game.
        :param ordered: its cards keep their places, which everyone can follow. Otherwise they
            are sorted as they were declared, and a deal takes any at random. By default, it is
            true of cards that are seen by ``"everyone"``, ``"others"`` or ``"top"``.
        :param faces: it holds dice with these faces, rather than cards.
        """
        if not isinstance(field, str):
            raise SetupError(f'Name the field that is a zone, as in "deck", not {quote(field)}.')
        for name, given in ("cards", () if callable(cards) else cards), ("faces", faces):
            if not isinstance(given, Iterable) or isinstance(given, set | frozenset):
                raise SetupError(
                    f"The zone {field} has {name}={quote(given)}. Give a list, a tuple or a range."
                )
        listed = () if callable(cards) else tuple(cards)
        if ordered is None:
            ordered = seen_by in ("everyone", "others", "top") and not faces
        rule = ZoneRule(
            f"{field.strip('_').replace('_', '-')}-zone",
            "zone",
            cards if callable(cards) else lambda game: listed,
            field=field,
            seen_by=seen_by,
            per_seat=per_seat or seen_by in OWNED,
            count=count,
            ordered=ordered,
            faces=faces,
        )
        self._declarations.add("add", rule)
