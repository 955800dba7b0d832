"""Reading text as people's editors save it, and writing it atomically."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boardkit._support.errors import BoardkitError, SetupError
from boardkit._support.text import printable, quote


def as_path(path: object, error: type[BoardkitError]) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise error(f"{quote(path)} is not a file's path.")
    return Path(path)


def as_text(data: object, limit: int, error: type[BoardkitError]) -> str:
    """Decode a file's content if need be, with plain line ends and no byte-order mark."""
    if not isinstance(data, str | bytes):
        raise error(f"Expected a file's content as text or bytes, not {quote(data)}.")
    if len(data) > limit:
        raise error(f"It is larger than the limit of {limit:,} bytes.")
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as cause:
        line = cause.object.count(b"\n", 0, cause.start) + 1
        raise error(
            f"Line {line} is not valid {cause.encoding.upper()} text. Save the file as UTF-8. "
            'If it is a spreadsheet, choose "CSV UTF-8".'
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int, error: type[BoardkitError]) -> bytes:
    """At most one byte more than the limit, so that a huge file is refused without being read."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as cause:
        raise error(f"Can't read the file: {cause.strerror}. Check its path.") from None


@contextlib.contextmanager
def writing(path: Path, error: type[BoardkitError]) -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise error(
            f"Can't write {printable(str(path))}: {cause.strerror}. Choose another path."
        ) from None


def write_text(path: Path, text: str, error: type[BoardkitError]) -> None:
    write_bytes(path, text.encode(), error)


def write_bytes(path: Path, data: bytes, error: type[BoardkitError]) -> None:
    """Replace a file in one step: a reader, or a crash, sees the old content or the new."""
    target = Path(os.path.realpath(path))  # write through a link, and keep the link
    draft = target.parent / f".boardkit-{os.urandom(6).hex()}.tmp"
    try:
        with writing(path, error):
            if target.exists() and not target.is_file():
                raise OSError(0, "it is not an ordinary file")
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_folder(out: Path, index: str, about: dict[str, Any], files: dict[str, bytes]) -> None:
    """Write files, with a JSON index of them, in place of those that an earlier index lists.

    :param about: what else the index holds. Its first key marks the index as ours.
    """
    earlier = _listed_in(out, index, next(iter(about)))
    # The index comes first, so that a folder which is only half written is still known as ours.
    files = {index: json.dumps(about | {"files": sorted(files)}, indent=1).encode()} | files
    try:
        for name, data in files.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            write_bytes(out / name, data, SetupError)
        for file in earlier - {out / name for name in files}:
            file.unlink()
    except OSError as cause:
        problem = f"Can't write {out}: {cause.strerror}. Choose another folder."
        raise SetupError(printable(problem)) from None


def _listed_in(out: Path, index: str, mark: str) -> set[Path]:
    if not out.is_dir() or all(file.name.startswith(".") for file in out.iterdir()):
        return set()
    try:
        about = json.loads((out / index).read_bytes())
        listed = {out / name for name in about["files"] if about[mark]}
    except (OSError, ValueError, TypeError, KeyError):
        raise SetupError(
            f"{printable(str(out))} holds other files, which could be overwritten. "
            "Name a new or empty folder."
        ) from None
    return {file for file in out.rglob("*") if file in listed and file.is_file()}
