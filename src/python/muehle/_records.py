"""Game records, as trees that can be read, changed and written."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import IO, Any, Literal

from . import _core
from ._core import Board, Move, RecordError, Rules


@dataclass
class Ply:
    """One side's turn. `variations` could have been played instead of it."""

    move: Move
    glyphs: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Line] = field(default_factory=list)


@dataclass
class Line:
    """Plies that follow one another, and the comments before them."""

    plies: list[Ply] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


@dataclass
class Record:
    """A game with all that was written down about it. Its `str` is PGN."""

    start: Board = field(default_factory=Board)
    """The first position, and the rules."""
    line: Line = field(default_factory=Line)
    result: str = "*"
    headers: dict[str, str] = field(default_factory=dict)
    """The tags. Those that the other fields stand for are written from these."""
    notes: list[str] = field(default_factory=list, compare=False)
    """What the reader had to assume, or found doubtful."""

    @staticmethod
    def from_board(board: Board) -> Record:
        """The game that was played on `board`."""
        return _record(_core.record_of(board))

    @staticmethod
    def parse(text: str, rules: Rules | str | None = None) -> Record:
        """The one game in `text`, in any layout that `read_records` reads."""
        records = list(_read(_core.Reader(str.encode(text), rules), None))
        if len(records) != 1:
            raise RecordError(f"expected one game, found {len(records)}")
        return records[0]

    def mainline_moves(self) -> list[Move]:
        return [ply.move for ply in self.line.plies]

    def board(self) -> Board:
        """A board on which the main line has been played."""
        return Board(self.start.fen(), self.start.rules, self.mainline_moves())

    def pgn(self, notation: Literal["wmd", "grid"] = "wmd") -> str:
        """The game as PGN. It ends in an empty line, so that another may follow."""
        return _core.to_pgn(self, notation)

    def __str__(self) -> str:
        return self.pgn()


def read_records(
    source: str | PathLike[str] | IO[str] | IO[bytes],
    rules: Rules | str | None = None,
    *,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """The games of a file, given by its path or open, in any layout and encoding.

    `rules` are tried first for games that name none. A game with a fault raises
    `RecordError`; or `on_error` gets that, and the reading goes on.
    """
    if not hasattr(source, "read"):
        return _read(_core.Reader(fspath(source), rules), on_error)
    data = source.read()
    data = data.encode() if isinstance(data, str) else data
    return _read(_core.Reader(data, rules), on_error)


def _read(
    reader: _core.Reader, on_error: Callable[[RecordError], object] | None
) -> Iterator[Record]:
    while True:
        try:
            fields = reader.next()
        except RecordError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        if fields is None:
            return
        yield _record(fields)


def _record(fields: dict[str, Any]) -> Record:
    fields["line"] = _line(fields["line"])
    return Record(**fields)


def _line(fields: dict[str, Any]) -> Line:
    plies = [
        Ply(move, glyphs, comments, [_line(line) for line in variations])
        for move, glyphs, comments, variations in fields["plies"]
    ]
    return Line(plies, fields["comments"])
