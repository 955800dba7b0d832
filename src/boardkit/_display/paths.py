"""Measures SVG path data, so that a board's box can hold its art."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

_NUMBER = r"[\s,]*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
_FLAG = r"[\s,]*([01])"  # an arc's flags need no space after them
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2}
_ARGUMENTS = {letter: re.compile(_NUMBER * count) for letter, count in _COUNTS.items()}
_ARGUMENTS["A"] = re.compile(_NUMBER * 3 + _FLAG * 2 + _NUMBER * 2)
_STEPS = 32  # along a curve


def points_on(data: str) -> list[tuple[float, float]]:
    """Every corner of a path, and points along its curves."""
    points: list[complex] = []
    here = start = control = 0j
    previous = ""
    for letter, numbers in _commands(data):
        kind, origin = letter.upper(), here if letter.islower() else 0j
        pairs = zip(numbers[::2], numbers[1::2], strict=False)
        given = [origin + complex(*pair) for pair in pairs]
        if kind == "Z":
            points.append(start)
        elif kind == "H":
            points.append(complex(origin.real + numbers[0], here.imag))
        elif kind == "V":
            points.append(complex(here.real, origin.imag + numbers[0]))
        elif kind == "A":
            points += _arc(here, origin + complex(*numbers[5:]), *numbers[:5])
        elif kind in "ML":
            points += given
        else:
            if kind in "ST":  # its first control point mirrors the last one of a curve like it
                is_smooth = previous in {"S": ("C", "S"), "T": ("Q", "T")}[kind]
                given.insert(0, 2 * here - control if is_smooth else here)
            control = given[-2]
            points += [_on_curve([here, *given], n / _STEPS) for n in range(1, _STEPS + 1)]
        here, previous = points[-1], kind
        start = here if kind == "M" else start
    return [(point.real, point.imag) for point in points if cmath.isfinite(point)]


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    """Each command with one set of its numbers. Numbers that are left over are ignored."""
    for letter, text in re.findall(r"([MLHVCSQTAZ])([^MLHVCSQTAZ]*)", data, re.IGNORECASE):
        if letter in "Zz":
            yield letter, []
            continue
        pattern, position = _ARGUMENTS[letter.upper()], 0
        while found := pattern.match(text, position):
            yield letter, [float(each) for each in found.groups()]
            letter, position = {"M": "L", "m": "l"}.get(letter, letter), found.end()


def _on_curve(controls: Sequence[complex], share: float) -> complex:
    while len(controls) > 1:
        controls = [a + (b - a) * share for a, b in pairwise(controls)]
    return controls[0]


def _arc(start: complex, end: complex, *numbers: float) -> list[complex]:
    across, down, degrees, is_large, is_clockwise = numbers
    if not (across and down and start != end and all(map(math.isfinite, numbers))):
        return [end]
    # Turn and squash the ellipse into a circle, and work from the middle of the chord.
    tilt, squash = cmath.rect(1, math.radians(degrees)), abs(across / down)
    half = (end - start) / 2 / tilt
    half = complex(half.real, half.imag * squash)
    radius = max(abs(across), abs(half))
    side = 1 if is_large != is_clockwise else -1
    centre = side * 1j * half / abs(half) * math.sqrt((radius - abs(half)) * (radius + abs(half)))
    sweep = cmath.phase((half - centre) / (-half - centre)) % math.tau
    sweep -= 0 if is_clockwise else math.tau
    ring = [centre + (-half - centre) * cmath.rect(1, sweep * n / _STEPS) for n in range(_STEPS)]
    return [*((start + end) / 2 + complex(p.real, p.imag / squash) * tilt for p in ring), end]
