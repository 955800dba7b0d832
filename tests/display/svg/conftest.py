import re
from typing import NamedTuple
from xml.etree import ElementTree

import attrs
import pytest

import boardkit


class Mark(NamedTuple):
    """An element, with where its origin and its scale end up on the page."""

    tag: str
    element: ElementTree.Element
    left: float
    top: float
    scale: float

    def at(self, x="x", y="y"):
        across, down = (float(self.element.get(name, 0)) for name in (x, y))
        return self.left + across * self.scale, self.top + down * self.scale


class Picture:
    """An SVG document, read back as a viewer would."""

    def __init__(self, svg):
        self.svg = svg
        self.root = ElementTree.fromstring(svg.encode())
        self.width, self.height = float(self.root.get("width")), float(self.root.get("height"))
        self.defined = {each.get("id"): each for each in self.root.iter() if each.get("id")}
        self.marks = list(self._walk(self.root, 0, 0, 1))
        self.texts = [mark.element.text for mark in self.all("text")]

    def _walk(self, element, left, top, scale):
        tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        if moved := re.fullmatch(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
            left, top = left + float(moved[1]) * scale, top + float(moved[2]) * scale
        if scaled := re.fullmatch(r"scale\((\S+)\)", element.get("transform", "")):
            scale *= float(scaled[1])
        mark = Mark(tag, element, left, top, scale)
        yield mark
        if tag == "use":
            yield from self._walk(self.defined[element.get("href")[1:]], *mark.at(), scale)
        elif tag != "defs":
            for child in element:
                yield from self._walk(child, left, top, scale)

    def all(self, tag):
        return [mark for mark in self.marks if mark.tag == tag]

    def words(self, text):
        return [mark for mark in self.all("text") if mark.element.text == text]

    def art(self, look):
        return [mark for mark in self.all("path") if mark.element.get("d") == look.art]

    def panel(self, seat):
        """The words on the paper that bears a seat's name."""
        name = next(m for m in self.all("text") if m.element.text.startswith(f"Seat {seat}"))
        paper = [rect for rect in self.all("rect") if _holds(rect, name.at())][-1]
        return [mark.element.text for mark in self.all("text") if _holds(paper, mark.at())]

    def spills(self):
        """The rectangles, discs and words that aren't within the picture."""
        points = [mark.at() for mark in self.all("text") + self.all("rect")]
        points += [mark.at("cx", "cy") for mark in self.all("circle")]
        points += [mark.at("width", "height") for mark in self.all("rect")]
        return [(x, y) for x, y in points if not (0 <= x <= self.width and 0 <= y <= self.height)]


def _holds(rect, point):
    (left, top), (right, bottom) = rect.at(), rect.at("width", "height")
    return left <= point[0] <= right and top <= point[1] <= bottom


@pytest.fixture(scope="session")
def read():
    return Picture


@pytest.fixture(scope="session")
def show(registry):
    """Draws a game whose scene is these parts."""

    @attrs.define
    class Still(boardkit.State):
        pass

    def show(*parts, looks=(), players=2):
        game = boardkit.GameDefinition("still", Still, players=players)
        game.scene(_giving(parts))
        game.looks(_giving(looks))

        @game.action()
        def wait(s, seat):
            pass

        return Picture(boardkit.load(game, registry=registry).new_match().to_svg())

    return show


def _giving(values):
    def given(*arguments):
        return values

    return given
