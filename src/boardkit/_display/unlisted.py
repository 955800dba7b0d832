"""Stages for moves that hold a number, several things or a bundle, made without listing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from boardkit._components.resources import Bundles, Resources, amounts_in_words, written
from boardkit._components.subsets import Subsets
from boardkit._display.pointing import Pointing
from boardkit._display.shown import ShownView
from boardkit._display.stages import (
    BLANK,
    Allowance,
    BundleStage,
    Markable,
    NumberStage,
    Pickable,
    PickStage,
    SeveralStage,
    Span,
    Stage,
    last_word_kind,
)
from boardkit._display.wording import left_out_label, special_label
from boardkit._engine.branches import Branch
from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import Form
from boardkit._match.picks import Picks
from boardkit._rules.vocabulary import Amounts, Selections, how_many, in_words
from boardkit._rules.words import Bundle, Move, Number, Several, is_optional
from boardkit._support.message import Message

_BUNDLES_NAMED = 8  # a longer list of bundles is chosen from with steppers
_RANGES_NAMED = 6


class UnlistedStages:
    """The stages of one verb, from its forms.

    They can offer a move that a check refuses. Playing it gives the player the reason.
    """

    def __init__(self, view: ShownView, forms: Sequence[Form]) -> None:
        engine = engine_of(view.game)
        self._picks = Picks(engine, view.state, view.seat, view.scene, view.legal_moves)
        self._verb = forms[0].verb
        self._pointing = Pointing(view)
        self._words = forms[0].verb.rule.words
        self._vocabularies = forms[0].vocabularies
        self.first = self._stage(forms[0].verb.name, 0, [form.branch for form in forms])

    def _stage(self, so_far: str, index: int, branches: list[Branch]) -> Move | Stage:
        if index == len(self._words):
            return Move(so_far)
        if isinstance(word := self._words[index], Several):
            return self._several(so_far, word, [branch[index] for branch in branches])
        if isinstance(word, Number):
            return self._number(so_far, index, branches)
        if isinstance(word, Bundle) and not _are_few(branch[index] for branch in branches):
            return self._bundle(so_far, index, branches)
        return self._one(so_far, index, branches)

    def _one(self, so_far: str, index: int, branches: list[Branch]) -> Move | PickStage:
        word, vocabulary = self._words[index], self._vocabularies[index]
        by_value: dict[Any, list[Branch]] = {}
        for branch in branches:
            for value in branch[index]:
                by_value.setdefault(value, []).append(branch)
        stops = []
        if is_optional(word) and None in by_value:
            del by_value[None]
            stops.append(Pickable("", Move(so_far), shown=left_out_label(word)))
        options = []
        for value in by_value:
            pick = self._picks.of_word(self._verb, index, value)
            text, shown = vocabulary.write(value), special_label(word, vocabulary, value)
            then = self._stage(f"{so_far} {text}", index + 1, by_value[value])
            options.append(Pickable(text, then, *self._pointing.where(pick), shown))
        options += stops
        if is_optional(word) and len(options) == 1:  # there is nothing to choose
            return Move(f"{so_far} {options[0].word}".rstrip())
        return PickStage(so_far, options, last_word_kind(self._words, index))

    def _bundle(self, so_far: str, index: int, branches: list[Branch]) -> BundleStage:
        vocabulary = self._vocabularies[index]
        assert isinstance(vocabulary, Amounts)
        unlisted = [branch for branch in branches if isinstance(branch[index], Bundles)]
        lists = [branch[index] for branch in branches if branch not in unlisted]
        # A bundle that is named in a list goes first, since what follows it is known exactly.
        following = {
            Bundles(bundle, len(bundle)): [each for each in branches if bundle in each[index]]
            for bundle in chain.from_iterable(lists)
        }
        for bundles in (branch[index] for branch in unlisted):
            assert isinstance(bundles, Bundles)
            overlapping = [each for each in unlisted if _share_a_bundle(bundles, each[index])]
            following.setdefault(bundles, overlapping)
        allowances = [
            Allowance(bundles, self._stage(f"{so_far} {BLANK}", index + 1, some))
            for bundles, some in following.items()
        ]
        most: Counter[str] = Counter()
        for bundles in following:
            most |= Counter(bundles.counts)
        limits = dict(vocabulary.amounts(Resources(most)))
        return BundleStage(so_far, Message.name(self._words[index].what), limits, allowances)

    def _number(self, so_far: str, index: int, branches: list[Branch]) -> NumberStage:
        is_last = index == len(self._words) - 1
        spans = []
        for some in [branches] if is_last else _overlapping(branches, index):
            then = self._stage(f"{so_far} {BLANK}", index + 1, some)
            spans += [Span(numbers, then) for numbers in _as_ranges(b[index] for b in some)]
        allowed = numbers_in_words(branch[index] for branch in branches)
        return NumberStage(so_far, Message.name(self._words[index].what), spans, allowed)

    def _several(self, so_far: str, word: Several[Any], choices: list[Any]) -> SeveralStage:
        vocabulary = self._vocabularies[-1]
        assert isinstance(vocabulary, Selections)
        offered = pooled(choices)
        least, most = offered.least, offered.most
        things: list[Markable] = []
        for value, count in Counter(offered.items).items():
            pick = self._picks.of_word(self._verb, len(self._words) - 1, value)
            text = vocabulary.names.write(value)
            copies = list(islice(self._pointing.copies(text, pick, most), count))
            unshown = Markable(text, shown=special_label(word.word, vocabulary.names, value))
            things += copies + [unshown] * (min(count, most) - len(copies))
        things.sort(key=self._pointing.order)
        what = Message.name(word.what)
        return SeveralStage(so_far, what, things, least, most, how_many(least, most))


def _are_few(choices: Iterable[Sequence[Resources]]) -> bool:
    """Whether these choices for a bundle are short lists, as the ways to pay a cost are."""
    named: set[Resources] = set()
    for each in choices:
        if isinstance(each, Bundles):
            return False
        named.update(each)
    return len(named) <= _BUNDLES_NAMED


def _share_a_bundle(bundles: Bundles, others: Any) -> bool:
    common = Resources(bundles.counts) & Resources(others.counts)
    return max(bundles.least, others.least) <= min(bundles.most, others.most, len(common))


def pooled(choices: Iterable[Any]) -> Subsets[Any]:
    """Subsets that take in all of these choices, each of which is subsets or a list of sets."""
    copies: Counter[Any] = Counter()
    sizes: list[int] = []
    for each in choices:
        for some in [each] if isinstance(each, Subsets) else [Subsets(s, len(s)) for s in each]:
            copies |= Counter(some.items)
            sizes += some.least, some.most
    return Subsets(copies.elements(), min(sizes), max(sizes))


def numbers_in_words(choices: Iterable[Sequence[int]]) -> str:
    """``from 1 to 7``, or ``3, 5 or from 10 to 20``."""
    ranges = _as_ranges(choices)
    if len(ranges) == 1:
        return in_words(ranges[0])
    if len(ranges) > _RANGES_NAMED:
        least, most = ranges[0][0], max(each[-1] for each in ranges)
        return Message("some of the numbers from {least} to {most}", least=least, most=most)
    return Message.listing([in_words(each) if len(each) > 1 else each[0] for each in ranges], "or")


def _as_ranges(choices: Iterable[Sequence[int]]) -> list[range]:
    """Ranges and lists of numbers as rising ranges, joined where one runs on from another."""
    pieces: set[range] = set()
    for each in choices:
        if isinstance(each, range) and len(each) > 1:
            pieces.add(each if each.step > 0 else each[::-1])
        else:
            pieces.update(range(int(number), int(number) + 1) for number in each)
    joined: list[range] = []
    for piece in sorted(pieces, key=lambda piece: (piece[0], piece[-1], piece.step)):
        if joined and joined[-1].step == piece.step == 1 and piece.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, piece.stop))
        else:
            joined.append(piece)
    return joined


def _overlapping(branches: list[Branch], index: int) -> list[list[Branch]]:
    """Branches in groups, so that no number for this word belongs to two groups."""

    def ends(branch: Branch) -> tuple[int, int]:
        numbers = branch[index]
        some = (numbers[0], numbers[-1]) if isinstance(numbers, range) else numbers
        return min(some), max(some)

    groups: list[list[Branch]] = []
    reached = 0
    for branch in sorted(branches, key=ends):
        least, most = ends(branch)
        if not groups or least > reached:
            groups.append([])
            reached = most
        groups[-1].append(branch)
        reached = max(reached, most)
    return groups


def describe(form: Form) -> Message:
    """Some moves in a line, such as ``take 2 COUNT: COUNT is from 1 to 3``."""
    words, meanings = [form.verb.name], []
    for word, vocabulary, choices in zip(
        form.verb.rule.words, form.vocabularies, form.branch, strict=True
    ):
        name = word.what.upper()
        if isinstance(vocabulary, Selections) and isinstance(choices, Subsets):
            things = " ".join(map(vocabulary.names.write, choices.items))
            words.append(f"{name} ...")
            count = how_many(choices.least, choices.most)
            # Translators: as in "any 1 to 3 of 2C 5D KH".
            meanings.append(Message("any {count} of {things}", count=count, things=things))
        elif isinstance(vocabulary, Amounts) and isinstance(choices, Bundles):
            words.append(name)
            meanings.append(_describe_bundles(name, vocabulary, choices))
        elif len(choices) == 1:
            words.append(vocabulary.write(choices[0]))
        elif isinstance(word, Number):
            words.append(name)
            allowed = numbers_in_words([choices])
            # Translators: as in "COUNT is from 1 to 3".
            meanings.append(Message("{word} is {allowed}", word=name, allowed=allowed))
        else:
            words.append(name)
            texts = [vocabulary.write(each) or Message("nothing") for each in choices]
            things = Message.joined(texts, ", ")
            meanings.append(Message("{word} is one of {things}", word=name, things=things))
    return Message.joined([" ".join(words).strip(), Message.joined(meanings, "; ")], ": ")


def _describe_bundles(name: str, vocabulary: Amounts, choices: Bundles) -> Message:
    amounts = vocabulary.amounts(Resources(choices.counts))
    size = min(max(choices.least, 3), choices.most)
    # Two of a kind come first, so that the example can show both a count and a plus.
    pairs = Resources({kind: min(count, 2) for kind, count in amounts})
    things = [*vocabulary.in_order(pairs), *(Resources(choices.counts) - pairs)]
    example = Resources(things[:size])
    # Translators: as in "GIVE is 1 to 3 of 2 wood + ore, written like 2wood+ore".
    return Message(
        "{word} is {count} of {things}, written like {example}",
        word=name,
        count=how_many(choices.least, choices.most),
        things=amounts_in_words(amounts),
        example=written(vocabulary.amounts(example)),
    )
