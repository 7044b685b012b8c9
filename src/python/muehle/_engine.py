"""The engine, what it is asked and what it answers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Literal

from . import _core
from ._core import Board, Move


@dataclass(frozen=True, kw_only=True)
class Limit:
    """When a search ends: at the first limit reached, or else after a second.

    Times are in seconds, and one of 0 or less means "move now". Of the clocks only the
    mover's counts. `mate` ends the search at a win in so many turns.
    """

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None


@dataclass(frozen=True)
class Score:
    """What a position or a move is worth to the side to move."""

    cp: int
    """Hundredths of a stone. An estimate is at most 5000, and a proven win is more."""
    mate: int | None
    """The winner's turns to the end, if that was seen; negative in a loss."""
    proven: Literal["win", "draw", "loss"] | None
    """The result with best play, under the draw count and the game's repetitions."""
    chances: tuple[int, int, int]
    """In thousandths, how likely it is that best play wins, draws and loses."""


@dataclass(frozen=True)
class ScoredLine:
    """A move's score, and the play that is expected to begin with it."""

    score: Score
    depth: int
    pv: list[Move]


@dataclass(frozen=True)
class Info:
    """What a search has found. Only in a finished game is there no line."""

    score: Score
    lines: list[ScoredLine]
    seldepth: int
    nodes: int
    time: float
    tbhits: int

    @property
    def pv(self) -> list[Move]:
        return self.lines[0].pv if self.lines else []

    @property
    def depth(self) -> int:
        return self.lines[0].depth if self.lines else 0

    @property
    def move(self) -> Move:
        """The move to play. In a finished game this raises `ValueError`."""
        if not self.lines:
            raise ValueError("the game is over, so there is no move")
        return self.pv[0]


class Analysis:
    """A running search, which yields an `Info` for each depth and then its answer.

    The search ends with its `with` block, on Ctrl-C, or when this object is dropped.
    """

    def __init__(self, search: _core.Search) -> None:
        self._search = search
        self._latest: Info | None = None

    def __iter__(self) -> Analysis:
        return self

    def __next__(self) -> Info:
        try:
            fields = self._search.next()
        except BaseException:
            self._search.close()
            raise
        if fields is None:
            raise StopIteration
        fields["score"] = Score(**fields["score"])
        fields["lines"] = [
            ScoredLine(Score(**score), depth, pv)
            for score, depth, pv in fields["lines"]
        ]
        self._latest = Info(**fields)
        return self._latest

    def __enter__(self) -> Analysis:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Ends the search, from any thread. The engine is then free for the next."""
        self._search.close()

    def wait(self) -> Info:
        """Waits for the search to end, and returns its answer."""
        for _ in self:
            pass
        if self._latest is None:
            raise RuntimeError("the search ended without an answer")
        return self._latest


class Engine:
    """Searches without the GIL, one board at a time, and keeps what it learns.

    `skill` runs from 0 to 20. `seed` fixes the random choices. `tables` is a folder that
    `muehle solve` wrote, `True` for its usual one, or `False` for the embedded tables alone.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash_mib: int = 16,
        skill: int = 20,
        seed: int | None = None,
        tables: str | PathLike[str] | bool = True,
    ) -> None:
        self._engine = _core.Engine(threads, hash_mib, skill, seed, tables)

    def new_game(self) -> None:
        """Forgets all earlier searches, and notices new tables."""
        self._engine.new_game()

    def play(self, board: Board, limit: Limit = Limit()) -> Info:
        """Chooses a move, which is the answer's `move`. The board is left as it is."""
        return self.analyse(board, limit)

    def analyse(
        self,
        board: Board,
        limit: Limit = Limit(),
        *,
        multipv: int = 1,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Info:
        """Scores the best `multipv` moves: of `root_moves`, or else of all."""
        if limit is None:
            raise TypeError("expected a Limit; only `analysis` runs without one")
        search = self.analysis(board, limit, multipv=multipv, root_moves=root_moves)
        with search:
            return search.wait()

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int = 1,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Analysis:
        """Starts `analyse` in the background. Without a limit it runs until stopped."""
        if not isinstance(limit, Limit | None):
            raise TypeError(f"expected a Limit, found {type(limit).__name__}")
        if isinstance(root_moves, str):
            raise TypeError("expected several moves for root_moves, found one str")
        moves = [] if root_moves is None else list(root_moves)
        return Analysis(self._engine.search(board, limit, multipv, moves))
