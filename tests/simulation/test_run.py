"""Several plans, deadlines, and what stops a run from outside."""

import csv
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

import boardkit
from boardkit import SetupError
from boardkit.bots import Bot
from boardkit.simulation import simulate
from boardkit.simulation._plan import make_plan
from boardkit.simulation._play import outcomes_of
from boardkit.simulation._run import NO_LIMIT, RunLimits, run

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals and resource limits")


@pytest.mark.parametrize("jobs", [1, 2])
def test_plans_share_the_workers_and_each_is_counted_in_order(load, registry, jobs):
    games = [load("pig", options={"target": target}) for target in (5, 10, 15)]
    plans = [make_plan((game,), None, 1, False, 1000, registry) for game in games]
    counted = [[], [], []]

    def count(which, index, outcomes):
        assert index == len(counted[which])
        counted[which].append(outcomes)

    def choose(sent):  # the last only once the first's results are in
        if sent[0] < 40:
            return 0
        return 2 if len(counted[0]) == 40 and sent[2] < 40 else None

    run(plans, count, RunLimits(40, None), jobs, choose=choose)
    for which, wanted in enumerate([40, 0, 40]):
        assert counted[which] == [outcomes_of(plans[which], index) for index in range(wanted)]


class Dawdler(Bot):
    """Never banks, so that its game of pig would outlast any test."""

    name = "dawdler"

    def choose(self, view, random):
        time.sleep(0.05)
        return "roll" if "roll" in view.legal_moves else view.legal_moves[0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_deadline_drops_the_game_in_progress(load, jobs):
    game = load("pig", options={"target": 1000})
    plan = make_plan((game,), [Dawdler(), Dawdler()], 1, False, 10**5, None)
    counted = []
    run([plan], lambda *game: counted.append(game), RunLimits(NO_LIMIT, 0.2), jobs)
    assert counted == []
    assert not multiprocessing.active_children()


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_it_ticks_during_a_long_game_and_the_callers_error_stays_its_own(load, jobs):
    game = load("pig", options={"target": 1000})
    plan = make_plan((game,), [Dawdler(), Dawdler()], 1, False, 10**5, None)
    with pytest.raises(ZeroDivisionError):
        run([plan], pytest.fail, RunLimits(2, None), jobs, tick=lambda: 1 / 0)


def games_of_nim(jobs):
    return simulate(boardkit.load("nim"), games=4, jobs=jobs).games


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_jobs_inside_a_pool():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        with pytest.raises(SetupError, match=r"jobs=2 can't be used here.*Leave jobs out"):
            pool.apply(games_of_nim, [2])
        assert pool.apply(games_of_nim, [0]) == 4


def endless_study(folder, jobs, prepare=None):
    command = f"-m boardkit simulate nim --games 10000000 --jobs {jobs} --csv g.csv --json"
    return subprocess.Popen(
        [sys.executable, "-B", *command.split()],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=prepare,
    )


@pytest.mark.slow
@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_sigterm_keeps_what_has_finished(tmp_path, jobs):
    rows = tmp_path / "g.csv"
    with endless_study(tmp_path, jobs) as study:
        try:
            while not (rows.exists() and rows.stat().st_size) and study.poll() is None:
                time.sleep(0.02)
            os.killpg(study.pid, signal.SIGTERM)  # as a batch system does
            out, err = study.communicate(timeout=60)
        finally:
            study.kill()
    assert (study.returncode, err) == (130, "")
    assert json.loads(out)["games"] == len(rows.read_text().splitlines()) - 1


def test_the_programs_own_sigterm_handler_is_left_alone(load):
    before = signal.signal(signal.SIGTERM, lambda *_: None)
    try:
        result = simulate(
            load("nim"), games=3, progress=lambda n: signal.raise_signal(signal.SIGTERM)
        )
    finally:
        signal.signal(signal.SIGTERM, before)
    assert result.games == 3


@pytest.mark.slow
@posix
def test_a_full_disk_keeps_the_results_and_whole_rows(tmp_path):
    import resource

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    with endless_study(tmp_path, 1, little_room) as study:
        out, err = study.communicate(timeout=60)
    assert study.returncode == 1
    assert err.startswith("Error: Can't write g.csv")
    text = (tmp_path / "g.csv").read_text()
    rows = list(csv.reader(text.splitlines()))
    assert text.endswith("\n")
    assert len(set(map(len, rows))) == 1
    assert json.loads(out)["games"] >= len(rows) > 100
