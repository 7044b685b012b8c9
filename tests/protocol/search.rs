//! `go` and its answers.

use crate::support::{Dialogue, pipe};
use crate::{SLIDING, field, kinds};

/// The lines without what depends on the clock.
fn timeless(lines: Vec<String>) -> Vec<String> {
    let blank = |line: String, name| line.replace(&format!("{name} {} ", field(&line, name)), "");
    let strip = |line: String| {
        if line.starts_with("info") { ["nps", "time"].into_iter().fold(line, blank) } else { line }
    };
    lines.into_iter().map(strip).collect()
}

#[test]
fn every_limit_gives_a_legal_move_at_the_head_of_a_scored_line() {
    let huge = "99999999999999999999999";
    let mut engine = Dialogue::start(&["--strict"]);
    for limits in [
        "depth 0",
        "depth -3",
        "nodes 0",
        "movetime 0",
        "movetime -5",
        "wtime -1 btime -1",
        "wtime 50",
        "btime 50",
        "p1time 50 p1inc 1 movestogo 0",
        &format!("depth 2 nodes {huge} movetime {huge} wtime {huge} winc {huge} movestogo {huge}"),
        &format!("depth {huge} nodes 500"),
        "infinite\nstop",
    ] {
        engine.send(&format!("position fen {SLIDING}\ngo {limits}"));
        let lines = engine.lines_through("bestmove");
        let [.., info, answer] = &lines[..] else { panic!("no info for {limits}") };
        let best = field(answer, "bestmove");
        assert_eq!(field(info, "pv"), best);
        assert!(["cp", "mate"].contains(&field(info, "score")));
        for name in ["depth", "nodes", "nps", "time"] {
            field(info, name).parse::<u64>().unwrap();
        }
        assert_eq!(engine.ask(best, "played"), best);
    }
}

#[test]
fn a_bare_go_ends_by_itself() {
    Dialogue::start(&[]).ask("go", "bestmove");
}

#[test]
fn a_new_game_forgets_earlier_searches() {
    let search = "moves 11 24\ngo nodes 20000\n";
    let fresh = timeless(pipe(search));
    let later = timeless(pipe(format!("{search}ucinewgame\n{search}")));
    assert_eq!(later, [fresh.clone(), fresh].concat());
}

#[test]
fn an_owed_capture_is_answered_alone() {
    let lines = pipe(format!("position fen {SLIDING} moves 4243\ngo depth 3 searchmoves 66 play"));
    assert_eq!(lines.last().unwrap(), "played *6:6");
}

#[test]
fn multipv_ranks_distinct_moves_among_the_searchmoves() {
    let lines = pipe("setoption name MultiPV value 9\ngo searchmoves 11 b6 2.4 11 depth 2");
    let last: Vec<_> = lines.iter().filter(|line| line.starts_with("info depth 2")).collect();
    assert_eq!(last.iter().map(|line| field(line, "multipv")).collect::<Vec<_>>(), ["1", "2", "3"]);
    let mut moves: Vec<_> = last.iter().map(|line| field(line, "pv")).collect();
    moves.sort_unstable();
    assert_eq!(moves, ["1:1", "2:2", "2:4"]);
}

#[test]
fn an_illegal_searchmove_is_named_and_the_rest_are_searched() {
    let lines = pipe("11\ngo depth 2 searchmoves a7 77");
    assert_eq!(kinds(&lines), "played fault bestmove");
    assert!(lines[1].ends_with("a7: a7 is occupied"));
    assert_eq!(field(lines.last().unwrap(), "bestmove"), "7:7");
}

#[test]
fn a_split_capture_leaves_the_line_and_the_move_in_step() {
    let options = "setoption name SplitCaptures value true";
    let lines = pipe(format!("{options}\nposition fen {SLIDING}\ngo depth 3 searchmoves 424366"));
    let [.., info, answer] = &lines[..] else { panic!("{lines:?}") };
    assert!(info.contains(" pv 4:2-4:3 *6:6 "), "{info}");
    assert_eq!(answer, "bestmove 4:2-4:3");
}

#[test]
fn perft_ignores_draws_and_adds_up() {
    assert_eq!(pipe("go perft 0"), ["nodes 1"]);
    let drawn = pipe(format!("position fen {}\ngo perft 6", SLIDING.replace(" 7", " 20")));
    assert_eq!(drawn, pipe(format!("position fen {SLIDING}\ngo perft 6")));
    let counts = drawn.iter().map(|line| line.split_once(' ').unwrap().1.parse::<u64>().unwrap());
    assert_eq!(counts.clone().sum::<u64>(), 2 * counts.clone().next_back().unwrap());
    assert!(drawn.len() > 2);
}
