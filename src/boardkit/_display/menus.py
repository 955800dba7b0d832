"""The tree of moves as menus that have only a few choices each, for the move builder."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from boardkit._components.grid import column_name, coordinates
from boardkit._components.resources import Resources
from boardkit._components.shape import Face
from boardkit._display.contents import items_in, spells_id
from boardkit._display.looks import Looks, display_name
from boardkit._display.remaining import Remaining, between
from boardkit._display.shown import ShownView
from boardkit._display.stages import (
    BundleStage,
    LayStage,
    Markable,
    NumberStage,
    Pickable,
    PickStage,
    SeveralStage,
)
from boardkit._display.walk import HeldTile, Walk, ways_to_lay
from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import forms_of
from boardkit._match.language import Translator
from boardkit._rules.rule import Action
from boardkit._rules.words import Move
from boardkit._support.message import Message
from boardkit._support.text import fold
from boardkit.scene import Board, seat_of_look

# Keeping a step short: too many choices become columns, ranges or pages of choices.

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


# Plain words for the things that a move is made of.


class Labels:
    def __init__(self, view: ShownView) -> None:
        self._parts = {part.id: part for part in view.scene}
        self._looks = Looks(view.game.looks)

    def of(self, thing: Pickable | Markable) -> str:
        """Its name, and whatever else helps to find it on the table."""
        part, word = self._parts.get(thing.part or ""), thing.word
        if thing.shown:
            return thing.shown
        if thing.places and (thing.item is None or word.isdecimal()):
            return word
        if isinstance(part, Board):
            piece = next(piece for piece in part.pieces if piece.id == thing.item)
            looks = [] if piece.look == word else [display_name(piece.look)]
            return _with_details(word, [*looks, *thing.places[:1]])
        items = items_in(part) if part else ()
        item = next((item for item in items if item.id == thing.item), None)
        if item is None or item.printed or item.face or spells_id(item.looks, word):
            return thing.label
        if item.corner and item.looks:
            return item.corner + self._looks[item.looks[0]].symbol
        shown = [look for look in dict.fromkeys([*item.looks, item.icon]) if look]
        # A look that is only a seat's colour says nothing in words.
        return _with_details(
            word, [display_name(look) for look in shown if seat_of_look(look) is None]
        )


def placement_label(held: HeldTile) -> str:
    """The squares that a tile would cover, with what would lie on each, and how it is turned."""
    tile, places = held.printed, held.places_by_face
    parts = [" ".join(held.places)]
    if tile and tile.faces:
        parts = [
            Message("{face} on {square}", face=_face(face), square=place)
            for face, place in zip(tile.faces, places, strict=True)
        ]
    for word in held.turn:
        is_flip = word == "flipped"
        parts.append(Message("flipped") if is_flip else Message("turned {n}° clockwise", n=word))
    return Message.joined(parts, ", ")


def _face(face: Face) -> str:
    return Message.joined([Message.name(name) for name in (face.name, *face.icons)], "+")


def _with_details(word: str, details: Sequence[str]) -> str:
    if not details:
        return display_name(word)
    return Message(
        "{name} ({details})", name=display_name(word), details=Message.joined(details, ", ")
    )


# Each stage of the tree of moves, as steps that have only a few choices.


class Steps:
    """The steps to one view's moves.

    Listed moves are all legal, so their stages have no dead ends. The stages of a move with a
    number, several things or a bundle may offer too much, so what ``remains`` is carried along.
    """

    def __init__(self, view: ShownView, most: int, tr: Translator) -> None:
        self._view = view
        self._most = most
        self._tr = tr
        self._labels = Labels(view)
        self.first = self._verbs(Walk.start(view, view.legal_moves))

    def _verbs(self, walk: Walk) -> Menu:
        assert isinstance(walk.stage, PickStage)
        forms, choices = forms_of(self._view.legal_moves), []
        for option in walk.stage.options:
            verb = option.word
            remains = Remaining.of(self._view, forms[verb]) if verb in forms else None
            choices.append(self._choice(Message.name(verb), verb, walk.pick(option), remains))
        return self._short(Menu(Message("What do you do?"), choices))

    def _choice(
        self, label: str, word: str, to: Move | Walk, remains: Remaining | None
    ) -> MenuItem:
        choice = MenuItem(label, word, partial(self._arrive, to, remains))
        return choice._replace(is_open=remains.has_legal_move) if remains else choice

    def _arrive(self, to: Move | Walk, remains: Remaining | None) -> Move | Menu:
        if isinstance(to, Move):
            return engine_of(self._view.game).notation[self._view.seat].read(to)[2]
        stage = to.stage
        if isinstance(stage, PickStage):
            return self._pick(to, stage, remains)
        if isinstance(stage, LayStage):
            return self._lay(_verb_of(to), list(ways_to_lay(stage)), ())
        assert remains
        if isinstance(stage, NumberStage):
            return self._number(to, stage, remains)
        if isinstance(stage, BundleStage):
            return self._bundle(to, stage, {}, remains)
        return self._several(to, stage, (), remains)

    def _short(self, step: Menu, *, are_places: bool = False, spare: int = 0) -> Menu:
        """The step with few enough choices, leaving room for ``spare`` more."""
        most = self._most - spare
        by_column = in_columns(step, most) if are_places else None
        return by_column or in_pages(step, most, lambda choice: fold(self._tr(choice.label)))

    def _pick(self, walk: Walk, stage: PickStage, remains: Remaining | None) -> Menu:
        choices = [
            self._choice(
                self._labels.of(option),
                option.word,
                walk.pick(option),
                remains and remains.with_word(option.word),
            )
            for option in stage.options
        ]
        step = Menu(self._question(walk), choices, _verb_of(walk))
        return self._short(step, are_places=_are_places(stage.options))

    def _question(self, walk: Walk) -> str:
        rule = self._view.game.rules[_verb_of(walk)]
        assert isinstance(rule, Action)
        if rule.kind == "placement":
            return Message("Which tile?")
        return _ask_for(rule.words[walk.depth - 1].what)

    def _number(self, walk: Walk, stage: NumberStage, remains: Remaining) -> Menu:
        def choice(number: int) -> MenuItem:
            word, to = str(number), walk.give(number)
            assert to is not None
            return self._choice(word, word, to, remains.with_word(word))

        step = Menu(_ask_for(stage.what), (), _verb_of(walk))
        ranges = [span.numbers for span in stage.spans]
        return _in_lots(step, ranges, self._most, choice, remains.with_numbers)

    def _bundle(
        self, walk: Walk, stage: BundleStage, counts: dict[str, int], remains: Remaining
    ) -> Menu:
        """Ask how many of the next kind. ``counts`` has the kinds that have been settled."""
        kind, *later = [each for each in stage.limits if each not in counts] or [""]

        def finish(label: str, word: str, bundle: Resources) -> MenuItem:
            if (to := walk.give_bundle(bundle)) is None:
                return MenuItem(label, word, lambda: step, lambda: False)
            return self._choice(label, word, to, remains.with_word(stage.word(bundle)))

        def choice(count: int) -> MenuItem:
            label, more = Message.joined([count, Message.name(kind)]), counts | {kind: count}
            if not any(stage.has_room_for(Resources(more | {each: 1})) for each in later):
                return finish(label, str(count), Resources(more))
            left = remains.with_counts(kind, count, count + 1)
            then = partial(self._bundle, walk, stage, more, left)
            return MenuItem(label, str(count), then, left.has_legal_move)

        how_many = Message("How many: {kind}?", kind=Message.name(kind)) if kind else ""
        step = Menu(Message.joined([_ask_for(stage.what), how_many]), (), _verb_of(walk))
        if not kind:  # only the empty bundle is on offer
            return step._replace(choices=[finish(Message("none"), "", Resources())])
        # Stopping here saves answering 0 for each kind that is left.
        can_stop = later and any(counts.values())
        stops = [finish(Message("no more"), "", Resources(counts))] if can_stop else []
        numbers, narrow = [range(stage.limits[kind] + 1)], partial(remains.with_counts, kind)
        step = _in_lots(step, numbers, self._most - len(stops), choice, narrow)
        return step._replace(choices=[*step.choices, *stops])

    def _several(
        self, walk: Walk, stage: SeveralStage, marked: tuple[Markable, ...], remains: Remaining
    ) -> Menu:
        spare = Counter(thing.word for thing in stage.things)
        spare.subtract(thing.word for thing in marked)
        things = [*{thing.word: thing for thing in stage.things if spare[thing.word]}.values()]
        choices = []
        for thing in things if len(marked) < stage.most else ():
            label, more = self._labels.of(thing), (*marked, thing)
            left = remains.with_thing(thing.word)
            if len(more) == stage.most:
                choices.append(self._choice(label, thing.word, walk.mark(more), left))
            else:
                then = partial(self._several, walk, stage, more, left)
                choices.append(MenuItem(label, thing.word, then, left.has_legal_move))
        question = Message("Choose {allowed}, one at a time.", allowed=stage.allowed)
        step = Menu(question, choices, _verb_of(walk))
        if len(marked) < stage.least:
            return self._short(step, are_places=_are_places(things))
        # The way to stop must be in sight, so it takes a place of its own.
        label = Message("no more") if marked else Message("none")
        stop = self._choice(label, "", walk.mark(marked), remains.with_no_more())
        step = self._short(step, are_places=_are_places(things), spare=1)
        return step._replace(choices=[*step.choices, stop])

    def _lay(self, verb: str, ways: Sequence[HeldTile], named: tuple[str, ...]) -> Menu:
        """Ask for squares that the tile must cover, until the ways to lay it can be listed."""
        covering: dict[str, list[HeldTile]] = {}
        for held in ways if len(ways) > self._most else ():
            for place in held.places:
                covering.setdefault(place, []).append(held)
        choices = [
            MenuItem(place, place, partial(self._lay, verb, some, (*named, place)))
            for place, some in covering.items()
            if len(some) < len(ways)
        ]
        if not choices:
            return self._list_ways(verb, ways)
        question = Message("Choose a square for the tile to cover.")
        if named:
            question = Message("Choose another square for the tile to cover.")
        return self._short(Menu(question, choices, verb), are_places=True)

    def _list_ways(self, verb: str, ways: Sequence[HeldTile]) -> Menu:
        choices = [
            self._choice(placement_label(held), " ".join(held.places + held.turn), held.move, None)
            for held in sorted(ways, key=lambda held: (held.places_by_face, held.orientation))
        ]
        return self._short(Menu(Message("How does the tile lie?"), choices, verb))


def _in_lots(
    step: Menu,
    ranges: Sequence[range],
    most: int,
    choice: Callable[[int], MenuItem],
    narrow: Callable[[int, int], Remaining],
) -> Menu:
    """A step with a choice for each number, or if they are many, for round lots of them.

    :param narrow: gives what remains with the numbers from a start to just before a stop.
    """
    few = sorted({number for each in ranges for number in islice(each, most + 1)})
    lots = round_ranges(ranges, most) if len(few) > most else [[range(n, n + 1)] for n in few]
    choices = []
    for lot in lots:
        first, last = min(each[0] for each in lot), max(each[-1] for each in lot)
        if first == last:
            choices.append(choice(first))
        else:
            then = partial(_in_lots, step, lot, max(most, FEWEST_OPTIONS), choice, narrow)
            is_open = narrow(first, last + 1).has_legal_move
            choices.append(MenuItem(from_to(first, last), "", then, is_open, (), lot))
    return step._replace(choices=choices)


def _verb_of(walk: Walk) -> str:
    return walk.so_far.partition(" ")[0]


def _ask_for(what: str) -> str:
    # After a colon, a noun needs no case or gender to agree with the sentence.
    return Message("Choose: {what}.", what=Message.name(what))


def _are_places(things: Sequence[Pickable | Markable]) -> bool:
    return all(thing.places and thing.item is None for thing in things)
