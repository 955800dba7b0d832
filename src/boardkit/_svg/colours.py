"""The colours of the table that a scene is laid on."""

# The felt is opaque, so a picture reads the same on a light page and a dark one.
FELT = "#2c5a4e"
FELT_LIGHT = "#447265"
PAPER = "#fffaf0"
PAPER_OUT = "#d9dbd0"
INK = "#2d2a26"
FAINT_INK = "#655e52"
GOLD = "#ffcf4d"
