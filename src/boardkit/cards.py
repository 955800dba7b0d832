"""Cards and dice, and all that a rule can do with the zones that they lie in.

Each function takes the draft ``s`` first, and then zones as the state holds them, such as
``s.deck`` or ``s.hands[seat]``. It keeps track of who saw what.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from boardkit._components.cards import STANDARD_DECK, Card, Deck
from boardkit._components.zones import BusyZone, MixingZone, Place, UnreadableZone, Zone, place_of
from boardkit._rules import agenda
from boardkit._rules.agenda import Deal, add_tasks
from boardkit._rules.handling import Handling, TrackedHandling, start_handling
from boardkit._rules.state import AnyState, S
from boardkit._rules.zones import current_place, memory_of, read, reserve
from boardkit._support import limits
from boardkit._support.arguments import as_int
from boardkit._support.errors import RuleError
from boardkit._support.old_games import refuse_in_new_play
from boardkit._support.text import quote

__all__ = [
    "STANDARD_DECK",
    "Card",
    "Deck",
    "Zone",
    "announce",
    "could_be",
    "deal",
    "exchange",
    "hide",
    "move",
    "roll",
    "show",
    "shuffle",
]

T = TypeVar("T")
_Zones: TypeAlias = Zone[T] | Iterable[Zone[T]]

_ALL: Any = object()  # not None, which is what a view holds for an unseen card


# What happens at once


def move(
    s: AnyState,
    source: _Zones[T],
    target: Zone[T],
    card: T | str | Iterable[T | str] = _ALL,
    *,
    at: int | None = None,
    under: bool = False,
    shown: bool = False,
) -> None:
    """Move one card, or several, or else all that is in a zone or in several zones.

    Whoever sees a card at either end learns it. The move's event names it only to them.

    :param card: a card, or several in a tuple or as :class:`~boardkit.Resources`.
    :param at: the card's position in an ordered zone, in place of its name. The top is -1.
    :param under: put it at the bottom of an ordered zone, rather than on top.
    :param shown: everyone sees the card on its way, even between two hands.
    """
    handling, to = start_handling(s), current_place(s, target)
    if under and not to.is_ordered:
        problem = f"{to.name} has no order, so no card can go under it."
        refuse_in_new_play(RuleError(f"{problem} Declare it with ordered=True, or drop under=."))
    for place in _places(s, source):
        positions = _positions(handling, place, card, at)
        if at is not None:
            read(s, place).check_shuffled()
        is_named = card is not _ALL
        lifted = handling.lift(place, positions, to, is_named=is_named, under=under, shown=shown)
        handling.note_transfer(place, lifted)
        handling.lay(lifted, under=under)
    handling.save()


def exchange(s: AnyState, moves: Iterable[tuple[Zone[T], Zone[T], Iterable[T]]]) -> None:
    """Make several moves at the same moment, each given as ``(source, target, cards)``.

    All the cards leave before any arrives, so a seat that passes a card knows where it is, even
    though the receiver has passed some on. The cards may be the whole source, as in a swap.
    """
    handling, lifted = start_handling(s), []
    # Every zone is looked up before any card leaves.
    checked = [(current_place(s, a), current_place(s, b), cards) for a, b, cards in moves]
    for place, to, cards in checked:
        is_named = not isinstance(cards, Zone)
        if isinstance(cards, str) or not isinstance(cards, Iterable):
            raise RuleError(f"exchange moves lists of cards. For one, write [{quote(cards)}].")
        positions = handling.find(place, cards)
        if not is_named:
            positions.sort()
        lifted.append(handling.lift(place, positions, to, is_named=is_named))
        handling.note_transfer(place, lifted[-1])
    for each in lifted:
        handling.lay(each)
    handling.save()


def show(
    s: AnyState,
    zone: _Zones[T],
    card: T | str | Iterable[T | str] = _ALL,
    *,
    at: int | None = None,
    to: int | Iterable[int] | None = None,
) -> None:
    """Show a card, or several, or all in one or more zones, until it moves or is hidden.

    :param at: as for :func:`move`.
    :param to: the seat or seats that may look. By default everyone, spectators too.
    """
    handling = TrackedHandling(s, memory_of(s))
    viewers = handling.everyone
    if to is not None:
        viewers = frozenset(to if isinstance(to, Iterable) else [to])
        if not viewers <= handling.everyone:
            last = s.game.players - 1
            raise RuleError(f"A rule showed a card to {quote(to)}, but the seats are 0 to {last}.")
    for place in _places(s, zone):
        handling.show(place, _positions(handling, place, card, at), viewers, card is not _ALL)
    handling.save()


def hide(s: AnyState, zone: _Zones[Any]) -> None:
    """Stop showing the cards of a zone, or of several. Those who saw them still remember them."""
    if isinstance(handling := start_handling(s), TrackedHandling):
        for place in _places(s, zone):
            handling.hide(place)
        handling.save()


def announce(
    s: AnyState,
    zone: Zone[T],
    *,
    none: Callable[[T], object] | None = None,
    some: Callable[[T], object] | None = None,
    which: Callable[[T], object] | None = None,
) -> None:
    """Let everyone learn something true of the cards now in a zone. Re-deals then keep to it.

    Each parameter is a test of a card, such as ``lambda card: card.suit == led``.

    :param none: no card passes, as when a seat fails to follow suit.
    :param some: at least one card of an unordered zone passes.
    :param which: exactly which positions pass, or in an unordered zone how many cards do.
    """
    if not isinstance(handling := start_handling(s), TrackedHandling):
        return
    place = current_place(s, zone)
    if not (none or some or which):
        raise RuleError("Give announce a test of a card, as none=, some= or which=.")
    if none:
        bits, passes = handling.passing(place, none)
        if any(passes):
            raise RuleError(f"A rule announced that no card in {place.name} passes, but one does.")
        handling.learn_which(place, bits, passes)
    if some:
        bits, passes = handling.passing(place, some)
        if place.is_ordered:
            raise RuleError(f"{place.name} is ordered, so announce which= cards pass, not some=.")
        if not any(passes):
            raise RuleError(f"A rule announced that a card in {place.name} passes, but none does.")
        handling.learn_some(place, bits, 1, handling.everyone)
    if which:
        handling.learn_which(place, *handling.passing(place, which))
    handling.save()


def could_be(s: AnyState, zone: Zone[T], *, public: bool = False) -> tuple[tuple[T, ...], ...]:
    """For a scene: all that each card of a zone could be, from what the viewer has learned of it.

    It doesn't count cards, so one that lies face up elsewhere may still be listed.

    :param public: go only by what everyone has been told. So a seat that sees a partner's hand
        can tell what the partner knows of it. The zone must be an ordered hand.
    """
    place, (pool, _, knowledge, _) = place_of(zone), memory_of(s)
    if public and not place.has_public_clues:
        raise RuleError(
            f"could_be(public=True) is for an ordered hand. Declare {place.field} with "
            'ordered=True, and seen_by="owner" or "others".'
        )
    # A view has its own seat's knowledge first. A true state has no None to look up.
    own = knowledge[0][1] if knowledge else None
    known = dict(knowledge).get(None) if public else own
    masks = known[place.number] if known else [pool.anything(place.faces)] * len(zone)
    return tuple(
        tuple(each for each, bits in pool.copies.items() if bits & mask)
        if card is None or public
        else (card,)
        for card, mask in zip(read(s, place), masks, strict=True)
    )


# What chance does, once the effect has returned. Until then the effect can't use those zones.


def deal(
    s: S,
    source: Zone[T],
    target: _Zones[T],
    count: int = 1,
    *,
    refill: Zone[T] | None = None,
    keep: int = 0,
    then: Callable[[S], object] | None = None,
) -> None:
    """Have chance deal so many cards to a zone, or to each of several, a card at a time.

    It starts when the effect has returned, and each card is a step such as ``deal 2C``. It takes
    the top card of an ordered zone, or any card of another. It stops early if the cards run out.

    :param refill: a zone to shuffle into the source whenever that is empty.
    :param keep: how many of the refill's top cards stay where they are.
    :param then: a ``@game.procedure`` to run afterwards, for rules that depend on the cards.
    """
    deck, keep, count = (
        _of_cards(current_place(s, source)),
        _count("keep", keep),
        _count("count", count),
    )
    targets = [_of_cards(place) for place in _places(s, target)]
    spare = None if refill is None else _of_cards(current_place(s, refill))
    one_round = [
        Deal("deal", deck.number, to.number, spare and spare.number, keep) for to in targets
    ]
    _add(s, one_round * count, then)
    if count and targets:
        for place in deck, *targets:
            reserve(s, place, UnreadableZone)
        if spare:
            reserve(s, spare, BusyZone)


def shuffle(
    s: S,
    zone: _Zones[T],
    *,
    into: Zone[T] | None = None,
    keep: int = 0,
    then: Callable[[S], object] | None = None,
) -> None:
    """Have chance shuffle a zone, or each of several, once the effect has returned.

    It is the step ``shuffle``. In an ordered zone, a ``deal`` for each card then fixes the order.

    :param into: a zone to put the cards in first, and to shuffle with them.
    :param keep: how many of the top cards stay behind, with ``into``.
    :param then: as for :func:`deal`.
    """
    if _count("keep", keep) and into is None:
        raise RuleError("A rule shuffled with keep=, but no into=. Say where the other cards go.")
    steps = []
    for place in _places(s, zone):
        target = _of_cards(place if into is None else current_place(s, into))
        steps.append(Deal("shuffle", _of_cards(place).number, target.number, cards=keep))
        kind = MixingZone if place == target else UnreadableZone
        reserve(s, place, kind)
        reserve(s, target, kind)
    _add(s, steps, then)


def roll(
    s: S,
    zone: _Zones[T],
    count: int | None = None,
    *,
    keep: Iterable[T] = (),
    then: Callable[[S], object] | None = None,
) -> None:
    """Pick up the dice of a zone, or of several. Chance throws them once the effect has returned.

    Each die is a step such as ``die 4``.

    :param count: how many dice the zone has afterwards. By default, as many as it has now.
    :param keep: the dice that stay as they are.
    :param then: as for :func:`deal`.
    """
    handling, kept, steps = start_handling(s), tuple(keep), []
    places = _places(s, zone)
    for place in places:
        if not place.faces:
            raise RuleError(f"A rule rolled {place.name}, which has no dice. Declare its faces=.")
        total = len(read(s, place)) if count is None else _count("count", count)
        if total < len(kept):
            raise RuleError(f"A rule kept {len(kept)} dice of the {total} in {place.name}.")
        handling.keep_dice(place, kept)
        steps += [Deal("roll", target=place.number)] * (total - len(kept))
    if count is None and places and not (steps or kept):
        problem = f"A rule rolled {places[0].name}, which is empty."
        refuse_in_new_play(RuleError(f"{problem} Say how many dice, as in roll(s, zone, 5)."))
    handling.save()
    _add(s, steps, then)
    for place in places if steps else ():
        reserve(s, place, UnreadableZone)


def _places(s: AnyState, zones: _Zones[Any]) -> list[Place]:
    if isinstance(zones, (Zone, str)) or not isinstance(zones, Iterable):
        return [current_place(s, zones)]
    return [current_place(s, zone) for zone in zones]


def _positions(handling: Handling, place: Place, card: object, at: int | None) -> Sequence[int]:
    if at is None and card is _ALL:
        return range(len(handling.cards_in(place)))
    if at is None:
        return handling.find(place, handling.as_cards(card))
    size = len(handling.cards_in(place))
    if card is not _ALL:
        raise RuleError("A rule gave both a card and at=. Give its name or its position.")
    if not place.is_ordered:
        raise RuleError(f"{place.name} has no positions. Name the card, or declare ordered=True.")
    if not -size <= at < size:
        raise RuleError(f"A rule took position {at} of {place.name}, which has {size} cards.")
    return [at % size]


def _of_cards(place: Place) -> Place:
    if place.faces:
        raise RuleError(f"{place.name} holds dice, which are not dealt or shuffled. Use roll.")
    return place


def _count(name: str, given: object) -> int:
    number = as_int(given)
    if number is None or not 0 <= number <= limits.STEPS:
        raise RuleError(f"{name} must be a number from 0 to {limits.STEPS:,}, not {quote(given)}.")
    return number


def _add(s: AnyState, steps: list[Deal], then: Callable[[Any], object] | None) -> None:
    add_tasks(s, steps)
    if then is not None:
        agenda.then(s, then)
