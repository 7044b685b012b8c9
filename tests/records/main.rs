//! `muehle convert`, `analyse` and `diagram`, through the real binary.

#[path = "../support/mod.rs"]
pub mod support;

mod analyse;
mod convert;
mod diagram;

use std::process::Output;

/// Three games, of which the second has a fault.
const THREE_GAMES: &str = "1. a7 b6 2. d7\n\n1. d6 f4\n2. d2 d6\n\n1. g1 a1\n";

/// What `analyse --pgn` of the first release wrote.
const RELEASED: &str = include_str!("released/annotated.pgn");

/// Runs a command on `input`, given as the file `-`.
fn run(command: &str, flags: &[&str], input: &str) -> Output {
    support::run_with_input(support::muehle(&[command, "-"]).args(flags), input)
}

fn stdout(output: &Output) -> &str {
    str::from_utf8(&output.stdout).unwrap()
}

fn stderr(output: &Output) -> &str {
    str::from_utf8(&output.stderr).unwrap()
}
