//! `protocol.md` against the binary.

use crate::support::{Dialogue, pipe};

const MANUAL: &str = include_str!("../../protocol.md");
const WILDCARD: &str = "…";

fn matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once(WILDCARD) else { return pattern == line };
    let tail = line.strip_prefix(start);
    tail.is_some_and(|tail| (0..=tail.len()).any(|skipped| matches(rest, &tail[skipped..])))
}

fn replay(transcript: &str) {
    let mut engine = Dialogue::start(&[]);
    let mut skipping = false;
    for expected in transcript.lines().skip(1) {
        if let Some(command) = expected.strip_prefix("> ") {
            engine.send(command);
        } else if expected == WILDCARD {
            skipping = true;
        } else {
            let mut line = engine.line();
            while skipping && !matches(expected, &line) && !line.starts_with("bestmove") {
                line = engine.line();
            }
            assert!(matches(expected, &line), "{line:?} is not {expected:?} in{transcript}");
            skipping = false;
        }
    }
    assert_eq!(engine.finish().0, [""; 0], "after{transcript}");
}

#[test]
fn every_transcript_is_true() {
    let blocks: Vec<_> = MANUAL.split("```transcript").skip(1).collect();
    assert!(blocks.len() >= 10);
    for block in blocks {
        replay(block.split_once("```").unwrap().0);
    }
}

#[test]
fn every_option_is_in_the_table() {
    let lines = pipe("uci\ngbgp\n");
    let options = lines.iter().filter(|line| line.starts_with("option"));
    let names =
        options.filter_map(|line| line.strip_prefix("option name ")?.split(" type ").next());
    let mut listed: Vec<_> = names.collect();
    let section = MANUAL.split("\n## ").find(|section| section.starts_with("Options")).unwrap();
    let rows = section.lines().filter_map(|line| line.strip_prefix("| `")?.split("` |").next());
    let mut documented: Vec<_> = rows.flat_map(|names| names.split("`, `")).collect();
    listed.sort_unstable();
    listed.dedup();
    documented.sort_unstable();
    assert_eq!(listed, documented);
}

#[test]
fn every_query_is_in_the_manual_and_the_help() {
    let fault = pipe("query\n").remove(0);
    let names = fault.split_once("one of ").unwrap().1.strip_suffix(" after it").unwrap();
    assert!(pipe("help\n").iter().any(|line| line.trim() == names));
    for name in names.split(", ") {
        assert!(MANUAL.contains(&format!("\n| `{name}` |")), "{name}");
    }
}
