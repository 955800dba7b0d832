"""Checking the numbers that callers pass in."""

from __future__ import annotations

import operator
import os

from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import quote


def as_int(value: object) -> int | None:
    """An int, NumPy's included, as a plain int. ``None`` for anything else, such as ``True``."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def checked_int(name: str, given: object, least: int, most: int = limits.NUMBER) -> int:
    """An argument that must be a whole number in a range."""
    value = as_int(given)
    if value is None or not least <= value <= most:
        raise SetupError(
            f"{name} must be a whole number from {least} to {most:,}, not {quote(given)}."
        )
    return value


def checked_move_limit(given: object) -> int:
    limit = as_int(given)
    if limit is None or limit < 0:
        raise SetupError(f"max_moves must be a whole number from 0, not {quote(given)}.")
    return limit


def checked_seed(given: object) -> int:
    """The seed that was given, or a secret one for ``None``."""
    if given is None:
        return int.from_bytes(os.urandom(16))
    seed = as_int(given)
    if seed is None or seed.bit_length() > limits.SEED_BITS:
        raise SetupError(
            f"A seed is a whole number of at most {limits.SEED_BITS} bits, not {quote(given)}."
        )
    return seed
