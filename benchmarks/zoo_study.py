"""The runs behind docs/zoo-study.md. It prints their results, and redraws the page's pictures.

    python benchmarks/zoo_study.py FOLDER

Each run's JSON and report are left in the folder.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import Any

IMAGES = Path(__file__).parent.parent / "docs" / "images"
TWO, FOUR = "--seats greedy,greedy", "--seats greedy,greedy,greedy,greedy"
TOP_UP, REFILLS = "zoo --option refill=top-up", "zoo --vary refill=add,top-up"
RUNS = {
    "two": f"compare {TOP_UP} {TWO} --games 500 --seed 1",
    "four": f"compare {TOP_UP} {FOUR} --games 150 --seed 2",
    "random": "simulate zoo --seats random,random --games 3000 --seed 3",
    "even": "sweep zoo --vary players=2..4 --vary refill=add,top-up --seats greedy "
    "--games 200 --seed 4",
    "quick": f"sweep {REFILLS} --vary side=easy,hard --vary flip=true,false {TWO} "
    "--target moves=60 --games 150 --seed 5",
    "check": f"simulate {TOP_UP} {FOUR} --games 500 --seed 6",
}
PICTURES = {
    "study-seats": ("even", "Seat gap by setting"),
    "study-scores": ("two", "Final scores"),
    "study-lengths": ("two", "Length of a game"),
    "study-quickest": ("quick", "Moves by setting"),
}


def run(arguments: str, stem: Path) -> None:
    print(f"\nboardkit {arguments}", flush=True)
    flags = "--report", f"{stem}.html", "--jobs=0", "--json"
    command = [sys.executable, "-m", "boardkit", *arguments.split(), *flags]
    output = subprocess.check_output(command, text=True)
    stem.with_suffix(".json").write_text(output)
    show(json.loads(output))


def show(result: dict[str, Any]) -> None:
    print(*result["notes"], sep="\n")
    if "target" in result:
        form = ".1%" if result["target"]["kind"] == "even" else ".1f"
        for point in result["points"]:
            low, high = point["figure_interval"]
            score = mean(seat["mean_score"] for seat in point["seats"])
            print(
                f"  {point['setting']}: {point['games']} games, mean score {score:.1f}, "
                f"{point['figure']:{form}} ({low:{form}} to {high:{form}}), {point['status']}"
            )
        return
    for side in (result["base"], result["variant"]) if "base" in result else (result,):
        print(side["options"]["refill"])
        for seat in side["seats"]:
            low, high = seat["win_rate_interval"]
            print(f"  {seat['name']}: {seat['win_rate']:.1%} ({low:.1%} to {high:.1%})")
    for each in result.get("differences", ()):
        form = ".1%" if each["is_rate"] else ".2f"
        base, variant = (format(each[side], form) for side in ("base", "variant"))
        print(f"| {each['name']} | {base} | {variant} | {each['verdict']} |")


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
