"""The old place of these names."""

from boardkit._textart.table import draw_legend as draw_legend
from boardkit._textart.table import draw_table as draw_table
