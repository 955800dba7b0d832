"""The tree of a seat's moves as JSON, for the table to offer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from boardkit import Message, Move, View
from boardkit._display.looks import Looks
from boardkit._display.stages import (
    BundleStage,
    Markable,
    NumberStage,
    Pickable,
    PickStage,
    SeveralStage,
    Stage,
)
from boardkit._match.language import translator
from boardkit._support.message import with_names
from boardkit.hosting._table.display import (
    Json,
    cached_looks,
    item_as_json,
    plain_text,
    turned_tile,
)
from boardkit.scene import Item, has_art


class _Writer(NamedTuple):
    looks: Looks
    names: Sequence[str]

    def text(self, text: str) -> str:
        return plain_text(self.looks, with_names(text, self.names))

    def token(self, look: str) -> Json:
        picture: Json = item_as_json(self.looks, Item(look, look, token=True))["picture"]
        return picture


def verbs(view: View, moves: PickStage | None, names: Sequence[str]) -> list[Json]:
    writer = _Writer(cached_looks(view.game, translator(view.game, view.lang)), names)
    return [_option(writer, verb) for verb in moves.options] if moves else []


def _option(writer: _Writer, option: Pickable) -> Json:
    word, then, part, item, places, _ = option
    found: Json = {"word": str(word), "title": writer.text(option.label)}
    found |= {"part": part, "item": item, "places": places}
    look = writer.looks.declared.get(item or "")
    if look and has_art(look) and not (places or option.shown):  # for its button, if it gets one
        found["picture"] = writer.token(look.name)
    return found | _after(writer, then)


def _after(writer: _Writer, then: Move | Stage) -> Json:
    return {"move": str(then)} if isinstance(then, Move) else {"then": _stage(writer, then)}


def _stage(writer: _Writer, stage: Stage) -> Json:
    if isinstance(stage, PickStage):
        options = [_option(writer, option) for option in stage.options]
        return stage._asdict() | {"options": options, "is_forced": stage.forced is not None}
    if isinstance(stage, NumberStage):
        spans = [
            {"least": numbers[0], "most": numbers[-1], "step": numbers.step, **_after(writer, then)}
            for numbers, then in stage.spans
        ]
        texts = {"what": stage.what, "allowed": stage.allowed, "refusal": stage.refusal}
        return stage._asdict() | {"spans": spans} | {k: writer.text(v) for k, v in texts.items()}
    if isinstance(stage, BundleStage):
        return _bundle_stage(writer, stage)
    if isinstance(stage, SeveralStage):
        things = [_thing(writer, thing) for thing in stage.things]
        return stage._asdict() | {"things": things, "allowed": writer.text(stage.allowed)}
    orientations = [
        {
            "picture": turned_tile(writer.looks, each.tile, each.shape),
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
        "tile": item_as_json(writer.looks, Item.of(stage.tile)) | {"flip": stage.tile.flip},
        "orientations": orientations,
        "first": stage.first,
        "lifts": stage.lifts,
    }


def _thing(writer: _Writer, thing: Markable) -> Json:
    word, part, item, places, position, _ = thing
    where = {"part": part, "item": item, "places": places, "position": position}
    return {"word": str(word), "title": writer.text(thing.label), **where}


def _bundle_stage(writer: _Writer, stage: BundleStage) -> Json:
    kinds = [
        {"name": str(kind), "title": writer.text(Message.name(kind)), "picture": writer.token(kind)}
        for kind in stage.limits
    ]
    allowances = [
        {
            "counts": [bundles.counts.get(kind, 0) for kind in stage.limits],
            "least": bundles.least,
            "most": bundles.most,
            **_after(writer, then),
        }
        for bundles, then in stage.allowances
    ]
    texts = {name: writer.text(getattr(stage, name)) for name in ("what", "allowed", "refusal")}
    return {"so_far": stage.so_far, "kinds": kinds, "allowances": allowances, **texts}
