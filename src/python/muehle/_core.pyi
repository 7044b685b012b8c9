from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, ClassVar, Final, Literal, final

from ._engine import Limit
from ._records import Record

__all__ = [
    "Board",
    "Move",
    "Outcome",
    "Rules",
    "Engine",
    "Search",
    "IllegalMoveError",
    "InvalidMoveError",
    "RecordError",
    "restore",
    "pack",
    "unpack",
    "Reader",
    "record_of",
    "to_pgn",
    "run_command_line",
    "Label",
    "Tables",
    "__version__",
    "POINTS",
]

__version__: Final[str]
POINTS: Final[tuple[str, ...]]
"""The 24 points, row by row from a7 to g1."""

class InvalidMoveError(ValueError): ...
class IllegalMoveError(ValueError): ...
class RecordError(ValueError): ...

@final
class Rules:
    def __new__(
        cls,
        name: str = "house",
        draw_plies: int | None = None,
        repetition: bool | None = None,
    ) -> Rules:
        """`name` is a rules text, such as `tournament` or `lasker,flying=late`."""
    @property
    def name(self) -> str:
        """The rules text but for `draw` and `repetition`; `str` gives all of it."""
    @property
    def draw_plies(self) -> int:
        """The plies without a mill that draw; 0 for never."""
    @property
    def repetition(self) -> bool:
        """Whether the third occurrence of a position draws."""
    @property
    def switches(self) -> dict[str, str]:
        """The value of each switch, as a rules text spells it."""
    def describe(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Move:
    def __new__(cls, text: str) -> Move:
        """Reads `d6`, `b4-c4xf2`, `d7xb6xf2`, `xf2` or `4:2-4:3*6:6`."""
    @property
    def from_point(self) -> str | None: ...
    @property
    def to_point(self) -> str | None: ...
    @property
    def capture(self) -> str | None:
        """The first of `captures`."""
    @property
    def captures(self) -> tuple[str, ...]: ...
    def grid(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: Move, /) -> bool: ...
    def __le__(self, other: Move, /) -> bool: ...
    def __gt__(self, other: Move, /) -> bool: ...
    def __ge__(self, other: Move, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Outcome:
    def __new__(cls, termination: str, winner: bool | None) -> Outcome: ...
    @property
    def winner(self) -> bool | None: ...
    @property
    def termination(
        self,
    ) -> Literal["twostones", "blocked", "drawcount", "repetition", "fullboard"]: ...
    def result(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Board:
    def __new__(
        cls,
        fen: str | None = None,
        rules: Rules | str = ...,
        moves: Sequence[Move | str] = ...,
    ) -> Board:
        """The empty board or `fen`, after `moves`.

        The rules are those that `fen` names, or else `rules`, or else `house`.
        """
    @property
    def rules(self) -> Rules: ...
    @property
    def turn(self) -> bool:
        """`WHITE` or `BLACK`."""
    @property
    def owes_capture(self) -> bool:
        """Whether a mill was pushed without its capture, which must come next."""
    @property
    def captures_owed(self) -> int: ...
    @property
    def quiet_plies(self) -> int:
        """The slides and flights since the last mill."""
    @property
    def legal_moves(self) -> list[Move]:
        """Each with its captures; none once the game is over."""
    @property
    def move_stack(self) -> list[Move]: ...
    def color_at(self, point: str) -> bool | None: ...
    def in_hand(self, color: bool) -> int: ...
    def push(self, move: Move | str, /) -> Move: ...
    def pop(self) -> Move: ...
    def peek(self) -> Move: ...
    def fen(self, *, rules: bool = False) -> str: ...
    def outcome(self) -> Outcome | None: ...
    def is_game_over(self) -> bool: ...
    def result(self) -> str: ...
    def copy(self) -> Board: ...
    def root(self) -> Board: ...
    def canonical(self) -> Board: ...
    def svg(self, notation: Literal["wmd", "grid"] = ...) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool:
        """Compares the rules and the position, and not the moves."""
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Label:
    def __new__(
        cls,
        wdl: Literal["win", "draw", "loss"],
        distance: int,
        moves: Sequence[Move] | None,
    ) -> Label: ...
    @property
    def wdl(self) -> Literal["win", "draw", "loss"]:
        """The result for the side to move."""
    @property
    def distance(self) -> int:
        """The plies to the next mill or the end; while placing, the placements left.

        In a draw it is 0.
        """
    @property
    def moves(self) -> list[Move] | None:
        """The moves that keep the result, if the tables know every move."""
    def __eq__(self, other: object, /) -> bool: ...

@final
class Tables:
    def __new__(
        cls, folder: str | PathLike[str] | bool = ..., rules: Rules | str = ...
    ) -> Tables:
        """`folder` is as `tables` for an `Engine`. The rules are house or `rules`."""
    @property
    def rules(self) -> Rules: ...
    def probe(self, position: Board | str) -> Label | None: ...
    def probe_many(
        self, positions: Iterable[Board | str], *, threads: int | None = None
    ) -> list[Label | None]: ...

# The rest serves the package's own modules.

@final
class Engine:
    def __new__(
        cls,
        threads: int,
        hash_mib: int,
        skill: int,
        seed: int | None,
        tables: str | PathLike[str] | bool,
    ) -> Engine: ...
    def new_game(self) -> None: ...
    def search(
        self,
        board: Board,
        limit: Limit | None,
        multipv: int,
        root_moves: Sequence[Move | str],
    ) -> Search: ...

@final
class Search:
    def next(self) -> dict[str, Any] | None: ...
    def close(self) -> None: ...

@final
class Reader:
    def __new__(cls, source: str | bytes, rules: Rules | str | None) -> Reader: ...
    def next(self) -> dict[str, Any] | None: ...

def restore(version: int, kind: type, arguments: tuple[Any, ...]) -> Any: ...
def record_of(board: Board) -> dict[str, Any]: ...
def to_pgn(record: Record, notation: str) -> str: ...
def pack(positions: Iterable[Board | str], rules: Rules | str) -> bytearray: ...
def unpack(rows: bytes, rules: Rules | str) -> list[str]: ...
def run_command_line(arguments: Sequence[str]) -> int: ...
