"""Keeping a match on disk, without ever losing another file."""

from __future__ import annotations

import contextlib
import os
import re
import tempfile
import time
from itertools import count
from pathlib import Path

from boardkit import Match, Message, RecordError
from boardkit._support import limits
from boardkit._support.files import as_path, as_text, read_bytes, write_text
from boardkit._support.text import printable

_SECONDS_BETWEEN_SAVES = 1.0


def record_at(path: Path) -> str:
    """The record that saving to a path would replace, if any. Refuses any other content."""
    if not os.path.isfile(path):
        return ""
    data = read_bytes(path, limits.RECORD_BYTES, RecordError)
    with contextlib.suppress(RecordError):
        text = as_text(data, limits.RECORD_BYTES, RecordError)
        if not text.strip() or '"boardkit_record"' in text:
            return text.strip() and text
    raise RecordError(
        f"{printable(str(path))} exists and is not a boardkit record. Save under another name."
    )


def write_new(folder: Path, stem: str, text: str) -> Path:
    """Write to the first of ``stem-1.json``, ``stem-2.json`` and so on that is free."""
    for number in count(1):
        path = folder / f"{stem}-{number}.json"
        try:
            path.touch(exist_ok=False)  # claims the name, even against another game
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise RecordError(f"Can't write {printable(str(path))}: {error.strerror}.") from None
    try:
        write_text(path, text, RecordError)
    except RecordError:
        path.unlink()
        raise
    return path


class Saver:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._due = 0.0

    def save(self, match: Match) -> None:
        """Bring the file up to date, if there is one."""
        if self.path:
            match.save(self.path)
            self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES

    def save_if_due(self, match: Match) -> None:
        if time.monotonic() >= self._due:
            self.save(match)

    def save_as(self, match: Match, name: str) -> Path:
        """Save to a file that a person named, now and from now on. It must be new, or ours."""
        path = as_path(os.path.expanduser(name), RecordError)
        in_use = self.path and os.path.realpath(path) == os.path.realpath(self.path)
        if os.path.lexists(path) and not in_use:
            raise RecordError(Message("{file} already exists. Save under another name.", file=path))
        match.save(path)
        self.path = path
        return path

    def save_somewhere(self, match: Match) -> Path:
        """Save to the file in use, or else to a new one in the first folder that takes it."""
        text = match.to_json()
        with contextlib.suppress(RecordError):
            if self.path:
                write_text(self.path, text, RecordError)
                return self.path
        stem = re.sub(r"\W+", "-", match.game.name)
        for folder in (".", os.path.expanduser("~")):
            with contextlib.suppress(RecordError):
                self.path = write_new(Path(folder), stem, text)
                return self.path
        self.path = write_new(Path(tempfile.gettempdir()), stem, text)
        return self.path
