"""Moving cards between a draft's zones, and keeping track of what each seat learns from that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from boardkit._components.masks import union
from boardkit._components.turns import put
from boardkit._components.zones import (
    ANYTHING,
    SHOWN,
    BusyZone,
    Masks,
    Place,
    PlacedZone,
    Viewers,
    before_losing_track,
    take,
)
from boardkit._rules.zones import (
    MEMORY,
    UNTRACKED,
    Handled,
    Memory,
    Sighting,
    Transfer,
    assigned_to,
    from_sight_alone,
    memory_of,
    read,
    stop_tracking,
    write,
)
from boardkit._support.errors import RuleError
from boardkit._support.text import quote

_new = tuple.__new__  # quicker than a NamedTuple's own


def start_handling(s: Any) -> Handling:
    memory = memory_of(s)
    if memory.last_step is UNTRACKED and not memory.knowledge:
        return Handling(s, memory)
    return TrackedHandling(s, memory)


class Lifted(NamedTuple):
    """Cards that have left one zone, and are yet to be laid in another."""

    cards: list[Any]
    masks: Mapping[int | None, Masks]  # what each viewer knows of them
    target: Place
    is_unshuffled: bool = False  # they are a whole zone that was
    seers: Sequence[Viewers] = ()  # who saw each on its way


class Handling:
    """One change to a draft's zones. Call :meth:`save` when it is complete."""

    def __init__(self, s: Any, memory: Memory) -> None:
        self._state = s
        self._pool = memory.pool

    def save(self) -> None:
        """The cards are in place already."""

    def cards_in(self, place: Place) -> PlacedZone:
        cards = read(self._state, place)
        if type(cards) is not PlacedZone and isinstance(cards, BusyZone):
            cards.refuse()
        return cards

    def as_cards(self, given: Any) -> Iterable[Any]:
        """What a rule gave as one card, or as several. A card may itself be a tuple."""
        is_many = not isinstance(given, str) and isinstance(given, Iterable)
        if is_many and not (isinstance(given, Hashable) and given in self._pool.copies):
            return tuple(given)
        return [given]

    def find(self, place: Place, cards: Iterable[Any]) -> list[int]:
        """Where these cards are in a zone. Of alike ones, the highest goes first."""
        from_the_top = [*self.cards_in(place)][::-1]
        positions = []
        for card in cards:
            try:
                index = from_the_top.index(card)
            except ValueError:
                index = -1
            if card is None or index < 0:
                raise RuleError(f"A rule took {quote(card)} from {place.name}, which has none.")
            from_the_top[index] = None
            positions.append(len(from_the_top) - 1 - index)
        return positions

    def lift(
        self,
        source: Place,
        positions: Sequence[int],
        target: Place,
        *,
        is_named: bool,
        under: bool = False,
        shown: bool = False,
    ) -> Lifted:
        """Take cards out of a zone."""
        if source.faces != target.faces:
            raise RuleError(
                f"A rule moved something from {source.name} to {target.name}, but they hold "
                "different things. Give both zones the same faces=, or neither any."
            )
        held = self.cards_in(source)
        is_unshuffled = held.is_unshuffled
        if is_unshuffled and len(held) - 1 in positions and len(positions) < len(held):
            held.check_shuffled()
        cards = [*map(held.__getitem__, positions)]
        write(self._state, source, _without(held, positions), is_unshuffled)
        is_unshuffled = is_unshuffled and len(cards) == len(held)
        return _new(Lifted, (cards, {}, target, is_unshuffled, ()))

    def note_transfer(self, source: Place, lifted: Lifted) -> None:
        """Keep what a rule has moved, for the step's event."""

    def lay(self, lifted: Lifted, *, under: bool = False) -> None:
        cards, _, target, is_unshuffled, _ = lifted
        held = self.cards_in(target)
        together = [*cards, *held] if under else [*held, *cards]
        if not target.is_ordered:
            together = self._pool.in_order(together)
        # Cards that are laid on top may have come by chance.
        is_unshuffled = held.is_unshuffled if under else is_unshuffled and target.is_a_deck
        write(self._state, target, together, is_unshuffled)

    def mix(self, place: Place) -> None:
        """A zone is about to be put in a new order."""

    def swap(self, place: Place, one: int, other: int) -> None:
        """Swap two cards of an ordered zone that has just been mixed."""
        write(self._state, place, _swapped(self.cards_in(place), one, other))

    def empty(self, place: Place) -> None:
        write(self._state, place, ())

    def keep_dice(self, place: Place, kept: Sequence[Any]) -> None:
        """Pick up all the dice of a zone but these."""
        positions = sorted(self.find(place, kept))
        lifted = self.lift(place, positions, place, is_named=True)
        self.empty(place)
        self.lay(lifted)

    def add_die(self, place: Place, face: Any) -> None:
        self.lay(Lifted([face], {}, place))


class TrackedHandling(Handling):
    """Also changes what each seat knows, and notes what the step's event is to tell."""

    def __init__(self, s: Any, memory: Memory) -> None:
        self._state = s
        self._pool, self._places, knowledge, last_step = memory
        self._is_in_playout = last_step is UNTRACKED
        self._announced, self._named, self._sightings, self._transfers = last_step
        if not knowledge and any(place.seen_by != "everyone" for place in self._places):
            viewers = *range(s.game.players), None  # a playout has forgotten what they knew
            knowledge = tuple(
                (v, from_sight_alone(s, self._places, self._pool, v)) for v in viewers
            )
        self._knowledge = {viewer: list(known) for viewer, known in knowledge}

    def save(self) -> None:
        knowledge = tuple([(viewer, tuple(known)) for viewer, known in self._knowledge.items()])
        last_step = Handled(self._announced, self._named, self._sightings, self._transfers)
        setattr(self._state, MEMORY, Memory(self._pool, self._places, knowledge, last_step))
        if self._is_in_playout:
            stop_tracking(self._state)

    @property
    def everyone(self) -> Viewers:
        return frozenset([*range(self._state.game.players), None])

    def cards_in(self, place: Place) -> PlacedZone:
        cards = super().cards_in(place)
        for known in self._knowledge.values():
            if len(known[place.number]) != len(cards):
                raise assigned_to(place)
        return cards

    # Moving

    def lift(
        self,
        source: Place,
        positions: Sequence[int],
        target: Place,
        *,
        is_named: bool,
        under: bool = False,
        shown: bool = False,
    ) -> Lifted:
        """Whoever sees a card at either end of its way learns it."""
        held = read(self._state, source)
        cards, _, _, is_unshuffled, _ = super().lift(source, positions, target, is_named=is_named)
        seers = [self.everyone if shown else source.viewers | target.viewers] * len(cards)
        if source.seen_by == "top" and len(held) - 1 in positions:
            seers[positions.index(len(held) - 1)] = self.everyone
        if target.seen_by == "top" and cards and not under:
            seers[-1] = self.everyone
        if self._knowledge and None not in source.viewers:
            self._note_sightings(held, positions, seers, None if shown else target.number)
        if is_named:
            if self._announced:
                told = dict(self._announced)
                seers = [who | told.get(card, who) for card, who in zip(cards, seers, strict=True)]
            self._named += tuple(zip(cards, seers, strict=True))
        masks = {}
        copies = [self._pool.copies[card] for card in cards]
        for viewer, known in self._knowledge.items():
            seen = [c if viewer in who else ANYTHING for c, who in zip(copies, seers, strict=True)]
            masks[viewer] = self._lift_masks(known, source, positions, seen, target)
        self._see_top(source)
        return Lifted(cards, masks, target, is_unshuffled, seers)

    def note_transfer(self, source: Place, lifted: Lifted) -> None:
        way = source.number, lifted.target.number
        pairs = zip(lifted.cards, lifted.seers, strict=True)
        self._transfers += tuple([Transfer(card, seers, *way) for card, seers in pairs])

    def _note_sightings(
        self, held: PlacedZone, positions: Sequence[int], seers: list[Viewers], zone: int | None
    ) -> None:
        for position, viewers in zip(positions, seers, strict=True):
            was_in_sight = held.place.seen_by == "top" and position == len(held) - 1
            if not was_in_sight and (new := viewers - held.place.viewers):
                self._sightings += (Sighting(held[position], new, zone),)

    def _lift_masks(
        self,
        known: list[Masks],
        source: Place,
        positions: Sequence[int],
        seen: list[int],
        target: Place,
    ) -> Masks:
        """The masks of the cards that leave. ``seen`` says what the viewer saw of each."""
        number = source.number
        masks = known[number]
        if source.is_ordered:
            known[number] = _without(masks, positions)
            return tuple([masks[at] & bits for at, bits in zip(positions, seen, strict=True)])
        if ANYTHING in seen:
            if len(seen) == len(masks) and not target.is_ordered:  # they all stay together
                known[number] = ()
                return tuple([mask & ANYTHING for mask in masks])
            if masks[0] != masks[-1]:
                before_losing_track(known, number, self._pool)
                self._sort(known)
        taken = []
        for bits in seen:
            mask, known[number] = take(known[number], bits)
            taken.append(mask)
        return tuple(taken)

    def lay(self, lifted: Lifted, *, under: bool = False) -> None:
        super().lay(lifted, under=under)
        masks, target = lifted.masks, lifted.target
        for viewer, known in self._knowledge.items():
            new, old = masks[viewer], known[target.number]
            if target.seen_by == "shown":
                new = tuple([mask | SHOWN if self._pool.is_certain(mask) else mask for mask in new])
            both = new + old if under else old + new
            known[target.number] = both if target.is_ordered else tuple(sorted(both))
        self._see_top(target)

    def _see_top(self, place: Place) -> None:
        if place.seen_by == "top" and (cards := read(self._state, place)):
            bits = self._pool.copies[cards[-1]] | SHOWN
            for known in self._knowledge.values():
                masks = known[place.number]
                known[place.number] = put(masks, -1, masks[-1] & bits)

    def _sort(self, known: list[Masks]) -> None:
        for place in self._places:
            if not place.is_ordered:
                known[place.number] = tuple(sorted(known[place.number]))

    # Chance

    def mix(self, place: Place) -> None:
        """Whoever can't see a zone loses track of which card is where in it."""
        count = len(self.cards_in(place))
        for viewer, known in self._knowledge.items():
            if viewer not in place.viewers:
                before_losing_track(known, place.number, self._pool)
                known[place.number] = (union(known[place.number]),) * count
                self._sort(known)

    def swap(self, place: Place, one: int, other: int) -> None:
        self._named += ((self.cards_in(place)[one], place.viewers),)
        super().swap(place, one, other)
        for known in self._knowledge.values():
            known[place.number] = _swapped(known[place.number], one, other)

    def empty(self, place: Place) -> None:
        super().empty(place)
        for known in self._knowledge.values():
            known[place.number] = ()

    def add_die(self, place: Place, face: Any) -> None:
        seers = self.everyone if place.seen_by == "top" else place.viewers
        self._named += ((face, seers),)
        any_face = self._pool.dice[place.faces]
        this_face = any_face & self._pool.copies[face]
        masks = {v: (this_face if v in seers else any_face,) for v in self._knowledge}
        self.lay(Lifted([face], masks, place))

    # Learning

    def show(
        self, place: Place, positions: Sequence[int], viewers: Viewers, is_named: bool
    ) -> None:
        held = self.cards_in(place)
        cards = [held[position] for position in positions]
        if is_named:
            self._named += tuple([(card, viewers | place.viewers) for card in cards])
        self._note_sightings(held, positions, [viewers] * len(cards), None)
        for viewer, known in self._knowledge.items():
            if viewer not in viewers or viewer in place.viewers:
                continue
            masks, shown = known[place.number], []
            for position, card in zip(positions, cards, strict=True):
                bits = self._pool.copies[card]
                if place.is_ordered:
                    masks = put(masks, position, masks[position] & bits | SHOWN)
                else:
                    mask, masks = take(masks, bits)
                    shown.append(mask | SHOWN)
            known[place.number] = masks if place.is_ordered else tuple(sorted([*masks, *shown]))

    def hide(self, place: Place) -> None:
        self.cards_in(place)  # refuses a zone that is waiting for chance
        for known in self._knowledge.values():
            known[place.number] = tuple([mask & ANYTHING for mask in known[place.number]])

    def announce(self, cards: Iterable[Any], viewers: Viewers) -> None:
        """The step's move names these cards to these viewers, so they see where each goes."""
        self._announced += tuple([(card, viewers) for card in cards])

    def learn_held(self, seat: int, cards: Sequence[Any], viewers: Viewers) -> None:
        """These viewers learn that a seat holds these cards, if just one of its zones has them."""
        for card, count in Counter(cards).items():
            places = [p for p in self._places if p.owner == seat and card in self.cards_in(p)]
            if len(places) == 1 and not places[0].is_ordered:
                held = min(count, self.cards_in(places[0]).count(card))
                self.learn_some(places[0], self._pool.copies[card], held, viewers)

    def passing(self, place: Place, test: Callable[[Any], object]) -> tuple[int, list[bool]]:
        """The bits of all that passes a test, and whether each card of a zone does."""
        pool = self._pool
        bits = pool.passing(test, pool.anything(place.faces))
        return bits, [bool(pool.copies[card] & bits) for card in self.cards_in(place)]

    def learn_which(self, place: Place, bits: int, passes: list[bool]) -> None:
        """Everyone learns which cards are among these bits: in an unordered zone, how many."""
        for known in self._knowledge.values():
            masks = known[place.number]
            if place.is_ordered or len(set(passes)) == 1:
                pairs = zip(masks, passes, strict=True)
                learned = [mask & (bits | SHOWN if it_does else ~bits) for mask, it_does in pairs]
            else:
                learned, masks = _pick_out(masks, bits, sum(passes))
                learned += [mask & ~bits for mask in masks]
            known[place.number] = tuple(learned if place.is_ordered else sorted(learned))

    def learn_some(self, place: Place, bits: int, count: int, viewers: Viewers) -> None:
        """These viewers learn that so many cards of an unordered zone are among these bits."""
        for viewer, known in self._knowledge.items():
            if viewer in viewers:
                picked, rest = _pick_out(known[place.number], bits, count)
                known[place.number] = tuple(sorted([*picked, *rest]))


def _pick_out(masks: Masks, bits: int, count: int) -> tuple[list[int], Masks]:
    """The masks of so many cards of an unordered zone that are among some bits, and the rest."""
    picked = []
    for _ in range(count):
        known = next((i for i, mask in enumerate(masks) if not mask & ANYTHING & ~bits), None)
        if known is None:
            mask, masks = take(masks, bits)
        else:
            mask, masks = masks[known], _without(masks, [known])
        picked.append(mask)
    return picked, masks


def _without(items: Sequence[Any], positions: Sequence[int]) -> tuple[Any, ...]:
    if len(positions) == 1:  # the usual case, and several times as fast
        return (*items[: positions[0]], *items[positions[0] + 1 :])
    if len(positions) == len(items):
        return ()
    return tuple([item for position, item in enumerate(items) if position not in positions])


def _swapped(items: Sequence[Any], one: int, other: int) -> tuple[Any, ...]:
    return put(put(tuple(items), one, items[other]), other, items[one])
