//! The daemon, the command line and the example scripts, through the real binary.

#[path = "../support/mod.rs"]
pub mod support;

mod command_line;
mod frontends;
mod game;
mod input;
mod order;
mod play;
mod probe;
mod properties;
mod rules;
#[cfg(unix)]
mod scripts;
mod search;
mod transcripts;

const START: &str = ".../.../.../....../.../.../... w 9 9 0";
/// White's `4:2-4:3` closes a mill.
const SLIDING: &str = "b.b/.../w../.w..../w../.bb/w.. w 0 0 7";
/// From `SLIDING`, back to it.
const ROUND_TRIP: &str = "a1-d1 a7-d7 d1-a1 d7-a7 ";
/// White's `4:2-4:3` wins.
const WON: &str = "bbb/.../w../.w..../w../.../w.. w 0 0 7";
const FAULT: &str = "info string error: ";

/// The kind of each answer, without the search's progress: its first word, or `fault`.
fn kinds(lines: &[String]) -> String {
    let answers = lines.iter().filter(|line| !line.starts_with("info depth"));
    let kinds = answers.map(|line| match line.split(' ').next().unwrap() {
        _ if line.starts_with(FAULT) => "fault",
        _ if line == "bestmove none" => "nomove",
        word => word,
    });
    kinds.collect::<Vec<_>>().join(" ")
}

/// The word after `name` in `line`.
fn field<'a>(line: &'a str, name: &str) -> &'a str {
    let value = line.split(' ').skip_while(|word| *word != name).nth(1);
    value.unwrap_or_else(|| panic!("no {name} in {line:?}"))
}
