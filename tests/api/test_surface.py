"""What the released manual showed still works, and all that is public is in the manual.

Run this file at a release, to list the new surface in released.txt.
"""

import functools
import importlib
import inspect
import io
import pkgutil
import re
from pathlib import Path

import attrs
import pytest
import typer.main

import boardkit
import boardkit_farm
import boardkit_zoo
from boardkit._cli import app
from boardkit._engine.engine import engine_of
from boardkit._public import hooks
from boardkit._support import limits as _limits
from boardkit.bots._making import default_settings

RELEASED = Path(__file__).with_name("released.txt")
ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
GAMES = "zoo", "farm"
# Callers get these from the library, and never make one.
GIVEN = {"Game", "GameInfo", "Search", "Match", "View", "Rule", "State", "Squares", "SpielState"}
GIVEN |= {"Zoo", "ZooOptions", "ZooComponents", "Farm", "FarmOptions", "FarmComponents"}
GIVEN |= {"Objective", "Zone"}
GIVEN |= {"Pattern", "PieceMoves"}
GIVEN |= {"RulesSheet", "SheetSection", "SheetLine", "Job", "Played", "MoveOption", "Region"}
RESULTS = "boardkit.simulation", "boardkit.testing"


def public_modules(package=boardkit):
    yield package
    for found in pkgutil.iter_modules(getattr(package, "__path__", ())):
        if not found.name.startswith("_") and found.name != "static":
            name = f"{package.__name__}.{found.name}"
            try:
                yield from public_modules(importlib.import_module(name))
            except boardkit.SetupError:  # an extra with no release for this Python
                UNAVAILABLE.append(name)


UNAVAILABLE = []
MODULES = list(public_modules())


def members(cls):
    """What we declared on a class, less what only fills in a peer's interface."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("boardkit")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    peers = [base for base in cls.__mro__ if base not in ours and base.__module__ != "builtins"]
    theirs = {name for peer in peers for name in (*vars(peer), *inspect.get_annotations(peer))}
    return sorted(name for name in names - theirs if name[0] != "_")


def public_names():
    for module in (*MODULES, boardkit_zoo, boardkit_farm):
        for name in module.__all__:
            thing = getattr(module, name, None)
            if thing is None or inspect.ismodule(thing) or name.startswith("boardkit_"):
                continue
            yield f"{module.__name__}.{name}", thing
            for member in members(thing) if inspect.isclass(thing) else ():
                yield f"{module.__name__}.{name}.{member}", getattr(thing, member, None)


def parameters(name, thing):
    """A line for each, so that adding an optional one leaves the other lines as they are."""
    own = inspect.isclass(thing) and thing.__module__.startswith("boardkit")
    own = own and not name.startswith(RESULTS)
    made = own and ("_fields" in vars(thing) or inspect.isfunction(thing.__init__))
    if (
        (made and thing.__name__ not in GIVEN)
        or inspect.isfunction(thing)
        or inspect.ismethod(thing)
    ):
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            how = (
                "keyword" if each.kind is each.KEYWORD_ONLY else f"{each.kind.name.lower()} {place}"
            )
            plain = isinstance(each.default, int | float | str | tuple | None)
            default = repr(each.default) if plain and each.default is not attrs.NOTHING else "..."
            if each.name != "self":
                yield f"{name}({each.name}) {how}" + f" = {default}" * (
                    each.default is not each.empty
                )


def commands(group=None, prefix=""):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        shown = [p for p in command.params if not getattr(p, "hidden", False)]
        yield prefix + name, [flag for p in shown for flag in p.opts if flag[0] == "-"]
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")


@functools.cache
def routes():
    from boardkit.web import create_app

    paths = create_app(database=":memory:").openapi()["paths"]
    return [(method.upper(), path) for path in paths for method in paths[path]]


def hook_names():
    return [name for name in vars(hooks) if name.startswith("boardkit_")]


def game_names(registry, name):
    game = boardkit.load(name, registry=registry)
    yield from (("rule", rule) for rule in game.rules)
    yield from (("option", option) for option in game.options)
    yield from (("component", component) for component in game.components)
    yield from (("variant", variant) for variant in registry.variants(name))
    yield from (("field", field) for field in engine_of(game).states.own_fields)


def surface(registry):
    """A line for each thing that the manual shows."""
    now = {f"hook {name}" for name in hook_names()}
    for name, thing in public_names():
        now |= {name, *parameters(name, thing)}
    for name, flags in commands():
        now |= {f"command {name}", *(f"command {name} {flag}" for flag in flags)}
    for name, bot in registry.bots().items():
        now |= {f"bot {name}", *(f"bot {name}:{setting}" for setting in default_settings(bot))}
    now |= {f"route {method} {path}" for method, path in routes()}
    for game in GAMES:
        page = (DOCS / "games" / f"{game}.md").read_text("utf-8")
        shown = [(kind, name) for kind, name in game_names(registry, game) if f"`{name}`" in page]
        now |= {f"{game} {kind} {name}" for kind, name in shown}
    match = boardkit.load("farm", registry=registry).new_match()
    now |= {f"view key {key}" for key in match.view(0).to_dict()}
    now |= {f"event key {key}" for key in match.events(0)[0].to_dict()}
    return now


def unexplained(lines, changelog):
    """The lines whose last name is not in the code of the changelog's latest upgrade steps."""
    latest = changelog.split("\n## ")[1]
    code = " ".join(re.findall(r"`([^`]+)`", latest.partition("### Upgrading")[2]))
    named = set(re.findall(r"[\w-]+", code))
    return sorted(line for line in lines if last_name(line) not in named)


def last_name(line):
    """`a.b(c) keyword` is about c, and `command play --seed` about --seed."""
    return re.findall(r"[\w-]+", line.partition(")")[0])[-1]


def test_what_the_released_manual_showed_is_there_or_has_an_upgrade_step(registry):
    released = set(RELEASED.read_text("utf-8").splitlines())
    now = surface(registry)
    now |= {line.partition(" = ")[0] for line in now}  # a parameter may gain a default
    gone = [line for line in released - now if not line.startswith(tuple(UNAVAILABLE))]
    broken = unexplained(gone, (ROOT / "CHANGELOG.md").read_text("utf-8"))
    assert not broken, "Put these back, or name them in CHANGELOG.md:\n" + "\n".join(broken)


def test_only_an_upgrade_step_of_the_coming_release_excuses_a_break():
    changelog = (
        "#\n## 3\n`gain`\n### Upgrading\nDrop `f(old=1)`. plain\n## 2\n### Upgrading\n`past`"
    )
    lines = ["a.f(old) keyword = 1", "a.gain", "a.past", "a.plain"]
    assert unexplained(lines, changelog) == lines[1:]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*myst_parser")
def test_every_public_name_is_in_the_reference(tmp_path):
    from sphinx.application import Sphinx

    manual = Sphinx(DOCS, DOCS, tmp_path, tmp_path, "dummy", status=None, warning=io.StringIO())
    manual.build()
    documented = set(manual.env.domains["py"].objects)

    def is_documented(name):
        owner, _, member = name.rpartition(".")
        classes = dict(public_names())
        others = [
            n for n, cls in classes.items() if inspect.isclass(cls) and member in members(cls)
        ]
        # An inherited member need only be shown on one class that has it from the same base.
        bases = [
            b for b in getattr(classes.get(owner), "__mro__", ())[1:-1] if member in members(b)
        ]
        shown = [n for n in others if any(issubclass(classes[n], base) for base in bases)]
        return any(f"{n}.{member}" in documented for n in shown)

    missing = [name for name, _ in public_names() if name not in documented]
    assert [name for name in missing if not is_documented(name)] == []


def test_every_command_route_hook_bot_and_limit_is_in_the_reference(registry):
    text = "\n".join(page.read_text("utf-8") for page in (DOCS / "reference").glob("*.md"))
    wanted = [*hook_names(), *(path for _, path in routes())]
    for name, flags in commands():
        command, *subcommand = name.split()
        wanted += [f"boardkit {command}", *subcommand, *flags]
    for name, bot in registry.bots().items():
        wanted += [name, *default_settings(bot)]
    assert [word for word in wanted if not re.search(rf"{re.escape(word)}(?![\w-])", text)] == []
    table = re.findall(r"\| ([\d,]+) \|$", (DOCS / "reference/limits.md").read_text(), re.MULTILINE)
    limits = [f"{value:,}" for name, value in vars(_limits).items() if name.isupper()]
    assert sorted(table) == sorted(limits)


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(surface(boardkit.Registry()))))
