#!/usr/bin/env python3
"""A small client for muehle's protocol, to copy or import.

Run on its own, it lets the engine play a game against itself:

    python3 scripts/muehle_client.py [ENGINE [MILLISECONDS]]
"""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

FAULT = "info string error: "


class EngineError(Exception):
    """The engine refused a command, or has ended."""


@dataclass(frozen=True)
class Choice:
    """A best move, its score for the mover ("cp 35" or "mate -2") and its line."""

    move: str
    score: str
    line: list[str]


class Engine:
    """A running engine, which also keeps the game. Use it in a `with` block."""

    def __init__(
        self, program: str = "muehle", options: Mapping[str, object] | None = None
    ) -> None:
        presets = [
            f"--option={name}={value}" for name, value in (options or {}).items()
        ]
        self._process = subprocess.Popen(
            [program, *presets],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate("quit\n")

    def set_position(self, moves: Sequence[str] = (), fen: str = "startpos") -> None:
        """Replaces the game."""
        self.exchange(f"position fen {fen} moves {' '.join(moves)}")

    def play(self, entry: str) -> None:
        """Plays a typed entry such as "4:2-4:3*6:6" or "$remis"."""
        self.exchange(entry)

    def query(self, what: str) -> str:
        """Asks for "moves", "fen", "result" and so on."""
        return self.exchange(f"query {what}")[-1].removeprefix("response").strip()

    def search(self, milliseconds: int) -> Choice | None:
        """The best move, or None if the game is over."""
        answers = self.exchange(f"go movetime {milliseconds}")
        move = answers[-1].split()[1]
        for words in (answer.split() for answer in reversed(answers)):
            if "pv" in words and words[words.index("pv") + 1] == move:
                score = words[words.index("score") + 1 :][:2]
                return Choice(move, " ".join(score), words[words.index("pv") + 1 :])
        return None

    def exchange(self, command: str) -> list[str]:
        """Sends one command and returns all of its answers, or raises its fault."""
        words = command.lower().split()
        searches = words[:1] == ["go"]
        if searches and {"infinite", "ponder"}.intersection(words):
            raise EngineError(f"{command}: would wait for a stop, so give it a limit")
        # The answer to the second command marks the end of the first one's.
        # `isready` would overtake a search or a count, but a query waits its turn.
        self._send(command)
        self._send("query p1turn" if searches else "isready")
        answers = self._read_through("response" if searches else "readyok")[:-1]
        for answer in answers:
            if answer.startswith(FAULT):
                raise EngineError(answer.removeprefix(FAULT))
        return answers

    def _send(self, command: str) -> None:
        print(command, file=self._process.stdin, flush=True)

    def _read_through(self, last_word: str) -> list[str]:
        answers = []
        for answer in self._process.stdout or ():
            answers.append(answer.rstrip("\n"))
            if answer.startswith(last_word):
                return answers
        raise EngineError("the engine has ended")


def main(program: str = "muehle", milliseconds: str = "100") -> None:
    with Engine(program) as engine:
        while choice := engine.search(int(milliseconds)):
            print(choice.move, choice.score)
            engine.play(choice.move)
        print(engine.query("result"), engine.query("reason"))


if __name__ == "__main__":
    main(*sys.argv[1:])
