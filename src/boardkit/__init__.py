"""A rules library for tabletop games."""

from typing import TYPE_CHECKING

from boardkit import cards, scene, validators
from boardkit._components.boards import GrowingGrid, GrowingHexGrid, HexGrid
from boardkit._components.cards import Bag, Dice, Pile
from boardkit._components.edges import EdgedGrid
from boardkit._components.graph import Graph
from boardkit._components.grid import Grid, Mask, Squares
from boardkit._components.layout import Layout, Region
from boardkit._components.patterns import Pattern, PieceMoves
from boardkit._components.pieces import Pieces, Unit
from boardkit._components.resources import Resources
from boardkit._components.shape import Face, HexShape, Shape, Tile
from boardkit._components.subsets import Subsets
from boardkit._components.tiles import Placement, PrintedTile
from boardkit._components.turns import TurnOrder, put
from boardkit._engine.results import Objective
from boardkit._engine.search import Search
from boardkit._engine.stepper import RawMove
from boardkit._match.events import Event, Step
from boardkit._match.question import Question
from boardkit._public.game import Game, Playout
from boardkit._public.hooks import hookimpl
from boardkit._public.load import load
from boardkit._public.match import Match
from boardkit._public.registry import Registry
from boardkit._public.view import View
from boardkit._rules.agenda import ask, then
from boardkit._rules.data import Data
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._rules.placement import Demand, Site
from boardkit._rules.repetition import times_seen
from boardkit._rules.rule import Rule
from boardkit._rules.scoring import Points, ScoreLine
from boardkit._rules.state import GameInfo, State
from boardkit._rules.words import Bundle, Column, Move, Number, OneOf, Player, Several, Square
from boardkit._support.errors import (
    BoardkitError,
    IllegalMove,
    PluginError,
    RecordError,
    RuleError,
    SetupError,
    StaleMove,
)
from boardkit._support.message import Message

if TYPE_CHECKING:
    from boardkit._display.sheet import RulesSheet, SheetLine, SheetSection
    from boardkit._loading.sheets.own_table import read_sheet

__version__ = "1.1.0"

__all__ = [
    "Bag",
    "BoardkitError",
    "Bundle",
    "Column",
    "Data",
    "Demand",
    "Dice",
    "EdgedGrid",
    "Event",
    "Face",
    "Game",
    "GameDefinition",
    "GameInfo",
    "Graph",
    "Grid",
    "GrowingGrid",
    "GrowingHexGrid",
    "HexGrid",
    "HexShape",
    "IllegalMove",
    "Layout",
    "Mask",
    "Match",
    "Message",
    "Move",
    "Number",
    "Objective",
    "OneOf",
    "Pattern",
    "PieceMoves",
    "Pieces",
    "Pile",
    "Placement",
    "Player",
    "Playout",
    "PluginError",
    "Points",
    "PrintedTile",
    "Question",
    "RawMove",
    "RecordError",
    "Region",
    "Registry",
    "Resources",
    "Rule",
    "RuleError",
    "RulesSheet",
    "ScoreLine",
    "Search",
    "SetupError",
    "Several",
    "Shape",
    "SheetLine",
    "SheetSection",
    "Site",
    "Square",
    "Squares",
    "StaleMove",
    "State",
    "Step",
    "Subsets",
    "Tile",
    "TurnOrder",
    "Unit",
    "Variant",
    "View",
    "ask",
    "cards",
    "hookimpl",
    "load",
    "put",
    "read_sheet",
    "scene",
    "then",
    "times_seen",
    "validators",
]

if not TYPE_CHECKING:  # so that a type checker still catches a misspelt name

    def __getattr__(name):
        # Few programs need these, so importing each waits until one does.
        if name in ("RulesSheet", "SheetLine", "SheetSection"):
            from boardkit._display import sheet

            return getattr(sheet, name)
        if name == "read_sheet":
            from boardkit._loading.sheets.own_table import read_sheet

            return read_sheet
        raise AttributeError(f"module 'boardkit' has no attribute {name!r}")
