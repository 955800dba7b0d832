import boardkit

variant = boardkit.Variant("safari", game="zoo")


@variant.scoring
def lions(s, seat):
    """Each lion scores 3 points."""
    return 3 * sum(tile.name.startswith("Lion") for tile, squares in s.zoos[seat].placed)
