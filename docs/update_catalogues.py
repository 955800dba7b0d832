"""Brings boardkit's, zoo's and farm's catalogues up to date with the source.

``python docs/update_catalogues.py`` updates each language that exists. Name another to start it.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import boardkit
from boardkit._cli.translating.catalogues import update_catalogue
from boardkit._cli.translating.texts import Text, our_texts, texts_to_translate

ROOT = Path(__file__).parents[1]


def projects() -> Iterator[tuple[str, Path, list[Text]]]:
    """Each one's name, folder and texts."""
    yield "boardkit", ROOT / "src/boardkit/locale", our_texts()
    for name in "zoo", "farm":
        folder = ROOT / f"plugins/{name}/src/boardkit_{name}/locale"
        yield name, folder, texts_to_translate(boardkit.load(name), boardkit.Registry())


if __name__ == "__main__":
    for name, folder, texts in projects():
        for lang in sys.argv[1:] or sorted(file.stem for file in folder.glob("*.po")):
            file, missing = update_catalogue(folder, lang, texts, name)
            print(f"{file}: {missing} of {len(texts)} to translate")
