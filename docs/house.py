import boardkit

house = boardkit.Variant("house", game="zoo")


@house.scoring
def aquarium(s, seat):
    """Each water tile in your zoo scores 2 points."""
    water = [tile for tile, squares in s.zoos[seat].placed if tile.face == "water"]
    return 2 * len(water)
