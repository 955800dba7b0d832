"""Each stage of the tree of moves, as steps that have only a few choices."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice

from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import forms_of
from boardkit._language import Translator
from boardkit._message import Message
from boardkit._presentation.placing import LayStage
from boardkit._presentation.shown import ShownView
from boardkit._presentation.stages import Markable, NumberStage, Pickable, PickStage, SeveralStage
from boardkit._presentation.walk import HeldTile, Walk, ways_to_lay
from boardkit._rules.rule import Action
from boardkit._rules.words import Move
from boardkit._text import fold
from boardkit.hosting._builder_groups import (
    Menu,
    MenuItem,
    from_to,
    in_columns,
    in_pages,
    round_ranges,
)
from boardkit.hosting._builder_labels import Labels, placement_label
from boardkit.hosting._builder_pruning import Remaining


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
