"""Positions and their labels as NumPy arrays. It needs the extra `muehle[numpy]`."""

from collections.abc import Iterable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Board, Label, Rules

POSITION: Final = np.dtype(
    [
        ("stones", np.int8, 24),
        ("hands", np.uint8, 2),
        ("turn", np.bool_),
        ("owes_capture", np.bool_),
        ("quiet_plies", np.uint32),
    ]
)
"""`stones` follows `muehle.POINTS`, with 1 for White and -1 for Black. White's hand is first."""

LABEL: Final = np.dtype(
    [("known", np.bool_), ("wdl", np.int8), ("distance", np.uint32)]
)
"""`wdl` is 1 for a win of the side to move, 0 for a draw and -1 for a loss."""

_SIGNS: Final = {"win": 1, "draw": 0, "loss": -1}


def from_positions(
    positions: Iterable[Board | str], rules: Rules | str = "house"
) -> NDArray[np.void]:
    """A row of `POSITION` for each board, or each position text under `rules`.

    A row has no room for a banned return (`mill-return=no`) or for several owed
    captures, so those raise `ValueError`.
    """
    return np.frombuffer(_core.pack(positions, rules), POSITION)


def to_fens(rows: NDArray[np.void], rules: Rules | str = "house") -> list[str]:
    """The position text of each row, which must fit `rules`."""
    if getattr(rows, "dtype", None) != POSITION:
        raise TypeError("expected an array whose dtype is muehle.arrays.POSITION")
    return _core.unpack(rows.tobytes(), rules)


def from_labels(labels: Iterable[Label | None]) -> NDArray[np.void]:
    """A row of `LABEL` for each answer of `Tables.probe_many`."""
    rows = (
        (False, 0, 0) if label is None else (True, _SIGNS[label.wdl], label.distance)
        for label in labels
    )
    return np.fromiter(rows, LABEL)
