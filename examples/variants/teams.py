"""A zoo variant for four, that declares teams: two against two, with partners opposite."""

import boardkit

variant = boardkit.Variant("teams", game="zoo", help="Two against two: partners add their scores.")
variant.teams((0, 2), (1, 3))
