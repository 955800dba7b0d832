"""A zoo variant that adds a placement rule: an enclosure must touch a path."""

import boardkit

variant = boardkit.Variant("beside-a-path", game="zoo", help="An enclosure must touch a path.")

# A validator judges the whole board, so a rebuild can't take an enclosure's only path away.
variant.add(
    boardkit.validators.touching(
        "enclosure-touches-path",
        kinds="enclosure",
        to=["path", "entrance"],
        help="Every enclosure must share a side with a path or the entrance.",
    )
)
