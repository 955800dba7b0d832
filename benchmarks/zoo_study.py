"""The runs behind docs/zoo-study.md. It prints their results, and redraws the page's pictures.

    python benchmarks/zoo_study.py FOLDER

Each run's JSON, CSV and report are left in the folder.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

IMAGES = Path(__file__).parent.parent / "docs" / "images"
TOP_UP = "compare zoo --option refill=top-up --seats"
RUNS = {
    "two": f"{TOP_UP} greedy,greedy --games 1000 --seed 1",
    "four": f"{TOP_UP} greedy,greedy,greedy,greedy --games 400 --seed 2",
    "random": "simulate zoo --seats random,random --games 5000 --seed 3",
}
PICTURES = {
    "study-seats-two": ("two", "Win rate by seat"),
    "study-seats-four": ("four", "Win rate by seat"),
    "study-scores": ("two", "Final scores"),
    "study-lengths": ("two", "Length of a game"),
}


def run(arguments: str, stem: Path) -> None:
    print(f"\nboardkit {arguments}", flush=True)
    files = "--csv", f"{stem}.csv", "--report", f"{stem}.html"
    command = [sys.executable, "-m", "boardkit", *arguments.split(), *files, "--jobs=0", "--json"]
    output = subprocess.check_output(command, text=True)
    stem.with_suffix(".json").write_text(output)
    result = json.loads(output)
    for side in (result["base"], result["variant"]) if "base" in result else (result,):
        print(side["options"]["refill"], *side["notes"])
        for seat in side["seats"]:
            low, high = seat["win_rate_interval"]
            print(f"  {seat['name']}: {seat['win_rate']:.1%} ({low:.1%} to {high:.1%})")
    for each in result.get("differences", ()):
        form = ".1%" if each["is_rate"] else ".2f"
        verdict = "real" if each["real"] else "noise"
        print(f"| {each['name']} | {each['base']:{form}} | {each['variant']:{form}} | {verdict} |")


def cut_out(report: Path, title: str) -> str:
    """One of a report's plots, on white so that it shows on a dark page too."""
    plot = re.search(f'<svg role="img" aria-label="{title}"(.*?</svg>)', report.read_text(), re.S)
    assert plot, title
    return f'<svg style="background: white"{plot[1]}\n'


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, arguments in RUNS.items():
        run(arguments, folder / name)
    for picture, (name, title) in PICTURES.items():
        (IMAGES / f"{picture}.svg").write_text(cut_out(folder / f"{name}.html", title))
