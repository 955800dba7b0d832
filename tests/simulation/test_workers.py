"""Other processes, and runs that stop early."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

import boardkit
from boardkit import Match, RuleError, SetupError
from boardkit.bots import Bot
from boardkit.simulation import Interrupted, SimulationError, compare, simulate
from boardkit.simulation._batches import Batch, Dispatcher

posix = pytest.mark.skipif(os.name == "nt", reason="sends signals")


def bot_that(act):
    """A random bot of a local class, which only cloudpickle can send."""

    class Odd(Bot):
        name = "odd"

        def choose(self, view, random):
            act(view, random)
            return random.choice(view.legal_moves)

    return Odd()


@pytest.mark.slow
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_results_are_the_same_in_any_processes(load, house_rules, tmp_path, monkeypatch, method):
    monkeypatch.setattr(multiprocessing, "Process", multiprocessing.get_context(method).Process)
    games = load("pig", variants=house_rules[:1]), load("pig", variants=house_rules)
    for file in house_rules:
        file.unlink()
    registry = boardkit.Registry(type(bot_that(lambda view, random: None)))
    settings = {"seed": 3, "rotate": True, "registry": registry}
    one, two = (
        compare(*games, ["odd", "random"], 150, jobs=n, csv=tmp_path / f"{n}.csv", **settings)
        for n in (1, 2)
    )
    assert one.to_dict() == two.to_dict()
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "2.csv").read_bytes()
    assert not multiprocessing.active_children()


def test_one_slow_batch_does_not_let_the_others_pile_up():
    class Unfair:
        batch_seconds, batch_games, queue_seconds, count, most = 1, 250, 0, 2, 0

        def __init__(self):
            self.waiting = []

        def submit(self, which, indices):
            self.waiting.append(indices)
            self.most = indices.stop

        def collect(self, seconds):
            newest = self.waiting.pop()
            return [Batch(0, newest, list(newest), None, 0)]

    workers, seen = Unfair(), []

    def count(which, index, outcomes):
        assert index == outcomes == len(seen)
        assert workers.most - index < 5000
        seen.append(index)

    dispatcher = Dispatcher(workers, [None], 100_000, lambda sent: 0 if sent[0] < 100_000 else None)
    dispatcher.run(count, lambda: 100)
    assert len(seen) == 100_000


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_rule_that_raises_comes_with_its_record(load, jobs):
    variant = boardkit.Variant("fragile", game="tic-tac-toe")

    @variant.wrap("place")
    def place(inner, s, seat, square):
        if s.empty == square == 1:  # a1 is the last square left
            raise KeyError("corner")
        inner(s, seat, square)

    sound = simulate(load("tic-tac-toe"), games=200, seed=2)
    index = next(i for i in range(200) if sound.replay(i).history[8:] == ((0, "place a1"),))
    with pytest.raises(SimulationError, match=f"Game {index} failed.*KeyError") as caught:
        simulate(load("tic-tac-toe", variants=[variant]), games=200, seed=2, jobs=jobs)
    error = caught.value
    assert (error.index, error.partial.games) == (index, index)
    assert 'raise KeyError("corner")' in error.traceback
    with pytest.raises(RuleError, match="corner"):
        Match.from_json(error.record, variants=[variant]).play(*error.step)


def test_opening_draws_that_raise_come_with_a_record(load):
    variant = boardkit.Variant("misdeal", game="kuhn-poker")
    variant.replace("deal")(lambda s, card: 1 / 0)
    with pytest.raises(SimulationError, match="Game 0 of the variant") as caught:
        compare(load("kuhn-poker"), load("kuhn-poker", variants=[variant]))
    with pytest.raises(RuleError, match="ZeroDivisionError"):
        Match.from_json(caught.value.record, variants=[variant])


@pytest.mark.slow
@pytest.mark.parametrize("fault", [ValueError, SystemExit])
def test_a_bot_that_raises_comes_with_the_position(load, fault):
    def act(view, random):
        if view.revision == 3:
            raise fault("no idea")

    with pytest.raises(SimulationError, match="no idea") as caught:
        simulate(load("tic-tac-toe"), ["random", bot_that(act)], jobs=2)
    assert (Match.from_json(caught.value.record).revision, caught.value.step) == (3, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "preloads"), [("spawn", False), ("forkserver", False), ("forkserver", True)]
)
def test_a_script_without_a_main_guard_is_told_so(tmp_path, method, preloads):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"there is no {method} here")
    # From Python 3.14 the fork server itself imports the script, and so dies before any worker.
    (tmp_path / "dies.py").write_text("raise SystemExit(1)")
    (tmp_path / "script.py").write_text(
        "import multiprocessing, boardkit\n"
        "from boardkit.simulation import simulate\n"
        f"multiprocessing.set_start_method({method!r}, force=True)\n"
        + "multiprocessing.set_forkserver_preload(['dies'])\n" * preloads
        + "simulate(boardkit.load('tic-tac-toe'), jobs=2)\n"
    )
    run = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert 'start the run under `if __name__ == "__main__":`' in run.stderr
    assert "fewer jobs" not in run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_dead_worker_is_reported(load, monkeypatch, method):
    monkeypatch.setattr(multiprocessing, "Process", multiprocessing.get_context(method).Process)
    bot = bot_that(lambda view, random: random.random() < 0.01 and os._exit(1))
    with pytest.raises(SimulationError, match=r"worker died.*exit code 1\). A bot or a rule"):
        simulate(load("tic-tac-toe"), [bot, bot], seed=1, jobs=2)
    assert not multiprocessing.active_children()


def test_a_bot_that_cannot_be_copied_or_sent_is_refused(load):
    game, lock = load("tic-tac-toe"), threading.Lock()
    bot = bot_that(lambda view, random: lock)
    with pytest.raises(SetupError, match="can't be sent"):
        simulate(game, [bot, bot], jobs=2)
    bot.lock = lock
    with pytest.raises(SetupError, match="__deepcopy__"):
        simulate(game, [bot, bot])


@pytest.fixture
def ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_what_has_finished(load, ctrl_c, jobs):
    game = load("tic-tac-toe")
    with pytest.raises(Interrupted) as caught:
        simulate(game, games=10**6, seed=1, jobs=jobs, progress=lambda n: n == 25 and ctrl_c())
    whole = simulate(game, games=25, seed=1)
    assert [s.scores for s in caught.value.partial.seats] == [s.scores for s in whole.seats]
    assert "after 25 of 1,000,000 games" in str(caught.value.partial)
    assert not multiprocessing.active_children()


def test_ctrl_c_never_leaves_a_game_half_counted(load, ctrl_c, monkeypatch, tmp_path):
    monkeypatch.setattr(
        "boardkit.simulation._play.GameResult.choice_share", property(lambda _: ctrl_c() or 0)
    )
    with pytest.raises(Interrupted) as caught:
        simulate(load("tic-tac-toe"), csv=tmp_path / "g.csv")
    partial = caught.value.partial
    assert (partial.games, partial.actions[0].times) == (1, partial.mean_moves.value)
    assert len((tmp_path / "g.csv").read_text().splitlines()) == 2


@pytest.mark.slow
@posix
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_the_command_leaves_no_worker_behind(tmp_path, how):
    rows = tmp_path / "g.csv"
    command = f"-m boardkit simulate tic-tac-toe --games 10000000 --jobs 2 --csv {rows.name}"
    with subprocess.Popen(
        [sys.executable, *command.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            while not (rows.exists() and rows.stat().st_size) and run.poll() is None:
                time.sleep(0.02)
            assert len(psutil.Process(run.pid).children(recursive=True)) >= 2
            if how == "kill":
                run.kill()
            else:
                os.killpg(run.pid, signal.SIGINT)  # as a terminal does
            out, err = run.communicate(timeout=60)  # the workers hold these pipes while they live
        finally:
            run.kill()
    assert err == ""
    if how == "ctrl-c":
        assert run.returncode == 130
        assert f"after {len(rows.read_text().splitlines()) - 1:,} of 10,000,000" in out
