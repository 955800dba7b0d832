"""Where a command may write its result: never over another kind of file."""

from __future__ import annotations

import os
import re
import tempfile
from pathlib import Path

from boardkit._support.errors import SetupError
from boardkit._support.files import as_path, writing

KIT_MARK = b"% A kit from boardkit\n"

_END_SIZE = 4096  # bytes
# What is found near the start or the end of each kind of file that a command writes.
_MARKS = {
    "CSV file of games": rb"\Agame,(rules,)?seed,cut_off,",
    "set of weights": rb'"boardkit_learner": ',
    "kit": KIT_MARK,
    "report": rb"Made by boardkit [^<]*</footer>",
    # A game that people played has a far longer seed, or a short one that they typed.
    "replayed game": rb'"boardkit_record": .*"seed": "\d{10,15}"',
}


def writable(given: object, kind: str) -> Path:
    """Refuse a path now that would fail after a long run, or that holds another kind of file."""
    path = as_path(given, SetupError)
    with writing(path, SetupError):
        try:
            path.stat()
        except FileNotFoundError:
            pass
        else:
            if not path.is_file():
                raise OSError(0, "it is not an ordinary file")
            path.open("a").close()
            if (ends := _both_ends(path)) and not re.search(_MARKS[kind], ends, re.DOTALL):
                raise OSError(0, f"a file is there that is not a {kind} from boardkit")
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
    return path


def _both_ends(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(_END_SIZE)
        file.seek(max(len(start), path.stat().st_size - _END_SIZE))
        return start + file.read()
