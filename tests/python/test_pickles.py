import pickle

import pytest

from muehle import WHITE, Board, Label, Move, Outcome, Rules

MOVES = ["a7", "d6", "b6", "d7", "c5", "xd6"]
OBJECTS = [
    Board(None, Rules("twelve", 7, repetition=False), MOVES),
    Outcome("twostones", WHITE),
    Label("win", 1, [Move("b4-c4xd7")]),
]
VERSION_1 = (
    b"\x80\x04\x95\xfe\x00\x00\x00\x00\x00\x00\x00]\x94(\x8c\x06muehle\x94\x8c\x05B"
    b"oard\x94\x93\x94\x8c(.../.../.../....."
    b"./.../.../... w 12 12 0\x94h\x01"
    b"\x8c\x05Rules\x94\x93\x94\x8c\x06twelve\x94K\x07\x89\x87\x94R\x94"
    b"]\x94(h\x01\x8c\x04Move\x94\x93\x94\x8c\x02a7\x94\x85\x94R\x94h\x0c\x8c"
    b"\x02d6\x94\x85\x94R\x94h\x0c\x8c\x02b6\x94\x85\x94R\x94h\x0c\x8c\x02d7\x94"
    b"\x85\x94R\x94h\x0c\x8c\x02c5\x94\x85\x94R\x94h\x0c\x8c\x03xd6\x94\x85\x94R"
    b"\x94e\x87\x94R\x94h\x01\x8c\x07Outcome\x94\x93\x94\x8c\ttwos"
    b"tones\x94\x88\x86\x94R\x94h\x01\x8c\x05Label\x94\x93\x94\x8c\x03w"
    b"in\x94K\x01]\x94h\x0c\x8c\x08b4-c4xd7\x94\x85\x94R\x94a\x87"
    b"\x94R\x94e."
)


def test_pickles_without_a_version_load():
    loaded = pickle.loads(VERSION_1)
    assert loaded == OBJECTS
    assert list(map(str, loaded[0].move_stack)) == MOVES


@pytest.mark.parametrize("thing", [*OBJECTS, Rules("lasker"), Move("d7xb6xf2")])
def test_a_pickle_of_a_later_version_is_refused(thing):
    data = pickle.dumps(thing, protocol=0)
    assert pickle.loads(data) == thing
    with pytest.raises(ValueError, match="version 3 needs a newer muehle"):
        pickle.loads(data.replace(b"(I2\n", b"(I3\n", 1))
