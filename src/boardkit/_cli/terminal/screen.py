"""The full-screen game: Rich draws each frame, and prompt_toolkit shows it and reads the keys."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from functools import partial

import attrs
from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from rich.text import Text

from boardkit import Message
from boardkit._cli.terminal.controls import Controls
from boardkit._cli.terminal.picker import Picker, Steppers
from boardkit._cli.terminal.prompt import Quit, Reply, refused
from boardkit._cli.terminal.room import Room
from boardkit._display.contents import describe
from boardkit._display.status import awaited, prompt_for
from boardkit._display.story import narrate, recently
from boardkit._display.text.faces import card_in_full
from boardkit._display.text.pen import FOCUS, SCALES, Block, Pen, Pointer, flow, has_focus, wrapped
from boardkit._display.text.table import draw_legend, draw_table
from boardkit._engine.lazy_moves import listed
from boardkit._public.match import log_of
from boardkit._support.text import fold
from boardkit.bots._asking import raced_verbs

# One picture of the full screen: the table as large as fits, the story, and what to press.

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
        about, item = prompt_for(picker.view, picker.verb), picker.item
        if menu := picker.menu:
            start = picker.index // _MENU * _MENU
            words = [
                pen.text(Message.joined(["[", word, "]"], ""), FOCUS)
                if n == picker.index
                else Text(" ") + pen.text(word) + " "
                for n, word in enumerate(menu[start : start + _MENU], start)
            ]
            status = Text(" ").join(words) + " ..." * (start + _MENU < len(menu))
            if picker.can_go_back and not picker.marks:
                status = pen.text(picker.chosen, "bold") + " " + status
        else:
            status = pen.text(picker.in_words, "bold")
        if box := picker.box:
            status += pen.text(" ") + pen.text(f"[ {box.text} ]", FOCUS)
            about = box.stage.refusal
        elif steppers := picker.steppers:
            status += Text("\n") + self._steppers(steppers)
            about = Message("Choose {allowed} in all.", allowed=steppers.stage.allowed)
        elif marks := picker.marks:
            count = Message.plural("{n} marked.", "{n} marked.", len(marks.indexes))
            wanted = Message("Choose {allowed}.", allowed=marks.stage.allowed)
            about = Message.joined([count, wanted, about])
        elif item:
            about = describe("", item.looks, item.icon) if item.icon else about
        if picker.ghost:
            refusal = room.why_not(self._controls.chooser, picker.so_far)
            verdict = refused(pen, refusal).message if refusal else Message("It fits here.")
            status += pen.text("  ") + pen.text(verdict, "red" if refusal else "green")
            return picker.pointer(refusal is None), status
        status += Text("  ") + pen.text(about)
        if item and item.face:
            status += Text("\n") + card_in_full(pen, item)
        return picker.pointer(True), status

    def _steppers(self, steppers: Steppers) -> Text:
        """Each kind with its count and its limit, as in ``[wood 1/3]``."""
        pen, stage = self._pen, steppers.stage
        line = pen.text(Message.capitalized(stage.what), "bold") + ":"
        for index, (kind, limit) in enumerate(stage.limits.items()):
            words = f"{pen.looks.name(kind)} {steppers.bundle[kind]}/{limit}"
            is_here = index == steppers.index
            line += Text(" ") + (
                pen.text(f"[{words}]", FOCUS) if is_here else pen.text(f" {words} ")
            )
        return line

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
        elif picker.steppers:
            keys = [Message("Left, right: choose"), Message("Up, down: more or fewer"), confirm]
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


# The full-screen game: prompt_toolkit reads the keys and shows what Rich has drawn.

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_DEPTHS = {"truecolor": ColorDepth.DEPTH_24_BIT, "256": ColorDepth.DEPTH_8_BIT}


class Screen:
    def __init__(self, room: Room, pen: Pen, pace: float) -> None:
        self._pen = pen
        self._controls = Controls(room, pen, pace)
        self._frame = Frame(self._controls, pen)
        self._line = Buffer(multiline=False)
        self._turned = ""  # the run of r and f just pressed, which may yet prove to start a word
        self._keys = KeyBindings()
        self._bind_keys()
        picture = Window(FormattedTextControl(self._picture), dont_extend_height=True)
        line = Window(BufferControl(self._line, [BeforeInput(self._label)]), height=1)
        self._app: Application[None] = Application(
            Layout(HSplit([picture, line, Window()]), line),
            key_bindings=self._keys,
            full_screen=True,
            color_depth=_DEPTHS.get(pen.console.color_system or "", ColorDepth.DEPTH_4_BIT),
        )
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05  # Esc answers at once

    def run(self) -> None:
        """Play until no person has more to do. Whatever goes wrong is raised from here."""
        self._app.run(pre_run=self._start, set_exception_handler=False)

    def _start(self) -> None:
        self._app.create_background_task(self._play())

    async def _play(self) -> None:
        try:
            await self._controls.run(self._app.invalidate)
        except (Exception, SystemExit) as error:
            self._leave(error)
        else:
            self._leave(None)

    def _leave(self, error: BaseException | None) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit() if error is None else self._app.exit(exception=error)

    def _picture(self) -> ANSI:
        console, size = self._pen.console, self._app.output.get_size()
        console.size = size.columns, size.rows
        try:
            lines = self._frame.draw(size.columns, size.rows - 1)
        except Exception as error:
            self._leave(error)
            return ANSI("")
        with console.capture() as captured:
            console.print(Text("\n").join(lines), end="", soft_wrap=True)
        return ANSI(captured.get())

    def _label(self) -> str:
        controls = self._controls
        if controls.is_racing:
            return ""
        return self._pen.text(controls.prompt.label).plain if controls.picker else "> "

    def _bind(self, key: str, act: Callable[[], object], when: FilterOrBool = True) -> None:
        def pressed(event: KeyPressEvent) -> None:
            self._turned = ""
            self._guarded(act)

        self._keys.add(key, filter=when, eager=True)(pressed)

    def _guarded(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Exception as error:
            self._leave(error)

    def _bind_keys(self) -> None:
        blank = Condition(lambda: not self._line.text)
        for key, direction in _ARROWS.items():
            self._bind(key, partial(self._slide, *direction), blank)
        self._bind("tab", partial(self._jump, 1))
        self._bind("s-tab", partial(self._jump, -1))
        self._bind("pageup", partial(self._frame.scroll, -1))
        self._bind("pagedown", partial(self._frame.scroll, 1))
        self._bind("c-m", self._enter)
        self._bind("c-j", self._enter)
        self._bind("escape", self._line.reset, ~blank)
        self._bind("escape", self._controls.back, blank)
        self._bind("backspace", self._erase, blank)
        self._bind("c-d", partial(self._leave, Quit()), blank)
        for key in ("c-c", "<sigint>"):
            self._bind(key, partial(self._leave, KeyboardInterrupt()))
        self._keys.add("<any>")(lambda event: self._guarded(partial(self._type, event.data)))
        self._keys.add("<bracketed-paste>")(lambda e: self._guarded(partial(self._paste, e.data)))

    def _slide(self, across: int, down: int) -> None:
        if self._controls.reply.page:
            self._frame.scroll(down)
        elif self._controls.picker:
            self._controls.reply = Reply()
            self._controls.picker.slide(across, down)

    def _jump(self, step: int) -> None:
        if self._controls.picker:
            self._controls.reply = Reply()
            self._controls.picker.jump(step)

    def _erase(self) -> None:
        box = self._controls.picker and self._controls.picker.box
        if box and box.is_typed and box.text:
            box.erase()
        else:
            self._controls.back()

    def _enter(self) -> None:
        line = self._line.text
        self._line.reset()
        self._controls.enter(line)

    def _paste(self, text: str) -> None:
        *whole, rest = re.split(r"[\r\n]+", self._line.text + text)
        self._line.reset()
        for line in filter(str.strip, whole):
            self._controls.enter(line)
        self._line.insert_text(rest)

    def _type(self, key: str) -> None:
        controls, is_first = self._controls, not self._line.text
        ghost = controls.picker.ghost if controls.picker and not controls.reply.page else None
        if not key.isprintable():
            return
        if is_first and self._give_to_picker(key):
            return
        if ghost and is_first and key.lower() in ("r", "f"):
            ghost.rotate() if key.lower() == "r" else ghost.flip()
            self._turned += key
        elif controls.is_racing:
            controls.press(key)
        elif is_first and key == "?":
            controls.enter(key)
        elif not (is_first and key == " "):
            self._line.insert_text(self._word_begun(key))

    def _give_to_picker(self, key: str) -> bool:
        """Mark a thing, or type in a number's box. Gives whether the key was one for that."""
        controls, picker = self._controls, self._controls.picker
        if picker is None or controls.reply.page:
            return False
        if picker.marks and key == controls.mark_key:
            controls.mark(picker)
        elif picker.steppers and key in "+-":
            controls.reply = Reply()
            picker.steppers.step(1 if key == "+" else -1)
        elif picker.box and key in "-0123456789":
            controls.reply = Reply()
            picker.box.type(key)
        elif picker.box and picker.box.is_typed and not controls.is_racing:
            # Those digits were the start of a whole line, such as `2 5`.
            self._line.insert_text(picker.box.text + key)
            picker.box.reset()
        else:
            return False
        return True

    def _word_begun(self, key: str) -> str:
        """After ``f`` has flipped the tile, ``3`` shows that the square ``f3`` was meant."""
        turned, self._turned = self._turned, ""
        if not turned:
            return key
        moves = listed(self._controls.room.options(self._controls.chooser))
        words = {word for move in moves for word in fold(move).split()}
        for start in range(len(turned)):
            if any(word.startswith(fold(turned[start:] + key)) for word in words):
                return turned[start:] + key
        return turned[-1] + key if key.isdigit() else key
