"""A rules sheet as one web page with pictures, made to print."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING, NamedTuple

import attrs

from boardkit._display.contents import describe, seats_out
from boardkit._display.lettering import clean
from boardkit._display.looks import seat_name
from boardkit._display.shown import ShownView
from boardkit._display.svg.boxes import FONT, Box, Painter, tag
from boardkit._display.svg.table import draw, draw_part
from boardkit._match.language import Translator, translator
from boardkit._rules.scoring import ScoreLine
from boardkit._support.message import Message
from boardkit.scene import Board, Item, Row

if TYPE_CHECKING:
    from boardkit._display.sheet import RulesSheet, SheetLine, SheetSection
    from boardkit._display.shown import ShownGame

_SEEDS = 1, 2, 3  # of the games that are pictured
_POINTS_EXPLAINED = 4
_LONGEST_EXAMPLE = 300  # moves
_SCALE, _SMALL_SCALE = 0.72, 0.48  # of a picture, and of one among many
_MANY = 16
_MARGIN = 2  # round a picture, for its outline

# A change has a tag and a bar as well as a colour, so that it shows in black and white.
_STYLE = """
@page { margin: 16mm }
body { font: 11.5pt/1.4 Helvetica, Arial, "Liberation Sans", sans-serif; color: #2d2a26;
  background: #fff; max-width: 178mm; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere;
  print-color-adjust: exact; -webkit-print-color-adjust: exact }
h1 { font-size: 2.1em; line-height: 1.15; margin: 0; color: #2c5a4e }
header p { margin: .3em 0 0 }
h2 { font-size: 1.25em; margin: 1.1em 0 .35em; color: #2c5a4e; border-bottom: 2px solid;
  break-after: avoid }
ul { margin: 0; padding-left: 1.3em }
li { margin: .3em 0; break-inside: avoid }
#changes { border: 2px solid #c98a00; border-radius: 8px; padding: .2em .9em .5em; margin-top: 1em }
#changes h2 { color: #7a5200; border: 0; margin-top: .3em }
.added, .changed, .removed { border-left: 3px solid #c98a00; padding-left: .5em }
.mark { font-size: .8em; background: #ffe9ad; border-radius: 4px; padding: .1em .45em }
.pictures { display: flex; flex-wrap: wrap; align-items: flex-end; gap: 6px 10px; margin: .4em 0 }
.beside { display: inline-flex; vertical-align: middle; margin: 0 0 0 .6em }
.pictures svg { max-width: 100%; height: auto }
figure { margin: .8em 0; text-align: center; break-inside: avoid }
figure svg { max-height: 100mm }
figcaption { font-size: .85em; color: #655e52 }
@media print { body { margin: 0; padding: 0; max-width: none; font-size: 10.5pt } }
"""


class Example(NamedTuple):
    view: ShownView
    caption: list[str]


def page(sheet: RulesSheet) -> str:
    painter = Painter(sheet.game.looks, translator(sheet.game, sheet.lang))
    figures = {after: _figure(*figure) for after, figure in examples(sheet, painter.tr)}
    parts = []
    for section in sheet.sections:
        parts += [_section(section, painter), figures.pop(section.id, "")]
        if section.id == "components" and all(each.id != "setup" for each in sheet.sections):
            parts.append(figures.pop("setup", ""))
    parts += figures.values()
    title = painter.tr(Message("{game}: the rules", game=str(sheet.title)))
    summary = " \u00b7 ".join(_text(text) for text in (sheet.players, sheet.summary) if text)
    art = tag("svg", painter.definitions(), width=0, height=0, aria_hidden="true", display="block")
    return "\n".join(
        [
            "<!DOCTYPE html>",
            f'<html lang="{escape(sheet.lang)}">',
            '<head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{_text(title)}</title>",
            f"<style>{_STYLE}</style></head>",
            f"<body>{art}",
            f"<header><h1>{_text(sheet.title)}</h1><p>{summary}</p></header>",
            *filter(None, parts),
            "</body></html>\n",
        ]
    )


def _text(text: str) -> str:
    return escape(clean(text), quote=False)


def examples(sheet: RulesSheet, tr: Translator) -> Iterator[tuple[str, Example]]:
    """The table as play starts and part of the way through, with the section that each follows."""
    game = sheet.game
    if "scene" not in game.rules:
        return
    start = game.view(game.new_match(_SEEDS[0]).state, 0, lang=sheet.lang)
    yield "setup", Example(start, [tr(Message("The table when play begins."))])
    if later := _example(game, sheet.lang):
        points = [
            Message(
                "{name}: {points} ({reason})",
                name=seat_name(seat),
                points=format(points, "+"),
                reason=why,
            )
            for seat, _, points, why, _ in _itemised(later)
        ]
        caption = Message("Some points in this game:") if points else Message("A game in progress.")
        yield "scoring" if points else "turn", Example(later, [*map(tr, [caption, *points])])


def _example(game: ShownGame, lang: str) -> ShownView | None:
    """A moment of a random game. It is best if nobody is out, and there are points to explain."""
    views = []
    for seed in _SEEDS:
        start = game.new_match(seed).state
        length = game.playout(seed, _LONGEST_EXAMPLE, start).moves
        for moves in filter(None, (length * 2 // 3, length // 3)):
            views.append(game.view(game.playout(seed, moves, start).state, 0, lang=lang))
    return max(views, key=lambda view: (not seats_out(view), len(_itemised(view))), default=None)


def _itemised(view: ShownView) -> list[ScoreLine]:
    """A few of the points that can be found in the picture."""
    return [line for line in view.score_sheet() if line.squares][:_POINTS_EXPLAINED]


def _figure(view: ShownView, caption: Iterable[str]) -> str:
    return tag("figure", draw(view) + tag("figcaption", "<br>".join(map(_text, caption))))


def _section(section: SheetSection, painter: Painter) -> str:
    lines = "\n".join(_line(line, painter) for line in section.lines)
    return tag("section", f"<h2>{_text(section.title)}</h2>\n<ul>\n{lines}\n</ul>", id=section.id)


def scale_of(line: SheetLine) -> float:
    """How large to draw its pictures."""
    if any(isinstance(thing, Item) and thing.face for thing in line.pictures):
        return 1  # its text must be legible
    return _SMALL_SCALE if len(line.pictures) > _MANY else _SCALE


def picture_box(thing: Item | Board, painter: Painter) -> Box:
    if isinstance(thing, Item):
        box = draw_part(Row("", [thing]), painter, 400)
    else:
        box = draw_part(attrs.evolve(thing, label=painter.tr(thing.label)), painter, 400)
    width, height = math.ceil(box.width) + 2 * _MARGIN, math.ceil(box.height) + 2 * _MARGIN
    return Box(width, height, box.at(_MARGIN, _MARGIN))


def _line(line: SheetLine, painter: Painter) -> str:
    inside = _text(line.text)
    if line.mark:
        source = f": {_text(line.source)}" if line.source else ""
        inside = f'<span class="mark"><b>{_text(line.mark)}</b>{source}</span> {inside}'
    scale = scale_of(line)
    if pictures := "".join(_picture(thing, painter, scale) for thing in line.pictures):
        if line.left_out:
            more = Message.plural("and {n} more", "and {n} more", line.left_out)
            pictures += tag("span", _text(painter.tr(more)))
        is_icon = all(isinstance(thing, Item) and thing.token for thing in line.pictures)
        inside += tag("span", pictures, **{"class": "pictures beside" if is_icon else "pictures"})
    return f'<li class="{line.change}">{inside}</li>' if line.change else f"<li>{inside}</li>"


def _picture(thing: Item | Board, painter: Painter, scale: float) -> str:
    if isinstance(thing, Item):
        described = painter.tr(describe(thing.id, thing.looks, thing.icon))
    else:
        described = painter.tr(thing.label or Message("A board"))
    width, height, svg = picture_box(thing, painter)
    return tag(
        "svg",
        svg,
        width=width * scale,
        height=height * scale,
        viewBox=f"0 0 {width} {height}",
        font_family=FONT,
        fill_rule="evenodd",
        stroke_width=1.3,
        role="img",
        aria_label=clean(described),
    )
