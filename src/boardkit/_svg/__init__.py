"""Draws any view as an SVG picture, from its scene alone."""

from boardkit._svg.table import draw

__all__ = ["draw"]
