#!/usr/bin/env python3
"""A perfect player that sets no problems: random_drawer.py [MUEHLE [SEED]].

It is a UCI engine for `muehle match`, and the baseline in docs/architecture.md. Where the tables
prove a draw it plays any move that keeps it. All else is left to muehle.
"""

import random
import sys

from muehle_client import Engine


def drawing_move(engine: Engine, chance: random.Random) -> str:
    moves = engine.query("moves").split()
    chance.shuffle(moves)
    for move in moves:
        engine.play(move)
        value = engine.query("value")
        engine.exchange("undo")
        if value == "draw":
            return move
    raise SystemExit("no move keeps the draw; the tables are incomplete")


def main(program: str = "muehle", seed: str = "1") -> None:
    chance = random.Random(seed)
    with Engine(program) as engine:
        for command in map(str.strip, sys.stdin):
            if command == "quit":
                break
            if command.startswith("go") and engine.query("value") == "draw":
                command = f"go depth 1 searchmoves {drawing_move(engine, chance)}"
            answers = ["readyok"] if command == "isready" else engine.exchange(command)
            print("".join(f"{answer}\n" for answer in answers), end="", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
