"""One picture of the full screen: the table as large as fits, the story, and what to press."""

from __future__ import annotations

import time

import attrs
from rich.text import Text

from boardkit import Message
from boardkit._hosting.races import raced_verbs
from boardkit._match.match import log_of
from boardkit._presentation.awaited import awaited, prompt_for
from boardkit._presentation.contents import describe
from boardkit._presentation.names import display_words
from boardkit._presentation.story import narrate, recently
from boardkit._terminal.controls import Controls
from boardkit._terminal.picker import Picker
from boardkit._terminal.prompt import refused
from boardkit._textart.pen import FOCUS, SCALES, Pen, Pointer, has_focus
from boardkit._textart.table import draw_legend, draw_table
from boardkit._textart.text import Block, flow, wrapped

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
        keys = flow(([pen.text(key, "dim")] for key in self._keys()), width)
        foot = wrapped(pen.console, [status, *keys], width)
        rows = max(1, height - len(foot))
        if controls.reply.page:
            page = wrapped(pen.console, controls.reply.page, width)
            return self._window(page, rows, controls.reply) + foot
        room = controls.room
        view = room.view()
        if controls.has_race:
            controls.shown.add(view.revision, time.monotonic())
        while True:
            scaled = attrs.evolve(pen, scale=SCALES[self._scale], pointer=pointer)
            table = draw_table(scaled, view, room.names, width)
            fits = len(table) + _LEAST_STORY + 2 <= height
            if (fits and all(t.cell_len <= width for t in table)) or scaled.scale == SCALES[-1]:
                break
            self._scale += 1
        legend = draw_legend(pen, view, width)
        if len(table) + len(legend) + _LEAST_STORY <= rows:
            table += legend
        events = room.match.events(room.viewer, recently(log_of(room.match), _RECENT_STEPS))
        told = [pen.text(line) for line in narrate(events, room.names)[-_MOST_STORY:]]
        for line in told[:-1]:
            line.stylize("dim")
        spare = rows - len(table)
        most = max(1, min(spare, _MOST_STORY))
        while len(story := wrapped(pen.console, told, width)) > most and len(told) > 1:
            del told[0]  # whole sentences go first
        story = story[-most:]
        table += [Text()] * (spare > len(story))
        shown = self._window(table, min(len(table), max(1, rows - len(story))), pointer)
        return shown + story + foot

    def _window(self, lines: Block, rows: int, showing: object) -> Block:
        """As many lines as fit. When the cursor has moved, they include it."""
        if len(lines) <= rows:
            self._showing = None
            return lines
        rows = max(1, rows - 1)
        if showing != self._showing:
            focus = [n for n, line in enumerate(lines) if has_focus(line)]
            if focus:
                self._top = min(max(self._top, focus[-1] + 4 - rows), focus[0])
            elif self._controls.reply.page:
                self._top = 0
            self._showing = showing
        top = self._top = max(0, min(self._top, len(lines) - rows))
        more = Message(
            "{first}-{last} of {all}  PgUp, PgDn: scroll",
            first=top + 1,
            last=top + rows,
            all=len(lines),
        )
        return [*lines[top : top + rows], self._pen.text(more, "dim reverse")]

    def _status(self) -> tuple[Pointer, Text]:
        controls, pen, room = self._controls, self._pen, self._controls.room
        pointer, status = Pointer(), Text()
        if controls.reply.page:
            pass
        elif controls.picker:
            pointer, status = self._choice(controls.picker)
        elif controls.is_handing_over:
            name = room.names[room.match.turn or 0]
            words = Message("Pass the terminal to {name}. The others should look away.", name=name)
            status = pen.text(words, "bold")
        elif controls.has_race:
            paused = "" if controls.is_racing else Message("Paused.")
            status = pen.text(Message.joined([paused, self._race_keys()]), "bold")
        elif waiting := awaited(room.match.view(None), room.names):
            status = pen.text(waiting) + "."
        elif room.match.turn is not None and room.match.turn not in room.people_left:
            status = pen.text(Message("{name} is playing.", name=room.names[room.match.turn]))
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
        pen, room = self._pen, self._controls.room
        about = prompt_for(picker.view, picker.verb)
        if menu := picker.menu:
            start = picker.index // _MENU * _MENU
            words = [
                pen.text(Message.joined(["[", word, "]"], ""), FOCUS)
                if n == picker.index
                else Text(" ") + pen.text(word) + " "
                for n, word in enumerate(menu[start : start + _MENU], start)
            ]
            status = Text(" ").join(words) + " ..." * (start + _MENU < len(menu))
        else:
            status = pen.text(display_words(picker.so_far), "bold")
        if box := picker.box:
            status += pen.text(" ") + pen.text(f"[ {box.text} ]", FOCUS)
            about = box.stage.refusal
        elif marks := picker.marks:
            count = Message.plural("{n} marked.", "{n} marked.", len(marks.indexes))
            wanted = Message("Choose {allowed}.", allowed=marks.stage.allowed)
            about = Message.joined([count, wanted, about])
        elif item := picker.item:
            about = describe("", item.looks, item.icon) if item.icon else about
        if picker.ghost:
            refusal = room.why_not(self._controls.chooser, picker.so_far)
            verdict = refused(pen, refusal).message if refusal else Message("It fits here.")
            status += pen.text("  ") + pen.text(verdict, "red" if refusal else "green")
            return picker.pointer(refusal is None), status
        return picker.pointer(True), status + "  " + pen.text(about)

    def _keys(self) -> list[str]:
        controls, room = self._controls, self._controls.room
        if controls.reply.page:
            return [Message("Enter: back to the table")]
        if controls.is_handing_over:
            return [Message("Enter: show my secrets")]
        keys = self._picker_keys(controls.picker) if controls.picker else []
        if controls.has_race and room.match.turn is not None:
            keys += [self._race_keys()] * bool(controls.picker)
            keys.append(Message("Enter: go") if controls.is_paused else Message("Esc: pause"))
        return keys if controls.is_racing else [*keys, Message("?: help")]

    def _picker_keys(self, picker: Picker) -> list[str]:
        choose, confirm = Message("Arrows, Tab: choose"), Message("Enter: confirm")
        keys: list[str] = [choose, confirm]
        if picker.ghost:
            keys = [Message("Arrows: move"), Message("r: rotate")]
            keys += [Message("f: flip")] * picker.ghost.stage.tile.flip
            keys += [Message("Tab: next fit"), Message("Enter: lay")]
        elif picker.box:
            keys = [Message("Digits, arrows: change the number"), confirm]
        elif picker.marks:
            mark = Message("{key}: mark or unmark", key=_key_name(self._controls.mark_key))
            keys = [choose, mark, confirm]
        return keys + [Message("Esc: back")] * picker.can_go_back

    def _race_keys(self) -> str:
        """The keys of the people who are still in the game."""
        room = self._controls.room
        verbs = Message.listing(map(Message.name, raced_verbs(room.game)), "or")
        keys = [
            Message("{key} for {name}", key=_key_name(room.seats[n].key), name=room.names[n])
            for n in room.people_playing
        ]
        # Translators: as in "To ring: Space for Ann, l for Bo."
        return Message("To {verbs}: {keys}.", verbs=verbs, keys=Message.joined(keys, ", "))


def _key_name(key: str) -> str:
    return Message("Space") if key == " " else key
