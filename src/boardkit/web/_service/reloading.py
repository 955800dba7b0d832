"""Reading a designer's files again when they change, for `boardkit serve --reload`."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from boardkit import BoardkitError, Registry
from boardkit._loading.files import VARIANT_FILES
from boardkit._support.images import PICTURE_FILES
from boardkit.web._refusal import log

_WATCHED = *VARIANT_FILES, *PICTURE_FILES, ".po"


class Reloader:
    """It keeps the last registry that was sound, until the files are sound again.

    :param read: makes a registry from the files as they are now.
    """

    def __init__(self, paths: Iterable[Path], read: Callable[[], Registry]) -> None:
        self._paths, self._read = list(paths), read
        self._lock = threading.Lock()
        self._seen = dict(self._stamps())
        self.registry = read()
        self.problem = ""

    def check(self) -> None:
        with self._lock:
            if (stamps := dict(self._stamps())) == self._seen:
                return
            self._seen = stamps
            try:
                self.registry, self.problem = self._read(), ""
            except BoardkitError as error:
                self.problem = str(error)
                log.error("%s New tables keep the files as they last worked.", error)
            else:
                log.warning("Read the files again. New tables use them.")

    def _stamps(self) -> Iterator[tuple[Path, tuple[int, int]]]:
        for path in self._paths:
            for file in _files_of(path):
                if file.suffix.lower() in _WATCHED:
                    with contextlib.suppress(OSError):  # an editor may be replacing it
                        status = file.stat()
                        yield file, (status.st_mtime_ns, status.st_size)


def _files_of(path: Path) -> list[Path]:
    if path.is_dir():
        return list(path.rglob("[!.~]*"))
    # A lone file may name pictures, sheets and catalogues that lie near it.
    return [path, *path.parent.glob("[!.~]*"), *path.parent.glob("[!.]*/[!.~]*")]
