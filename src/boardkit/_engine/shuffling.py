"""The chance step that shuffles plain piles: a Fisher-Yates shuffle, one position at a time.

An effect only notes what it wants shuffled. When it returns, the phase becomes the step's, until
every shuffle is done and the game's own phase comes back.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from boardkit import _limits
from boardkit._components.turns import put
from boardkit._errors import RuleError
from boardkit._message import Message
from boardkit._old_games import refuse_in_new_play
from boardkit._rules.rule import Action, Function, Rule
from boardkit._rules.shuffles import SHUFFLES, Shuffle, Shuffles, pile_in
from boardkit._rules.tables import Tables
from boardkit._rules.words import Number


@attrs.frozen(eq=False, repr=False)
class ShuffleStep(Action):
    @property
    def removable(self) -> bool:
        return False


def add_shuffle_step(tables: Tables) -> None:
    if not tables.shuffled_fields or any(isinstance(r, ShuffleStep) for r in tables.rules.values()):
        return
    name = tables.free_name("mix")
    tables.add(Rule(f"{name}-choices", "choices", _positions))
    step = ShuffleStep(
        name,
        "chance",
        _mix,
        Message("Cards are shuffled."),
        (Number("position", 1, _limits.COMPONENTS),),
        name,
        choices=f"{name}-choices",
        seen_by=lambda s: (),
        tell=lambda before, after, position: Message("shuffle"),
    )
    tables.add(step)


class Shuffling:
    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._phase = next(rule.name for rule in rules.values() if isinstance(rule, ShuffleStep))

    def following(self, rule: Action) -> Action:
        """The same action, with any shuffle starting after its effect."""
        effect = rule.function

        def effect_and_shuffles(s: Any, *values: Any) -> None:
            effect(s, *values)
            self.go_on(s)

        return attrs.evolve(rule, function=effect_and_shuffles)

    def go_on(self, s: Any) -> None:
        waiting, _ = getattr(s, SHUFFLES)
        if waiting:
            setattr(s, SHUFFLES, Shuffles(tuple([_checked(s, each) for each in waiting]), s.phase))
            s.phase = self._phase


def _checked(s: Any, shuffle: Shuffle) -> Shuffle:
    """The shuffle without its cards, which every seat could read there."""
    field, seat, start, stop, cards = shuffle
    if cards and pile_in(s, field, seat)[start:stop] != cards:
        refuse_in_new_play(
            RuleError(
                f"A rule took cards from {field}, or moved them, after shuffling it. Chance "
                "shuffles only once the effect has returned, so shuffle last."
            )
        )
    return shuffle._replace(cards=())


def unless_shuffling(is_met: Function) -> Function:
    """An end condition that waits until the game's own phase is back."""
    return lambda s: not getattr(s, SHUFFLES).waiting and is_met(s)


def _positions(s: Any) -> range:
    field, seat, start, stop, _ = getattr(s, SHUFFLES).waiting[0]
    if stop > len(pile_in(s, field, seat)):
        raise RuleError(f"A rule took cards from {field} after shuffling it. Shuffle last.")
    if stop - start > _limits.COMPONENTS:
        raise RuleError(f"A rule shuffled more cards than the limit of {_limits.COMPONENTS:,}.")
    return range(1, stop - start + 1)


def _mix(s: Any, position: int) -> None:
    (shuffle, *later), s.phase = getattr(s, SHUFFLES)
    field, seat, start, stop, _ = shuffle
    pile = pile_in(s, field, seat)
    cards, chosen, last = list(pile), start + position - 1, stop - 1
    cards[chosen], cards[last] = cards[last], cards[chosen]
    pile = type(pile)(cards)
    setattr(s, field, pile if seat is None else put(getattr(s, field), seat, pile))
    rest = [shuffle._replace(stop=last)] if last - start > 1 else []
    setattr(s, SHUFFLES, Shuffles((*rest, *later)))
