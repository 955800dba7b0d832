"""The store alone, on both databases. Two stores on one database stand for two processes."""

import asyncio
import contextlib
import functools
import logging
import sqlite3
import time

import pytest

from boardkit.web import Limits
from boardkit.web._storage import (
    Commit,
    Conflict,
    NewTable,
    Status,
    Store,
    StoredSeat,
    queries,
)
from boardkit.web._storage import store as store_module
from boardkit.web._storage.database import LOCK_SECONDS, StorageError
from boardkit.web._storage.opening import open_database

PEOPLE = [StoredSeat("Ada", None, "a" * 64), StoredSeat("Bot", "random", None)]
BOTS = [StoredSeat("One", "random", None), StoredSeat("Two", "random", None)]
LIMITS = Limits()


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


async def eventually(condition):
    async with asyncio.timeout(90):
        while not condition():
            await asyncio.sleep(0.01)


def new(id, seats=PEOPLE, **status):
    return NewTable(id, "pig", ["fast"], "{}", 1.5, seats, Status(**status), "start", {"clock": 9})


def move(id, version=0, text="roll", **status):
    """A move and its draw, as the table's next change."""
    status = Status(revision=2 * version + 2, moves=version + 1, **status)
    return Commit(id, version, [(0, text), (None, "die 4")], f"after {text}", status)


class Process:
    """A store, and a listener that notes what it hears."""

    def __init__(self, database):
        self.store, self.versions, self.heard = Store(database), {}, []

    def start(self):
        self.store.start(self)
        return self

    def set_present(self, id, seats):
        self.store.set_present(id, seats, time.time())

    async def finds_elsewhere(self, id, seats):
        async with asyncio.timeout(90):
            while (await self.store.table(id)).present_elsewhere != seats:
                await asyncio.sleep(0.01)

    def held(self):
        return self.versions

    def changed(self, id, version):
        self.heard.append(("changed", id, version))

    def deleted(self, id):
        self.heard.append(("deleted", id))

    def presence_changed(self, id):
        self.heard.append(("presence", id))

    def adopt(self, id):
        self.heard.append(("adopt", id))

    async def hears(self, *news):
        await eventually(lambda: news in self.heard)

    def sql(self, statement):
        def run(connection):
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

        return self.store._database.write(run)


@pytest.fixture
def process(monkeypatch):
    # However slow the machine is, nothing runs out of time unless a test wants it to.
    monkeypatch.setattr(store_module, "ANSWER_SECONDS", 90)
    with contextlib.ExitStack() as stack:

        def process(database, lock_seconds=90):
            monkeypatch.setattr("boardkit.web._storage.attendance.LEASE_SECONDS", 900)
            patient = functools.partial(open_database, lock_seconds=lock_seconds)
            monkeypatch.setattr(store_module, "open_database", patient)
            made = Process(database)
            stack.callback(made.store.close)
            return made

        yield process


async def outcomes(*calls):
    results = await asyncio.gather(*calls, return_exceptions=True)
    return [
        getattr(each, "rule", type(each).__name__) if isinstance(each, Exception) else "done"
        for each in results
    ]


@in_a_loop
async def test_a_table_comes_back_as_it_was_stored(process, any_database):
    store = process(any_database).store
    before = time.time()
    made = await store.add_table(new("t", waiting=(0,)), LIMITS)
    assert made[:9] == new("t", waiting=(0,))
    assert (made.version, made.steps, made.is_mine) == (0, [], True)
    await store.commit(move("t"))
    await store.commit(move("t", 1, "hold", winners=(0,), closed=True))
    await store.commit(Commit("t", 2, [], "handed over", Status(4, 2, (), (0,), True)))

    other = process(any_database).store
    stored = await other.table("t")
    assert stored.steps == [(0, "roll"), (None, "die 4"), (0, "hold"), (None, "die 4")]
    assert (stored.version, stored.state) == (3, "handed over")
    assert stored.status == Status(4, 2, (), (0,), True, False)
    assert before <= stored.created <= stored.used <= time.time()
    assert (await other.table("t", since=3)).steps == [(None, "die 4")]
    assert await other.table("missing") is None
    await other.add_table(new("u", waiting=(0, 1)), LIMITS)
    summaries = await other.summaries(["u", "missing", "t"])
    assert [(s.id, s.status.waiting, s.seats) for s in summaries] == [
        ("u", (0, 1), PEOPLE),
        ("t", (), PEOPLE),
    ]


@in_a_loop
async def test_a_database_can_be_in_memory(process):
    store = process(":memory:").start().store
    await store.add_table(new("t"), LIMITS)
    await store.commit(move("t"))
    await store.stop()
    assert (await store.table("t")).version == 1


@in_a_loop
async def test_any_text_is_kept_exactly(process, any_database):
    store = process(any_database).store
    texts = ["a\0b", "\ud800", "\ud83d\ude00", "\x1b\\x00", "'; -- %s :id \\u0000", "Žofie 🐐", ""]
    for text in texts:
        assert await store.table(text) is None
        seats = [StoredSeat(text, None, None)]
        table = NewTable(text, text, [text[:1]], text, 0.1, seats, Status(), text, {"a": text[:1]})
        await store.add_table(table, LIMITS)
        assert (await store.table(text))[:9] == table
        await store.commit(move(text, text=text))
        await store.mark_failed(text, text)
        stored = await store.table(text)
        assert (stored.steps[0], stored.state, stored.failed) == ((0, text), f"after {text}", text)


@pytest.mark.slow
@in_a_loop
async def test_a_race_has_one_winner(process, any_database):
    stores = [process(any_database).store for _ in range(3)]
    ids = [f"t{n}" for n in range(8)]
    for id in ids:
        await stores[0].add_table(new(id), LIMITS)
    for version in range(5):
        # Each store has two tries at every table, and the stores go round in different orders.
        tries = [
            (store, move(id, version, f"ring {n} {again}"))
            for again in range(2)
            for n, store in enumerate(stores)
            for id in (ids if n % 2 else ids[::-1])
        ]
        results = await outcomes(*(store.commit(change) for store, change in tries))
        won = [
            change for (_, change), result in zip(tries, results, strict=True) if result == "done"
        ]
        assert sorted(change.table for change in won) == ids
        assert set(results) == {"done", "Conflict"}
        for change in won:
            stored = await stores[1].table(change.table, since=2 * version)
            assert (stored.steps, stored.state) == (change.steps, change.state)


@in_a_loop
async def test_moves_that_share_a_commit_do_not_share_a_failure(process, any_database):
    store = process(any_database).store
    for id in "abc":
        await store.add_table(new(id), LIMITS)
    await store.commit(move("b"))
    clashing = move("b")._replace(version=1)  # its steps' revisions are taken
    results = await outcomes(
        store._in_writer(lambda: time.sleep(0.05)),  # so that the rest queue up together
        *map(store.commit, [move("a"), clashing, move("c"), move("a", 1)]),
    )
    assert results[1:] == ["done", "storage", "done", "done"]
    assert [(await store.table(id)).version for id in "abc"] == [2, 1, 1]


@in_a_loop
async def test_a_full_batch_has_its_winners_and_losers(process, any_database):
    store, ids = process(any_database).store, [f"t{n}" for n in range(5)]
    for id in ids:
        await store.add_table(new(id), LIMITS)
    changes = [move(id, version=n % 2) for n, id in enumerate(ids)]
    changes += [move(f"missing {n}") for n in range(100)]
    results = await outcomes(
        store._in_writer(lambda: time.sleep(0.05)), *map(store.commit, changes)
    )
    assert results[1:] == ["done", "Conflict"] * 3 + ["Conflict"] * 99
    assert [len((await store.table(id)).steps) for id in ids] == [2, 0, 2, 0, 2]


@in_a_loop
async def test_a_write_that_lands_but_reports_failure_is_noticed(process, any_database):
    one = process(any_database).start()
    await one.store.add_table(new("t"), LIMITS)
    one.versions["t"], write = 0, one.store._database.write

    def lands_and_fails(work, *arguments):
        result = write(work, *arguments)
        if work is not queries.commit:
            return result
        raise StorageError(OSError("The disk said no, afterwards."))

    one.store._database.write = lands_and_fails
    assert await outcomes(one.store.commit(move("t"))) == ["storage"]
    await one.hears("changed", "t", 1)


@pytest.mark.slow
@in_a_loop
async def test_a_rematch_is_made_once(process, any_database):
    both = [process(any_database).start() for _ in range(2)]
    await both[0].store.add_table(new("old", closed=True), LIMITS)
    for each in both:
        each.versions["old"] = 0
    made = await asyncio.gather(
        *(both[n % 2].store.add_table(new(f"next{n}"), LIMITS, "old") for n in range(6))
    )
    (id,) = {table.id for table in made}
    assert (await both[1].store.table("old")).rematch == id
    assert both[0].sql("SELECT count(*) FROM tables") == [(2,)]
    for each in both:
        await each.hears("changed", "old", 1)

    database = both[0].store._database
    database.write(queries.delete, database, [id])
    assert (await both[1].store.table("old")).rematch is None
    assert (await both[1].store.add_table(new("again"), LIMITS, "old")).id == "again"
    assert await outcomes(both[0].store.add_table(new("x"), LIMITS, "missing")) == ["not-found"]


@in_a_loop
async def test_simultaneous_tables_do_not_pass_the_limits(process, any_database):
    stores = [process(any_database).store for _ in range(3)]
    limits = Limits(bot_tables=2, tables=7)

    async def ask(prefix, seats):
        calls = (stores[n % 3].add_table(new(f"{prefix}{n}", seats), limits) for n in range(9))
        results = await outcomes(*calls)
        assert set(results) == {"done", "full"}
        return [f"{prefix}{n}" for n in range(9) if results[n] == "done"]

    first, second = await ask("a", BOTS)
    await stores[0].mark_failed(first, "A rule loops.")
    await stores[0].commit(move(second, closed=True))
    assert len(await ask("b", BOTS)) == 2  # neither a failed nor a finished one keeps its place
    assert len(await ask("c", PEOPLE)) == 3


@in_a_loop
async def test_at_the_limit_finished_tables_go_first_and_none_in_use(process, any_database):
    one, limits = process(any_database).start(), Limits(tables=5, idle_days=30)
    for id, days, closed in [
        ("watched", 99, True),
        ("unfinished", 90, False),
        ("finished long ago", 50, True),
        ("finished", 31, True),
        ("recent", 29, True),
    ]:
        await one.store.add_table(new(id, closed=closed), limits)
        one.sql(f"UPDATE progress SET used = used - {days * 86_400} WHERE table_id = '{id}'")
    one.set_present("watched", ())
    for id in ("finished long ago", "finished", "unfinished"):
        await one.store.add_table(new(f"instead of {id}"), limits)
        await one.hears("deleted", id)
    assert await outcomes(one.store.add_table(new("x"), limits)) == ["full"]
    one.set_present("watched", None)
    await eventually(lambda: one.sql("SELECT * FROM presence") == [])
    await one.store.add_table(new("x"), limits)
    await one.hears("deleted", "watched")
    assert one.sql("SELECT count(DISTINCT table_id) FROM seats") == [(5,)]


@pytest.mark.slow
@in_a_loop
async def test_another_process_hears_of_moves_failures_and_deletions(process, any_database):
    one, two = process(any_database).start(), process(any_database).start()
    await one.store.add_table(new("t"), LIMITS)
    two.versions["t"] = 0
    await one.store.commit(move("t"))
    await two.hears("changed", "t", 1)
    await one.store.mark_failed("t", "A rule loops.")
    await two.hears("changed", "t", 2)
    await one.hears("changed", "t", 2)
    assert ("changed", "t", 1) not in one.heard
    database = one.store._database
    database.write(queries.delete, database, ["t"])
    await two.hears("deleted", "t")
    with pytest.raises(Conflict):
        await two.store.commit(move("t", 2))


@pytest.mark.slow
@in_a_loop
async def test_a_new_process_takes_up_bots_and_clocks(process, any_database):
    old = process(any_database).store
    for id, busy in [("bot", True), ("failed", True), ("people", False)]:
        await old.add_table(new(id, busy=busy), LIMITS)
    await old.mark_failed("failed", "A rule loops.")
    one = process(any_database).start()
    await one.hears("adopt", "bot")
    assert one.heard == [("adopt", "bot")]
    assert (await one.store.table("bot")).is_mine

    old._database.write(queries.set_failed, old._database, ["failed"], None)
    await one.hears("adopt", "failed")
    await one.store.stop()
    one.heard.clear()
    await one.start().hears("adopt", "bot")


@contextlib.contextmanager
def locked(process, database):
    if process.store.is_shared:
        with process.store._database.connect() as connection, connection.transaction():
            connection.execute("SET idle_in_transaction_session_timeout = 0")
            connection.execute("LOCK TABLE progress IN EXCLUSIVE MODE")
            yield
    else:
        with contextlib.closing(sqlite3.connect(database, timeout=60)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


@pytest.mark.slow
@in_a_loop
async def test_writes_do_not_each_wait_for_a_locked_database(process, any_database, caplog):
    one = process(any_database, LOCK_SECONDS)
    store, ids = one.store, [f"t{n}" for n in range(10)]
    for id in ids:
        await store.add_table(new(id), LIMITS)
    with locked(one, any_database):
        moves = [store.commit(move(id)) for id in ids]
        tables = [store.add_table(new(f"new {id}"), LIMITS) for id in ids]
        assert await outcomes(*moves, *tables) == ["storage"] * 20
        assert (await store.table("t0")).version == 0  # reading goes on
    # Each wait for the lock is logged.
    assert 1 <= len(caplog.messages) <= 2
    assert "lock" in caplog.messages[0]
    assert await outcomes(*(store.commit(move(id)) for id in ids)) == ["done"] * 10


@in_a_loop
async def test_a_database_that_never_answers_is_refused(process, tmp_path, monkeypatch):
    one = process(tmp_path / "tables.db").start()
    await one.store.add_table(new("t"), LIMITS)
    one.versions["t"] = 0
    with monkeypatch.context() as patch:
        patch.setattr(store_module, "ANSWER_SECONDS", 0.01)
        stuck = one.store._in_writer(lambda: time.sleep(0.2))
        assert await outcomes(stuck, one.store.commit(move("t"))) == ["storage"] * 2
    await one.hears("changed", "t", 1)  # it landed in the end


@in_a_loop
async def test_a_store_that_has_stopped_leaves_only_its_file(process, tmp_path):
    store = process(tmp_path / "tables.db").start().store
    await store.add_table(new("t"), LIMITS)
    await store.commit(move("t"))
    await store.stop()
    assert [file.name for file in tmp_path.iterdir()] == ["tables.db"]


def test_commits_reach_the_drive_itself(process, tmp_path):
    one = process(tmp_path / "tables.db")
    settings = ("synchronous", "fullfsync", "foreign_keys", "journal_mode")
    assert [one.sql(f"PRAGMA {name}")[0][0] for name in settings] == [2, 1, 1, "wal"]


# Only PostgreSQL is shared in these ways.


@in_a_loop
async def test_presence_is_shared_and_keeps_a_table(process, postgres_url):
    one, two = process(postgres_url).start(), process(postgres_url).start()
    await one.store.add_table(new("t", closed=True), LIMITS)
    one.sql("UPDATE progress SET used = 0")
    one.set_present("t", {0, 1})
    await two.hears("presence", "t")
    await one.finds_elsewhere("t", set())
    await two.finds_elsewhere("t", {0, 1})
    late = process(postgres_url).start()
    await late.finds_elsewhere("t", {0, 1})

    one.set_present("t", ())
    await two.finds_elsewhere("t", set())
    assert await outcomes(two.store.add_table(new("u"), Limits(tables=1, idle_days=1))) == ["full"]


@pytest.mark.parametrize("end", ["stops", "dies"])
@in_a_loop
async def test_one_process_takes_over_from_another(process, postgres_url, end):
    one, *others = [process(postgres_url).start() for _ in range(3)]
    await eventually(lambda: one.sql("SELECT count(*) FROM servers") == [(3,)])
    await others[0].store.add_table(new("t", busy=True), LIMITS)
    await one.store.commit(move("t", busy=True))
    assert [(await each.store.table("t")).is_mine for each in (one, *others)] == [1, 0, 0]
    one.set_present("t", {0})
    await others[0].finds_elsewhere("t", {0})

    if end == "stops":
        await one.store.stop()
    else:
        one.store._attendance.leave = lambda: None  # it says no goodbye
        one.store._peers.stop()
        one.sql(
            f"UPDATE servers SET seen = seen - interval '1 h' WHERE id = '{one.store._database.me}'"
        )
    await eventually(lambda: any(("adopt", "t") in each.heard for each in others))
    await others[0].finds_elsewhere("t", set())
    drivers = [(await each.store.table("t")).is_mine for each in others]
    assert drivers == [("adopt", "t") in each.heard for each in others]
    assert sorted(drivers) == [False, True]


@in_a_loop
async def test_a_process_that_was_taken_for_dead_comes_back(process, postgres_url):
    one = process(postgres_url).start()
    one.set_present("t", {1})
    await eventually(lambda: one.sql("SELECT * FROM presence"))
    one.sql("DELETE FROM servers")
    await eventually(lambda: one.sql("SELECT seats FROM presence") == [("[1]",)])


@in_a_loop
async def test_a_restart_of_the_database_loses_nothing(process, postgres, postgres_url, caplog):
    caplog.set_level(logging.DEBUG)
    one, two = process(postgres_url).start(), process(postgres_url).start()
    unaware = process(postgres_url).store
    for id in ("t", "gone"):
        await one.store.add_table(new(id), LIMITS)
    await unaware.commit(move("t"))
    await unaware.check()
    two.versions.update(t=1, gone=0)
    one.set_present("t", {0})
    await two.hears("presence", "t")

    await asyncio.to_thread(postgres.stop)
    calls = one.store.commit(move("t", 1)), one.store.table("t"), one.store.check()
    assert await outcomes(*calls) == ["storage"] * 3
    one.set_present("t", {1})
    await asyncio.to_thread(postgres.start)

    # These send no notice, so only catching up can find them.
    with postgres.connect(postgres_url.rpartition("/")[2]) as connection:
        connection.execute("DELETE FROM tables WHERE id = 'gone'")
        connection.execute("SELECT pg_notify('boardkit', 'a stray notice')")
        connection.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        )
    await two.hears("deleted", "gone")
    await unaware.check()  # its connections are dead, but that costs it no request
    await unaware.commit(move("t", 1))
    await two.hears("changed", "t", 2)
    await two.finds_elsewhere("t", {1})
    assert len((await one.store.table("t")).steps) == 4
    assert "Lost touch with the database" in caplog.text
    assert postgres.password not in caplog.text
