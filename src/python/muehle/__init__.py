"""Nine Men's Morris (Mühle): a board, an engine, tables and game records.

>>> board = Board()
>>> board.push("d6")
Move('d6')
>>> Engine().play(board, Limit(depth=4)).move in board.legal_moves
True
"""

from typing import Final

from ._core import (
    POINTS,
    Board,
    IllegalMoveError,
    InvalidMoveError,
    Label,
    Move,
    Outcome,
    RecordError,
    Rules,
    Tables,
    __version__,
)
from ._engine import Analysis, Engine, Info, Limit, Score, ScoredLine
from ._records import Line, Ply, Record, read_records

WHITE: Final = True
BLACK: Final = False

__all__ = [
    "BLACK",
    "POINTS",
    "WHITE",
    "Analysis",
    "Board",
    "Engine",
    "IllegalMoveError",
    "Info",
    "InvalidMoveError",
    "Label",
    "Limit",
    "Line",
    "Move",
    "Outcome",
    "Ply",
    "Record",
    "RecordError",
    "Rules",
    "Score",
    "ScoredLine",
    "Tables",
    "__version__",
    "read_records",
]
