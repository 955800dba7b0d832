"""Handing a question's functions and its prompt the arguments that it was asked with."""

from __future__ import annotations

import inspect
from functools import wraps
from string import Formatter
from typing import Any

from boardkit._rules.agenda import first_ask
from boardkit._rules.rule import Action, Function
from boardkit._support.errors import SetupError


def prompt_fields(question: Action) -> list[str]:
    """The names of the arguments that a question's prompt shows."""
    try:
        fields = [
            field for _, field, _, _ in Formatter().parse(question.prompt) if field is not None
        ]
        if all(field.isidentifier() for field in fields):
            return fields
    except (TypeError, ValueError):
        pass
    raise SetupError(
        f"The prompt of {question.name} can't be read. Give a text with an argument's name in each "
        'pair of braces, as in "Pay {price} coins."'
    )


def argument_parameters(function: Function, count: int) -> list[inspect.Parameter]:
    """The parameters that take the arguments of ``ask``: those after the engine's own values."""
    try:
        parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):  # some built-in functions don't say what they take
        return []
    positional = [p for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
    return positional[count:] + [p for p in parameters if p.kind is p.KEYWORD_ONLY]


def taking_arguments(function: Function, count: int) -> Function:
    """Hand a question's function the arguments that it has parameters for.

    :param count: how many values the engine passes first.
    """
    names = [parameter.name for parameter in argument_parameters(function, count)]
    if not names:
        return function

    @wraps(function)
    def call(s: Any, *values: Any, **given: Any) -> Any:
        asked = first_ask(s)
        wanted = names[max(0, 1 + len(values) - count) :]  # a wrap may pass some by position
        found = dict(asked.arguments) if asked and asked.is_open else {}
        return function(s, *values, **{k: found[k] for k in wanted if k in found} | given)

    return call
