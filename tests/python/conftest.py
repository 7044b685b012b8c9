"""These tests run against the installed wheel: `.ci/run python`."""

import random
import subprocess
import sysconfig
from pathlib import Path

import pytest

from muehle import Board

ROOT = Path(__file__).parents[2]
COMMAND = str(Path(sysconfig.get_path("scripts"), "muehle"))
RULE_SETS = ["house", "standard", "twelve", "twelve-draw"]
RULES_TEXTS = [*RULE_SETS, "tournament", "lasker", "morabaraba", "lasker,stones=6"]
# White takes Black's third stone with b4-c4.
MATE_IN_ONE = "bbb/.../w../.w..../w../.../w.. w 0 0 0"
# No embedded table has so many stones.
MIDDLE_GAME = "bw./bwb/.b./ww.bww/.b./wbw/wb. w 0 0 0"
# White's only win would let Black repeat a position for the third time.
REPEATED = {
    "fen": "bbb/.w./.../w....w/..w/.w./b.. w 0 0 0",
    "moves": "6462 7174 6264 7471 6462 7174".split(),
}
# Long enough for a loaded machine; only a hang takes it.
PATIENCE = 120


def command(*arguments, **options):
    """Runs the `muehle` command of the wheel."""
    options = {"capture_output": True, "encoding": "utf-8", **options}
    return subprocess.run([COMMAND, *map(str, arguments)], timeout=PATIENCE, **options)


def random_game(rules, seed, plies=200):
    choose, board = random.Random(seed).choice, Board(rules=rules)
    while board.legal_moves and len(board.move_stack) < plies:
        board.push(choose(board.legal_moves))
    return board


@pytest.fixture(autouse=True)
def no_tables_of_the_user(monkeypatch, tmp_path):
    monkeypatch.setenv("MUEHLE_TABLES", str(tmp_path / "no-tables"))


@pytest.fixture(scope="session")
def solved(tmp_path_factory):
    """Tables of up to seven stones without flying, for which none are embedded."""
    folder = tmp_path_factory.mktemp("tables")
    flags = ["--max-stones=7", "--rules=house,flying=no", "--out", folder]
    command("solve", *flags, check=True)
    return folder
