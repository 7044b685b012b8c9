import signal
import subprocess
import sys
import threading

import pytest
from conftest import MATE_IN_ONE, MIDDLE_GAME, PATIENCE, RULE_SETS

from muehle import Board, Engine, IllegalMoveError, Limit

ENDLESS = Limit(time=1e6)


def test_a_mate_is_found_and_proven():
    board, engine = Board(MATE_IN_ONE), Engine()
    info = engine.play(board, Limit(depth=3))
    assert (info.score.mate, info.score.proven) == (1, "win")
    board.push(info.move)
    info = engine.play(board)
    assert (info.score.proven, info.pv) == ("loss", [])
    with pytest.raises(ValueError, match="game is over"):
        info.move


@pytest.mark.parametrize("rules", RULE_SETS)
def test_full_skill_beats_the_lowest(rules):
    board, engines = Board(rules=rules), [Engine(skill=1, seed=1), Engine(seed=1)]
    while not board.is_game_over():
        board.push(engines[board.turn].play(board, Limit(nodes=5000)).move)
    assert board.result() == "1-0"


@pytest.mark.parametrize("rules", ["tournament", "lasker", "morabaraba"])
def test_every_preset_is_played_to_its_end(rules):
    board, engine = Board(rules=rules), Engine(seed=1)
    while not board.is_game_over():
        move = engine.play(board, Limit(nodes=300)).move
        assert move in board.legal_moves
        board.push(move)


def test_limits_hold():
    board = Board(MIDDLE_GAME)
    assert Engine().analyse(board, Limit(depth=5)).depth == 5
    assert Engine().analyse(board, Limit(nodes=3000)).nodes < 10_000
    # With the wrong side's clock these would run for hours.
    clocks = Limit(white_clock=0.05, black_clock=1e6, black_inc=1e6)
    assert Engine(threads=2).play(board, clocks).move in board.legal_moves
    board.push(board.legal_moves[0])
    clocks = Limit(white_clock=1e6, black_clock=-1)
    assert Engine().play(board, clocks).move in board.legal_moves


def test_multipv_ranks_the_root_moves():
    board = Board(MIDDLE_GAME)
    moves = board.legal_moves[:3]
    info = Engine().analyse(board, Limit(depth=4), multipv=9, root_moves=moves)
    assert sorted(line.pv[0] for line in info.lines) == sorted(moves)
    scores = [line.score.cp for line in info.lines]
    assert scores == sorted(scores, reverse=True)
    assert Engine().analyse(board, Limit(depth=4)).score.proven is None


def test_analysis_streams_and_frees_the_engine():
    board, engine = Board(MIDDLE_GAME), Engine()
    with engine.analysis(board) as analysis:
        assert [next(analysis).depth for _ in range(3)] == [1, 2, 3]
        with pytest.raises(RuntimeError, match="is searching"):
            engine.play(board)
    assert analysis.wait().move in board.legal_moves
    for _ in engine.analysis(board):
        break
    engine.new_game()
    fresh = Engine().play(board, Limit(depth=4))
    assert engine.play(board, Limit(depth=4)).lines == fresh.lines


def test_other_threads_run_during_a_search():
    board = Board(MIDDLE_GAME)
    analysis = Engine().analysis(board, ENDLESS)
    threading.Timer(0.2, analysis.stop).start()
    assert analysis.wait().move in board.legal_moves


def test_ctrl_c_ends_a_search():
    board, engine = Board(MIDDLE_GAME), Engine()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        engine.play(board, ENDLESS)
    signal.signal(signal.SIGINT, handler)
    assert engine.play(board, Limit(depth=2)).move in board.legal_moves


@pytest.mark.parametrize("call", ["tables.probe(board)", "engine.play(board, limit)"])
def test_python_ends_cleanly_under_a_busy_daemon_thread(call):
    script = f"""
from muehle import *
import threading
tables, engine, board, limit = Tables(), Engine(), Board(), Limit(depth=1)
is_busy = threading.Event()
def work():
    while True:
        {call}
        is_busy.set()
threading.Thread(target=work, daemon=True).start()
is_busy.wait()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=PATIENCE)


def test_extreme_limits_do_not_overflow():
    for seconds in 0, -float("inf"), float("inf"), 1e300:
        names = ["time", "white_clock", "white_inc"]
        limit = Limit(depth=2, nodes=2**64 - 1, **dict.fromkeys(names, seconds))
        assert Engine().play(Board(MIDDLE_GAME), limit).pv


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Engine(threads=0), ValueError, "threads must be from 1"),
        (lambda: Engine(hash_mib=10**9), ValueError, "hash_mib"),
        (lambda: Engine(skill=21), ValueError, "skill"),
        (lambda: Engine(seed=-1), ValueError, "seed"),
        (lambda: Engine(tables="nowhere"), NotADirectoryError, "nowhere"),
        (lambda: Engine().play(MIDDLE_GAME), TypeError, "Board"),
        (lambda: Engine().play(Board(), 0.1), TypeError, "expected a Limit"),
        (lambda: Engine().play(Board(), None), TypeError, "expected a Limit"),
        (lambda: Engine().play(Board(), Limit(nodes=1e4)), TypeError, "for nodes"),
        (lambda: Engine().play(Board(), Limit(time="1")), TypeError, "for time"),
        (lambda: Engine().analyse(Board(), root_moves="a7"), TypeError, "several"),
        (lambda: Engine().play(Board(), Limit(depth=-1)), ValueError, "depth"),
        (lambda: Engine().play(Board(), Limit(time=float("nan"))), ValueError, "time"),
        (lambda: Engine().analyse(Board(), multipv=0), ValueError, "multipv"),
        (
            lambda: Engine().analyse(Board(), root_moves=["a7-d7"]),
            IllegalMoveError,
            "a7-d7",
        ),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
