"""The pages that `help` and `rules` show."""

from __future__ import annotations

from rich.text import Text

from boardkit import Message, View
from boardkit._notation.spelling import usage
from boardkit._rules.rule import Action
from boardkit._textart.pen import Pen
from boardkit._textart.table import draw_legend
from boardkit._textart.text import Block, wrapped

# Translators: a word in backticks is a command, which is typed the same in every language.
COMMANDS = {
    "moves": Message("List the moves by number. `moves b2` lists those with that word."),
    "undo": Message("Go back to the last real choice."),
    "score": Message("Show where each point came from."),
    "log": Message("Show what has happened."),
    "rules": Message("Show the rules of this game."),
    "resign": Message("Give up. `resign 1` names the seat."),
    "save": Message("Save the game. `save FILE` names the file."),
    "quit": Message("Save and leave. So do Ctrl-C and Ctrl-D."),
    "help": Message("Show this."),
}


def draw_help(pen: Pen, view: View, has_typed_chance: bool) -> Block:
    lines = [_heading(pen, Message("Commands"))]
    for name, words in COMMANDS.items():
        lines += _hanging(pen, pen.text(f"{name:7}", "cyan"), pen.text(words))
    lines.append(_heading(pen, Message("Moves")))
    how = Message("Type a move, its words without the first, or its number in `moves`.")
    lines.append(pen.text(how))
    lines += [
        pen.text(usage(rule), "cyan") + "  " + pen.text(Message(rule.help))
        for rule in pen.game.rules.values()
        if isinstance(rule, Action) and (rule.kind != "chance" or has_typed_chance)
    ]
    if legend := draw_legend(pen, view, pen.console.width):
        lines += [_heading(pen, Message("Symbols")), *legend]
    return [*lines, Text(), *draw_rules(pen)]


def draw_rules(pen: Pen) -> Block:
    """The sheet that `boardkit rules` prints."""
    from boardkit._presentation.sheet import rules_sheet

    sheet = rules_sheet(pen.game, pen.lang)
    lines = [pen.text(sheet.title, "bold") + pen.text(f" ({sheet.players})")]
    lines += [pen.text(sheet.summary)] if sheet.summary else []
    for section in sheet.sections:
        lines.append(_heading(pen, section.title))
        for line in section.lines:
            mark = pen.text(f"[{line.mark}] " if line.mark else "", "bold yellow")
            lines += _hanging(pen, Text("- "), mark + pen.text(line.text))
    return lines


def _heading(pen: Pen, words: str) -> Text:
    return pen.text(words, "bold underline")


def _hanging(pen: Pen, start: Text, words: Text) -> Block:
    """Words after a start, with their later lines indented to match."""
    first, *rest = wrapped(pen.console, [words], max(10, pen.console.width - start.cell_len))
    return [start + first, *(Text(" " * start.cell_len) + line for line in rest)]
