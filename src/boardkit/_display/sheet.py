"""The rules sheet: one value that the command, the terminal and the browser all show."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any, Literal

import attrs

from boardkit._display.lessons import Lesson, Lessons, components, house_rules, objective
from boardkit._display.looks import in_prose
from boardkit._display.shown import ShownGame
from boardkit._engine.engine import engine_of
from boardkit._match.language import Translator, translator
from boardkit._match.looks import with_its_text
from boardkit._support.errors import BoardkitError
from boardkit._support.message import Message, with_names
from boardkit._support.text import printable
from boardkit.scene import Board, Item

_MOST_PICTURES = 60  # on one line of the sheet

_TITLES = {
    "changes": Message("House rules"),
    "goal": Message("Goal"),
    "components": Message("Components"),
    "setup": Message("Set-up"),
    "turn": Message("A turn"),
    "placement": Message("Placement"),
    "scoring": Message("Scoring"),
    "end": Message("The end"),
}
_MARKS = {
    "": "",
    # Translators: these three are tags before a rule that a variant or an option affects.
    "added": Message("New"),
    "changed": Message("Changed"),
    "removed": Message("No longer applies"),
}


@attrs.frozen
class SheetLine:
    """One point of a :class:`RulesSheet`."""

    text: str
    """A sentence or two."""
    change: Literal["", "added", "changed", "removed"] = ""
    """How it differs from the game with no variants and its default options, if it does."""
    mark: str = ""
    """The same in the sheet's language, to show before the text."""
    source: str = ""
    """The variant that made the change, if it is known to be one."""
    pictures: tuple[Item | Board, ...] = ()
    """The things that it speaks of."""
    left_out: int = 0
    """How many more there are, if they are too many to picture."""

    def to_dict(self) -> dict[str, Any]:
        """The same fields, ready for JSON."""
        pictures = [{"type": "item", **picture.to_dict()} for picture in self.pictures]
        return attrs.asdict(self, recurse=False) | {"pictures": pictures}


@attrs.frozen
class SheetSection:
    """A heading of a :class:`RulesSheet`, with its lines."""

    id: str
    """``changes``, or one of the sections that :meth:`~boardkit.GameDefinition.teach` takes."""
    title: str
    """The heading."""
    lines: tuple[SheetLine, ...]
    """What it says."""


@attrs.frozen
class RulesSheet:
    """A loaded game's rules in one language, from :meth:`Game.rules_sheet`. It prints as text."""

    game: Any = attrs.field(eq=False)
    """The :class:`Game` that it describes."""
    lang: str
    """The code of its language."""
    title: str
    """The game's name, with its variants'."""
    summary: str = attrs.field(repr=False)
    """The game in a line, unless that is its goal too."""
    players: str = attrs.field(repr=False)
    """How many play, in words."""
    sections: tuple[SheetSection, ...] = attrs.field(repr=False)
    """Its sections, in order. None is empty."""

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, width: int = 80) -> str:
        """The sheet as plain text, wrapped to a width, with no control characters."""

        def wrapped(text: str, first: str = "", rest: str = "") -> str:
            plain, room = printable(text), max(width, 20)
            return textwrap.fill(
                plain, room, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
            )

        head = [f"{self.title} ({self.players})", self.summary]
        blocks = ["\n".join(wrapped(text) for text in head if text)]
        for section in self.sections:
            lines = [wrapped(_tagged(line), "  - ", "    ") for line in section.lines]
            blocks.append("\n".join([wrapped(section.title), *lines]))
        return "\n\n".join(blocks)

    def to_html(self) -> str:
        """The sheet as one page with pictures, made to print. It needs no other file."""
        from boardkit._display.svg.sheet import page

        return page(self)

    def to_dict(self) -> dict[str, Any]:
        """The sheet, ready for JSON. Later releases only add keys."""
        sections = [
            {"id": each.id, "title": each.title, "lines": [line.to_dict() for line in each.lines]}
            for each in self.sections
        ]
        head = {name: getattr(self, name) for name in ("title", "summary", "players", "lang")}
        return head | {"sections": sections}


def _tagged(line: SheetLine) -> str:
    tag = ": ".join(filter(None, [line.mark, line.source]))
    return f"[{tag}] {line.text}" if tag else line.text


def rules_sheet(game: ShownGame, lang: str | None = None, names: Sequence[str] = ()) -> RulesSheet:
    """:param names: the players', where the sheet is for one table."""
    tr = translator(game, lang)
    taught = Lessons(game)
    lessons = _with_defaults(game, taught)
    if plain := plain_game(game):
        lessons = _marked(game, lessons, plain)
    lessons = [*house_rules(game, tr), *taught.removed, *lessons]
    sections = [
        SheetSection(id, tr(title), lines)
        for id, title in _TITLES.items()
        if (lines := tuple(_line(game, each, tr, names) for each in lessons if each.section == id))
    ]
    name = " + ".join(in_prose(each.name, tr) for each in (game.definition, *game.variants))
    is_said = any(each.text == game.definition.help for each in lessons)
    summary = "" if is_said else tr(game.definition.help)
    return RulesSheet(
        game,
        tr.lang,
        tr.upper(name[:1]) + name[1:],
        summary,
        tr(Message.plural("{n} player", "{n} players", game.players)),
        tuple(sections),
    )


def _line(game: ShownGame, lesson: Lesson, tr: Translator, names: Sequence[str]) -> SheetLine:
    text = " ".join(tr(with_names(lesson.text, names)).split())
    source = lesson.variant and in_prose(lesson.variant, tr)
    pictures = tuple(
        with_its_text(engine_of(game), each) if isinstance(each, Item) else each
        for each in lesson.pictures[:_MOST_PICTURES]
    )
    left_out = len(lesson.pictures[_MOST_PICTURES:])
    return SheetLine(text, lesson.how, tr(_MARKS[lesson.how]), source, pictures, left_out)


def _with_defaults(game: ShownGame, taught: Lessons) -> list[Lesson]:
    """A game that doesn't teach its goal or its components has them worked out."""
    sections = {each.section for each, variant in engine_of(game).tables.teachings if not variant}
    lessons = list(taught)
    if "goal" not in sections:
        lessons = objective(game) + lessons
    if "components" not in sections:
        lessons = components(game, taught) + lessons
    return lessons


def plain_game(game: ShownGame) -> ShownGame | None:
    """The game with no variants and its default options, unless that is this one."""
    engine = engine_of(game)
    options = engine.tables.options
    if not game.variants and all(game.options[name] == options[name].default for name in options):
        return None
    players = game.players if game.players in game.definition.players else None
    try:
        return type(game)(
            engine.recipe._replace(players=players, variants=(), options={}, start=None)
        )
    except BoardkitError:  # so many can play only with these variants or options
        return None


def _marked(game: ShownGame, lessons: Sequence[Lesson], plain: ShownGame) -> list[Lesson]:
    """Mark what an option or a component has changed, by comparing with the plain game's sheet."""
    here, there = translator(game, None), translator(plain, None)
    usual = {(there(each.text), each.pictures) for each in _with_defaults(plain, Lessons(plain))}
    return [
        each
        if each.how or (here(each.text), each.pictures) in usual
        else each._replace(how="changed")
        for each in lessons
    ]
