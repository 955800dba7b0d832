import json
from random import Random

import pytest

import boardkit
from boardkit import IllegalMove, Match, RecordError
from boardkit._engine.stepper import Stepper
from boardkit.hosting import Clock, Host, Restorer, Seat

GAMES = [("zoo", 3), ("farm", 3), ("goofspiel", 3), ("hearts", 4), ("pig", 2), ("yacht", 2)]


@pytest.fixture(scope="module")
def restorer(registry):
    return Restorer(registry)


def any_request(table, now, random):
    """Something that a person might ask for, and what came of it."""
    seat, roll = random.randrange(len(table.seats)), random.random()
    try:
        if 60 < now < 61:
            return table.resign(seat, now=now)
        if roll < 0.5 and table.match.to_move:
            seat = random.choice(table.match.to_move)
            return table.play(seat, random.choice(table.match.legal_moves(seat)), now=now)
        if roll < 0.65:
            return table.undo(seat, now=now)
        if roll < 0.68:
            return table.hand_to_bot(seat, "random", now=now)
        if roll < 0.75:
            return table.hand_back(seat, now=now)
        return table.wake(now)
    except IllegalMove as refusal:
        return refusal.rule


@pytest.mark.slow
@pytest.mark.parametrize("undo", ["own", "shared"])
@pytest.mark.parametrize(("name", "players"), GAMES)
def test_storing_after_every_request_changes_nothing(host, registry, restorer, name, players, undo):
    seats = [*[None] * (players - 1), "random"]
    kept = host(name, *seats, clock=Clock(3, bot="random"), bot_pause=0.5, pace=1, undo=undo)
    opening, text, follower = kept.match.copy(), kept.to_json(), kept.copy()
    for turn in range(120):
        now, stored = turn * 0.7, restorer.restore(text)
        assert any_request(stored, now, Random(turn)) == any_request(kept, now, Random(turn))
        text = stored.to_json()
        assert (text, stored.wake_at) == (kept.to_json(), kept.wake_at)
        news = kept.steps(follower.match.revision)
        follower = Host.from_parts(follower.match, news, kept.state_json(), registry=registry)
        # Somebody is always due to move, so no table can stall.
        assert kept.match.is_over or kept.wake_at is not None
    assert len(kept.match.history) > 15
    cold = Restorer(registry).restore(text)
    whole = Host.from_parts(opening, kept.steps(opening.revision), kept.state_json())
    for twin in (cold, follower, whole):
        assert (twin.to_json(), twin.match.events(0)) == (text, kept.match.events(0))
    record = Match.from_json(json.dumps(json.loads(text)["record"]), registry=registry)
    assert record.history == kept.match.history


def test_bots_choose_alike_in_a_match_that_is_opened_from_its_record(host, registry):
    table = host("connect-four", None, "random")
    table.play(0, "drop a", now=0)
    table.undo(0, now=0)
    table.play(0, "drop b", now=0)
    match = Match.from_json(table.match.to_json(), registry=registry)
    resumed = Host(match, table.seats, now=0, registry=registry)
    for each in (table, resumed):
        each.hand_to_bot(0, "random", now=0)
        each.wake(0)
    assert resumed.match.history == table.match.history


@pytest.fixture
def replayed(monkeypatch):
    """The steps that the engine plays from now on."""
    steps, advance = [], Stepper.advance
    monkeypatch.setattr(Stepper, "advance", lambda *step: steps.append(step) or advance(*step))
    return steps


def stored_at_each_move(table, moves):
    return [table.wake(0, max_moves=1) and table.to_json() for _ in range(moves)]


def test_a_restorer_assembles_a_game_once_and_replays_only_what_is_new(host, registry, replayed):
    texts = stored_at_each_move(host("connect-four", "random", "random"), 7)
    restorer = Restorer(registry)
    first = restorer.restore(texts[4])
    first.wake(0)  # which must not reach what the restorer remembers
    replayed.clear()
    second = restorer.restore(texts[6])
    assert (len(replayed), second.match.game, second.to_json()) == (2, first.match.game, texts[6])


def test_what_a_restorer_remembers_never_shows(host, restorer):
    one, other = host("tic-tac-toe"), host("tic-tac-toe")  # with one seed
    earlier = one.to_json()
    one.play(0, "place a1", now=0)
    other.play(0, "place b2", now=0)
    for text in (one.to_json(), other.to_json(), earlier, one.to_json()):
        assert restorer.restore(text).to_json() == text


def test_a_restorer_forgets_the_oldest_matches_first(host, registry, replayed):
    tables = [host("connect-four", "random", "random", seed=seed) for seed in range(3)]
    a, b, c = (stored_at_each_move(table, 4)[-1] for table in tables)
    restorer, costs = Restorer(registry, steps_kept=10), []
    for text in (a, b, a, c, a, b):
        replayed.clear()
        restorer.restore(text)
        costs.append(len(replayed))
    assert costs == [4, 4, 0, 4, 0, 4]


def test_an_unpackaged_variant_is_handed_in_again(registry):
    variant = boardkit.Variant("quiet", game="pig")
    variant.set_option("target", 20)
    match = boardkit.load("pig", variants=[variant], registry=registry).new_match()
    text = Host(match, now=0).to_json()
    assert Restorer(registry, variants=[variant]).restore(text).match.game.variants == (variant,)
    with pytest.raises(RecordError, match="Hand it in again"):
        Restorer(registry).restore(text)


def test_any_name_is_kept_as_it_is(game, restorer):
    seats = (Seat('Çağla "<b>"\n'), Seat("\ud800"))
    text = Host(game("nim").new_match(), seats, now=0).to_json()
    assert restorer.restore(text.encode()).seats == seats


@pytest.fixture
def sample(host):
    table = host("tic-tac-toe", None, "random", clock=Clock(9), bot_pause=1)
    table.play(0, "place a1", now=0)
    table.undo(0, now=0)
    table.play(0, "place b1", now=0)
    table.wake(0)
    return json.loads(table.to_json())


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"boardkit_host": 3}, "newer than this boardkit's 2. Upgrade"),
        ({"old_steps": "all"}, "damaged at `old_steps`"),
        ({"result": {"scores": [0, 0]}}, "damaged at `result`"),
        ({"revision": 9}, "steps lead to 3"),
        ({"seats": [["Ann", None, None]]}, "`seats`. The game has 2 seats"),
        ({"plans": [[1, "bot", "place b1", 0]]}, "Seat 1 can't play 'place b1'"),
        ({"undone": {"0": "0: place a1", "7": "0: (undo)"}}, "never had"),
        ({"undone": {"0": "0: place a1", "1": "1: (undo)"}}, "another seat's"),
        ({"undone": {"0": "0: place z1", "1": "0: (undo)"}}, "step 1, 'place z1' by seat 0"),
    ],
)
def test_a_damaged_or_newer_host_says_what_is_wrong(sample, restorer, changes, problem):
    with pytest.raises(RecordError, match=problem):
        restorer.restore(json.dumps(sample | changes))


def test_a_host_that_is_taken_for_a_record_says_where_its_record_is(sample):
    with pytest.raises(RecordError, match="its `record` key"):
        Match.from_json(json.dumps(sample))


def damaged(value):
    """Each way to leave out one part of some JSON, or to put junk in its place."""
    yield from (None, True, -1, 1e999, 10**400, "x", [], [[]], {"x": 1})
    if isinstance(value, dict):
        for key, part in value.items():
            yield {other: each for other, each in value.items() if other != key}
            yield from (value | {key: junk} for junk in damaged(part))
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield value[:index] + value[index + 1 :]
            yield from ([*value[:index], junk, *value[index + 1 :]] for junk in damaged(part))


def test_any_damage_is_refused_or_leaves_a_host_that_works(sample, restorer):
    refused = 0
    for data in damaged(sample):
        try:
            table = restorer.restore(json.dumps(data))
        except RecordError:
            refused += 1
        else:
            table.wake(99, think=False)
            restorer.restore(table.to_json())
    assert refused > 400


@pytest.mark.parametrize("text", ["", "[", b"\x80\x04K\x01.", '{"boardkit_record": 1}', None])
def test_what_is_no_stored_host_is_refused(restorer, text):
    with pytest.raises(RecordError):
        restorer.restore(text)


def test_parts_that_do_not_fit_are_refused_and_leave_the_match_alone(host):
    table = host("pig")
    opening = table.match.copy()
    table.play(0, "roll", now=0)
    roll, (_, draw) = table.steps()
    other = next(move for move in table.match.game.all_moves(None) if move != draw)
    for steps, problem in [
        ([roll, (None, other)], "not what the record's seed draws"),
        ([roll], "where a draw is due"),
        ([], "steps lead to 0"),
        ([roll, (None, draw), (None, "(undo)"), (None, draw)], "steps lead to 4"),
    ]:
        with pytest.raises(RecordError, match=problem):
            Host.from_parts(opening, steps, table.state_json())
    assert opening.revision == 0


def test_parts_replay_without_the_undo_policy(host):
    match = host("farm").match
    opening = match.copy()
    match.play(0, "flip")
    match.play(1, "ring")
    match.undo()
    table = Host(match, now=0)
    again = Host.from_parts(opening, table.steps(opening.revision), table.state_json())
    assert again.match.events(1) == match.events(1)


def test_a_host_whose_rules_have_changed_is_refused_with_both_results(registry):
    def bonus_for(favoured):
        house = boardkit.Variant("house", game="nim")

        @house.scoring
        def bonus(s, seat):
            return 50 * (seat == favoured)

        return house

    def start(favoured):
        return boardkit.load("nim", variants=[bonus_for(favoured)], registry=registry).new_match(1)

    table = Host(start(0), now=0)
    table.resign(1, now=0)
    both = "a win for seat 0 with the scores 50, 0, but .* the scores 0, 50"
    with pytest.raises(RecordError, match=both):
        Restorer(registry, variants=[bonus_for(1)]).restore(table.to_json())
    with pytest.raises(RecordError, match=both):
        Host.from_parts(start(1), table.steps(), table.state_json())
    assert Restorer(registry, variants=[bonus_for(0)]).restore(table.to_json()).match.is_over
