"""Runs every example in the manual and the READMEs. The contributors' guide has the rules."""

import doctest
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    page
    for pattern in ("README.md", "docs/**/*.md", "plugins/*/README.md", "examples/**/README.md")
    for page in ROOT.glob(pattern)
    if "_build" not in page.parts
)
FENCE = re.compile(
    r"(?P<excuse>^(?:% not run: .+|<!-- not run: .+ -->)\n+)?"
    r"^(?P<ticks>```+)(?P<head>.*)\n(?P<body>(?:.*\n)*?)(?P=ticks)$",
    re.MULTILINE,
)
DOWNLOAD = re.compile(r"\{download\}`([^`<]+?)(?: <(.+?)>)?`")
PROGRAMS = {"boardkit": ["-m", "boardkit"], "python": [], "pytest": ["-m", "pytest"]}


class Block(NamedTuple):
    language: str
    file: str | None
    text: str
    line: int


def blocks(page):
    source = page.read_text("utf-8")
    for found in FENCE.finditer(source):
        language = (found["head"].removeprefix("{code-block}").split() or [""])[0]
        options = re.match(r"(?::[\w-]+:.*\n)*\n?", found["body"])[0]
        caption = re.search(r"^:caption: (\S+\.\w+)$", options, re.MULTILINE)
        line = source.count("\n", 0, found.start("body") + len(options))
        if not found["excuse"] and (caption or language in ("python", "pycon", "console", "toml")):
            yield Block(language, caption and caption[1], found["body"][len(options) :], line)


def downloads(page):
    """Files that the reader is told to save, under the names that the page shows."""
    source = page.read_text("utf-8")
    for found in DOWNLOAD.finditer(source):
        text = (page.parent / (found[2] or found[1])).read_text("utf-8")
        yield Block("", found[1], text, source.count("\n", 0, found.start()))


def run_console(text):
    for line in re.findall(r"^\$ (.*)", text.replace("\\\n", " "), re.MULTILINE):
        program, *words = shlex.split(line, comments=True)
        if program == "cd":
            os.chdir(words[0])
        elif program in PROGRAMS:
            done = subprocess.run(
                [sys.executable, *PROGRAMS[program], *words],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                encoding="utf-8",
                env={**os.environ, "PYTHONUTF8": "1"},
                timeout=300,
            )
            assert done.returncode == 0, f"{line}\n{done.stdout}\n{done.stderr}"


def run_session(block, page, names):
    test = doctest.DocTestParser().get_doctest(block.text, names, page.name, str(page), block.line)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    report = []
    result = doctest.DocTestRunner(optionflags=flags).run(
        test, out=report.append, clear_globs=False
    )
    assert not result.failed, "".join(report)
    names.update(test.globs)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(blocks(page))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_the_examples_on_a_page_run(page, tmp_path, monkeypatch):
    for peer, signs in (("pyspiel", "spiel|solve_kuhn"), ("pettingzoo", "pettingzoo|train_agent")):
        if any(re.search(signs, block.text) for block in blocks(page)):
            pytest.importorskip(peer)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"__name__": "example"}
    for block in sorted([*blocks(page), *downloads(page)], key=lambda block: block.line):
        if block.file:
            Path(block.file).parent.mkdir(parents=True, exist_ok=True)
            Path(block.file).write_text(block.text, "utf-8")
        elif block.language == "python":
            exec(compile("\n" * block.line + block.text, str(page), "exec"), names)
        elif block.language == "pycon":
            run_session(block, page, names)
        elif block.language == "toml":
            tomllib.loads(block.text)
        else:
            run_console(block.text)
