//! The arguments of `go`.

use std::time::Duration;

use nom::Parser;

use super::{expected, nothing_after};
use crate::Side::{Black, White};
use crate::protocol::command::Remedy;
use crate::protocol::{Cause, Command, Fault, Go};
use crate::words::{integer, keyword, word, words_before};

/// Counting recurses this deep at most. No count so deep would ever end in a live game.
const DEEPEST_PERFT: u32 = 64;

enum Argument {
    Flag(fn(&mut Go)),
    /// Takes a whole number, where anything negative counts as 0.
    Number(fn(&mut Go, u64)),
    Moves,
}

fn argument(name: &str) -> Option<Argument> {
    use Argument::{Flag, Moves, Number};
    const MS: fn(u64) -> Duration = Duration::from_millis;
    Some(match name.to_ascii_lowercase().as_str() {
        "depth" => Number(|go, n| go.depth = Some(saturated(n).max(1))),
        "nodes" => Number(|go, n| go.nodes = Some(n.max(1))),
        "mate" => Number(|go, n| go.mate = Some(saturated(n).max(1))),
        "movetime" => Number(|go, n| go.move_time = Some(MS(n))),
        "wtime" | "p1time" => Number(|go, n| go.clocks[White] = Some(MS(n))),
        "btime" | "p2time" => Number(|go, n| go.clocks[Black] = Some(MS(n))),
        "winc" | "p1inc" => Number(|go, n| go.increments[White] = MS(n)),
        "binc" | "p2inc" => Number(|go, n| go.increments[Black] = MS(n)),
        "movestogo" => Number(|go, n| go.moves_to_go = (n > 0).then(|| saturated(n))),
        "searchmoves" => Moves,
        "ponder" => Flag(|go| go.ponder = true),
        "infinite" => Flag(|go| go.infinite = true),
        "play" => Flag(|go| go.play = true),
        _ => return None,
    })
}

fn saturated(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

/// Reads on past a fault, since a frontend is better served by a move than by none.
pub fn parse(mut input: &str) -> Command {
    if let Ok((depth, _)) = keyword("perft").parse(input) {
        return perft(depth).unwrap_or_else(|fault| Command::faulty(fault, Remedy::EmptyCount));
    }
    let mut go = Box::<Go>::default();
    let mut first_fault = None;
    while let Ok((rest, name)) = word(input) {
        input = read_argument(&mut go, name, rest).unwrap_or_else(|fault| {
            first_fault.get_or_insert(fault);
            rest
        });
    }
    match first_fault {
        Some(fault) => Command::faulty(fault, Remedy::Search(go)),
        None => Command::Go(go),
    }
}

/// Enters the argument `name` into `go`, and returns what is left of `input` after its values.
fn read_argument<'a>(go: &mut Go, name: &str, input: &'a str) -> Result<&'a str, Fault> {
    match argument(name) {
        Some(Argument::Flag(set)) => {
            set(go);
            Ok(input)
        }
        Some(Argument::Number(set)) => {
            let (rest, n) = integer(input).map_err(|_| expected("a whole number", name, input))?;
            set(go, n.try_into().unwrap_or(0));
            Ok(rest)
        }
        Some(Argument::Moves) => match words_before(|word| argument(word).is_some()).parse(input) {
            Ok((rest, moves)) if !moves.is_empty() => {
                go.search_moves = moves.to_owned();
                Ok(rest)
            }
            _ => Err(expected("a move", name, input)),
        },
        None => Err(Fault::new(name, Cause::Syntax("an argument of go; help lists them".into()))),
    }
}

fn perft(input: &str) -> Result<Command, Fault> {
    let in_range = |n| u32::try_from(n).ok().filter(|&depth| depth <= DEEPEST_PERFT);
    let (surplus, depth) = integer
        .map_opt(in_range)
        .parse(input)
        .map_err(|_| expected(&format!("a depth from 0 to {DEEPEST_PERFT}"), "perft", input))?;
    nothing_after(surplus).map(|()| Command::Perft(depth))
}
