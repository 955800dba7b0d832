"""Cards as picture files, in the form that virtual tabletops take."""

from __future__ import annotations

import io
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from boardkit import SetupError
from boardkit._printing.kit import Kit, typeset
from boardkit._support.files import write_folder
from boardkit._support.text import plain_words

_DOTS_AN_INCH = 300
# Tabletop Simulator's limits for a sheet, whose last place is for the picture of a hidden card.
_COLUMNS, _ROWS, _PIXELS = 10, 7, 4096
_CARDS_ON_A_SHEET = _COLUMNS * _ROWS - 1


def write_images(kit: Kit, out: Path) -> list[dict[str, Any]]:
    """Each different card, the back, and the whole deck on sheets. Gives each sheet's layout."""
    deck = [each for each in kit.cutouts if each.kind == "card"]
    if not deck or deck[0].back is None:
        raise SetupError("There are no cards to write pictures of. Leave out --images.")
    copies = Counter(deck)
    drawings = [kit.svg(box) for box in (deck[0].back, *(card.front for card in copies))]
    back, *fronts = typeset("cards.typ", drawings, format="png", ppi=_DOTS_AN_INCH)
    pictures = dict(zip(copies, fronts, strict=True))
    files, cards, sheets = {"back.png": back}, [], []
    for number, (card, count) in enumerate(copies.items(), 1):
        file = "-".join([f"{number:03}", *plain_words(card.name[:40])]) + ".png"
        files[file] = pictures[card]
        cards.append({"name": str(card.name), "count": count, "file": file})
    starts = range(0, len(deck), _CARDS_ON_A_SHEET)
    for number, start in enumerate(starts, 1):
        some = [pictures[card] for card in deck[start : start + _CARDS_ON_A_SHEET]]
        columns = min(_COLUMNS, max(2, math.ceil(math.sqrt((len(some) + 1) * _COLUMNS / _ROWS))))
        rows = max(2, math.ceil((len(some) + 1) / columns))
        file = "deck.png" if len(starts) == 1 else f"deck-{number}.png"
        files[file] = _sheet(some, back, columns, rows)
        sheets.append({"file": file, "columns": columns, "rows": rows, "cards": len(some)})
    write_folder(out, "deck.json", {"boardkit_deck": 1, "cards": cards, "sheets": sheets}, files)
    return sheets


def _sheet(fronts: Sequence[bytes], back: bytes, columns: int, rows: int) -> bytes:
    width, height = Image.open(io.BytesIO(back)).size
    scale = min(1, _PIXELS / (columns * width), _PIXELS / (rows * height))
    size = width, height = int(width * scale), int(height * scale)
    smaller = {png: Image.open(io.BytesIO(png)).resize(size) for png in {back, *fronts}}
    sheet = Image.new("RGB", (columns * width, rows * height), "white")
    for place, png in [*enumerate(fronts), (columns * rows - 1, back)]:
        sheet.paste(smaller[png], (place % columns * width, place // columns * height))
    file = io.BytesIO()
    sheet.save(file, "PNG")
    return file.getvalue()
