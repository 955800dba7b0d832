"""Declaring what a game's rules sheet says."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, get_args

from boardkit._errors import SetupError
from boardkit._rules.declarations import Declaring
from boardkit._text import quote, unknown
from boardkit.scene import Board, Item

SectionName: TypeAlias = Literal[
    "goal", "components", "setup", "turn", "placement", "scoring", "end"
]
SECTIONS: tuple[str, ...] = get_args(SectionName)

Teacher: TypeAlias = Callable[[Any], str | Iterable[str | Item | Board] | None]
T = TypeVar("T", bound=Teacher)


class Teaching(NamedTuple):
    """One ``teach`` declaration. It is no rule: play never calls it."""

    section: str
    rule: str | None
    function: Teacher


class TeachingDeclarations(Declaring):
    """The part of a rulebook that words its rules sheet."""

    def teach(self, section: SectionName, rule: str | None = None) -> Callable[[T], T]:
        """Add to the rules sheet: ``lines(game)`` returns a sentence, or yields several.

        They may depend on the game's options and components. An :class:`~boardkit.scene.Item` or
        :class:`~boardkit.scene.Board` among them is pictured with the sentence before it.

        :param section: ``goal``, ``components``, ``setup``, ``turn``, ``placement``, ``scoring``
            or ``end``.
        :param rule: the rule that they describe. They stand in for its docstring, and are dropped
            or marked if a variant changes it. With no sentences, the rule is left off the sheet.
        """
        if not isinstance(section, str):
            raise SetupError('Name the section that it is for, as in @game.teach("turn").')
        if section not in SECTIONS:
            raise SetupError(unknown("section", section, SECTIONS))
        if not isinstance(rule, str | None):
            raise SetupError(f'Give one rule\'s name, as in rule="take", not {quote(rule)}.')

        def decorate(function: T) -> T:
            self._declarations.add("add_teaching", Teaching(section, rule, function))
            return function

        return decorate
