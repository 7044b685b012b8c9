import io

import pytest
from conftest import RULES_TEXTS, random_game

from muehle import (
    Board,
    IllegalMoveError,
    Line,
    Move,
    Ply,
    Record,
    RecordError,
    Rules,
    read_records,
)

ANNOTATED = """[White "Jörg \\"J\\" Müller"]
[Rules "standard"]

{Before} 1. d6! {Strong} (1. a7?! f4 (1... b4)) 1... f4 $14 2. d2 0-1
"""


@pytest.mark.parametrize("rules", RULES_TEXTS)
@pytest.mark.parametrize("notation", ["wmd", "grid"])
def test_games_come_back_from_a_file(rules, notation, tmp_path):
    boards, path = [random_game(rules, seed) for seed in range(5)], tmp_path / "a.pgn"
    path.write_text("".join(Record.from_board(board).pgn(notation) for board in boards))
    for board, record in zip(boards, read_records(path), strict=True):
        assert (record.board(), record.result) == (board, board.result())
        assert record.start.rules == Rules(rules)
        assert record.mainline_moves() == board.move_stack


def test_the_whole_tree_is_read_and_written():
    record = Record.parse(ANNOTATED)
    first = record.line.plies[0]
    assert record.headers["White"] == 'Jörg "J" Müller'
    assert (record.start.rules.name, record.result) == ("standard", "0-1")
    assert record.line.comments == ["Before"]
    assert (first.comments, first.glyphs) == (["Strong"], [1])
    assert first.variations[0].plies[1].variations == [Line([Ply(Move("b4"))])]
    record.line.plies.append(Ply(Move("b4"), comments=["Added"]))
    again = Record.parse(str(record))
    assert (again.line, again.headers["White"]) == (record.line, 'Jörg "J" Müller')


def test_a_game_past_a_third_repetition_is_replayed_whole():
    fen = "bb./w.w/.w./b...../.../.w./..b w 0 0"
    moves = ["d2-b2", "d7-g7", "b2-d2", "g7-d7"] * 3
    record = Record.from_board(Board(fen, Rules(repetition=False), moves))
    assert list(map(str, Record.parse(str(record)).board().move_stack)) == moves


def test_open_files_are_read_in_any_encoding():
    files = [io.BytesIO(ANNOTATED.encode(c)) for c in ("utf-8", "utf-16", "cp1252")]
    for file in *files, io.StringIO(ANNOTATED):
        assert list(read_records(file)) == [Record.parse(ANNOTATED)]


def test_a_faulty_game_is_raised_or_handed_over():
    text, faults = "1. d6 f4 *\n\n1. d6 d6 *\n\n1. a7 *\n", []
    with pytest.raises(RecordError, match="d6 is occupied"):
        list(read_records(io.StringIO(text)))
    records = list(read_records(io.StringIO(text), "standard", on_error=faults.append))
    assert ([len(record.line.plies) for record in records], len(faults)) == ([2, 1], 1)
    assert records[0].start.rules.name == "standard"


def pgn_of(*plies):
    return Record(line=Line(list(plies))).pgn()


def endless_variation():
    ply = Ply(Move("a7"))
    ply.variations.append(Line([ply]))
    return ply


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: read_records("nowhere.pgn"), FileNotFoundError, "nowhere.pgn"),
        (lambda: read_records("."), IsADirectoryError, "is a directory"),
        (lambda: Record.parse("1. d6 *\n\n1. a7 *"), RecordError, "found 2"),
        (lambda: pgn_of(Ply("a7"), Ply("a7")), IllegalMoveError, "occupied"),
        (lambda: Record(result="2-0").pgn(), ValueError, "not a result"),
        (lambda: Record(headers={"a b": "c"}).pgn(), ValueError, "header's name"),
        (lambda: pgn_of(Ply("a7", [256])), ValueError, "glyph"),
        (lambda: pgn_of(endless_variation()), ValueError, "nest deeper"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
