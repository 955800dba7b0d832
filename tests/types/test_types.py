from pathlib import Path

import attrs
import pytest

import boardkit

MISTAKES = Path(__file__).with_name("mistakes.py")


@pytest.mark.slow
def test_mypy_objects_to_each_mistake_and_to_nothing_else(tmp_path):
    from mypy import api

    report, _, _ = api.run(["--strict", "--config-file=", f"--cache-dir={tmp_path}", str(MISTAKES)])
    errors = [line for line in report.splitlines() if ": error:" in line]
    found = {int(line.split("mistakes.py:")[1].partition(":")[0]) for line in errors}
    lines = MISTAKES.read_text("utf-8").splitlines()
    assert found == {n for n, line in enumerate(lines, 1) if "  # wrong" in line}, report


@pytest.mark.parametrize(
    ("annotations", "cause"),
    [({"tragte": int}, "no option 'tragte'. Did you mean target"), ({"target": str}, "as int")],
)
def test_annotations_that_would_mislead_the_checker_are_refused(annotations, cause):
    options = type("Options", (), {"__annotations__": annotations})

    @attrs.define
    class Typed(boardkit.State[options]):
        pass

    game = boardkit.GameDefinition("typed", Typed, players=1)
    game.option("target", 5)
    with pytest.raises(boardkit.SetupError, match=cause):
        boardkit.load(game)
