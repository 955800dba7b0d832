"""What `boardkit site` writes, and what it keeps back. The browser tests play the pages."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

RULE = """import boardkit
from pathlib import Path
{first}
variant = boardkit.Variant("house", game="zoo")
variant.remove("paths-connect")
"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")

    def site(*words, first=None):
        if first is not None:
            Path("house.py").write_text(RULE.format(first=first))
            words += ("--variant", "house.py")
        command = [sys.executable, "-m", "boardkit", "site", *words, "--out", "out"]
        return subprocess.run(command, capture_output=True, text=True)

    return site


def published():
    (archive,) = Path("out").glob("*.zip")
    return zipfile.ZipFile(archive).namelist()


def test_only_what_the_game_uses_is_published_and_the_command_says_what(site):
    for name in "points.txt", "plans.txt", ".env":
        Path(name).write_text("3")
    ran = site("zoo", first='POINTS = Path(__file__).with_name("points.txt").read_text()')
    assert "can read the source of: boardkit_zoo, house.py, points.txt." in ran.stdout
    names = published()
    assert [name for name in names if name.startswith("files/")] == [
        "files/house.py",
        "files/points.txt",
    ]
    assert [name for name in names if "boardkit_farm" in name or "classics" in name] == []
    settings = Path("out/site.json").read_text()
    assert str(Path.cwd().parent) not in settings
    assert json.loads(settings)["runtime"]["folder"].startswith(
        "https://cdn.jsdelivr.net/pyodide/v3"
    )


def test_a_new_build_removes_the_old_source_and_nothing_else(site):
    site("zoo", first="")
    Path("out/CNAME").write_text("games.example")
    site("zoo")
    assert "files/house.py" not in published()
    assert Path("out/CNAME").exists()


def test_a_folder_of_other_files_is_left_alone(site):
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert "holds other files" in site("zoo").stderr
    assert [file.read_text() for file in Path("out").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("words", "first", "advice"),
    [
        (["zoo"], "import numpy", "uses numpy, which has compiled code"),
        (["zoo"], 'Path("../secret.txt").read_text()', "secret.txt, which a site would have to"),
        (["zoo", "--runtime", "."], None, "npm install pyodide@"),
        (["farm", "--seats", "you,zookeeper"], None, "plays only zoo"),
        (["zoo", "--lang", "xx"], None, "There is no language"),
    ],
)
def test_a_site_that_would_not_work_is_refused_and_nothing_is_written(site, words, first, advice):
    Path("../secret.txt").write_text("")
    ran = site(*words, first=first)
    assert (ran.returncode, Path("out").exists()) == (2, False)
    assert advice in ran.stderr


def test_a_file_that_is_read_by_its_full_path_is_refused(site):
    (points := Path("points.txt").absolute()).write_text("3")
    ran = site("zoo", first=f"POINTS = Path({str(points)!r}).read_text()")
    assert 'Write Path(__file__).with_name("points.txt") instead.' in " ".join(ran.stderr.split())
    assert not Path("out").exists()
