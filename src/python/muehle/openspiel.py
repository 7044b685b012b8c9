"""A bot for OpenSpiel's `nine_mens_morris`. It needs the extra `muehle[openspiel]`."""

from typing import Final

import pyspiel

from ._core import POINTS, Board, Move, Rules
from ._engine import Engine, Limit

GAME: Final = "nine_mens_morris"
RULES: Final = Rules("standard", draw_plies=0, repetition=False)
"""OpenSpiel's rules, but for its draw after 200 turns."""


def board_of(state: pyspiel.State) -> Board:
    """The game that has led to `state`."""
    name = state.get_game().get_type().short_name
    if name != GAME:
        raise ValueError(f"expected a state of {GAME}, found one of {name}")
    board = Board(rules=RULES)
    for action in state.history():
        # A lone point is a placement, or the capture if one is owed.
        origin, point = divmod(action, len(POINTS))
        board.push(f"{POINTS[origin - 1]}-{POINTS[point]}" if origin else POINTS[point])
    return board


def actions_of(move: Move) -> list[int]:
    """OpenSpiel's actions for `move`, of which a capture is one of its own."""
    if len(move.captures) > 1:
        raise ValueError(f"{move}: OpenSpiel does not play captures=each")
    actions = [POINTS.index(point) for point in (move.to_point, move.capture) if point]
    if move.from_point:
        actions[0] += len(POINTS) * (1 + POINTS.index(move.from_point))
    return actions


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays either side with `engine`, searching each action within `limit`."""

    def __init__(
        self, limit: Limit = Limit(time=0.1), engine: Engine | None = None
    ) -> None:
        pyspiel.Bot.__init__(self)
        self.limit = limit
        self.engine = engine or Engine()

    def restart(self) -> None:
        self.engine.new_game()

    def restart_at(self, state: pyspiel.State) -> None:
        self.engine.new_game()

    def step(self, state: pyspiel.State) -> int:
        return actions_of(self.engine.play(board_of(state), self.limit).move)[0]
