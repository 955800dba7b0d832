"""Draws any view as an SVG picture, from its scene alone."""

from boardkit._display.svg.table import draw

__all__ = ["draw"]
