"""The tree of a seat's moves as JSON, for our own page to offer."""

from __future__ import annotations

from boardkit import Move, View
from boardkit._display.looks import Looks
from boardkit._display.stages import NumberStage, Pickable, PickStage, SeveralStage, Stage
from boardkit._match.language import translator
from boardkit.scene import Item
from boardkit.web._service.display import Json, cached_looks, item_as_json, plain_text, turned_tile


def verbs(view: View, moves: PickStage | None) -> list[Json]:
    looks = cached_looks(view.game, translator(view.game, view.lang))
    return [_option(looks, verb) for verb in moves.options] if moves else []


def _option(looks: Looks, option: Pickable) -> Json:
    word, then, part, item, places = option
    where = {"part": part, "item": item, "places": places}
    return {
        "word": str(word),
        "title": plain_text(looks, option.label),
        **where,
        **_after(looks, then),
    }


def _after(looks: Looks, then: Move | Stage) -> Json:
    return {"move": str(then)} if isinstance(then, Move) else {"then": _stage(looks, then)}


def _stage(looks: Looks, stage: Stage) -> Json:
    if isinstance(stage, PickStage):
        options = [_option(looks, option) for option in stage.options]
        return stage._asdict() | {"options": options, "is_forced": stage.forced is not None}
    if isinstance(stage, NumberStage):
        spans = [
            {"least": numbers[0], "most": numbers[-1], "step": numbers.step, **_after(looks, then)}
            for numbers, then in stage.spans
        ]
        texts = {"what": stage.what, "allowed": stage.allowed, "refusal": stage.refusal}
        return (
            stage._asdict() | {"spans": spans} | {k: plain_text(looks, v) for k, v in texts.items()}
        )
    if isinstance(stage, SeveralStage):
        things = [
            thing._asdict() | {"title": plain_text(looks, thing.label)} for thing in stage.things
        ]
        return stage._asdict() | {"things": things, "allowed": plain_text(looks, stage.allowed)}
    orientations = [
        {
            "picture": turned_tile(looks, each.tile, each.shape),
            "turn": each.turn,
            "handle": each.handle,
            "offsets": each.offsets,
            "rotated": each.rotated,
            "flipped": each.flipped,
            "fits": fits,
        }
        for each, fits in zip(stage.orientations, stage.fits, strict=True)
    ]
    return {
        "so_far": stage.so_far,
        "part": stage.part,
        "tile": item_as_json(looks, Item.of(stage.tile)) | {"flip": stage.tile.flip},
        "orientations": orientations,
        "first": stage.first,
        "lifts": stage.lifts,
    }
