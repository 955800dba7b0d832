"""Agents see the fields that a variant adds, however those are drawn for people."""

import pytest

import boardkit
from boardkit.adapters import gymnasium, openspiel, pettingzoo
from boardkit.scene import Note


def with_field(value, edit=lambda variant: None, **display):
    variant = boardkit.Variant("house", game="tic-tac-toe")
    variant.field("extra", value, **display)
    edit(variant)
    return boardkit.load("tic-tac-toe", variants=[variant])


def observations(game, seat=0):
    table, state = pettingzoo.env(game), openspiel.game(game).new_initial_state()
    table.reset(0)
    return [
        table.observe(f"player_{seat}")["observation"].tolist(),
        gymnasium.env(game, seat=seat).reset(seed=0)[0].tolist(),
        state.observation_tensor(seat),
        state.observation_string(seat),
    ]


def own_scene(variant):
    variant.wrap("scene")(lambda scene, s, seat: [*scene(s, seat), Note("mine", "Hello")])


@pytest.mark.slow
@pytest.mark.parametrize("how", [{}, {"drawn": False}, {"edit": own_scene}, {"per_seat": True}])
@pytest.mark.parametrize(
    "values", [(3, 4), (True, False), ("sun", "rain"), [(*[0] * 20, last) for last in (1, 2)]]
)
def test_every_adapter_tells_two_values_apart(values, how):
    one, other = (observations(with_field(value, **how)) for value in values)
    assert all(a != b for a, b in zip(one, other, strict=True))


def test_a_number_is_observed_as_it_is():
    table = pettingzoo.env(with_field(3, per_seat=True))
    table.reset(0)
    assert table.sections(table.observe("player_0")["observation"])["counter:field-extra-1"] == 3


@pytest.mark.parametrize("drawn", [True, False])
def test_a_secret_field_is_observed_only_by_whoever_knows_it(drawn):
    def for_seat_0(variant):
        @variant.secret("extra")
        def known_to_seat_0(s, seat):
            return s.extra if seat == 0 else None

        @variant.redeal
        def guess(s, seat, shuffled):
            s.extra = s.extra or next(shuffled([3, 4]))

    one, other = (with_field(value, for_seat_0, drawn=drawn) for value in (3, 4))
    assert observations(one, 0) != observations(other, 0)
    assert observations(one, 1) == observations(other, 1)
