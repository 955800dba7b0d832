"""The tree of moves as menus that have only a few choices each, for the move builder."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

import attrs

from boardkit._components.grid import column_name, coordinates
from boardkit._components.shape import Face
from boardkit._components.subsets import Subsets
from boardkit._display.contents import items_in, spells_id
from boardkit._display.looks import Looks, display_name
from boardkit._display.shown import ShownView
from boardkit._display.stages import (
    LayStage,
    Markable,
    NumberStage,
    Pickable,
    PickStage,
    SeveralStage,
)
from boardkit._display.walk import HeldTile, Walk, ways_to_lay
from boardkit._engine.branches import Branch, Branches
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import as_rule_error
from boardkit._engine.lazy_moves import Form, forms_of
from boardkit._match.language import Translator
from boardkit._rules.rule import Action
from boardkit._rules.vocabulary import Selections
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


def between(numbers: range, start: int, stop: int) -> range:
    """Those of some rising numbers that are at least ``start`` and less than ``stop``."""
    skipped = max(0, -((numbers.start - start) // numbers.step))
    return range(numbers.start + skipped * numbers.step, min(numbers.stop, stop), numbers.step)


# Plain words for the things that a move is made of.


class Labels:
    def __init__(self, view: ShownView) -> None:
        self._parts = {part.id: part for part in view.scene}
        self._looks = Looks(view.game.looks)

    def of(self, thing: Pickable | Markable) -> str:
        """Its name, and whatever else helps to find it on the table."""
        part, word = self._parts.get(thing.part or ""), thing.word
        if thing.places and (thing.item is None or word.isdecimal()):
            return word
        if isinstance(part, Board):
            piece = next(piece for piece in part.pieces if piece.id == thing.item)
            looks = [] if piece.look == word else [display_name(piece.look)]
            return _with_details(word, [*looks, *thing.places[:1]])
        items = items_in(part) if part else ()
        item = next((item for item in items if item.id == thing.item), None)
        if item is None or item.printed or spells_id(item.looks, word):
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


# Whether a half-made move with a number or several things can still become a legal one.

MOST_TRIES = 100_000
"""A check can only be tried move by move. After so many refusals, an option stays on offer."""


@attrs.frozen
class Remaining:
    """The moves of one verb that agree with what has been chosen. None of them is listed."""

    view: ShownView
    form: Form  # any one of the verb's forms
    branches: Sequence[Branch]
    index: int = 0  # of the word that is being chosen
    marked: tuple[Any, ...] = ()  # the things chosen so far, if that word is several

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
        return attrs.evolve(narrowed, index=self.index + 1)

    def with_numbers(self, start: int, stop: int) -> Remaining:
        def narrow(numbers: Sequence[int]) -> Sequence[int]:
            if isinstance(numbers, range):
                return between(numbers if numbers.step > 0 else numbers[::-1], start, stop)
            return [number for number in numbers if start <= number < stop]

        return self._narrowed(narrow)

    def with_thing(self, word: str) -> Remaining:
        return attrs.evolve(self, marked=(*self.marked, self._selections.names.parse(word)))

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
        for *before, selections in self.branches:
            for selection in self._with_the_marked(selections):
                yield from Branches([(*before, (selection,))])

    def _with_the_marked(self, selections: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
        marked, size = Counter(self.marked), len(self.marked)
        if not isinstance(selections, Subsets):
            yield from (each for each in selections if marked <= Counter(each))
        elif marked <= Counter(selections.items) and size <= selections.most:
            others = (Counter(selections.items) - marked).elements()
            for more in Subsets(others, max(0, selections.least - size), selections.most - size):
                yield self._selections.in_order(self.marked + more)


# Each stage of the tree of moves, as steps that have only a few choices.


class Steps:
    """The steps to one view's moves.

    Listed moves are all legal, so their stages have no dead ends. The stages of a move with a
    number or several things may offer too much, so what ``remains`` of it is carried along.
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
            return self._number(to, stage, [span.numbers for span in stage.spans], remains)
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

    def _number(
        self, walk: Walk, stage: NumberStage, ranges: Sequence[range], remains: Remaining
    ) -> Menu:
        few = sorted({number for each in ranges for number in islice(each, self._most + 1)})
        lots = [[range(n, n + 1)] for n in few]
        if len(few) > self._most:
            lots = round_ranges(ranges, self._most)
        choices = []
        for lot in lots:
            least, most = min(each[0] for each in lot), max(each[-1] for each in lot)
            if least == most and (to := walk.give(least)) is not None:
                word = str(least)
                choices.append(self._choice(word, word, to, remains.with_word(word)))
            else:
                left = remains.with_numbers(least, most + 1)
                then = partial(self._number, walk, stage, lot, left)
                choices.append(
                    MenuItem(from_to(least, most), "", then, left.has_legal_move, (), lot)
                )
        return Menu(_ask_for(stage.what), choices, _verb_of(walk))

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


def _verb_of(walk: Walk) -> str:
    return walk.so_far.partition(" ")[0]


def _ask_for(what: str) -> str:
    # After a colon, a noun needs no case or gender to agree with the sentence.
    return Message("Choose: {what}.", what=Message.name(what))


def _are_places(things: Sequence[Pickable | Markable]) -> bool:
    return all(thing.places and thing.item is None for thing in things)
