#!/usr/bin/env python3
"""Measures muehle's speed, and Sanmill's beside it: speed.py MUEHLE [SANMILL_TGF].

Both engines search the positions of `muehle bench` under standard rules, each from an empty
table. Sanmill restarts its node count at every depth, so it gets one search of fixed depth.
"""

import argparse
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

PHASES = ("placing", "sliding", "flying")
SECONDS_PER_POSITION = 0.3
PASSES = 6
PERFT_DEPTH = 7
LATENCY_RUNS = 21
SANMILL_MAX_DEPTH = 30
SANMILL_OPTIONS = {
    "DeveloperMode": "false",
    "DrawOnHumanExperience": "false",
    "SkillLevel": "30",
    "MoveTimeMs": "0",
}
# For each point of Sanmill's rings, its place in muehle's position text.
SANMILL_RINGS = (
    (7, 8, 12, 17, 16, 15, 11, 6),
    (4, 5, 13, 20, 19, 18, 10, 3),
    (1, 2, 14, 23, 22, 21, 9, 0),
)


@dataclass
class Work:
    nodes: int
    seconds: float


Runner = Callable[[str], Work]


class Engine:
    """An engine process that has answered the handshake."""

    def __init__(self, command: list[str], options: dict[str, str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.ask("uci", "uciok")
        for name, value in options.items():
            self.send(f"setoption name {name} value {value}")

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line: str, last_word: str) -> list[str]:
        """The words of the answer, up to the line that holds `last_word`."""
        self.send(line)
        words: list[str] = []
        for reply in self.process.stdout or ():
            words += reply.split()
            if last_word in reply.split():
                return words
        raise SystemExit(f"the engine ended without answering {line!r}")

    def work(self, fen: str, go: str, last_word: str = "bestmove") -> Work:
        self.send(f"ucinewgame\nposition fen {fen}")
        self.ask("isready", "readyok")
        started = time.perf_counter()
        words = self.ask(go, last_word)
        seconds = time.perf_counter() - started
        counts = [
            int(words[index + 1]) for index, word in enumerate(words) if word == "nodes"
        ]
        return Work(counts[-1], seconds)


def bench_positions(muehle: str) -> list[str]:
    lines = subprocess.check_output(
        [muehle, "bench", "--depth", "1"], text=True
    ).splitlines()
    return [" ".join(line.split()[:5]) for line in lines[:-1]]


def phase(fen: str) -> str:
    board, _, _, black_hand, _ = fen.split()
    if black_hand != "0":
        return "placing"
    return "flying" if 3 in (board.count("w"), board.count("b")) else "sliding"


def sanmill_fen(fen: str) -> str:
    board, side, white_hand, black_hand, quiet = fen.split()
    points = board.replace("/", "").translate(str.maketrans("wb.", "O@*"))
    rings = "/".join("".join(points[index] for index in ring) for ring in SANMILL_RINGS)
    stage = "p p" if phase(fen) == "placing" else "m s"
    stones = f"{board.count('w')} {white_hand} {board.count('b')} {black_hand}"
    return f"{rings} {side} {stage} {stones} 0 0 -1 -1 -1 -1 0 {quiet} 1 ids:nodes"


def muehle_work(engine: Engine, fen: str) -> Work:
    return engine.work(fen, f"go movetime {SECONDS_PER_POSITION * 1000:.0f}")


def sanmill_work(engine: Engine, fen: str) -> Work:
    """The first depth that takes long enough to measure."""
    for depth in range(6, SANMILL_MAX_DEPTH + 1):
        work = engine.work(sanmill_fen(fen), f"go depth {depth}")
        if work.seconds >= SECONDS_PER_POSITION / 2:
            break
    return work


def rate(works: list[Work]) -> float:
    """Millions of nodes a second, with each position weighing the same."""
    return statistics.mean(work.nodes / work.seconds for work in works) / 1e6


def measure(runners: dict[str, Runner], fens: list[str]) -> dict[str, float]:
    """Each runner's rate. They take turns, as a machine's speed drifts within seconds."""
    works: dict[str, list[tuple[str, Work]]] = {name: [] for name in runners}
    for fen in fens * PASSES:
        for name, run in runners.items():
            works[name].append((phase(fen), run(fen)))
    print(
        f"{'million nodes/s':20}" + "".join(f"{name:>9}" for name in [*PHASES, "all"])
    )
    overall = {name: rate([work for _, work in works[name]]) for name in runners}
    for name in runners:
        rates = [
            rate([work for at, work in works[name] if at == wanted])
            for wanted in PHASES
        ]
        print(
            f"{name:20}" + "".join(f"{value:9.1f}" for value in [*rates, overall[name]])
        )
    return overall


def latencies(muehle: str) -> tuple[float, float]:
    """The seconds from the start to `uciok`, and from `stop` to `bestmove`."""
    started = time.perf_counter()
    with Engine([muehle], {}) as engine:
        handshake = time.perf_counter() - started
        engine.send("go infinite")
        time.sleep(0.05)
        started = time.perf_counter()
        engine.ask("stop", "bestmove")
        return handshake, time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("muehle", help="a release build of muehle")
    parser.add_argument("sanmill", nargs="?", help="a release build of Sanmill's tgf")
    arguments = parser.parse_args()
    fens = bench_positions(arguments.muehle)

    def muehle(threads: int) -> Engine:
        options = {"Rules": "standard", "TablePath": "none", "Threads": str(threads)}
        return Engine([arguments.muehle], options)

    with ExitStack() as stack:
        runners: dict[str, Runner] = {
            name: partial(muehle_work, stack.enter_context(muehle(threads)))
            for name, threads in (("muehle", 1), ("muehle, 2 threads", 2))
        }
        if arguments.sanmill:
            sanmill = Engine([arguments.sanmill, "mill", "uci"], SANMILL_OPTIONS)
            runners["Sanmill"] = partial(sanmill_work, stack.enter_context(sanmill))
        rates = measure(runners, fens)
    if arguments.sanmill:
        print(f"muehle / Sanmill: {rates['muehle'] / rates['Sanmill']:.2f}")
    print(f"two threads / one: {rates['muehle, 2 threads'] / rates['muehle']:.2f}")
    with Engine([arguments.muehle], {}) as engine:
        perft = engine.work(fens[0], f"go perft {PERFT_DEPTH}", "nodes")
    print(f"perft {PERFT_DEPTH}: {rate([perft]):.0f} million leaves/s")
    runs = [latencies(arguments.muehle) for _ in range(LATENCY_RUNS)]
    for name, times in zip(("start to uciok", "stop to bestmove"), zip(*runs)):
        print(
            f"{name}: median {statistics.median(times) * 1e3:.2f} ms, most {max(times) * 1e3:.2f}"
        )


if __name__ == "__main__":
    main()
