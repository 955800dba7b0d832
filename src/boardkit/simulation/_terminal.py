"""The tables, drawn with Rich."""

from __future__ import annotations

import io
from collections.abc import Sequence
from functools import partial

from rich import box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table

from boardkit._display.text.pen import safe
from boardkit.simulation._summary import Summary, TextTable


def _left_out(table: TextTable) -> Sequence[int]:
    return table.minor if len(table.minor) > 3 else ()


def _table(table: TextTable, console: Console) -> Table:
    text = partial(safe, console)
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    drawn.add_column(text(table.title), overflow="fold")
    for heading in table.headings[1:]:
        drawn.add_column(text(heading), justify="right", overflow="fold")
    left_out = _left_out(table)
    for number, row in enumerate(table.rows):
        if number not in left_out:
            style = "bold green" if number in table.highlighted else None
            drawn.add_row(*map(text, row), style=style)
    return drawn


class TerminalSummary:
    """A summary that Rich can print. ``str()`` gives it as plain text."""

    def __init__(self, summary: Summary) -> None:
        self._summary = summary

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        summary, text = self._summary, partial(safe, console)
        yield text(summary.title, "bold")
        facts = Table.grid(padding=(0, 2))
        facts.add_column(style="dim")
        facts.add_column(overflow="fold")
        for fact in summary.facts:
            facts.add_row(*map(text, fact))
        yield facts
        for table in summary.tables.values():
            yield from ("", _table(table, console))
            if left_out := len(_left_out(table)):
                yield text(
                    f"{left_out} more, none of them real, are in --json and --report.", "dim"
                )
            if table.note:
                yield text(table.note, "dim")
        # The verdict comes last, so that it is still on the screen when the output stops.
        if summary.notes:
            yield from ("", text(summary.notes[0], "bold"))
        yield from (text(f"  {finding}") for finding in summary.findings)
        yield from (text(note, "bold") for note in summary.notes[1:])

    def __str__(self) -> str:
        file = io.StringIO()
        Console(file=file, width=88, color_system=None, force_jupyter=False).print(self)
        return "\n".join(line.rstrip() for line in file.getvalue().splitlines())
