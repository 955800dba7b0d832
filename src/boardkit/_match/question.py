"""An open question, as a view shows it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from boardkit._components.resources import Resources, amounts_in_words
from boardkit._rules.agenda import Ask
from boardkit._rules.question_arguments import prompt_fields
from boardkit._rules.rule import Action
from boardkit._rules.state import GameInfo
from boardkit._support.message import Message


class Question(NamedTuple):
    """What play is waiting for, when a rule has asked a question or a sealed move is due."""

    name: str
    """The rule's name, which is the verb of its answers."""
    seats: tuple[int, ...]
    """The seats that have yet to answer."""
    prompt: str
    """What they are told, in the view's language."""
    arguments: Mapping[str, Any]
    """What it was asked with."""


def prompt_of(game: GameInfo, asked: Ask) -> Message:
    """The rule's prompt if it has one and all its fields were given, or else its docstring."""
    rule, arguments = game.rules[asked.rule], dict(asked.arguments)
    assert isinstance(rule, Action)
    fields = prompt_fields(rule)
    if not (rule.prompt and arguments.keys() >= {*fields}):
        return Message(rule.help)
    return Message(rule.prompt, **{name: as_shown(arguments[name]) for name in fields})


def as_shown(value: Any) -> int | str:
    """A number, or what players call a thing, or several."""
    if isinstance(value, Message):  # its `name` is a method, and it is in words already
        return value
    if isinstance(value, Resources):
        return amounts_in_words(value.items())
    if isinstance(value, tuple | frozenset) and not hasattr(value, "name"):
        shown = map(as_shown, value)
        return Message.listing(shown if isinstance(value, tuple) else sorted(shown, key=str))
    return value if isinstance(value, int) else Message.name(getattr(value, "name", value))


def question_as_dict(question: Question, turn: int) -> dict[str, Any]:
    shown = {key: as_shown(value) for key, value in question.arguments.items()}
    return {
        "name": question.name,
        "seats": list(question.seats),
        "prompt": str(question.prompt),
        "arguments": {key: v if isinstance(v, int) else str(v) for key, v in shown.items()},
        "turn": turn,
    }
