"""A game's tables, as its definition and then each variant edit them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

import attrs

from boardkit._rules.data import Data, attempt, key_within
from boardkit._rules.edits import (
    BoxList,
    Change,
    Component,
    FieldDisplay,
    Hint,
    How,
    LookEdit,
    Teaching,
    look_key,
)
from boardkit._rules.options import Entries, Option
from boardkit._rules.question_arguments import argument_parameters, prompt_fields, taking_arguments
from boardkit._rules.rule import Action, Check, Function, Rule, help_of
from boardkit._support.catalogues import Source
from boardkit._support.errors import SetupError
from boardkit._support.text import fold, listing, lookup, quote

_NOT_AMENDABLE = (
    "name",
    "kind",
    "function",
    "words",
    "choices",
    "asked",
    "sealed",
    "named",
    "field",
    "layout_only",
    "after",
    "shared",
)
_DECLARATIONS = "teams", "lowest-wins", "cooperative"  # the rules that set_rule adds
_BESIDE_A_MOVE = "declared-{}"


class RuleTables:
    """Each public method is one kind of edit. ``editor`` names whoever is making them.

    :param defaults: the rules that a variant can edit even if the game doesn't declare them.
    """

    def __init__(self, players: int, stakes: int | None, defaults: Mapping[str, Rule]) -> None:
        self.players = players
        self.stakes = stakes
        self.editor = ""
        self.variant: str | None = None  # the editor's name, or None while it is the game itself
        self.changes: list[Change] = []
        self.field_displays: dict[str, FieldDisplay] = {}
        self.look_edits: list[LookEdit] = []
        # By look_key, the position among those of the last edit that gives a text.
        self.last_text_edit: dict[tuple[str, ...], int] = {}
        self.teachings: list[tuple[Teaching, str]] = []  # each with its variant's name, if any
        self.box_lists: list[BoxList] = []
        self.estimates: dict[str, Hint] = {}  # by the name of their rule
        self.shuffled_fields: list[str] = []
        self._as_declared: dict[str, Rule] = {}
        self._defaults = defaults
        self._rewordings: set[int] = set()  # the places in `changes` of those that only reword
        self.options: dict[str, Option] = {}
        self.values: dict[str, Any] = {}
        self.components: dict[str, Component] = {}
        self.fields: dict[str, Any] = {}
        self.rules: dict[str, Rule] = {}
        self.removed: dict[str, tuple[Rule, str]] = {}
        self.translations: list[Source] = []
        self._replaced: dict[str, str] = {}
        self._wrappers: dict[str, list[Function]] = {}

    def at(self, place: Data, method: str, *arguments: Any) -> None:
        """Make an edit that comes from a file, so that an error names its key."""
        attempt(place, getattr(self, method), *arguments)

    def add_option(self, option: Option) -> None:
        _check_new_entry("option", option.name, self.options)
        self.options[option.name] = option
        self.values[option.name] = option.read(option.default, self.players)

    def set_option(self, name: str, value: object) -> None:
        option = lookup("option", name, self.options)
        before, self.values[option.name] = (
            self.values[option.name],
            option.read(value, self.players),
        )
        if self.values[option.name] != before:
            self._note("option", option.name, option.help, before)

    def set_players(self, counts: range) -> None:
        """Only noted here: the number of players is settled before any edit is made."""
        self._note("players", "players")

    def set_stakes(self, stakes: int | None) -> None:
        self._note("stakes", "stakes", before=self.stakes)
        self.stakes = stakes

    def set_look(self, edit: LookEdit) -> None:
        if edit.text is not None:
            self.last_text_edit[look_key(edit.name)] = len(self.look_edits)
        self.look_edits.append(edit._replace(source=self.editor))

    def add_component(self, component: Component) -> None:
        _check_new_entry("component", component.name, self.components)
        self.components[component.name] = component

    def set_component(self, name: str, data: Any) -> None:
        old = lookup("component", name, self.components)
        if callable(data):
            import copy

            data = data(copy.deepcopy(old.data))  # the original serves every other game
        self.components[old.name] = old._replace(data=data, source=self.editor)
        self._note("component", old.name, old.help, old.data)

    def add_to_component(self, name: str, data: Any) -> None:
        rows = Data(data, key_within("add", str(name)))
        old = attempt(rows, lookup, "component", name, self.components)
        under = old.table[0] if old.table else None
        if under and isinstance(data, Mapping):  # its rows lie under one key, beside its settings
            rows = Data(data.get(under, data), key_within(rows.key, under))
            both = {**old.data, under: _with_rows(old.data.get(under, {}), rows)}
        else:
            both = _with_rows(old.data, rows)
        self.set_component(old.name, both)

    def add_field(self, name: str, default: Any, display: FieldDisplay) -> None:
        _check_new("field", name, self.fields)
        self.fields[name] = partial(_for_each_seat, default) if display.per_seat else default
        self.field_displays[name] = display

    def add_teaching(self, teaching: Teaching) -> None:
        self.teachings.append((teaching, self.variant or ""))

    def add_box_list(self, function: BoxList) -> None:
        self.box_lists.append(function)

    def add_estimate(
        self, how: str, name: str, function: Function, despite: tuple[str, ...]
    ) -> None:
        rule = self._find(name)
        if how == "estimate" and rule.kind != "scoring":
            raise SetupError(f"{rule.name} can't be estimated. Name a scoring rule.")
        if how == "pays_off" and not (isinstance(rule, Action) and rule.anyone and not rule.words):
            raise SetupError(
                f"pays_off can't be for {rule.name}. Name an action with anyone=True and no words."
            )
        self.estimates[rule.name] = Hint(function, despite, len(self.changes))

    def add_shuffler(self, field: str) -> None:
        self.shuffled_fields.append(field)

    def add_translations(self, source: Source) -> None:
        self.translations.append(source)

    def add(self, rule: Rule) -> None:
        if rule.kind == "choices" and self.rules.get(rule.name) == rule:
            return  # two actions share their choices
        is_more_setup = rule.kind == "setup" and "setup" in self.rules
        if is_more_setup and self.variant is not None:
            self._wrappers.setdefault("setup", []).append(partial(_one_then_other, rule.function))
            self._note("wrapped", "setup", rule.help, self.rules["setup"].help)
            return
        if not (self.has_default(rule.name) and rule.kind == rule.name):
            if isinstance(rule, Action):
                self._free_for_a_move(rule.name)
            _check_new("rule", rule.name, self.rules)
        self.rules[rule.name] = self._as_declared[rule.name] = rule
        self.removed.pop(rule.name, None)
        self._note("added", rule.name, rule.help)

    def free_name(self, wanted: str) -> str:
        """A name for a chance step of ours, and for its phase, that the game doesn't use."""
        taken = {fold(name) for name in self.rules}
        taken.update(
            p for rule in self.rules.values() if isinstance(rule, Action) for p in rule.phase
        )
        while wanted in taken or f"{wanted}-choices" in taken:
            wanted = f"chance-{wanted}"
        return wanted

    def set_rule(self, rule: Rule) -> None:
        """Add a rule that we name, and that a game has only one of. A later one replaces it."""
        name = next((old.name for old in self.rules.values() if old.kind == rule.kind), None)
        if name is None:
            is_a_move = isinstance(self.rules.get(rule.name), Action)
            name = _BESIDE_A_MOVE.format(rule.name) if is_a_move else rule.name
            _check_new("rule", name, self.rules)
        self.rules[name] = attrs.evolve(rule, name=name)
        self.removed.pop(name, None)
        self._note("added", name, rule.help)

    def unset_rule(self, kind: str) -> None:
        """Remove the rule of a kind that :meth:`set_rule` adds, if the game has one."""
        for name in [rule.name for rule in self.rules.values() if rule.kind == kind]:
            self.remove(name)

    def _free_for_a_move(self, name: str) -> None:
        """Records hold a move's name, so it keeps it, and the rule that we named gets another."""
        if name in _DECLARATIONS and name in self.rules and self.rules[name].kind == name:
            spare = _BESIDE_A_MOVE.format(name)
            self.rules[spare] = attrs.evolve(self.rules.pop(name), name=spare)
            self._wrappers[spare] = self._wrappers.pop(name, [])

    def remove(self, name: str) -> None:
        rule = self._find(name)
        if not rule.removable:
            raise SetupError(f"The game can't run without {rule.name}, so it can't be removed.")
        self.removed[rule.name] = self.rules.pop(rule.name), self.editor
        self._replaced.pop(rule.name, None)
        self._wrappers.pop(rule.name, None)
        self._note("removed", rule.name, before=rule.help)

    def replace(self, name: str, function: Function) -> None:
        rule = self._find_or_default(name)
        if rule.name in self._replaced:
            raise SetupError(
                f"The rule {rule.name} was already replaced by {self._replaced[rule.name]}. "
                "Leave one of them out, or wrap the rule instead."
            )
        self._replaced[rule.name] = self.editor
        help = help_of(function) or rule.help
        self.rules[rule.name] = attrs.evolve(rule, function=function, help=help)
        self._note("replaced", rule.name, help_of(function), rule.help)

    def wrap(self, name: str, wrapper: Function) -> None:
        rule = self._find_or_default(name)
        self._wrappers.setdefault(rule.name, []).append(wrapper)
        if help := help_of(wrapper):
            self.rules[rule.name] = attrs.evolve(rule, help=help)
        self._note("wrapped", rule.name, help, rule.help)

    def amend(self, name: str, changes: dict[str, Any]) -> None:
        rule = self._find(name)
        settings = [key for key in attrs.fields_dict(type(rule)) if key not in _NOT_AMENDABLE]
        for key in changes:
            if key not in settings:
                raise SetupError(f"{rule.name} has no {quote(key)}. Amend {listing(settings)}.")
        self.rules[rule.name] = attrs.evolve(rule, **changes)
        self._note("amended", rule.name, changes.get("help", ""), rule.help)
        if self.variant is not None and changes.keys() <= {"help", "tell"}:
            self._rewordings.add(len(self.changes) - 1)

    def finished_rules(self) -> dict[str, Rule]:
        """The rules inside their wrappers, so that a wrap outlives a later replacement."""
        rules = dict(self.rules)
        counts: dict[str, int] = {}
        for question in self._questions():
            counts |= self._parts_of(question)

        def finished(name: str, function: Function) -> Function:
            # Each layer gets its own arguments, so a wrap need not know of those that it passes by.
            return taking_arguments(function, counts[name]) if name in counts else function

        for name in {**self._wrappers, **counts}.keys() & rules.keys():
            function = finished(name, rules[name].function)
            for wrapper in self._wrappers.get(name, ()):
                function = finished(name, partial(wrapper, function))
            rules[name] = attrs.evolve(rules[name], function=function)
        for question in self._questions():
            if question.tell:
                changes: Any = {"tell": taking_arguments(question.tell, counts[question.name] + 1)}
                rules[question.name] = attrs.evolve(rules[question.name], **changes)
        return rules

    def _questions(self) -> list[Action]:
        actions = (rule for rule in self.rules.values() if isinstance(rule, Action))
        return [rule for rule in actions if rule.is_question]

    def _parts_of(self, question: Action) -> dict[str, int]:
        """The rules that may take its arguments, each with how many values come before those."""
        counts = {question.name: 2 if question.sealed else 2 + len(question.words)}
        if question.choices:
            counts[question.choices] = 2
        for check in (*self._as_declared.values(), *self.rules.values()):
            if isinstance(check, Check) and question.name in check.actions:
                counts[check.name] = 2 + len(question.words)
        return counts

    def arguments_of(self, question: Action) -> dict[str, bool]:
        """All that a question can be asked with, each with whether it must be.

        Those of a rule that a variant has replaced or removed count, since the game still asks.
        """
        parts = self._parts_of(question)
        is_needed: dict[str, bool] = {}
        for name, count in parts.items():
            layers = [
                table[name].function for table in (self._as_declared, self.rules) if name in table
            ]
            layers += [partial(wrapper, None) for wrapper in self._wrappers.get(name, ())]
            is_needed |= {p.name: False for f in layers for p in argument_parameters(f, count)}
        if question.tell:
            told = argument_parameters(question.tell, parts[question.name] + 1)
            is_needed |= {parameter.name: False for parameter in told}
        if question.name not in self._wrappers:  # a wrap may give them itself
            own = argument_parameters(self.rules[question.name].function, parts[question.name])
            is_needed |= {p.name: True for p in own if p.default is p.empty}
        return dict.fromkeys(prompt_fields(question), True) | is_needed

    def changed_rules(self, since: int = 0) -> frozenset[str]:
        """The names of the rules that variants have edited, leaving out the first few changes."""
        edits = "added", "replaced", "wrapped", "amended", "removed"
        return frozenset(
            change.name
            for place, change in enumerate(self.changes[since:], since)
            if change.how in edits and place not in self._rewordings
        )

    def _note(self, how: How, name: str, help: str = "", before: object = None) -> None:
        if self.variant is not None:
            self.changes.append(Change(how, name, self.variant, help, before))

    def has_default(self, name: str) -> bool:
        """Whether a variant has wrapped this rule, and nothing has taken the default's place."""
        default = self._defaults.get(name)
        return bool(
            default and name in self.rules and self.rules[name].function is default.function
        )

    def _find_or_default(self, name: str) -> Rule:
        default = self._defaults.get(fold(name))
        if default and default.name not in self.rules:
            self.rules[default.name] = default
            self.removed.pop(default.name, None)
        return self._find(name)

    def _find(self, name: str) -> Rule:
        for rule, editor in self.removed.values():
            if isinstance(name, str) and fold(name) == fold(rule.name):
                raise SetupError(
                    f"The rule {rule.name} was already removed by {editor}. "
                    "Leave out one of the two edits."
                )
        return lookup("rule", name, self.rules)


def _with_rows(old: Any, rows: Data) -> Any:
    """A component's list or table, with more in it."""
    if isinstance(old, list | tuple):
        return [*old, *(row.value for row in rows.each())]
    if not isinstance(old, Mapping):
        rows.fail("It is one value, so nothing can be added to it. Replace it instead.")
    both, spelt = dict(old), {fold(str(name)): name for name in old}
    for key, row in rows.entries():
        name = spelt.get(fold(key.value), key.value)
        if name not in old:
            both[name] = row.value
        elif type(old[name]) is int:
            both[name] += row.number()
        elif isinstance(old[name], list | tuple):
            both[name] = _with_rows(old[name], row)
        else:
            key.fail(
                f"The game has {quote(name)} already. Give the new one another name, or to change "
                "it, replace the whole table."
            )
    return both


def _one_then_other(later: Function, earlier: Function, s: Any) -> None:
    earlier(s)
    later(s)


def _for_each_seat(default: Any, game: Any) -> tuple[Any, ...]:
    return tuple([default(game) if callable(default) else default] * game.players)


def _check_new(what: str, name: str, table: dict[str, Any]) -> None:
    if any(fold(name) == fold(other) for other in table):
        raise SetupError(
            f"The {what} {name} already exists. Choose another name, or change the one that exists."
        )


def _check_new_entry(what: str, name: str, table: dict[str, Any]) -> None:
    _check_new(what, name, table)
    if hasattr(Entries, name):
        raise SetupError(f"No {what} can be called {name}: mappings use that name. Choose another.")
