"""Who is away has one answer, on every process and on both databases."""

import pytest

pytestmark = pytest.mark.slow

AWAY = 1000


@pytest.fixture
def start(serve, any_database):
    return lambda **limits: serve(database=any_database, away_seconds=AWAY, **limits)


@pytest.fixture
def wait_long(let_pass):
    """Lets enough time pass for anyone without a socket to be away."""
    return lambda: let_pass(2 * AWAY)


def test_someone_who_moves_through_one_process_is_not_away_at_another(start, wait_long):
    here = start().table("pig")
    there = start().find(here.id, here.tokens)
    there.view()
    wait_long()
    assert there.update()["away"] == [0, 1]
    here.play("stop")
    assert there.post("/hand-over", 1, seat=0).json()["rule"] == "not-away"
    assert here.update()["away"] == there.update()["away"] == [1]


def test_a_socket_at_one_process_counts_at_another(start, wait_long):
    here = start().table("pig")
    there = start().find(here.id, here.tokens)
    wait_long()
    with there.socket() as spectator:
        assert spectator()["away"] == [0, 1]
        with here.socket(0) as hear:
            hear()
            assert spectator.first(lambda update: update["present"] == [0])["away"] == [1]
            assert there.post("/hand-over", 1, seat=0).json()["rule"] == "not-away"
            wait_long()
        assert spectator.first(lambda update: update["present"] == [])["away"] == [1]
    newcomer = start().find(here.id, here.tokens)
    assert [table.update()["away"] for table in (here, there, newcomer)] == [[1]] * 3


def test_a_table_that_left_memory_remembers_who_was_there(start, wait_long):
    server = start(steps_in_memory=1)
    table = server.table("pig")
    wait_long()
    table.play("stop")
    server.table()
    assert table.update()["away"] == [1]


def test_after_a_restart_people_get_time_to_come_back(start, wait_long):
    table = start().table("pig")
    table.play("stop", "stop")
    table.server.stop()
    wait_long()
    table.server = start()
    assert table.update()["away"] == []
    wait_long()
    assert table.update()["away"] == [0, 1]
