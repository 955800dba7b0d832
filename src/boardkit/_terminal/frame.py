"""One picture of the full screen: the table as large as fits, the story, and what to press."""

from __future__ import annotations

import time

import attrs
from rich.text import Text

from boardkit._hosting.races import raced_verbs
from boardkit._presentation.sealed import awaited
from boardkit._presentation.story import narrate, recently
from boardkit._terminal.controls import Controls
from boardkit._terminal.picker import Picker
from boardkit._terminal.prompt import refused
from boardkit._text import listing
from boardkit._textart.pen import FOCUS, SCALES, Pen, Pointer, has_focus
from boardkit._textart.table import draw_legend, draw_table
from boardkit._textart.text import Block, wrapped

_LEAST_STORY, _MOST_STORY = 2, 8
_RECENT_STEPS = 200
_MENU = 9


class Frame:
    def __init__(self, controls: Controls, pen: Pen) -> None:
        self._controls = controls
        self._pen = pen
        self._size = 0, 0
        self._scale = 0  # it only shrinks, so that the table doesn't jump to and fro
        self._top = 0
        self._showing: object = None

    def scroll(self, pages: int) -> None:
        self._top += pages * max(1, self._size[1] // 2)

    def draw(self, width: int, height: int) -> Block:
        controls, pen = self._controls, self._pen
        if (width, height) != self._size:
            self._size, self._scale = (width, height), 0
        pointer, status = self._status()
        foot = wrapped(pen.console, [status, pen.text(self._keys(), "dim")], width)
        room = max(1, height - len(foot))
        if controls.reply.page:
            page = wrapped(pen.console, controls.reply.page, width)
            return self._window(page, room, controls.reply) + foot
        host = controls.host
        view = host.match.view(host.viewer)
        if controls.has_race:
            controls.shown.add(view.revision, time.monotonic())
        while True:
            scaled = attrs.evolve(pen, scale=SCALES[self._scale], pointer=pointer)
            table = draw_table(scaled, view, host.names, width)
            fits = len(table) + _LEAST_STORY + 2 <= height
            if (fits and all(t.cell_len <= width for t in table)) or scaled.scale == SCALES[-1]:
                break
            self._scale += 1
        legend = draw_legend(pen, view, width)
        if len(table) + len(legend) + _LEAST_STORY <= room:
            table += legend
        events = host.match.events(host.viewer, recently(host.match, _RECENT_STEPS))
        story = [pen.text(line) for line in narrate(events, host.names)]
        spare = room - len(table)
        story = story[-max(1, min(spare, _MOST_STORY)) :]
        for line in story:
            line.truncate(width, overflow="crop")
        for line in story[:-1]:
            line.stylize("dim")
        table += [Text()] * (spare > len(story))
        shown = self._window(table, min(len(table), max(1, room - len(story))), pointer)
        return shown + story + foot

    def _window(self, lines: Block, room: int, showing: object) -> Block:
        """As many lines as fit. When the cursor has moved, they include it."""
        if len(lines) <= room:
            self._showing = None
            return lines
        room = max(1, room - 1)
        if showing != self._showing:
            focus = [n for n, line in enumerate(lines) if has_focus(line)]
            if focus:
                self._top = min(max(self._top, focus[-1] + 4 - room), focus[0])
            elif self._controls.reply.page:
                self._top = 0
            self._showing = showing
        top = self._top = max(0, min(self._top, len(lines) - room))
        more = f"{top + 1}-{top + room} of {len(lines)}  PgUp, PgDn: scroll"
        return [*lines[top : top + room], self._pen.text(more, "dim reverse")]

    def _status(self) -> tuple[Pointer, Text]:
        controls, pen, host = self._controls, self._pen, self._controls.host
        pointer, status = Pointer(), Text()
        if controls.reply.page:
            pass
        elif controls.picker:
            pointer, status = self._choice(controls.picker)
        elif controls.is_handing_over:
            name = host.names[host.match.turn or 0]
            status = pen.text(f"Pass the terminal to {name}. The others should look away.", "bold")
        elif controls.has_race:
            verbs = listing(raced_verbs(host.game))
            status = pen.text("Paused. " * (not controls.is_racing) + f"To {verbs}: ", "bold")
            status += pen.text(self._race_keys(), "bold")
        elif waiting := awaited(host.match.view(None), host.names):
            status = pen.text(f"{waiting}.")
        elif host.match.turn is not None and host.match.turn not in host.people:
            status = pen.text(f"{host.names[host.match.turn]} is playing.")
        if controls.reply.message:
            message = pen.text(controls.reply.message, "red" if controls.reply.is_refusal else "")
            if message.plain in status.plain and controls.reply.is_refusal:
                status.highlight_words([message.plain], "red")
            elif message.plain not in status.plain:
                status = Text("\n" if controls.picker else " ").join(
                    filter(None, [status, message])
                )
        return pointer, status

    def _choice(self, picker: Picker) -> tuple[Pointer, Text]:
        pen, host = self._pen, self._controls.host
        about = host.game.rules[picker.verb].help
        if menu := picker.menu:
            start = picker.index // _MENU * _MENU
            words = [
                pen.text(f"[{word}]", FOCUS) if n == picker.index else pen.text(f" {word} ")
                for n, word in enumerate(menu[start : start + _MENU], start)
            ]
            status = Text(" ").join(words) + " ..." * (start + _MENU < len(menu))
        else:
            status = pen.text(picker.so_far, "bold")
        if box := picker.box:
            status += pen.text(" ") + pen.text(f"[ {box.text} ]", FOCUS)
            about = box.stage.refusal
        elif marks := picker.marks:
            about = f"{len(marks.indexes)} marked. Choose {marks.stage.allowed}. {about}"
        elif item := picker.item:
            about = ", ".join(filter(None, [*item.looks, item.icon])) if item.icon else about
        if picker.ghost:
            refusal = host.why_not(self._controls.chooser, picker.so_far)
            verdict = refused(refusal).message if refusal else "It fits here."
            status += pen.text("  ") + pen.text(verdict, "red" if refusal else "green")
            return picker.pointer(refusal is None), status
        return picker.pointer(True), status + pen.text(f"  {about}")

    def _keys(self) -> str:
        controls, host = self._controls, self._controls.host
        picker = controls.picker
        if controls.reply.page:
            return "Enter: back to the table"
        if controls.is_handing_over:
            return "Enter: show my secrets"
        keys = []
        if picker and picker.ghost:
            keys = ["Arrows: move", "r: rotate", *["f: flip"] * picker.ghost.stage.tile.flip]
            keys += ["Tab: next fit", "Enter: lay"]
        elif picker and picker.box:
            keys = ["Digits, arrows: change the number", "Enter: confirm"]
        elif picker and picker.marks:
            mark = controls.mark_key.replace(" ", "Space")
            keys = ["Arrows, Tab: choose", f"{mark}: mark or unmark", "Enter: confirm"]
        elif picker:
            keys = ["Arrows, Tab: choose", "Enter: confirm"]
        if picker and picker.can_go_back:
            keys.append("Esc: back")
        if controls.has_race and host.match.turn is not None:
            keys += [self._race_keys()] * bool(picker)
            keys.append("Enter: go" if controls.is_paused else "Esc: pause")
        return "  ".join(keys if controls.is_racing else [*keys, "?: help"])

    def _race_keys(self) -> str:
        people = [seat for seat in self._controls.host.seats if seat.bot is None]
        return ", ".join(f"{s.key.replace(' ', 'Space')} for {s.name}" for s in people) + "."
