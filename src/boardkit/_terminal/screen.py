"""The full-screen game: prompt_toolkit reads the keys and shows what Rich has drawn."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from rich.text import Text

from boardkit._engine.lazy_moves import listed
from boardkit._terminal.controls import Controls
from boardkit._terminal.frame import Frame
from boardkit._terminal.prompt import Quit, Reply
from boardkit._terminal.room import Room
from boardkit._text import fold
from boardkit._textart.pen import Pen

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
