#!/usr/bin/env python3
"""A bot to start from: it knows the rules and plays at random. See docs/bots.md."""

import random
import sys

ROWS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"
POINTS, FILES = ROWS.split(), sorted(ROWS.split())
RULES = ("house", "standard")
MILLS = [row[at : at + 3] for row in (POINTS, FILES) for at in range(0, 24, 3)]
Board = dict[str, str]  # "w", "b" or "." for each point
Hands = dict[str, int]  # the stones that "w" and "b" have yet to place


def in_mill(board: Board, point: str) -> bool:
    return any(point in mill and len({board[p] for p in mill}) == 1 for mill in MILLS)


def legal_moves(board: Board, me: str, you: str, hands: Hands, rules: str) -> list[str]:
    free, mine, yours = ([p for p in POINTS if board[p] == c] for c in (".", me, you))
    targets = [p for p in yours if not in_mill(board, p)]
    if not targets and (rules == "standard" or len(yours) + hands[you] == 3):
        targets = yours
    moves: list[str] = []
    for origin in [""] if hands[me] else mine:
        for to in free:
            is_next = any({origin, to} in ({a, b}, {b, c}) for a, b, c in MILLS)
            if hands[me] or len(mine) == 3 or is_next:
                move = f"{origin}-{to}".lstrip("-")
                takes = targets and in_mill(board | {origin: ".", to: me}, to)
                moves += [f"{move}x{target}" for target in targets] if takes else [move]
    return moves


def best_move(position: str, rules: str) -> str:
    start, _, played = position.partition(" moves ")
    rows, me, white, black = start.split()[2:6] or ["." * 24, "w", "9", "9"]
    board = dict(zip(POINTS, rows.replace("/", ""), strict=True))
    you, hands = "b" if me == "w" else "w", {"w": int(white), "b": int(black)}
    for move in played.split():
        step, _, taken = move.partition("x")
        origin, _, to = step.rpartition("-")
        board |= {origin: ".", taken: ".", to: me}
        hands[me] -= 0 if origin else 1
        me, you = you, me
    return random.choice(legal_moves(board, me, you, hands, rules))  # Do better here.


position, rules = "position startpos", "house"
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("option name Rules type string default house\nuciok")
        case ["setoption", "name", "Rules", "value", rules] if rules not in RULES:
            print("info string error: I play house and standard only")
        case ["isready"]:
            print("readyok")
        case ["position", *_]:
            position = line
        case ["go", *_]:
            print("bestmove", best_move(position, rules))
        case ["quit"]:
            break
    sys.stdout.flush()
