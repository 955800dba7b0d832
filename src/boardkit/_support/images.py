"""Finds the picture files that a game or a variant names, within its folder and the limits."""

from __future__ import annotations

import os
from pathlib import Path, PureWindowsPath

from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.files import read_bytes
from boardkit._support.text import fold, printable, quote

PICTURE_FILES = ".png", ".jpg", ".jpeg", ".svg"


class MissingImage(SetupError):
    """A folder has no file of that name."""


class ImageFolder:
    """The pictures that a game or a variant can name. Each file is read once.

    :param path: the folder, or ``None`` where there is none.
    :param urls: pictures that have been read already, by name.
    """

    def __init__(self, path: Path | None, urls: dict[str, str] | None = None) -> None:
        self._path = path and path.absolute()
        self.urls = urls or {}

    def url(self, name: str) -> str:
        """A picture as a ``data:`` URL."""
        if name not in self.urls:
            from boardkit._support.image_cleaning import clean_url  # few games have pictures

            file = self._find(name)
            data = read_bytes(file, limits.PICTURE_BYTES, SetupError)
            if len(data) > limits.PICTURE_BYTES:
                raise SetupError(
                    f"{quote(name)} passes the limit of {limits.PICTURE_BYTES:,} bytes for a "
                    "picture. Save it smaller."
                )
            url = clean_url(data, name, is_svg=file.suffix.lower() == ".svg")
            if sum(map(len, self.urls.values())) + len(url) > limits.ALL_PICTURES_BYTES:
                raise SetupError(
                    f"With {quote(name)}, the pictures pass the limit of "
                    f"{limits.ALL_PICTURES_BYTES:,} bytes in all. Use fewer, or simpler ones."
                )
            self.urls[name] = url
        return self.urls[name]

    def _find(self, name: str) -> Path:
        # A Windows path takes either slash, so a name means the same on every system.
        typed = PureWindowsPath(name)
        if typed.anchor or ".." in typed.parts or ":" in name:
            raise SetupError(
                f"{quote(name)} is outside the folder. Copy the picture into it, and give only "
                "its name, as in lion.png."
            )
        if typed.suffix.lower() not in PICTURE_FILES:
            raise SetupError(
                f"{quote(name)} is not the name of a PNG, JPEG or SVG file. Give it with its "
                "ending, as in lion.png."
            )
        if self._path is None:
            raise MissingImage(
                f"There is no folder in which to look for {quote(name)}. Load the variant from "
                "its file or its folder."
            )
        file = self._path
        for part in typed.parts:
            file = _entry(file, part, name)
        if not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(self._path)):
            raise SetupError(f"{quote(name)} is a link out of the folder. Copy the picture in.")
        if not file.is_file():
            raise MissingImage(f"{quote(name)} is not a file. Name a picture.")
        return file


def _entry(folder: Path, wanted: str, name: str) -> Path:
    """Names match in any letter case, as they do on the systems that most designers use."""
    import difflib

    try:
        entries = sorted(os.listdir(folder))
    except OSError:
        entries = []
    alike = [wanted] if wanted in entries else [e for e in entries if fold(e) == fold(wanted)]
    if alike:
        return folder / alike[0]
    near = difflib.get_close_matches(wanted, entries, 1, 0.7)
    advice = f"Did you mean {printable(near[0])}?" if near else "Put it there, or correct the name."
    raise MissingImage(f"There is no picture {quote(name)} in the folder. {advice}")
