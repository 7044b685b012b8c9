//! What waits, what overtakes, and how the dialogue ends.

use crate::support::{Dialogue, pipe};
use crate::{FAULT, START, WON, kinds};

/// Has a limit, but none that a test would see reached.
const LONG: &str = "go movetime 100000000";

/// The answers to `commands`, which must end the process while stdin stays open.
fn until_exit(commands: &str) -> String {
    let mut engine = Dialogue::start(&[]);
    engine.send(commands);
    let (lines, status) = engine.wait();
    assert!(status.success());
    kinds(&lines)
}

#[test]
fn nothing_is_said_unasked() {
    assert_eq!(pipe("\nstop\nponderhit\ndebug on\nucinewgame\nposition startpos\n"), [""; 0]);
}

#[test]
fn isready_overtakes_a_search_and_what_waits_for_it() {
    let mut engine = Dialogue::start(&[]);
    engine.send(&format!("{LONG}\n11\nquery fen\nisready"));
    assert_eq!(kinds(&engine.lines_through("readyok")), "readyok");
    engine.send("stop\nisready");
    assert_eq!(kinds(&engine.lines_through("readyok")), "bestmove played response readyok");
}

#[test]
fn stop_ends_every_go_before_it_and_none_after() {
    let mut engine = Dialogue::start(&[]);
    engine.send(&format!("go infinite\n{LONG}\ngo ponder\nstop\ngo infinite\n11\nisready"));
    assert_eq!(kinds(&engine.lines_through("readyok")), "bestmove bestmove bestmove readyok");
    assert_eq!(kinds(&engine.finish().0), "bestmove played");
}

#[test]
fn ponderhit_reaches_a_waiting_go_and_no_later_one() {
    let mut engine = Dialogue::start(&[]);
    engine.send("go movetime 50\ngo ponder depth 2\nponderhit\ngo ponder depth 1");
    engine.lines_through("bestmove");
    engine.lines_through("bestmove");
    engine.lines_through("info depth 1");
    engine.send("isready");
    assert_eq!(kinds(&engine.lines_through("readyok")), "readyok");
    engine.ask("ponderhit", "bestmove");
}

#[test]
fn a_known_value_still_waits_for_its_release() {
    for (go, release) in [("infinite", "stop"), ("ponder", "stop"), ("ponder", "ponderhit")] {
        let mut engine = Dialogue::start(&[]);
        engine.ask(&format!("position fen {WON}\ngo depth 1 {go}"), "info depth");
        std::thread::sleep(std::time::Duration::from_millis(30));
        engine.send("isready");
        assert_eq!(kinds(&engine.lines_through("readyok")), "readyok");
        assert!(engine.ask(release, "bestmove").starts_with("4:2-4:3*"));
    }
}

#[test]
fn quit_drops_only_what_waits_behind_a_running_search() {
    assert_eq!(until_exit(&format!("11\n{LONG}\nquery fen\ngo\nquit")), "played bestmove");
    assert_eq!(until_exit("11\nquery fen\nisready\nquit\n14"), "played response readyok");
    assert_eq!(until_exit("go infinite\nstop\nisready\nquit"), "bestmove readyok");
    assert_eq!(until_exit("go infinite\nstop\ngo infinite\n11\nquit"), "bestmove bestmove");
    assert_eq!(until_exit("$remis\ngo\nquery fen\nquit"), "played result nomove response");
    assert!(until_exit("go perft 3\nquit").ends_with("nodes"));
}

#[test]
fn the_end_of_input_finishes_bounded_searches_and_stops_endless_ones() {
    let lines = pipe("go infinite\ngo ponder\ngo depth 7\nquery fen");
    assert_eq!(kinds(&lines), "bestmove bestmove bestmove response");
    assert!(lines[lines.len() - 3].starts_with("info depth 7 "));
}

#[test]
fn a_deep_count_can_be_stopped_and_gives_no_total() {
    let mut engine = Dialogue::start(&[]);
    engine.send("go perft 64\ngo perft 20\nisready");
    assert_eq!(engine.line(), "readyok");
    engine.send("stop\nisready");
    let stopped = "info string perft stopped";
    assert_eq!(engine.lines_through("readyok"), [stopped, stopped, "readyok"]);
    assert_eq!(until_exit("go perft 64\nquit"), "info");
}

#[test]
fn a_thousand_piped_searches_are_answered_in_order() {
    let points = ["1:1", "2:4", "7:7"].iter().cycle().take(1000);
    let script = points.clone().map(|point| {
        format!("position startpos moves {point}\ngo depth 2 searchmoves 3:3\nquery history\n")
    });
    let mut lines = pipe(script.collect::<String>());
    lines.retain(|line| !line.starts_with("info depth"));
    assert_eq!(lines.len(), 2000);
    for (answers, point) in lines.chunks(2).zip(points) {
        assert!(answers[0].starts_with("bestmove 3:3"));
        assert_eq!(answers[1], format!("response {point}"));
    }
}

#[test]
fn a_flood_loses_no_command_and_ends_only_an_endless_search() {
    let flood = format!("position fen {START}{}0\nquery p1turn\n", "0".repeat(100_000)).repeat(120);
    let answers = " response".repeat(120);
    assert_eq!(kinds(&pipe(format!("go movetime 300\n{flood}"))), format!("bestmove{answers}"));
    let lines = pipe(format!("go infinite\n{flood}stop\n"));
    assert_eq!(kinds(&lines), format!("fault bestmove{answers}"));
    assert!(lines.iter().any(|line| line.starts_with(&format!("{FAULT}go: too many commands"))));
}
