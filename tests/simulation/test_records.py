"""Studying recorded games, and what a report says of components."""

import attrs
import pytest

import boardkit
from boardkit import SetupError
from boardkit.bots import play_with_bots
from boardkit.simulation import simulate, study


@pytest.mark.parametrize("name", ["zoo", "hearts", "farm"])
def test_records_give_the_figures_of_the_run_that_played_them(load, registry, tmp_path, name):
    played = simulate(load(name), games=4, seed=1)
    for index in range(4):
        played.replay(index).save(tmp_path / f"{index}.json")
    studied = study([tmp_path], registry=registry)
    about_the_run = {"lineup", "bots", "seed", "max_moves", "repeatable", "records"}
    about_the_run |= {"notes", "fairness"}  # a run keeps some of its doubt for stopping early
    for key, value in played.to_dict().items():
        assert key in about_the_run or studied.to_dict()[key] == value, key
    assert studied.replay(2).history == played.replay(2).history


def test_each_record_that_is_left_out_is_named_with_its_cause(load, registry, tmp_path):
    def save(file, seed, game="pig", moves=1000, **settings):
        match = load(game, **settings).new_match(seed)
        play_with_bots(match, ["random"] * match.game.players, max_moves=moves)
        if file == "resigned":
            match.resign(0)
        match.save(tmp_path / f"{file}.json")

    for seed in range(3):
        save(f"a{seed}", seed)
    save("copy", 0)
    save("unfinished", 4, moves=2)
    save("resigned", 5, moves=2)
    save("short", 6, options={"target": 10})

    save("other", 8, "nim")
    (tmp_path / "notes.json").write_text("{}")
    result = study([tmp_path, tmp_path / "lost.json"], registry=registry)
    causes = {"copy": "same game as", "unfinished": "not finished", "resigned": "resigned"}
    causes |= {"short": "target=10", "other": "game of nim"}
    causes |= {"notes": "not a boardkit record", "lost": "Can't read"}
    assert (result.games, len(result.left_out)) == (3, len(causes))
    for file, cause in causes.items():
        assert cause in result.left_out[str(tmp_path / f"{file}.json")]
        assert f"{file}.json" in str(result).replace("\n", "")
    with pytest.raises(SetupError, match=r"no finished game[\s\S]*not finished"):
        study([tmp_path / "unfinished.json"], registry=registry)


@attrs.define
class Lottery(boardkit.State):
    drawn: tuple[str, ...] = ()


def test_copies_are_pooled_and_a_real_effect_comes_first():
    game = boardkit.GameDefinition("lottery", Lottery, players=2)
    cards = [boardkit.cards.Card(f"Gold{n}", worth=1) for n in (1, 2)]
    cards += [boardkit.cards.Card(name, worth=0) for name in ("Tin", "Lead")]

    @game.action(boardkit.OneOf("card", cards))
    def pick(s, seat, card):
        s.drawn += (card,)
        s.turn = 1 - seat

    @game.end
    def all_picked(s):
        return len(s.drawn) == 4

    @game.scoring
    def has_gold(s, seat):
        return any(card.worth for card in s.drawn[seat::2])

    result = simulate(boardkit.load(game), games=400, seed=1)
    gold, tin, lead = result.pooled
    assert (gold.component, tin.component, lead.component) == ("Gold1+Gold2", "Tin", "Lead")
    first, second, _, _ = result.components
    assert gold.times == first.times + second.times
    assert gold.choosers == pytest.approx(800 * 3 / 4, abs=40)  # once, though a seat picks both
    assert gold.real
    assert "pick Gold1+Gold2 *" in str(result).partition("Components")[2].split("\n")[2]
