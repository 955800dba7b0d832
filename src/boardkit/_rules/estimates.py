"""Declaring what bots may expect of a rule."""

from __future__ import annotations

from typing import NamedTuple

from boardkit._rules.rule import Function


class Estimate(NamedTuple):
    """One ``estimate`` or ``pays_off``. It is no rule: it has no name, and play never calls it."""

    function: Function
    despite: tuple[str, ...]
    changes_known: int  # how many of the tables' changes had been made by then
