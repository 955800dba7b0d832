import json
import os
import secrets
import sys

import pytest

import boardkit
from boardkit import Match, RecordError, Registry, Variant
from boardkit.testing import play


@pytest.fixture
def match(load, advance):
    game = load("zoo", 3, variants=["expert"], options={"side": ["hard", "easy", "hard"]})
    return advance(game.new_match(seed=2**100), 30)


@pytest.fixture
def refusal(registry):
    def attempt(text):
        with pytest.raises(RecordError) as raised:
            Match.from_json(text, registry=registry)
        return str(raised.value)

    return attempt


def edited(match, **changes):
    return json.dumps({**json.loads(match.to_json()), **changes})


def test_a_record_says_everything_in_plain_json(match):
    record = json.loads(match.to_json())
    assert record["seed"] == str(2**100)
    assert set(record["options"]) == {"expert", "side", "refill", "visitors_per", "count", "flip"}
    assert record["variants"] == [{"name": "expert", "source": "registered", "version": 1}]
    assert record["steps"][0].startswith("0: entrance ")
    assert record["steps"][3].startswith("chance: draw ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_match_has_the_same_future(match, advance, tmp_path, encoding):
    path = tmp_path / "game.json"
    match.save(path)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    loaded = Match.load(str(path))
    assert loaded.view(1) == match.view(1)
    assert advance(loaded).to_json() == advance(match).to_json()


def test_manual_chance_stays_manual(load, registry):
    match = load("farm").new_match(chance="manual")
    match.play_chance("deal goat")
    loaded = Match.from_json(match.to_json(), registry=registry)
    assert loaded.chance_outcomes() == match.chance_outcomes() != ()


def test_a_variant_file_is_embedded(load, tmp_path, registry):
    path = tmp_path / "tiny.toml"
    path.write_text('game = "zoo"\n[components]\nentrance = "#"\n')
    match = load("zoo", variants=[path]).new_match()
    match.play(0, "entrance a1")
    path.unlink()
    assert Match.from_json(match.to_json(), registry=registry).to_json() == match.to_json()


def test_a_file_variant_edited_in_python_is_no_longer_embedded(load, refusal):
    variant = Variant.from_toml('game = "zoo"\nname = "mixed"')
    variant.remove("no-overlap")
    text = load("zoo", variants=[variant]).new_match().to_json()
    assert "unpackaged Python variant mixed. Hand it in again" in refusal(text)


def test_a_record_opens_under_its_own_rules_version(new_race):
    old, new = new_race(version=1), new_race(version=2)
    match = boardkit.load("race", registry=Registry(old, installed=False)).new_match()
    match.play(0, "step 1")
    both = Registry(new, old, installed=False)
    assert boardkit.load("race", registry=both).definition is new
    assert Match.from_json(match.to_json(), registry=both).scores == (1, 0)
    with pytest.raises(RecordError, match="Version 1 of the game race is not installed"):
        Match.from_json(match.to_json(), registry=Registry(new, installed=False))


def test_every_truncation_is_refused(match, refusal):
    text = match.to_json().rstrip()
    for end in range(1, len(text), 7):
        assert "truncated" in refusal(text[:end])
    lines = text.split("\n")
    cut = "\n".join(lines[: lines.index('  "steps": [') + 6])
    assert "after step 5" in refusal(cut)


def test_text_around_a_record_is_not_called_truncation(match, refusal):
    assert "not valid JSON at line 1," in refusal(f"```json\n{match.to_json()}```")
    assert "Extra data" in refusal(f"{match.to_json()}```")


def test_an_edited_step_is_named(match, refusal):
    steps = json.loads(match.to_json())["steps"]
    undrawn = next(tile.name for tile in match.state.tile_bag)
    for index, step, message in [
        (
            1,
            "1: entrance c3 d3 c4 d4",
            "step 2, 'entrance c3 d3 c4 d4' by seat 1 (entrance-at-edge)",
        ),
        (1, "2: entrance a1 b1 a2 b2", "step 2, 'entrance a1 b1 a2 b2' by seat 2 (not-your-turn)"),
        (3, f"chance: draw {undrawn}", "not what the record's seed draws"),
        (4, 17, "at step 5"),
    ]:
        assert message in refusal(edited(match, steps=[*steps[:index], step, *steps[index + 1 :]]))
    assert "it ends at step 10" in refusal(edited(match, steps=steps[:10]))


def test_a_record_cut_on_purpose_draws_the_chance_that_is_due(match, registry):
    steps = json.loads(match.to_json())["steps"][:4]
    loaded = Match.from_json(edited(match, steps=steps, length=4, result=None), registry=registry)
    assert loaded.history == match.history[:7]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"boardkit_record": 5, "new": 1}, "newer than this boardkit's 4. Upgrade"),
        ({"result": {"is_over": False, "scores": ["9"], "winners": []}}, "Expected a number"),
        ({"old_steps": 999}, "old_steps: "),
        ({"rules_version": 9}, "Version 9 of the game zoo is not installed"),
        ({"game": "os.path"}, "There is no game 'os.path'"),
        ({"players": 9}, "2 to 4 players"),
        ({"seed": 7}, "seed: Expected text"),
        ({"seed": "9" * 78}, "at most 256 bits"),
        ({"options": {"expert": 3}}, "true or false"),
        ({"steps": None}, "steps: Expected a list"),
    ],
)
def test_a_damaged_or_newer_record_says_what_is_wrong(match, refusal, changes, message):
    assert message in refusal(edited(match, **changes))


@pytest.mark.parametrize("text", ["", "[]", "{}", "hello", b"\xff\x00\xff", None, '{"a":1,"a":2}'])
def test_other_things_are_not_records(refusal, text):
    assert refusal(text)


@pytest.mark.parametrize("source", ["registered", "python"])
@pytest.mark.parametrize("name", ["trap", "trap.py", "trap.toml"])
def test_a_record_cannot_make_us_import_run_or_read_a_file(
    match, refusal, tmp_path, monkeypatch, name, source
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "trap.py").write_text("open('ran', 'w').close()")
    (tmp_path / "trap.toml").write_text('game = "zoo"')  # would load, if it were read
    assert name in refusal(edited(match, variants=[{"name": name, "source": source}]))
    assert not (tmp_path / "ran").exists()
    assert "trap" not in sys.modules


def test_a_failed_save_leaves_the_old_file_and_no_litter(match, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("old")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RecordError, match="No space left"):
        match.save(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("game.json", "old")]


@pytest.mark.parametrize("name", ["missing/game.json", ".", "a\0b"])
def test_a_bad_path_is_a_record_error(match, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    for attempt in (match.save, Match.load):
        with pytest.raises(RecordError):
            attempt(name)


def noughts_with(rule):
    house = Variant("house", game="tic-tac-toe")
    rule(house)
    return house


def bonus_for(favoured):
    def bonus(s, seat):
        return 50 * (seat == favoured)

    return noughts_with(lambda house: house.scoring(bonus))


X_WINS = "place a1", "place a2", "place b1", "place b2", "place c1"


@pytest.mark.parametrize(
    ("moves", "stored", "now"),
    [
        (5, "a win for seat 0 with the scores 51, 0", "a win for seat 1 with the scores 1, 50"),
        (2, "an unfinished game with the scores 50, 0", "an unfinished game with the scores 0, 50"),
    ],
)
def test_an_edited_rule_is_refused_with_both_results(load, registry, moves, stored, now):
    text = play(load("tic-tac-toe", variants=[bonus_for(0)]).new_match(), *X_WINS[:moves]).to_json()
    with pytest.raises(RecordError, match=f"stored as {stored}, but .* give {now}.*--rescore"):
        Match.from_json(text, registry=registry, variants=[bonus_for(1)])
    rescored = Match.from_json(text, registry=registry, variants=[bonus_for(1)], rescore=True)
    assert rescored.scores[1] == 50


def test_other_winners_with_the_same_scores_are_refused(load, registry):
    text = play(load("tic-tac-toe", variants=[bonus_for(0)]).new_match(), *X_WINS).to_json()
    edited = bonus_for(0)
    edited.lowest_wins()
    with pytest.raises(RecordError, match=r"win for seat 0 .* win for seat 1"):
        Match.from_json(text, registry=registry, variants=[edited])


def test_a_match_whose_scoring_fails_is_still_saved(load, registry):
    def broken(s, seat):
        return 1 // 0

    house = noughts_with(lambda house: house.scoring(broken))
    text = play(load("tic-tac-toe", variants=[house]).new_match(), "place a1").to_json()
    assert Match.from_json(text, registry=registry, variants=[bonus_for(0)]).revision == 1


def test_luck_from_any_generator_is_caught_when_saving(load):
    def own_luck(house):
        house.field("luck", 0)

        @house.wrap("place")
        def toss(place, s, *values):
            place(s, *values)
            s.luck = secrets.randbelow(4)

    game = load("tic-tac-toe", variants=[noughts_with(own_luck)])
    for _ in range(20):
        with pytest.raises(RecordError, match="draws its own random numbers"):
            play(game.new_match(), "place a1").to_json()


def with_effect(load, effect):
    """Noughts and crosses, in which each move also stores ``effect(s)``."""

    def edit(house):
        house.field("stored", None)

        @house.wrap("place")
        def store(place, s, *values):
            place(s, *values)
            s.stored = effect(s)

    return load("tic-tac-toe", variants=[noughts_with(edit)])


def test_luck_that_begins_after_a_save_is_caught_whatever_its_source(load):
    game = with_effect(load, lambda s: s.stored is not None and os.urandom(8))
    match = play(game.new_match(), "place a1")
    match.to_json()
    with pytest.raises(RecordError, match="`place b2` gives another result each time"):
        play(match, "place b2").to_json()


def test_a_step_is_replayed_only_at_the_first_save(load):
    calls = []
    match = play(with_effect(load, lambda s: calls.append(1)).new_match(), "place a1")
    match.to_json()
    calls.clear()
    match.play(1, "place b2")
    for _ in range(3):
        match.to_json()
    assert len(calls) == 1 + 2  # played, and replayed twice


@pytest.mark.parametrize("make", [lambda: (1, lambda: 0), object, lambda: float("nan")])
def test_a_value_that_never_equals_its_copy_is_not_luck(load, make):
    match = play(with_effect(load, lambda s: make()).new_match(), "place a1")
    assert json.loads(match.to_json())["steps"] == ["0: place a1"]


def test_an_edited_draw_from_fractions_is_refused(coins):
    record = json.loads(play(boardkit.load(coins).new_match(1), "throw").to_json())
    other = "tails" if record["steps"][1].endswith("heads") else "heads"
    record |= {"steps": ["0: throw", f"chance: toss {other}"], "result": None}
    with pytest.raises(RecordError, match="not what the record's seed draws"):
        Match.from_json(json.dumps(record), registry=Registry(coins, installed=False))
