"""A game's tables, as its definition and then each variant edit them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

from boardkit._catalogue import Source
from boardkit._errors import SetupError
from boardkit._rules.components import Component
from boardkit._rules.data import Data, attempt
from boardkit._rules.options import Entries, Option
from boardkit._rules.rule import Function, Rule, help_of
from boardkit._text import fold, listing, lookup, quote

_NOT_AMENDABLE = ("name", "kind", "function", "words", "choices", "sealed", "named", "field")
_SPARE_NAME = "declared-{}"


class Tables:
    """Each public method is one kind of edit. ``editor`` names whoever is making them."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.editor = ""
        self.options: dict[str, Option] = {}
        self.values: dict[str, Any] = {}
        self.components: dict[str, Component] = {}
        self.fields: dict[str, Any] = {}
        self.rules: dict[str, Rule] = {}
        self.removed: dict[str, tuple[Rule, str]] = {}
        self.translations: list[Source] = []
        self._replaced: dict[str, str] = {}
        self._named_by_us: set[str] = set()
        self._wrappers: dict[str, list[Function]] = {}

    def at(self, place: Data, method: str, *arguments: Any) -> None:
        """Make an edit that comes from a file, so that an error names its key."""
        attempt(place, getattr(self, method), *arguments)

    def add_option(self, option: Option) -> None:
        _check_new_entry("option", option.name, self.options)
        self.options[option.name] = option
        self.set_option(option.name, option.default)

    def set_option(self, name: str, value: object) -> None:
        option = lookup("option", name, self.options)
        self.values[option.name] = option.read(value, self.players)

    def add_component(self, component: Component) -> None:
        _check_new_entry("component", component.name, self.components)
        self.components[component.name] = component

    def set_component(self, name: str, data: Any) -> None:
        old = lookup("component", name, self.components)
        if callable(data):
            import copy

            data = data(copy.deepcopy(old.data))  # the original serves every other game
        self.components[old.name] = old._replace(data=data, source=self.editor)

    def add_field(self, name: str, default: Any) -> None:
        _check_new("field", name, self.fields)
        self.fields[name] = default

    def add_translations(self, source: Source) -> None:
        self.translations.append(source)

    def add(self, rule: Rule) -> None:
        if rule.kind == "choices" and self.rules.get(rule.name) == rule:
            return  # two actions share their choices
        self._give_way(rule.name)
        _check_new("rule", rule.name, self.rules)
        self.rules[rule.name] = rule
        self.removed.pop(rule.name, None)

    def set_rule(self, rule: Rule) -> None:
        """Add a rule that we name, and that a game has only one of. A later one replaces it."""
        name = next((old.name for old in self.rules.values() if old.kind == rule.kind), None)
        if name is None:
            name = _SPARE_NAME.format(rule.name) if rule.name in self.rules else rule.name
        self.rules[name] = attrs.evolve(rule, name=name)
        self.removed.pop(name, None)
        self._named_by_us.add(name)

    def _give_way(self, name: str) -> None:
        """Rename a rule that we named, since its name is wanted for one of the game's own."""
        if name in self._named_by_us:
            self._named_by_us.remove(name)
            spare = _SPARE_NAME.format(name)
            self.rules[spare] = attrs.evolve(self.rules.pop(name), name=spare)
            self._wrappers[spare] = self._wrappers.pop(name, [])

    def remove(self, name: str) -> None:
        rule = self._find(name)
        if not rule.removable:
            raise SetupError(f"The game can't run without {rule.name}, so it can't be removed.")
        self.removed[rule.name] = self.rules.pop(rule.name), self.editor
        self._named_by_us.discard(rule.name)
        self._replaced.pop(rule.name, None)
        self._wrappers.pop(rule.name, None)

    def replace(self, name: str, function: Function) -> None:
        rule = self._find(name)
        if rule.name in self._replaced:
            raise SetupError(
                f"The rule {rule.name} was already replaced by {self._replaced[rule.name]}. "
                "Leave one of them out, or wrap the rule instead."
            )
        self._replaced[rule.name] = self.editor
        help = help_of(function) or rule.help
        self.rules[rule.name] = attrs.evolve(rule, function=function, help=help)

    def wrap(self, name: str, wrapper: Function) -> None:
        self._wrappers.setdefault(self._find(name).name, []).append(wrapper)

    def amend(self, name: str, changes: dict[str, Any]) -> None:
        rule = self._find(name)
        settings = [key for key in attrs.fields_dict(type(rule)) if key not in _NOT_AMENDABLE]
        for key in changes:
            if key not in settings:
                raise SetupError(f"{rule.name} has no {quote(key)}. Amend {listing(settings)}.")
        self.rules[rule.name] = attrs.evolve(rule, **changes)

    def finished_rules(self) -> dict[str, Rule]:
        """The rules inside their wrappers, so that a wrap outlives a later replacement."""
        rules = dict(self.rules)
        for name, wrappers in self._wrappers.items():
            function: Callable[..., Any] = rules[name].function
            for wrapper in wrappers:
                function = partial(wrapper, function)
            rules[name] = attrs.evolve(rules[name], function=function)
        return rules

    def _find(self, name: str) -> Rule:
        for rule, editor in self.removed.values():
            if isinstance(name, str) and fold(name) == fold(rule.name):
                raise SetupError(
                    f"The rule {rule.name} was already removed by {editor}. "
                    "Leave out one of the two edits."
                )
        return lookup("rule", name, self.rules)


def _check_new(what: str, name: str, table: dict[str, Any]) -> None:
    if any(fold(name) == fold(other) for other in table):
        raise SetupError(
            f"The {what} {name} already exists. Choose another name, or change the one that exists."
        )


def _check_new_entry(what: str, name: str, table: dict[str, Any]) -> None:
    _check_new(what, name, table)
    if hasattr(Entries, name):
        raise SetupError(f"No {what} can be called {name}: mappings use that name. Choose another.")
