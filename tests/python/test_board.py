import copy
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from conftest import MATE_IN_ONE, RULES_TEXTS, random_game

import muehle
from muehle import BLACK, WHITE, Board, Move, Rules


def perft(board, depth):
    if depth == 1:
        return len(board.legal_moves)
    count = 0
    for move in board.legal_moves:
        board.push(move)
        count += perft(board, depth - 1)
        board.pop()
    return count


def test_the_first_placements_are_counted():
    assert perft(Board(), 4) == 24 * 23 * 22 * 21


@pytest.mark.parametrize("rules", RULES_TEXTS)
def test_pop_retraces_whole_games(rules):
    for seed in range(10):
        moves, board, fens = random_game(rules, seed).move_stack, Board(rules=rules), []
        for move in moves:
            fens.append(board.fen())
            assert board.push(str(move)) == board.peek() == Move(move.grid())
        assert Board(board.fen(), rules) == board
        for move, fen in zip(reversed(moves), reversed(fens)):
            assert (board.pop(), board.fen()) == (move, fen)
        with pytest.raises(IndexError):
            board.pop()


def test_a_capture_of_its_own_is_popped_alone():
    board = Board(moves=["a7", "b6", "d7", "d6", "g7"])
    owing = board.copy()
    assert board.owes_capture
    assert {str(move) for move in board.legal_moves} == {"xb6", "xd6"}
    assert board.push("b6") == Move("xb6")
    assert (board.turn, board.color_at("b6")) == (BLACK, None)
    assert (board.pop(), board) == (Move("xb6"), owing)
    assert (board.pop(), board.owes_capture) == (Move("g7"), False)
    set_up = Board(owing.fen(), moves=["xb6"])
    assert (set_up.pop(), set_up) == (Move("xb6"), owing)


def test_two_mills_take_two_stones_at_once_or_one_by_one():
    moves = "a7 e5 d7 d1 g4 b4 g1 d6".split()
    whole, board = Board(None, "tournament", moves), Board(None, "tournament", moves)
    move = whole.push("g7xe5xd1")
    assert (move.captures, move.capture, move) == (("e5", "d1"), "e5", Move("g7xd1xe5"))
    owed = [(board.push(part), board.captures_owed)[1] for part in ("g7", "e5", "d1")]
    assert (owed, board, pickle.loads(pickle.dumps(board))) == ([2, 1, 0], whole, whole)
    assert [(board.pop(), board.captures_owed)[1] for _ in range(3)] == [1, 2, 0]
    assert board == Board(None, "tournament", moves)
    with pytest.raises(muehle.IllegalMoveError):
        Board(None, "standard", [*moves, move])


def test_rules_are_texts():
    rules = Rules("standard,captures=each,draw=40")
    assert (str(rules), rules.switches["captures"]) == ("tournament", "each")
    rules = Rules("lasker,flying=late,repetition=no", draw_plies=0)
    assert repr(rules) == "Rules('lasker,flying=late', draw_plies=0, repetition=False)"
    assert Rules(str(rules)) == pickle.loads(pickle.dumps(rules)) == rules
    board = Board(rules="lasker", moves=["d6", "f4", "d6-d5"])
    assert (
        Board(board.fen(rules=True)) == Board(board.fen(rules=True), "twelve") == board
    )


def test_a_persons_default_rules_change_no_program(monkeypatch):
    monkeypatch.setenv("MUEHLE_RULES", "twelve")
    monkeypatch.setenv("MUEHLE_NOTATION", "grid")
    script = """from muehle import *
print(Rules(), Board().rules, Tables().rules, Record.parse("1. d6").start.rules, Move("d6"))"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["house"] * 4 + ["d6"]


def test_the_parts_of_a_position_and_a_move():
    board = Board(moves=["1:1"])
    assert (board.color_at("a7"), board.color_at("1:1")) == (WHITE, WHITE)
    assert (board.in_hand(WHITE), board.in_hand(BLACK), board.turn) == (8, 9, BLACK)
    move = Move("4:2-4:3*6:6")
    assert (move.from_point, move.to_point, move.capture) == ("b4", "c4", "f2")
    assert muehle.POINTS[:4] == ("a7", "d7", "g7", "b6")


def test_outcomes():
    board = Board(MATE_IN_ONE)
    assert (board.outcome(), board.result(), board.is_game_over()) == (None, "*", False)
    board.push("b4-c4xd7")
    outcome = board.outcome()
    assert (outcome.winner, outcome.termination) == (WHITE, "twostones")
    assert (outcome.result(), board.legal_moves) == ("1-0", [])

    fen = "bb./w.w/.w./b...../.../.w./..b w 0 0"
    moves = ["d2-b2", "d7-g7", "b2-d2", "g7-d7"] * 2
    assert Board(fen, moves=moves).outcome().termination == "repetition"
    assert Board(fen, Rules(repetition=False), moves).outcome() is None
    drawn = Board(fen, Rules(draw_plies=2), moves[:2]).outcome()
    assert (drawn.winner, drawn.termination) == (None, "drawcount")
    assert pickle.loads(pickle.dumps([outcome, drawn])) == [outcome, drawn]


def test_the_first_moves_have_four_canonical_images():
    images = {Board(moves=[point]).canonical().fen() for point in muehle.POINTS}
    assert len(images) == 4


def test_boards_survive_pickle_copy_and_repr():
    board = random_game(Rules("twelve", 7, repetition=False), seed=1, plies=20)
    for twin in pickle.loads(pickle.dumps(board)), copy.deepcopy(board), board.copy():
        assert (twin, twin.move_stack) == (board, board.move_stack)
        twin.pop()
        assert twin != board
    assert eval(repr(board)) == board
    assert board.root() == Board(rules=board.rules)


def test_a_board_draws_itself():
    board = Board(moves=["a7"])
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert board.svg() != Board().svg()
    assert str(board).startswith("7  W---")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Board("w../... w"), ValueError, "w../... w"),
        (lambda: Board(Board(rules="twelve").fen()), ValueError, "more than nine"),
        (lambda: Board(rules="chess"), ValueError, "chess"),
        (lambda: Rules("house,flying=soon"), ValueError, "flying.*late"),
        (lambda: Board(rules=9), TypeError, "found int"),
        (lambda: Rules(draw_plies=-1), ValueError, "draw_plies must be from 0"),
        (lambda: Board().push("d4"), muehle.InvalidMoveError, "d4 is not a point"),
        (lambda: Board().push("\x1b[2J"), muehle.InvalidMoveError, r"\\u\{1b\}"),
        (lambda: Board().push("$quit"), muehle.InvalidMoveError, "not a move"),
        (lambda: Board().push(None), TypeError, "found NoneType"),
        (lambda: Board(moves=["a7", "a7"]), muehle.IllegalMoveError, "a7 is occupied"),
        (lambda: Move("b4b6"), muehle.InvalidMoveError, "slide or a capture"),
        (lambda: Board().color_at("h9"), ValueError, "not a point"),
        (lambda: Board().svg("san"), ValueError, "not a notation"),
        (lambda: muehle.Outcome("blocked", None), ValueError, "of a drawn game"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_refused_move_changes_nothing():
    board = Board(moves=["a7", "b6", "d7", "d6"])
    before = board.copy()
    with pytest.raises(muehle.IllegalMoveError, match="no opposing stone"):
        board.push("g7xa1")
    assert (board, board.move_stack) == (before, before.move_stack)
