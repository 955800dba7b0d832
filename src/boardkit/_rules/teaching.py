"""Declaring what a game's rules sheet says."""

from __future__ import annotations

from boardkit._rules.declarations import Declaring


class TeachingDeclarations(Declaring):
    """The part of a rulebook that words its rules sheet."""
