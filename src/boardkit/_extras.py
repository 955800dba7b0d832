"""Saying which extra to install when one is missing."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from boardkit._errors import SetupError


class MissingExtra(SetupError, ImportError):
    """Both kinds, so that either ``except`` around an optional import works."""


@contextlib.contextmanager
def needs(extra: str) -> Iterator[None]:
    """Put this around the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs {error.name}, which comes with the extra boardkit[{extra}]. "
            f'In boardkit\'s folder, run: pip install ".[{extra}]"'
        ) from None
