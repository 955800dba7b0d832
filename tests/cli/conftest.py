import contextlib
import io
import json
import os
import re
import select
import signal
import struct
import subprocess
import sys
import textwrap
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from rich.console import Console

import boardkit
from boardkit._cli import main
from boardkit._cli.terminal.room import Room, take_seats
from boardkit._display.text.pen import Pen

PATIENCE = 60


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """Everything printed, however it was wrapped."""
        return " ".join((self.out + self.err).split())


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command in this process. ``typed`` is piped in, with ``;`` ending a line."""

    def run(command, *more, typed=""):
        monkeypatch.setenv("COLUMNS", os.environ.get("COLUMNS", "80"))
        monkeypatch.setattr(sys, "argv", ["boardkit", *command.split(), *more])
        lines = "".join(f"{line}\n" for line in typed.split(";")) if typed else ""
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
        with pytest.raises(SystemExit) as exit:
            main()
        return Result(exit.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def steps():
    """The steps in a record file, without chance's unless asked for."""

    def steps(path="g.json", chance=False):
        listed = json.loads(Path(path).read_text("utf-8"))["steps"]
        return [step for step in listed if chance or not step.startswith("chance")]

    return steps


@pytest.fixture
def write():
    def write(name, text):
        Path(name).write_text(textwrap.dedent(text), "utf-8")

    return write


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a one-module plugin, entry point and all."""
    names = []

    def install(name, source):
        site = tmp_path / f"site-{name}"
        info = site / f"{name}-1.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[boardkit]\n{name} = {name}\n")
        (site / f"{name}.py").write_text(textwrap.dedent(source))
        monkeypatch.syspath_prepend(site)
        names.append(name)

    yield install
    for name in names:
        sys.modules.pop(name, None)


@pytest.fixture
def sit(registry):
    """A room and a pen for a new match, with no terminal."""

    def sit(game, seats="you,you", encoding="utf-8", seed=7, **how):
        names = seats.split(",")
        match = boardkit.load(game, len(names), registry=registry, **how).new_match(seed)
        file = io.TextIOWrapper(io.BytesIO(), encoding)
        pen = Pen(Console(file=file, width=80), match.game)
        return Room(match, take_seats(names, registry), registry), pen

    return sit


class Terminal:
    """The command, running in a real pseudo-terminal of 80 by 24."""

    def __init__(self, command, env):
        import fcntl
        import termios

        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            [sys.executable, "-m", "boardkit", *command.split()],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            env={**os.environ, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **env},
        )
        os.close(slave)
        self.raw = b""
        self._mark = 0

    def _read(self, seconds):
        with contextlib.suppress(OSError):  # the other end has closed
            while select.select([self._master], [], [], seconds)[0]:
                if not (data := os.read(self._master, 65536)):
                    break
                self.raw += data
                seconds = 0

    @property
    def text(self):
        """What has been shown since the last keys."""
        shown = self.raw[self._mark :].decode(errors="replace")
        shown = re.sub(r"\x1b\[\d*C", " ", shown)
        return " ".join(re.sub(r"\x1b\[[0-9;?]*[ -/]*[@-~]", "", shown).split())

    def send(self, keys):
        self._read(0)
        self._mark = len(self.raw)
        os.write(self._master, keys.encode())

    def until(self, is_met, redraw=False):
        deadline = time.monotonic() + PATIENCE
        while not is_met():
            assert time.monotonic() < deadline, self.text[-2000:]
            self._read(0.05)
            # The screen sends only what changed, until Ctrl-L asks for all of it.
            if redraw and b"\x1b[?1049h" in self.raw and self.process.poll() is None:
                time.sleep(0.1)
                with contextlib.suppress(OSError):
                    os.write(self._master, b"\x0c")

    def expect(self, words):
        self.until(lambda: words in self.text, redraw=True)

    def wait(self):
        self.until(lambda: self.process.poll() is not None)
        self._read(0)
        assert b"Traceback" not in self.raw
        return self.process.returncode

    def hang_up(self):
        os.close(self._master)
        self._master = os.open(os.devnull, os.O_RDONLY)
        self.process.send_signal(signal.SIGHUP)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)


@pytest.fixture
def terminal():
    if not hasattr(os, "openpty"):
        pytest.skip("This system has no pseudo-terminals.")
    with contextlib.ExitStack() as stack:
        yield lambda command, **env: stack.enter_context(contextlib.closing(Terminal(command, env)))
