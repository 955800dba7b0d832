"""Prints a pip constraints file that pins each dependency to its lower bound."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
for group in (project["dependencies"], *(extras[name] for name in extras if name != "dev")):
    for requirement in group:
        if bound := re.match(r"([\w-]+)(?:\[\w+\])?>=([\d.]+)", requirement):
            print(f"{bound[1]}=={bound[2]}")
