"""The manual's pages on the games keep up with the games."""

import re
import runpy
from pathlib import Path

import attrs
import pytest

import boardkit

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.slow
def test_the_committed_pictures_are_up_to_date():
    drawn = runpy.run_path(str(DOCS / "draw_pictures.py"))["pictures"]()
    committed = {
        file.name: file.read_text("utf-8")
        for prefix in ("zoo", "safari", "farm", "classics")
        for file in (DOCS / "images").glob(f"{prefix}*.svg")
    }
    stale = sorted(name for name in drawn | committed if drawn.get(name) != committed.get(name))
    assert not stale, "Run `python docs/draw_pictures.py`, and look at what changed."


@pytest.mark.slow
def test_the_guides_pictures_are_up_to_date():
    drawn = runpy.run_path(str(DOCS / "draw_pictures.py"))["every_picture"]()
    committed = {file.name: file.read_text("utf-8") for file in (DOCS / "images").glob("guide*")}
    assert committed == {name: svg for name, svg in drawn.items() if name.startswith("guide")}


@pytest.mark.parametrize("name", ["zoo", "farm"])
def test_a_page_names_every_rule_option_component_and_field(registry, name):
    game = boardkit.load(name, players=2, registry=registry)
    page = (DOCS / "games" / f"{name}.md").read_text("utf-8")
    listed = set(re.findall(r"^\| `([\w-]+)", page, re.MULTILINE))
    fields = attrs.fields_dict(type(game.first_state)).keys() - attrs.fields_dict(boardkit.State)
    names = {*game.rules, *game.options, *game.components, *fields}
    assert not names - listed
    assert not listed - names - set(game.looks)


def test_the_readmes_picture_is_up_to_date():
    drawn = runpy.run_path(str(DOCS / "draw_gallery.py"))["gallery"]()
    committed = (DOCS / "images" / "gallery.svg").read_text("utf-8")
    assert committed == drawn, "Run `python docs/draw_gallery.py`."
