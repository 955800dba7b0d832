"""Prints a pip constraints file that pins each dependency to its lower bound.

With --extras, it prints the names of the extras that this covers.
"""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = {name: each for name, each in project["optional-dependencies"].items() if name != "dev"}
if "--extras" in sys.argv:
    print(*extras, sep=",")
    sys.exit()
for group in (project["dependencies"], *extras.values()):
    for requirement in group:
        if bound := re.match(r"([\w-]+)(?:\[\w+\])?>=([\d.]+)", requirement):
            print(f"{bound[1]}=={bound[2]}")
