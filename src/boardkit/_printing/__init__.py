"""A game on paper: `box` finds its things, `pages` lays them out, and `kit` makes the PDF."""
