"""Declaring what is in a game's box."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from boardkit._rules.data import Data
from boardkit._rules.declarations import Declaring
from boardkit._rules.rule import Function, help_of
from boardkit._rules.signatures import Decorator

F = TypeVar("F", bound=Function)


class Component(NamedTuple):
    name: str
    data: Any
    read: Callable[[Data, Any], Any]
    help: str
    source: str = ""  # the variant that replaced the data


class ComponentDeclarations(Declaring):
    """The part of a rulebook that declares its components."""

    def component(self, data: Any) -> Decorator[[Data, Any]]:
        """Add a component that variant files can replace: ``read(data, game)``.

        The function gets a :class:`Data` of this plain value, or of its replacement, and may use
        the options and earlier components. Rules read its result as ``s.game.components.name``.
        """

        def decorate(read: F) -> F:
            self._declarations.add(
                "add_component", Component(read.__name__, data, read, help_of(read))
            )
            return read

        return decorate
