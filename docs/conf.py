"""Sphinx settings. The build uses no network, so there is no intersphinx.

The front page's game fetches Pyodide from its CDN, unless BOARDKIT_PYODIDE names a folder to copy.
"""

import builtins
import inspect
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from typing import Any

from sphinx.addnodes import pending_xref
from sphinx.pycode import ModuleAnalyzer

import boardkit

project = "boardkit"
author = "The boardkit developers"
copyright = "2026, the boardkit developers"
release = boardkit.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = "boardkit"
html_static_path = ["_static"]
html_css_files = ["manual.css"]

autodoc_member_order = "bysource"
autodoc_typehints = "signature"
# The adapters' peers are heavy, and lag new Pythons, so the docs extra does without them.
autodoc_mock_imports = [
    name for name in ("gymnasium", "numpy", "pettingzoo", "pyspiel") if find_spec(name) is None
]

# Names from outside boardkit, and aliases that are plain types, have no page to link to.
OUTSIDE = re.compile(
    r"(collections|typing|pathlib|os|random|numpy|np|gymnasium|pettingzoo|pyspiel|fastapi|starlette)\..*"
    r"|(.*\.)?([A-Z]|Function|Names|Word|VariantSource|Entries|Options|Components|Shuffler|Verdict)"
    r"|Any|Callable|ClassVar|Iterable|Iterator|Literal|Mapping|Path|Random|Sequence|FastAPI|AECEnv"
)
MODULES = [f"boardkit{sub}" for sub in ("", ".scene", ".bots", ".hosting", ".dicts")]
MODULES += ["boardkit_farm"]


def resolve(app: Any, env: Any, node: Any, content: Any) -> Any:
    """Link a name written without its public module. Any other unknown name stays a warning."""
    target = node["reftarget"]
    if node.get("refdomain") != "py":
        return None
    if OUTSIDE.fullmatch(target) or hasattr(builtins, target):
        return content
    for module in MODULES:
        for name in (target, target.rpartition(".")[2]):
            found = env.domains["py"].resolve_xref(
                env, node["refdoc"], app.builder, "obj", f"{module}.{name}", node, content
            )
            if found:
                return found
    return None


def leave_builtins_unlinked(app: Any, doctree: Any) -> None:
    """Otherwise the annotation ``type`` is taken for one of the keys with that name."""
    for node in list(doctree.findall(pending_xref)):
        if node.get("reftype") == "class" and hasattr(builtins, node["reftarget"]):
            node.replace_self(node.children)


def plain_signature(app: Any, what: str, name: str, thing: Any, *rest: Any) -> Any:
    """A declaration's types are for the type checker. A reader is better served without them."""
    if not getattr(thing, "__qualname__", "").startswith(("Rulebook.", "ComponentDeclarations.")):
        return None
    _, *parameters = inspect.signature(thing).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters]
    return str(inspect.Signature(bare)), ""


def add_demo_script(app: Any, page: str, *rest: Any) -> None:
    if page == "index":
        app.add_js_file("demo.js", type="module")


def build_demo(app: Any, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        command = [sys.executable, "-m", "boardkit", "site", "zoo", "--variant", "house.py"]
        command += ["--seats", "you:You,greedy", "--out", app.outdir / "demo"]
        if runtime := os.environ.get("BOARDKIT_PYODIDE"):
            command += ["--runtime", os.path.abspath(runtime)]
        subprocess.run(command, cwd=app.srcdir, stdout=subprocess.DEVNULL, check=True)


def setup(app: Any) -> None:
    app.connect("html-page-context", add_demo_script)
    app.connect("build-finished", build_demo)
    app.connect("missing-reference", resolve)
    app.connect("doctree-read", leave_builtins_unlinked)
    app.connect("autodoc-process-signature", plain_signature)
    declarations = ModuleAnalyzer.for_module("boardkit._rules.rulebook")
    declarations.analyze()
    declarations.overloads.clear()  # or each would be listed in place of the keywords
