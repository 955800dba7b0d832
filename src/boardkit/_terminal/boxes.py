"""What a person has put in a number's box, or marked of several things, before confirming."""

from __future__ import annotations

import re

from boardkit import IllegalMove, Message, Move
from boardkit._presentation.stages import Markable, NumberStage, SeveralStage
from boardkit._presentation.walk import Walk

NUMBER = re.compile(r"[-+]?[0-9]+")
_MOST_DIGITS = 20


class NumberBox:
    """It starts at the least number, which the first digit typed replaces."""

    def __init__(self, stage: NumberStage) -> None:
        self.stage = stage
        self.reset()

    def reset(self) -> None:
        self.text = str(self.stage.spans[0].numbers[0])
        self.is_typed = False

    def fill(self, text: str) -> None:
        self.text, self.is_typed = text[:_MOST_DIGITS], True

    def type(self, key: str) -> None:
        self.fill(self.text + key if self.is_typed else key)

    def erase(self) -> None:
        self.fill(self.text[:-1])

    def step(self, by: int) -> None:
        """Go to the next number that is allowed, upwards if ``by`` is 1 and downwards if -1."""
        ranges = [span.numbers for span in self.stage.spans]
        number = int(self.text) if NUMBER.fullmatch(self.text) else ranges[0][0] - 1
        if by > 0:
            above = [r[max(0, (number - r[0]) // r.step + 1)] for r in ranges if r[-1] > number]
            number = min(above, default=max(r[-1] for r in ranges))
        else:
            below = [range(r[0], min(r.stop, number), r.step)[-1] for r in ranges if r[0] < number]
            number = max(below, default=ranges[0][0])
        self.text, self.is_typed = str(number), False

    def give(self, walk: Walk) -> Move | Walk:
        """What follows the number. A wrong one raises a refusal that names the range."""
        if NUMBER.fullmatch(self.text) and (then := walk.give(int(self.text))):
            return then
        self.is_typed = False  # so that typing starts afresh
        raise IllegalMove("notation", self.stage.refusal)


class Marks:
    def __init__(self, stage: SeveralStage) -> None:
        self.stage = stage
        self.indexes: set[int] = set()

    @property
    def things(self) -> list[Markable]:
        return [self.stage.things[index] for index in sorted(self.indexes)]

    def toggle(self, index: int) -> None:
        if index not in self.indexes and len(self.indexes) == self.stage.most:
            too_many = Message("You can mark only {most}. Unmark one first.", most=self.stage.most)
            raise IllegalMove("notation", too_many)
        self.indexes ^= {index}

    def check_count(self) -> None:
        if len(self.indexes) < self.stage.least:
            too_few = Message("Mark {allowed} before you confirm.", allowed=self.stage.allowed)
            raise IllegalMove("notation", too_few)
