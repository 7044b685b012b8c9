#!/usr/bin/env python3
"""Measures the installed Python package: pushes and pops, and a batch beside `muehle probe`.

usage: python_speed.py PROGRAM [TABLES [POSITIONS]]
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from os import times

from muehle import Board, Tables


@contextmanager
def timed(what: str, count: int) -> Iterator[None]:
    wall, cpu = time.perf_counter(), sum(times()[:4])
    yield
    wall, cpu = time.perf_counter() - wall, sum(times()[:4]) - cpu
    print(f"{what}: {count:,} in {wall:.2f} s, and {cpu:.2f} s of processor time")


def boards_from_random_games(count: int) -> Iterator[Board]:
    choose, board = random.Random(1).choice, Board()
    for _ in range(count):
        board.push(choose(board.legal_moves))
        if board.is_game_over():
            board = Board()
        yield board


def main(program: str, folder: str = "", count: str = "1000000") -> None:
    boards = [board.copy() for board in boards_from_random_games(1000)]
    work = [(board, board.legal_moves) for board in boards] * 200
    with timed("a push and a pop", sum(len(moves) for _, moves in work)):
        for board, moves in work:
            for move in moves:
                board.push(move)
                board.pop()

    fens = [board.fen() for board in boards_from_random_games(int(count))]
    with timed("Tables.probe_many", len(fens)):
        labels = Tables(folder or True).probe_many(fens)
    print(f"the tables lack {sum(label is None for label in labels):,}")
    with tempfile.TemporaryFile("w+") as file:
        print(*fens, sep="\n", file=file)
        file.seek(0)
        command = [program, "probe", *(["--tables", folder] if folder else [])]
        with timed("muehle probe", len(fens)):
            subprocess.run(command, stdin=file, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
