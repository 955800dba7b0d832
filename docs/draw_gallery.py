"""Puts several of the manual's pictures side by side, for the README.

Run ``python docs/draw_gallery.py`` after ``draw_pictures.py``.
"""

import re
from pathlib import Path

IMAGES = Path(__file__).parent / "images"
WIDTH, GAP = 1200, 8
ROWS = [
    ["zoo", "classics-realms"],
    ["farm", "classics-hex"],
    ["classics-hearts", "classics-nine-mens-morris", "classics-roads"],
    ["classics-chess", "classics-isle", "classics-shires"],
]
DESCRIBED = "Ten games drawn by boardkit: tiles, cards, dice, hexagons and moving pieces."
SIZE = re.compile(r'width="(\d+)" height="(\d+)" (viewBox="[^"]+") style="[^"]+"')


def gallery() -> str:
    placed, y = [], 0.0
    for row in ROWS:
        pictures = [(IMAGES / f"{name}.svg").read_text("utf-8").strip() for name in row]
        sizes = [SIZE.search(picture) for picture in pictures]
        ratios = [int(size[1]) / int(size[2]) for size in sizes]
        x, height = 0.0, (WIDTH - GAP * (len(row) - 1)) / sum(ratios)  # so that the row is full
        for picture, size, ratio in zip(pictures, sizes, ratios, strict=True):
            box = f'x="{x:.0f}" y="{y:.0f}" width="{height * ratio:.0f}" height="{height:.0f}"'
            placed.append(picture.replace(size[0], f"{box} {size[3]}", 1))
            x += height * ratio + GAP
        y += height + GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y - GAP:.0f}" '
        f'width="{WIDTH}" role="img" aria-label="{DESCRIBED}">{"".join(placed)}</svg>\n'
    )


if __name__ == "__main__":
    (IMAGES / "gallery.svg").write_text(gallery(), "utf-8", newline="\n")
