import pickle
import random
import shutil
import signal
import threading

import numpy as np
import pytest
from conftest import MATE_IN_ONE, MIDDLE_GAME, REPEATED, RULE_SETS, command, random_game

from muehle import POINTS, Board, Engine, Limit, Rules, Tables, arrays

SOLVED = Rules("house,flying=no")
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def endgames(count):
    """Position texts with four white stones against three."""
    rows, shuffle = np.zeros(count, arrays.POSITION), random.Random(1).sample
    for index, row in enumerate(rows):
        row["stones"] = shuffle([1] * 4 + [-1] * 3 + [0] * 17, 24)
        row["turn"] = index % 2
    return arrays.to_fens(rows)


def test_a_label_holds_value_distance_and_moves():
    label = Tables().probe(MATE_IN_ONE)
    assert (label.wdl, label.distance) == ("win", 1)
    assert pickle.loads(pickle.dumps(label)) == label
    assert Tables().probe(Board()).moves == Board().legal_moves
    assert Tables().probe(MIDDLE_GAME) is None


def test_a_boards_repetitions_count():
    board, tables = Board(**REPEATED), Tables()
    items = [board, board.fen(), Board(rules=Rules(repetition=False), **REPEATED)]
    labels = tables.probe_many(items)
    assert [label.wdl for label in labels] == ["draw", "win", "win"]
    assert labels == [*map(tables.probe, items)]


def test_a_mate_in_one_needs_no_table():
    label = Tables(False, SOLVED).probe("ww./.w./b../w..w.w/.w./b../b.. w 0 0")
    assert (label.wdl, label.distance) == ("win", 1)


def test_exactly_the_listed_moves_keep_the_value(solved):
    tables = Tables(solved, SOLVED)
    for fen in endgames(40):
        board = Board(fen, SOLVED)
        label = tables.probe(board)
        for move in board.legal_moves:
            board.push(move)
            keeps = OPPOSITE[tables.probe(board).wdl] == label.wdl
            assert keeps == (board.pop() in label.moves)


def test_a_batch_equals_single_probes_and_the_command(solved):
    tables, fens = Tables(solved, SOLVED), endgames(500)
    labels = tables.probe_many(iter([*fens, MIDDLE_GAME]), threads=2)
    assert labels == [*map(tables.probe, fens), None]
    assert {label.wdl for label in labels[:-1]} >= {"win", "draw"}
    flags = ["--tables", solved, f"--rules={SOLVED}", "--notation=wmd"]
    table = command("probe", *flags, input="\n".join(fens), check=True).stdout
    for row, label in zip(table.splitlines()[1:], labels[:-1], strict=True):
        _, wdl, _, moves = row.split("\t")
        assert (wdl, set(moves.split())) == (label.wdl, set(map(str, label.moves)))


def test_tables_come_from_the_folder_that_is_named(solved, monkeypatch):
    tables = Tables(solved, SOLVED)
    drawn = (fen for fen in endgames(2000) if tables.probe(fen).wdl == "draw")
    board = Board(next(drawn), SOLVED)
    monkeypatch.setenv("MUEHLE_TABLES", str(solved))
    for folder, wdl in (solved, "draw"), (True, "draw"), (False, None):
        assert getattr(Tables(folder, SOLVED).probe(board), "wdl", None) == wdl
        assert Engine(tables=folder).play(board, Limit(depth=2)).score.proven == wdl


def test_a_folder_without_a_set_for_the_rules_is_a_warning(solved):
    with pytest.warns(RuntimeWarning, match="fits standard"):
        Tables(solved, "standard")
    with pytest.warns(RuntimeWarning, match="fits standard"):
        Engine(tables=solved).play(Board(rules="standard"), Limit(depth=1))


def test_the_folder_is_checked_again_when_the_rules_change(solved):
    engine = Engine(tables=solved)
    engine.play(Board(rules=SOLVED), Limit(depth=1))
    with pytest.warns(RuntimeWarning, match="fits standard"):
        engine.play(Board(rules="standard"), Limit(depth=1))


def test_a_damaged_table_is_a_warning(solved, tmp_path):
    folder = shutil.copytree(solved, tmp_path / "cut")
    for path in folder.rglob("*.table"):
        path.write_bytes(path.read_bytes()[:-5])
    board = Board(endgames(1)[0], SOLVED)
    with pytest.warns(RuntimeWarning, match=r"\.table"):
        assert Tables(folder, SOLVED).probe(board) is None
    with pytest.warns(RuntimeWarning, match=r"\.table"):
        assert Engine(tables=folder).play(board, Limit(depth=2)).pv


def test_ctrl_c_ends_a_batch():
    def positions():
        yield from endgames(100) * 500
        threading.Timer(0, signal.raise_signal, [signal.SIGINT]).start()

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        while True:
            Tables().probe_many(positions())
    signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("rules", [*RULE_SETS, "lasker"])
def test_positions_go_to_arrays_and_back(rules):
    boards = [random_game(rules, seed, plies=seed) for seed in range(60)]
    boards.append(Board(rules=rules, moves=["a7", "b6", "d7", "d6", "g7"]))
    rows, fens = arrays.from_positions(boards), [board.fen() for board in boards]
    assert arrays.to_fens(rows[::-1], rules) == fens[::-1]
    assert (arrays.from_positions(fens, rules) == rows).all()
    for board, row in zip(boards, rows):
        signs = [{True: 1, False: -1, None: 0}[board.color_at(p)] for p in POINTS]
        assert (list(row["stones"]), row["turn"]) == (signs, board.turn)
        assert list(row["hands"]) == [board.in_hand(True), board.in_hand(False)]


def test_labels_go_to_an_array():
    labels = arrays.from_labels(Tables().probe_many([MATE_IN_ONE, MIDDLE_GAME]))
    assert labels.tolist() == [(True, 1, 1), (False, 0, 0)]
    assert len(arrays.from_positions([])) == len(Tables().probe_many([])) == 0


def test_noise_is_refused():
    noise = np.random.default_rng(1).integers(0, 256, (500, 32), np.uint8)
    noise[:400, :24] %= 2
    for row in noise.view(arrays.POSITION):
        with pytest.raises(ValueError, match="position 0: "):
            arrays.to_fens(row)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Tables("nowhere"), NotADirectoryError, "nowhere"),
        (lambda: Tables().probe(Board(rules="standard")), ValueError, "standard"),
        (lambda: Tables().probe_many([MATE_IN_ONE, "w"]), ValueError, "position 1: "),
        (lambda: Tables().probe_many([1]), TypeError, "position 0: "),
        (lambda: Tables().probe_many(MATE_IN_ONE), TypeError, "several positions"),
        (lambda: Tables().probe_many([], threads=0), ValueError, "threads"),
        (lambda: Tables().probe(f"{MATE_IN_ONE} rules=lasker"), ValueError, "lasker"),
        (
            lambda: arrays.from_positions([Board(rules="morabaraba")]),
            ValueError,
            "mill-return",
        ),
        (
            lambda: arrays.from_positions(
                ["www/..b/b../b....w/.../.b./..w w** 4 5"], "tournament"
            ),
            ValueError,
            "captures=each",
        ),
        (lambda: arrays.to_fens(np.zeros((2, 24))), TypeError, "POSITION"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
