"""Everything that is needed to play at a real table: as a PDF, and as pictures of the cards."""

from __future__ import annotations

import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boardkit import Game, Message, SetupError
from boardkit._display.lettering import clean
from boardkit._display.sheet import RulesSheet, SheetLine, plain_game, rules_sheet
from boardkit._display.svg.boxes import FONT, Box, Painter, tag
from boardkit._display.svg.sheet import Example, examples, picture_box, scale_of
from boardkit._display.svg.table import draw
from boardkit._match.language import languages, translator
from boardkit._printing.box import contents_of
from boardkit._printing.cutouts import Cutout, Kind, Sizes, cutouts_of, without
from boardkit._printing.pages import back_of, front_of, lay_out
from boardkit._support import limits
from boardkit._support.errors import needs
from boardkit._support.outputs import KIT_MARK
from boardkit._support.text import printable

with needs("print"):
    import typst

_PIXEL = 25.4 / 96  # millimetres
_TEXT_WIDTH, _EXAMPLE_HEIGHT = 170, 95


class Kit:
    """:param only_changed: leave out all that the game has without its variants and options."""

    def __init__(self, game: Game, sizes: Sizes, lang: str | None, only_changed: bool) -> None:
        self._game, self.sizes, self._only_changed = game, sizes, only_changed
        self._tr = translator(game, lang)
        self._painter = Painter(game.looks, self._tr)
        contents = contents_of(game)
        if sum(each.count for each in contents.things) > limits.PRINTED_THINGS:
            raise SetupError(
                f"The game has more than {limits.PRINTED_THINGS:,} things to print. "
                "Make it smaller with --option or --players."
            )
        self.cutouts = cutouts_of(game, contents, self._painter, sizes)
        self._dice = 0 if only_changed else contents.dice
        if only_changed:
            self.cutouts = without(self.cutouts, self._usual_cutouts())

    def _usual_cutouts(self) -> list[Cutout]:
        plain = plain_game(self._game)
        if plain is None:
            raise SetupError("Nothing differs from the usual game. Give --variant or --option.")
        assert isinstance(plain, Game)
        # A text that only the variant's catalogue has is no change to the game's own things.
        has_lang = self._tr.lang in languages(plain)
        painter = Painter(plain.looks, translator(plain, self._tr.lang if has_lang else None))
        return cutouts_of(plain, contents_of(plain), painter, self.sizes)

    def svg(self, box: Box, width: float | None = None) -> dict[str, Any]:
        """A drawing as a document of its own, to be printed so many millimetres wide."""
        document = tag(
            "svg",
            self._painter.definitions(used_in=box.svg) + box.svg,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {box.width:g} {box.height:g}",
            font_family=FONT,
            fill_rule="evenodd",
            stroke_width=1.3,
        )
        return {"svg": document, "width": width or box.width}

    def pdf(self) -> bytes:
        pages = lay_out(self.cutouts, self.sizes)
        if len(pages) > limits.PRINTED_SHEETS:
            raise SetupError(
                f"That would take {len(pages):,} sheets, and the limit is "
                f"{limits.PRINTED_SHEETS:,}. Give a smaller --square or --card."
            )
        is_two_sided = any(page.has_back for page in pages)
        sides = (front_of, back_of) if is_two_sided else (front_of,)
        sheet = rules_sheet(self._game, self._tr.lang)
        language = self._tr.lang.partition("-")[0]
        kit = {
            "title": clean(sheet.title),
            "summary": clean(" \u00b7 ".join(filter(None, [sheet.players, sheet.summary]))),
            "lang": language if re.fullmatch("[a-z]{2,3}", language) else "en",
            "paper": self.sizes.paper,
            "sections": [self._how_to_print(is_two_sided), *self._rules(sheet)],
            "two_sided": is_two_sided,
            "blank": self._tr(Message("This side is blank.")),
            "pages": [
                self.svg(side(page, self._painter, self.sizes)) for page in pages for side in sides
            ],
        }
        pdf: bytes = typeset("kit.typ", kit, format="pdf")
        # A comment this late in a PDF moves nothing that its index points to.
        body, last_word, ending = pdf.rpartition(b"startxref")
        return body + KIT_MARK + last_word + ending

    def _how_to_print(self, is_two_sided: bool) -> dict[str, Any]:
        counts = Counter(each.kind for each in self.cutouts)
        contents: dict[Kind, Message] = {
            "board": Message.plural("{n} board", "{n} boards", counts["board"]),
            "tile": Message.plural("{n} tile", "{n} tiles", counts["tile"]),
            "card": Message.plural("{n} card", "{n} cards", counts["card"]),
            "token": Message.plural("{n} token", "{n} tokens", counts["token"]),
        }
        things = Message.listing([text for kind, text in contents.items() if counts[kind]], "and")
        texts = [Message("There is nothing to cut out.")]
        if self.cutouts:
            texts = [
                Message("After the rules, there are these to cut out: {things}.", things=things),
                Message(
                    "Print at 100%, and not to fit the page. The ruler must then measure 100 mm."
                ),
            ]
        if is_two_sided:
            texts.append(Message("Print on both sides, turning the paper on its long edge."))
        if not all(each.is_exact for each in self.cutouts):
            texts.append(Message("The numbers of some pieces are estimates. You may need more."))
        if self._dice:
            texts.append(
                Message.plural("You also need {n} die.", "You also need {n} dice.", self._dice)
            )
        if len(self._game.player_counts) > 1 and not self._only_changed:
            texts.append(
                Message(
                    "The rules here are for a table of {n}. "
                    "For another, print them with --players.",
                    n=self._game.players,
                )
            )
        lines = [self._line(SheetLine(self._tr(text))) for text in texts]
        return {"title": self._tr(Message("This kit")), "lines": lines, "examples": []}

    def _rules(self, sheet: RulesSheet) -> Iterator[dict[str, Any]]:
        pictured = {} if self._only_changed else dict(examples(sheet, self._tr))
        for section in sheet.sections:
            is_all_wanted = not self._only_changed or section.id == "changes"
            if lines := [line for line in section.lines if is_all_wanted or line.change]:
                example = pictured.get(section.id)
                yield {
                    "title": clean(section.title),
                    "lines": [*map(self._line, lines)],
                    "examples": [_example(example)] if example else [],
                }

    def _line(self, line: SheetLine) -> dict[str, Any]:
        boxes = [picture_box(thing, self._painter) for thing in line.pictures]
        scale = scale_of(line) * _PIXEL
        more = Message.plural("and {n} more", "and {n} more", line.left_out)
        return {
            "text": clean(line.text),
            "mark": clean(": ".join(filter(None, [line.mark, line.source])) if line.mark else ""),
            "pictures": [self.svg(box, min(box.width * scale, _TEXT_WIDTH)) for box in boxes],
            "more": self._tr(more) if line.left_out else "",
        }


def _example(example: Example) -> dict[str, Any]:
    svg = draw(example.view)
    size = re.search(r'viewBox="0 0 (\d+) (\d+)"', svg)
    assert size
    width = min(_TEXT_WIDTH, _EXAMPLE_HEIGHT * int(size[1]) / int(size[2]), int(size[1]) * _PIXEL)
    return {"svg": svg, "width": width, "caption": [*map(clean, example.caption)]}


def typeset(template: str, data: object, **how: Any) -> Any:
    # Typed as Any since typst's stubs want the source and the root to be of one type.
    source: Any = Path(__file__).with_name(template).read_bytes()
    with tempfile.TemporaryDirectory() as empty:  # so that no picture can reach any file
        try:
            return typst.compile(source, root=empty, sys_inputs={"kit": json.dumps(data)}, **how)
        except typst.TypstError as error:
            raise SetupError(printable(f"The kit can't be drawn: {error}.")) from None
