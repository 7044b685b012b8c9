//! Untidy and broken input, and a broken output.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Dialogue, muehle, pipe, run_with_input};
use crate::{FAULT, kinds};

#[test]
fn layout_and_letter_case_do_not_matter() {
    let untidy = "\u{feff}Position\tSTARTPOS   Moves A7 \t B6 \r\n\r\n \n\u{feff}QUERY History\r\n";
    assert_eq!(pipe(untidy), ["response 1:1 2:2"]);
}

#[test]
fn an_unreadable_line_still_gets_what_its_command_owes() {
    for damage in [b" \xff\n".to_vec(), [vec![b' '; 1 << 20], b"11\n".to_vec()].concat()] {
        let after = |command: &str, next: &str| {
            kinds(&pipe([command.as_bytes(), &damage, next.as_bytes()].concat()))
        };
        assert_eq!(after("position startpos", "go"), "fault fault nomove");
        assert_eq!(after("moves 11", "go"), "fault fault nomove");
        assert_eq!(after("query fen", "isready"), "fault response readyok");
        assert_eq!(after("go", "stop"), "fault bestmove");
        assert_eq!(after("14", "query history"), "fault response");
    }
}

#[test]
fn a_malformed_command_still_gets_what_it_owes() {
    for (commands, answers) in [
        ("position\ngo", "fault fault nomove"),
        ("position fen\ngo", "fault fault nomove"),
        ("position startpos 11\n11\nundo\nboard\nmoves 11", "fault fault fault fault fault"),
        ("position startpos moves $quit\ngo perft 1", "fault fault nodes"),
        ("go depth\nstop", "fault bestmove"),
        ("go searchmoves depth 1", "fault bestmove"),
        ("go depth 1 fast play", "fault bestmove"),
        ("go depth 1 searchmoves 11-14 play", "fault bestmove"),
        ("go perft\ngo perft 65\ngo perft -1\ngo perft 1 2", &["fault nodes"; 4].join(" ")),
        ("query\nquery fen now", "fault response fault response"),
        ("setoption\nsetoption name\nsetoption name Hash", "fault fault fault"),
        ("11\nundo 2\nundo", "played fault"),
    ] {
        assert_eq!(kinds(&pipe(commands)), answers, "{commands}");
    }
}

#[test]
fn strict_exits_at_the_first_fault_in_its_turn() {
    let mut engine = Dialogue::start(&["--strict"]);
    engine.send("go depth 3\n11\n11\nquery fen");
    let (lines, status) = engine.wait();
    assert_eq!((kinds(&lines).as_str(), status.code()), ("bestmove played fault", Some(1)));
    assert_eq!(lines.last().unwrap(), &format!("{FAULT}11: 1:1 is occupied"));
    assert!(run_with_input(&mut muehle(&["--strict"]), "11\ngo depth 1\n").status.success());
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = muehle(&[]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"go infinite\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_debug_log_shows_both_directions_on_stderr() {
    let output = run_with_input(muehle(&[]).env("RUST_LOG", "debug"), "isready\n");
    assert_eq!(output.stdout, b"readyok\n");
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(log.contains("< isready") && log.contains("> readyok"), "{log}");
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_line_is_not_held_in_memory() {
    let mut engine = Dialogue::start(&[]);
    engine.ask(&"x".repeat(100 << 20), FAULT);
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap();
    assert!(peak.parse::<u32>().unwrap() < 20 << 10, "{peak} KiB");
}
