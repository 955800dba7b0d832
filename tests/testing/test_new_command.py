import importlib
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import boardkit


def project_of(name):
    return tomllib.loads(Path(name, "pyproject.toml").read_text())["project"]


@pytest.mark.slow
def test_a_new_game_is_found_by_its_entry_point_and_passes_its_tests(boardkit_command):
    assert boardkit_command("new", "River-Race").code == 0
    project = project_of("River-Race")
    [(name, module)] = project["entry-points"]["boardkit"].items()
    # What an editable install comes to, without the network.
    installed = Path("site", "river_race-0.1.0.dist-info")
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0.1.0\n")
    (installed / "entry_points.txt").write_text(f"[boardkit]\n{name} = {module}\n")
    paths = os.pathsep.join(str(Path(each).absolute()) for each in ("site", "River-Race/src"))
    for words in (
        ["boardkit", "play", "River-Race", "--seats", "greedy,random"],
        ["pytest", "-q", "River-Race"],
    ):
        done = subprocess.run(
            [sys.executable, "-m", *words],
            env={**os.environ, "PYTHONPATH": paths},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
    assert "4 passed" in done.stdout


@pytest.mark.parametrize(
    ("name", "package"),
    [("MyGame", "mygame"), ("my_own-game", "my_own_game"), ("2048", "game_2048")],
)
def test_the_game_plays_under_the_name_given(boardkit_command, monkeypatch, name, package):
    assert boardkit_command("new", name).code == 0
    assert os.listdir() == [name]
    assert list(project_of(name)["entry-points"]["boardkit"].values()) == [package]
    monkeypatch.syspath_prepend(Path(name, "src").absolute())
    registry = boardkit.Registry(importlib.import_module(package), installed=False)
    del sys.modules[package], sys.modules[f"{package}.rules"]
    assert not boardkit.load(name, registry=registry).playout(1).cut_off


def test_installing_it_cannot_fetch_a_package_called_boardkit(boardkit_command):
    boardkit_command("new", "river")
    project = project_of("river")
    wanted = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    assert sorted(wanted) == ["attrs", "hypothesis", "pytest"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("class", "a Python keyword"),
        ("Import", "a Python keyword"),
        ("Tic_Tac_Toe", "an installed game"),
        ("JSON", "the Python module json"),
        ("winreg", "the Python module winreg"),
        ("boardkit-zoo", "the Python module boardkit_zoo"),
        ("markdown-it-py", "an installed package"),
        ("nul", "Windows"),
        ("games/river", "is a path"),
        ("..", "is a path"),
        ("", "can't be the name"),
        ("two words", "can't be the name"),
        ("river-", "can't be the name"),
        ("river\n", "can't be the name"),
        ("x" * 65, "can't be the name"),
    ],
)
def test_a_bad_name_is_refused(boardkit_command, name, message):
    code, _, err = boardkit_command("new", name)
    assert (code, os.listdir()) == (2, [])
    assert message in err


def test_an_existing_folder_is_left_alone(boardkit_command):
    Path("river").mkdir()
    code, _, err = boardkit_command("new", "river")
    assert (code, os.listdir("river")) == (2, [])
    assert "already exists" in err


def test_a_full_disk_leaves_nothing_behind(boardkit_command, monkeypatch):
    write = Path.write_bytes

    def fails_late(path, *arguments, **keywords):
        if path.name == "rules.py":
            raise OSError(28, "No space left on device")
        return write(path, *arguments, **keywords)

    monkeypatch.setattr(Path, "write_bytes", fails_late)
    code, _, err = boardkit_command("new", "river")
    assert (code, os.listdir()) == (2, [])
    assert "No space left" in err
