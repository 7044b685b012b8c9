"""The wheel's `muehle` command, and the client in `scripts` that talks to it."""

import runpy
import signal
import subprocess

import pytest
from conftest import COMMAND, MATE_IN_ONE, PATIENCE, ROOT, command

import muehle


def test_the_command_answers_and_has_its_status():
    assert command("--version").stdout == f"muehle {muehle.__version__}\n"
    assert command(input="query p1turn\n").stdout == "response true\n"
    assert command("go", "--fen", MATE_IN_ONE).stdout.startswith("4:2-4:3*")
    assert command("go", "--moves", "d4").returncode == 1
    assert command("--nonsense").returncode == 2


def test_the_command_plays_a_match_against_itself(tmp_path):
    path, engine = tmp_path / "match.pgn", ["--engine", f"cmd={COMMAND}", "depth=1"]
    command("match", *engine, *engine, "--rounds", 1, "--pgn", path, check=True)
    assert len(list(muehle.read_records(path))) == 2


def test_ctrl_c_ends_the_command():
    with subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as engine:
        engine.stdin.write(b"isready\n")
        assert engine.stdout.readline() == b"readyok\n"
        engine.send_signal(signal.SIGINT)
        assert engine.wait(PATIENCE) == -signal.SIGINT


def test_the_client_never_waits_for_a_move_that_will_not_come():
    client = runpy.run_path(str(ROOT / "scripts/muehle_client.py"))
    with client["Engine"](COMMAND) as engine:
        assert engine.exchange("go perft 2")[-1] == "nodes 552"
        # A count this deep runs like a search.
        assert engine.exchange(" GO  Perft 6")[-1].startswith("nodes ")
        assert engine.exchange("go depth 1 play")[-1].startswith("played ")
        for refused in "go perft many", "goodbye", "go infinite":
            with pytest.raises(client["EngineError"]):
                engine.exchange(refused)
        assert engine.query("p1turn") == "false"
        assert engine.search(1).move in engine.query("moves").split()
