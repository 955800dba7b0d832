import re
from pathlib import Path

import pytest

import boardkit

EXAMPLES = Path(__file__).parent.parent


@pytest.fixture
def load(registry):
    """``load(file, ...)`` gives the game that the first example is for, with all the variants."""

    def load(*variants, players=2, **options):
        game = re.search(r'game ?= ?"(\w+)"', (EXAMPLES / variants[0]).read_text("utf-8"))[1]
        chosen = [EXAMPLES / each if "." in str(each) else each for each in variants]
        return boardkit.load(game, players, variants=chosen, options=options, registry=registry)

    return load
