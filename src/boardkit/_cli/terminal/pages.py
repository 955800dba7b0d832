"""The pages that the terminal prints: help, the rules, and how a game came out."""

from __future__ import annotations

import json
from collections.abc import Sequence

import attrs
from rich.text import Text

from boardkit import Match, Message, ScoreLine, View
from boardkit._display.status import (
    ending_note,
    shows_seats_scores,
    standings,
    tie_break_note,
    verdict,
)
from boardkit._display.text.pen import Block, Pen, show, wrapped
from boardkit._display.text.table import draw_cards, draw_legend, draw_symbols, draw_table, points
from boardkit._match.language import ENGLISH
from boardkit._public.view import result_keys
from boardkit._rules.rule import Action
from boardkit._rules.spelling import usage

# The pages that `help` and `rules` show.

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
    # A small screen has no room for what the cards say, so it comes first here.
    cards = draw_cards(pen, view, pen.console.width)
    lines = [_heading(pen, Message("Cards")), *cards] if cards else []
    lines.append(_heading(pen, Message("Commands")))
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
    if legend := draw_symbols(pen, view, pen.console.width):
        lines += [_heading(pen, Message("Symbols")), *legend]
    return [*lines, Text(), *draw_rules(pen)]


def draw_rules(pen: Pen) -> Block:
    """The sheet that `boardkit rules` prints."""
    from boardkit._display.sheet import rules_sheet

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


# How a game came out.


def draw_sheet(pen: Pen, view: View, names: Sequence[str]) -> Block:
    """Every point with its rule and reason, seat by seat, and then who won."""
    sheet = view.score_sheet()
    lines = [pen.text(Message("Score sheet"), "bold underline")]
    if shows_seats_scores(view):
        for seat, name in enumerate(names):
            total = Message.joined([name, points(view.scores[seat])], ": ")
            lines.append(pen.text(total, "bold"))
            lines += [_score_line(pen, line) for line in sheet if line.seat == seat]
    elif sheet:  # the one score that all share
        lines += [_score_line(pen, line) for line in sheet if line.seat == sheet[0].seat]
    else:
        lines = []
    notes = filter(None, [*standings(view), ending_note(view), tie_break_note(view)])
    return [*lines, *map(pen.text, notes), pen.text(verdict(view, names), "bold")]


def _score_line(pen: Pen, line: ScoreLine) -> Text:
    words = [pen.text(f"{line.points:>+5}")]
    if shows_rule_names(pen) and line.reason != line.rule:
        words.append(pen.text(line.rule, "cyan"))
    return Text("  ").join([*words, pen.text(Message(line.reason))])


def shows_rule_names(pen: Pen) -> bool:
    """They help someone who writes house rules. But they are English, and never translated."""
    return pen.tr.lang == ENGLISH


# How a match stands, as `play` and `replay` both print it.


def show_outcome(pen: Pen, match: Match, names: Sequence[str], viewer: int | None = None) -> None:
    pen = attrs.evolve(pen, names=names)
    view, width = match.view(viewer, lang=pen.lang), pen.console.width
    table = draw_table(pen, view, names, width) + draw_legend(pen, view, width)
    show(pen.console, [*table, Text(), *draw_sheet(pen, view, names)])


def print_outcome(match: Match, lang: str | None, **more: object) -> None:
    outcome = {
        "game": match.game.name,
        "players": match.game.players,
        "seed": str(match.seed),
        "moves": sum(step.seat is not None for step in match.history),
        "is_over": match.is_over,
        "scores": match.scores,
        "winners": match.winners,
        **result_keys(match.view(None)),
        "score_sheet": [line.to_dict() for line in match.score_sheet(lang=lang)],
    }
    print(json.dumps(outcome | more, indent=2))
